"""ARFF, Orange, MATLAB and workbooks other than the usual .xlsx."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy import io as matfiles
from scipy import sparse

from svmviz import SvmVizError
from svmviz.files import load, read
from tests.files.test_tables import CASES, PETS, POINTS, SPELLINGS, contents, workbook

X = np.array([[1.5, 2], [2.5, 3.25], [-1, 0.5], [-2, 1.5], [0, -3], [1, -2.5]])
Y = np.array([1, 1, 2, 2, 3, 3])
NUMBERED = tuple("112233")


@pytest.mark.parametrize(
    ("name", "labels", "x_name"), [("arff", PETS, "body length"), ("tab", PETS, "length"), ("mat", NUMBERED, "X1")]
)
def test_the_same_six_points(name, labels, x_name):
    scene = load(CASES / f"three.{name}")
    assert (*contents(scene), scene.x_name) == (X.tolist(), labels, x_name)


ARFF = """% A comment, with commas, 1, 2
@relation 'my pets'
@attribute who string
@attribute litter {1, 2, 3}
@attribute "长 度" real [0, 9] % in cm
@attribute 'start date' INTEGER
@attribute seen date "yyyy-MM-dd"
@attribute kind{'a, b',猫}
@data
% first
'Tom\\'s', 1, 1.5, 2, "2020-01-01", 'a, b'
x,2,?,3,?,猫
y,3,2.5,4,?,?
z,3,3.5,5,?,猫 % the last
%
"""


def test_arff_with_quotes_gaps_strings_and_comments():
    imported = read(ARFF.replace("\n", "\r\n").encode("utf-8-sig"))
    assert imported.chosen == ("长 度", "start date", "kind")
    assert contents(imported.scene) == ([[1.5, 2], [3.5, 5]], ("a, b", "猫"))
    assert imported.notes[1:] == ("Left out 2 rows with a missing cell: lines 12, 13.",)


ARFF_HEADER = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {p,q}\n@data\n"


def test_sparse_arff_means_zero_and_the_first_value():
    scene = read(ARFF_HEADER + "{0 1.5, 2 q}\n{1 2}, {3}\n{}\n").scene
    assert contents(scene) == ([[1.5, 0], [0, 2], [0, 0]], ("q", "p", "p"))
    assert scene.weights.tolist() == [1, 3, 1]


@pytest.mark.filterwarnings("error")
def test_arff_is_believed():
    scene = load(CASES / "declared.arff")
    assert (scene.x_name, scene.classes) == ("x_{1}", ("high", "low", "Low"))
    assert (scene.points[1].tolist(), scene.weights.tolist()) == ([1.5, 2.25], [1, 5, 1, 1, 1, 1])


@pytest.mark.parametrize("row", ["1 2 q", "1,\t2 , 'q' % 50% sure", '1,2,"q",{1}', "1, 2 q {1.0}"])
def test_spellings_of_an_arff_row(row):
    assert contents(read(ARFF_HEADER + row).scene) == ([[1, 2]], ("q",))


def test_arff_with_a_relational_attribute_and_escapes():
    header = "@relation r\n@attribute bag relational\n@attribute inner real\n@end bag\n@attribute 'it\\'s 5%' real\n"
    imported = read(header + "@attribute b real\n@attribute c {'?','a{1}'}\n@data\n'1\\n2',1,2,'?'\n'3',3,4,'a{1}'")
    assert (imported.chosen, imported.scene.classes) == (("it's 5%", "b", "c"), ("?", "a{1}"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF_HEADER + "1,2,p\n3,4,r", "Line 7: 'c' holds 'r', which the file's header does not list"),
        (ARFF_HEADER + "1,2,p\n3,q", "Line 7: it does not have one value for each @attribute"),
        (ARFF_HEADER + "1,2,p\n{7 1}", "Line 7: it does not have one value"),
        ("@relation r\n@attribute a\n@data\n1", "Line 2 is a faulty @attribute line"),
        (ARFF_HEADER, "no rows below the header"),
        ("1 1:1 2:2\n1,2 1:3 2:4", "Line 2: '1,2' does not fit"),
    ],
)
def test_declared_formats_name_a_faulty_line(text, cause):
    with pytest.raises(SvmVizError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    ["1 1:1.500 2:700\n2 1:650 2:2.500", "a\tb\tk\nc\tc\td\n\t\tclass\n1.500\t700\tp\n650\t2.500\tq"],
    ids=["LIBSVM", "Orange"],
)
def test_a_declared_format_has_a_decimal_point(text):
    imported = read(text)
    assert (imported.scene.points.tolist(), imported.notes[1:]) == ([[1.5, 700], [650, 2.5]], ())


def test_orange_flags_without_types():
    imported = read((CASES / "flagged.tab").read_bytes())
    assert (imported.chosen, imported.scene.classes) == (("length", "width", "kind"), ("p", "q"))
    assert imported.notes[1:] == ("Left out line 6, which has a missing cell.",)
    assert read("# Source: my garden\nWeek 7\n\n" + (CASES / "flagged.tab").read_text()).scene == imported.scene


@pytest.mark.parametrize("separator", ["\t", ","])
def test_orange_with_weights_attributes_and_missing_marks(separator):
    rows = [
        "label|n|a|b|k",
        "string|c|numeric|c|very\\ low low Low",
        "meta|weight|unit=square\\ cm||class note=a\\ b",
        *("ann|2|1.5|2|low", "bob|0.5|3|4|Low", "cy|1|5|6|very low", "di|1|~|6|low", "ed|1|5|6|.", "flo|1|5|6|nan"),
    ]
    imported = read("\n".join(rows).replace("|", separator))
    assert (imported.chosen, imported.scene.classes) == (("a", "b", "k"), ("low", "Low", "very low"))
    assert imported.scene.weights.tolist() == [2, 0.5, 1]
    assert imported.notes[-1] == "Left out 3 rows with a missing cell: lines 7, 8, 9."


@pytest.mark.parametrize(
    "header",
    [
        "kind\tage\tlegs\ta\tb\nd\tc\t2 4\tc\tc\nclass\tmeta\t\t\t\n",
        "kind\tage\tlegs\ta\tb\ncat dog\tcontinuous\tdiscrete\tcontinuous\tcontinuous\nc\ti\n",
    ],
)
def test_orange_declares_its_columns(header):
    imported = read(header + "cat\t7\t2\t1.5\t2\n?\t8\t4\t1\t1\ndog\t9\t4\t3\t4.5\ndog\t3\t3\t5\t6\n")
    assert imported.chosen == ("a", "b", "kind")
    assert imported.notes[1:] == ("Left out line 5, which has a missing cell.",)


def test_orange_with_one_row_of_header():
    imported = read("mS#who\tcD#k\tC#a\tb\nann\t1\t1.5\t2\nbob\t?\t2\t3\nann\t2\t3\t4\n")
    assert (imported.chosen, imported.notes[1]) == (("a", "b", "k"), "Left out line 3, which has a missing cell.")


def mat(variables, **how):
    matfiles.savemat(data := io.BytesIO(), variables, **how)
    return data.getvalue()


OCTAVE = "# Created by Octave 8.4.0, Mon Jan 01 10:00:00 2024 UTC <a@b>\n" + "".join(
    f"# name: {name}\n# type: matrix\n# rows: 6\n# columns: {len(rows[0])}\n"
    + "".join(" " + " ".join(map(str, row)) + "\n" for row in rows)
    + "\n\n"
    for name, rows in {"X": X.tolist(), "y": Y[:, None].tolist()}.items()
)
MATS = {
    "compressed, with others": mat({"Xval": X + 1, "yval": Y[::-1], "X": X, "y": Y.astype("u1")}, do_compression=True),
    "version 4, in rows": mat({"X": X.T, "Y": Y * 1.0}, format="4"),
    "sparse, with other names": mat({"inst": sparse.csc_array(X), "label": np.array(NUMBERED, object)}),
    "x beside X": mat({"x": np.arange(6) % 2, "X": X, "y": Y}),
    "a w before the classes": mat({"X": X, "w": [0.5, 2], "t": np.arange(6) / 7, "labels": Y}),
    "a vector for each column": mat({"x": X[:, 0], "y": X[:, 1], "kind": Y}),
    "one matrix": mat({"data": np.c_[X, Y]}),
    "Octave's text": OCTAVE.encode(),
}


@pytest.mark.parametrize("name", MATS)
def test_matlab_files(name):
    assert contents(read(MATS[name], "data.mat").scene) == (X.tolist(), NUMBERED)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (mat({"X": X, "w": [0.5, 2], "x": Y}), "no matrix X with a class in y"),
        (mat({"X": X, "y": [1, 2], "other": Y}), "'X' has 6 rows, but 'y' has 2 values"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", "save -v7"),
    ],
    ids=["no classes", "wrong length", "HDF5"],
)
def test_matlab_refusals(data, cause):
    with pytest.raises(SvmVizError, match=cause):
        read(data)


def strict(data):
    moves = {
        b"schemas.openxmlformats.org/spreadsheetml/2006/main": b"purl.oclc.org/ooxml/spreadsheetml/main",
        b"schemas.openxmlformats.org/officeDocument/2006/rel": b"purl.oclc.org/ooxml/officeDocument/rel",
    }
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            for usual, other in moves.items():
                content = content.replace(usual, other)
            new.writestr(name, content)
    return result.getvalue()


@pytest.mark.parametrize("kind", ["xls", "ods", "strict"])
def test_other_workbooks(kind):
    data = strict(SPELLINGS["xlsx"]) if kind == "strict" else (CASES / f"clean.{kind}").read_bytes()
    assert contents(read(data).scene) == (POINTS, PETS)


def test_a_stray_cell_far_away_cannot_claim_gigabytes():
    book = openpyxl.Workbook()
    book.active.append([1, 2, "a"])
    book.active.cell(1_000_000, 90, "stray")
    book.save(data := io.BytesIO())
    with pytest.raises(SvmVizError, match="too large once unpacked"):
        read(data.getvalue())


def test_matlab_training_points_come_before_test_points():
    data = mat({"Xtest": X[:4], "ytest": Y[:4], "Xtrain": X, "ytrain": Y})
    assert contents(read(data).scene) == (X.tolist(), NUMBERED)


def test_a_matrix_with_a_point_in_each_column_gets_a_note():
    imported = read(mat({"X": X.T, "y": Y}))
    assert contents(imported.scene) == (X.tolist(), NUMBERED)
    assert any("Each column of 'X' was taken as a point" in note for note in imported.notes)


def test_another_matrix_does_not_stand_in_when_y_does_not_fit_x():
    with pytest.raises(SvmVizError, match="'y'"):
        read(mat({"X": X, "y": Y[:5], "Xval": X[:5]}))


def test_a_list_of_class_names_is_not_taken_for_the_classes():
    scene = read(mat({"data": X[:3], "class_names": [7, 8, 9], "g": [1, 1, 2]})).scene
    assert scene.labels == ("1", "1", "2")


def test_arff_without_a_relation_and_with_a_row_beside_data():
    text = ARFF_HEADER.removeprefix("@relation r\n").replace("@data\n", "@data 1,2,p\n") + "3,4,q\n"
    assert contents(read(text).scene) == ([[1, 2], [3, 4]], ("p", "q"))


ORANGE_ROWS = [
    ("a", "b", "kind"),
    ("continuous", "continuous", "discrete"),
    ("", "", "class"),
    (1, 2, "low"),
    (3, 4, "Low"),
]


def test_orange_without_its_row_of_flags():
    text = "".join("\t".join(map(str, row)) + "\n" for row in ORANGE_ROWS if "class" not in row)
    assert contents(read(text).scene) == ([[1, 2], [3, 4]], ("low", "Low"))


def test_the_header_of_orange_in_a_workbook():
    assert contents(read(workbook(ORANGE_ROWS)).scene) == ([[1, 2], [3, 4]], ("low", "Low"))


@pytest.mark.parametrize(
    ("size", "cell", "remedy"),
    [("real", "1.5", "Only 'size' holds numbers"), ("{s,l}", "s", "No column holds numbers")],
)
def test_an_arff_file_of_categories_is_told_what_it_lacks(size, cell, remedy):
    header = f"@relation r\n@attribute colour {{red,green}}\n@attribute size {size}\n@attribute kind {{p,q}}\n@data\n"
    with pytest.raises(SvmVizError, match=remedy):
        read(f"{header}red,{cell},p\ngreen,{cell},q\n")
