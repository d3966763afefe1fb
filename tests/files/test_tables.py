import io
from collections import Counter
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.datasets import dump_svmlight_file

from svmviz import SvmVizError, fit
from svmviz.errors import SvmVizWarning
from svmviz.files import AmbiguousNumber, BadRows, Caution, TableError, TooManyPoints, load, read
from svmviz.i18n import speaking

CASES = Path(__file__).parent / "cases"
CLEAN = (CASES / "clean.csv").read_text()
BODY = CLEAN.partition("\n")[2]
POINTS = [[1.5, 2.0], [2.5, 3.25], [-1.0, 0.5], [-2.0, 1.75], [0.0, -3.0], [1.0, -2.5]]
PETS = ("cat", "cat", "dog", "dog", "rabbit", "rabbit")
ROWS = [(x, y, pet) for (x, y), pet in zip(POINTS, PETS, strict=True)]


def contents(scene):
    return scene.points.tolist(), scene.labels


def written(header, row):
    return "\n".join([header, *(row.format(*cells, n=n) for n, cells in enumerate(ROWS, 1))])


def workbook(*sheets, active=0):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Week {number}")
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("name", ["clean", "no-header", "pandas-index", "european-excel"])
def test_the_same_six_points(name):
    assert contents(load(CASES / f"{name}.csv")) == (POINTS, PETS)


def test_chinese_excel():
    imported = read((CASES / "chinese-excel.csv").read_bytes())
    assert contents(imported.scene) == (POINTS, tuple("猫猫狗狗兔兔"))
    assert (imported.scene.x_name, imported.scene.y_name) == ("横坐标", "纵坐标")
    assert "GB2312" in imported.notes[-1]


def test_sparse_libsvm():
    assert contents(load(CASES / "sparse.libsvm")) == ([[2, 0], [0, 3], [0, 0]], ("1", "-1", "1"))


def test_awkward_names():
    names = ("$5 or $10", "<b>bold</b>", "=1+1", "_hidden", "NA", "None")
    assert load(CASES / "awkward-names.csv").classes == names


def test_bad_rows_are_named_and_can_be_skipped():
    data = (CASES / "bad-rows.csv").read_bytes()
    with pytest.raises(BadRows, match="Line 5: 'x' holds 'inf'") as refusal:
        read(data)
    assert refusal.value.columns == refusal.value.chosen == ("x", "y", "class")
    imported = read(data, skip_bad_rows=True)
    assert contents(imported.scene) == ([[1, 5], [3, 5]], ("A", "B"))
    assert imported.notes[1:] == ("Skipped the bad row on line 5.", "Left out line 4, which has a missing cell.")


SPELLINGS = {
    **{f"separator {s!r}": CLEAN.replace(",", s) for s in ("\t", ";", "|", " ", "   ", "\t\t", " \t", "，")},
    **{f"decimal comma {s!r}": CLEAN.replace(",", s).replace(".", ",") for s in ("\t", ";", " ")},
    **{f"line end {end!r}": CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",\n", " \r\r\n")},
    **{e: CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-32")},
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "pasted with its mark": "\ufeff" + BODY,
    "stray spaces": CLEAN.replace(",", " ,\u00a0").replace("\n", "  \n "),
    "letter cases": "X,Y,CLASS\n" + BODY.replace("3.25,cat", "3.25,Cat").replace("1.75,dog", "1.75,DOG"),
    "quoted": written('"x","y","class"', '"{}" , "{}","{}"'),
    "quoted decimal commas": written("x,y,class", '"{}","{}",{}').replace(".", ","),
    "single quotes": written("x,y,class", "{},{},'{}'"),
    "typographic minus": CLEAN.replace("-", "−"),
    "exponents": written("x,y,class", "{:+E},{:e},{}"),
    "class first": written("kind,a,b", "{2},{0},{1}"),
    "class first, no header": written("", "{2} {0} {1}"),
    "class as row names": written(",a,b", "{2},{0},{1}"),
    "y before x": written("Y,class,X", "{1},{2},{0}"),
    "named index": written("ID,a,b,kind", "{n}7,{},{},{}"),
    "running number": written("", "{n},{},{},{}"),
    "R": written('"a" "b" "kind"', '"{n}" {} {} "{}"'),
    "NumPy's header": written("# a b kind", "{} {} {}"),
    "years as headings": written("2019,2020,class", "{},{},{}"),
    "pandas without names": pd.DataFrame(ROWS).to_csv(),
    "pandas without names or index": pd.DataFrame(ROWS).to_csv(index=False),
    "other columns": written("who,a,b,c,kind,remark", "n{n},{},{},7.5,{},seen"),
    "empty first column": written(",x,y,class", ",{},{},{}"),
    "a remark beside the table": CLEAN.replace("\n", ",\n").replace("dog,", "dog,check", 1),
    "Markdown": written("| x | y | class |\n|---|---|---|", "| {} | {} | {} |"),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "title with commas": "Cats, dogs, rabbits\n" + CLEAN,
    "title, no header": "Week 7 data\n" + BODY,
    "title above spaced columns": "Pets of my own garden\n" + BODY.replace(",", " "),
    "comments": "# 6 points 3 classes\n" + BODY.replace(",", " ").replace("-1.0", "# 9 9 dog\n-1.0"),
    "footnote": CLEAN + "\nSource: my garden\n",
    "repeated header": CLEAN.replace("-1.0", "x,y,class\n-1.0"),
    "xlsx": workbook([("x", "y", "class"), *ROWS]),
    "xlsx, away from the corner": workbook([(), (None, None, "Pets"), *((None, *row) for row in ROWS)]),
    "xlsx, with a remark": workbook([("x", "y", "class"), (*ROWS[0], None, "check"), *ROWS[1:]]),
    "xlsx, after a cover sheet": workbook([("Read me",)], ROWS),
    "xlsx, the open sheet": workbook([(9, 9, "old")], ROWS, active=1),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(name):
    assert contents(read(SPELLINGS[name]).scene) == (POINTS, PETS)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("α β γ", "utf-8"),
        ("é è à", "utf-8"),
        ("Käse Öl niño", "cp1252"),
        ("甲 乙 丙", "gbk"),
        ("貓 🐶 兔", "utf-16"),
    ],
)
@pytest.mark.parametrize("repeats", [1, 50])
def test_encodings(names, encoding, repeats):
    text = "".join(f"{name},{i},1.5\n" for i, name in enumerate(names.split() * repeats))
    assert read(text.encode(encoding)).scene.classes == tuple(names.split())


@pytest.mark.parametrize("language", ["en", "zh"])
def test_decoding_does_not_depend_on_the_language(language):
    with speaking(language):
        assert read("1,2,Käse\n3,4,Öl".encode("cp1252")).scene.classes == ("Käse", "Öl")
        assert read("1,2,貓\n3,4,瞭".encode("gbk"), encoding="gbk").scene.classes == ("貓", "瞭")


@pytest.mark.parametrize(
    ("name", "encoding", "classes"), [("big5", "big5", "貓狗"), ("two-characters-gb2312", "GB2312", "山水")]
)
def test_a_named_encoding(name, encoding, classes):
    assert load(CASES / f"{name}.csv", encoding=encoding).classes == tuple(classes)


@pytest.mark.parametrize("encoding", ["utf-8", "klingon", "base64", "a\0"])
def test_a_wrong_encoding(encoding):
    with pytest.raises(SvmVizError, match="Name another encoding"):
        load(CASES / "big5.csv", encoding=encoding)


@pytest.mark.parametrize(
    ("name", "count", "warning"),
    [("gaps.csv", 5, "3 rows with a missing cell: lines 4, 6, 8"), ("big5.csv", 4, "read as CP1252")],
)
def test_what_was_left_out_or_guessed_is_a_warning(name, count, warning):
    with pytest.warns(SvmVizWarning, match=warning) as caught:
        assert len(load(CASES / name).points) == count
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["european-excel.csv", "customers.csv", "small-numbers.csv", "three.arff"])
def test_a_sound_table_gives_no_warning(name):
    assert len(load(CASES / name).points) >= 6


@pytest.mark.parametrize("row", [",5,A", "NA,NA,C", "#N/A,5,A", "1,?,A", "nan, NaN,A", "3,5", "3,5, "])
@pytest.mark.parametrize("before", [0, 300])
def test_a_row_with_a_missing_cell_is_left_out_by_its_line(row, before):
    imported = read("x,y,class\n" + "1,5,A\n" * before + f"\n{row}\n" + "3,5,B\n" * 300)
    assert (len(imported.scene.points), "C" in imported.scene.classes) == (before + 300, False)
    assert imported.notes[1:] == (f"Left out line {before + 3}, which has a missing cell.",)


def test_a_gap_in_another_column_costs_no_row():
    assert len(read("a,b,c,class\n1,2,,p\n3,4,?,q\n5,7,1,p").scene.points) == 3


def test_the_middle_of_a_long_table_is_read_like_its_top():
    rows = '# again\nx,y,class,note\n\n,,,\n7, "8", "B, C",\n9,9,A,"two\nlines"\n5,6,A\n'
    text = "x,y,class,note\n" + "1,2,A,\n" * 200 + rows + "1,5,2,A,ok\n" + "3,4,A,\n" * 200
    with pytest.raises(BadRows, match="Line 210: it has too many cells"):
        read(text)
    imported = read(text, skip_bad_rows=True)
    assert imported.scene.points[199:204].tolist() == [[1, 2], [7, 8], [9, 9], [5, 6], [3, 4]]
    assert imported.scene.classes == ("A", "B, C")
    assert "Lines 202, 203 were passed over" in imported.notes[1]


def test_notes_say_what_was_taken_and_passed_over():
    imported = read((CASES / "european-excel.csv").read_bytes())
    assert imported.notes == (
        "Took x from 'X', y from 'Y' and the class from 'Class'.",
        "Line 1 was passed over as a title or remark.",
    )
    assert "Sheet 'Week 2' was read" in read(SPELLINGS["xlsx, the open sheet"]).notes[1]
    assert "These were read as one class: 'cat', 'Cat'." in read(SPELLINGS["letter cases"]).notes
    assert load(CASES / "no-header.csv").x_name == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,A\n1,5,A\n3,5,B", "Line 1: 'column 1' holds 'a'"),
        ("x,y,class\n1,5,A\n#REF!,5,A", "Line 3: 'x' holds '#REF!'"),
        ("x,y,class\n1,5,A\n2,5,A\n3;5;B", "Line 4: 'x' holds '3;5;B'"),
        ("x,y,class\n1,5,A\n1,1e200,A", "Line 3: 'y' holds '1e200', which is beyond"),
        ("x,y,class\n1,5,A\n10²,1,A", "Line 3: 'x' holds '10²'"),
        ("x,y,class\n1,5,A\n2,5,A\n1,5,2,B", "Line 4: it has too many cells"),
        ("x,y,class,\n1,5,A,\n2,5,A,\n1,5,2,B,", "Line 4: it has too many cells"),
        ("x,y,class\n1,5,2,0,A\n2,5,3,0,B", "No row can be read. Line 2: it has too many cells"),
        ('x,y,class\n1,5,"A\nB"\n3,5,B\nz,1,B', r"lines 2, 5\). Line 2: 'class' holds 'A\\nB'"),
        ('x,y,class,note\n1,5,A,\n2,5,A,"oh\n3,5,B,', "Line 3 starts a cell that does not end"),
        ("1 1:2\n2 1:3\n2 1:4 1:5", "Line 3: '1:5' does not fit"),
        ("1 1:2\n2 1:3\n1:4 2:5", "Line 3: '1:4' does not fit"),
        ("1 1:2\n2 1:inf", "Line 2: 'feature 1' holds 'inf'"),
        ("x,y\n1,2\n3,4", r"line 2 reads '1 \| 2'"),
        (",x,class\n0,1.5,A\n1,2.5,B", "Two columns of numbers and one of classes"),
        ("x,y,class\n", "No row holds two numbers"),
        (b"", "nothing to read"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0", "workbook is damaged"),
        (b"PK\x03\x04 cut short", "workbook is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "no table that svmviz knows"),
        ("x,y,class\n1,2,\n3,4,", "No row holds two numbers"),
        ("x,y,class\n1,5,A\n2,6,A\n1%2,5,B", "Line 4: 'x' holds '1%2'"),
        *((separator.join(["1.5"] * 1001), "more than 1,000 columns") for separator in ",; \t"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(SvmVizError, match=cause):
        read(text)


def test_a_comma_that_could_be_either_is_not_guessed():
    text = "x;y;class\n1;2;A\n1,234;2;B\n"
    with pytest.raises(AmbiguousNumber, match=r"Line 3: the mark in '1,234'"):
        read(text)
    assert read(text, decimal=",").scene.points[1, 0] == 1.234
    assert read(text, decimal=".").scene.points[1, 0] == 1234


@pytest.mark.parametrize(
    ("cell", "neighbour", "value"),
    [
        ("1,234", "2,5", 1.234),
        ("1,234", "2.5", 1234),
        ("1.234", "2,5", 1234),
        ("1.234", "2", 1.234),
        ("0,234", "2", 0.234),
        ("1.234,5", "2", 1234.5),
        ("1,234,567", "2", 1234567),
        ("1 234,5", "2", 1234.5),
    ],
)
def test_the_other_numbers_settle_the_decimal_mark(cell, neighbour, value):
    assert read(f"{cell};{neighbour};A").scene.points[0, 0] == value


@pytest.mark.parametrize(("name", "ys"), [("currency", [32000, 55500]), ("percent", [12, 9])])
def test_units_are_dropped_with_a_note(name, ys):
    imported = read((CASES / f"{name}.csv").read_bytes())
    assert imported.scene.points[:, 1].tolist() == ys
    assert imported.notes[-1].endswith(("without their €.", "without their %."))


@pytest.mark.parametrize(
    ("cell", "value"), [("-$1,250.50", -1250.5), ("$-3", -3), ("€ 7,5", 7.5), ("12,5\xa0%", 12.5), ("￥80", 80)]
)
def test_a_unit_stands_before_or_after_the_number(cell, value):
    assert read(f"{cell};2;A").scene.points[0, 0] == value


def test_mixed_units_are_a_caution():
    assert "mixes units, as in '5%', '0.07'" in cautions("5%,1,A\n0.07,2,B")[0]


def cautions(text):
    return [note for note in read(text).notes if isinstance(note, Caution)]


def test_a_point_that_may_mark_thousands_is_never_passed_unremarked():
    with pytest.raises(AmbiguousNumber, match=r"Line 2: the mark in '32\.000'"):
        load(CASES / "thousands.csv")
    assert load(CASES / "thousands.csv", decimal=",").points[:, 1].tolist() == [32000, 55500, 900]
    assert "'32.150' was read as 32.15" in cautions("25,32.150,A\n40,55.500,B")[0]
    assert not cautions("5.100,3.500,A\n4.900,3.000,B") + cautions("25;32.000;A\n40;0.500;B")


def test_a_table_of_plus_and_minus_one_has_libsvms_sign():
    (machine,) = fit(load(CASES / "signs.txt").replace(C="inf")).machines
    assert [*machine.w, machine.b] == pytest.approx([0.5, 0.5, -2])
    assert read("1 1 -1.0\n3 3 1.0").scene.classes == ("1", "-1")
    assert read("1 1 -1\n3 3 1\n2 2 0").scene.classes == ("-1", "0", "1")


def test_a_workbooks_own_numbers_are_never_thousands():
    assert read(workbook([(1.234, "2,5", 1.0)])).scene.points.tolist() == [[1.234, 2.5]]


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        ("10 9 +9 2.0 -1", ("-1", "2", "9", "10")),
        ("b 10 a 9", ("b", "10", "a", "9")),
        ("a A AaBb aabb 007", ("a", "A", "AaBb", "aabb", "007")),
        ("café cafe\u0301 cat ｃａｔ", ("café", "cat")),
        ("cat 'Cat", ("cat", "Cat")),
        ("1.000000000000000000e+00 0.000000000000000000e+00", ("0", "1")),
    ],
)
def test_class_names_and_their_order(cells, classes):
    assert read("".join(f"0.5,1.5,{cell}\n" for cell in cells.split())).scene.classes == classes


WIDE = "a,b,c,kind,size\n1.5,2,3,p,big\n4,5.5,6,q,big\n7,8,9.5,p,big\n"


def test_columns_by_name_or_number():
    assert read(WIDE).chosen == ("a", "b", "kind")
    assert read(WIDE, x="b").chosen == ("b", "a", "kind")
    imported = read(WIDE, x=" C", y=1, label="5")
    assert imported.columns == ("a", "b", "c", "kind", "size")
    assert contents(imported.scene) == ([[3, 1.5], [6, 4], [9.5, 7]], ("big",) * 3)


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("x1,x2,y\n1.5,2,0\n2,3.5,1", ("x1", "x2", "y")),
        ("k,a,b,c\n3,1.5,2,3.5\n1,2,3.5,4.5", ("a", "b", "k")),
        ("x1,x2,x3,c\n1,5,2,a\n2,3,4,b", ("x1", "x2", "c")),
        ("a,b,class,group\n1.5,2,p,q", ("a", "b", "class")),
        ("x,y,class\n0,0,class", ("x", "y", "class")),
        ("a,a,a\n1,2,3", ("a", "a (2)", "a (3)")),
    ],
)
def test_usual_columns(text, chosen):
    assert read(text).chosen == chosen


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"x": "d"}, "no column 'd'"),
        ({"x": 0}, "from 1 to 5"),
        ({"x": "a", "y": 1}, "different columns"),
        ({"x": "size"}, "No row can be read"),
    ],
)
def test_a_wrong_choice_comes_with_the_columns(options, cause):
    with pytest.raises(TableError, match=cause) as refusal:
        read(WIDE, **options)
    assert refusal.value.columns == ("a", "b", "c", "kind", "size")


@pytest.mark.parametrize(
    "options",
    [{"sample": 0}, {"sample": "all"}, {"sample": 5001}, {"decimal": ";"}, {"project": "tsne"}, {"hold_out": 30}],
)
def test_bad_options(options):
    with pytest.raises(SvmVizError, match=f"^{next(iter(options))}"):
        read(CLEAN, **options)


def test_too_many_classes():
    with pytest.raises(TableError, match="'column 3' holds 21 classes"):
        read("".join(f"0.5,1.5,{n}.5\n" for n in range(21)))


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_from_scikit_learn(zero_based):
    X = np.array([[0.25, 0, 7], [0, 0.5, 8], [1, 2, 0]])
    dump_svmlight_file(X, [1, 2, 3], data := io.BytesIO(), zero_based=zero_based, comment="made here")
    assert contents(read(data.getvalue()).scene) == (X[:, :2].tolist(), ("1", "2", "3"))
    assert read(data.getvalue(), y=3).scene.points[:, 1].tolist() == [7, 8, 0]


def many(**counts):
    labels = [name for name, count in counts.items() for _ in range(count)]
    return "x,y,class\n" + "".join(f"{n},0.5,{label}\n" for n, label in enumerate(labels))


def test_the_limit_on_points_is_exact():
    assert len(read(many(a=5000)).scene.points) == 5000
    for count in (5001, 9000):
        with pytest.raises(TooManyPoints, match=r"5,000.*sample"):
            read(many(a=count))


def test_a_sample_is_stratified_and_repeatable():
    text = many(a=6000, b=3000, rare=1)
    imported = read(text, sample=301)
    assert Counter(imported.scene.labels) == {"a": 200, "b": 100, "rare": 1}
    assert imported.scene == read(text, sample=301).scene
    assert imported.scene.points[:3, 0].tolist() == [35.0, 40.0, 117.0]  # as in release 1.0
    assert 2500 < imported.scene.points[:200, 0].mean() < 3500
    assert "301 of the 9,001 points" in imported.notes[-1]
    with pytest.raises(TableError, match="3 or more"):
        read(text, sample=2)
