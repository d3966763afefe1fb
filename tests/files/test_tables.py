"""A table reads the same however it was saved, or is refused with the cause."""

import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from svmviz import SvmVizError
from svmviz.errors import SvmVizWarning
from svmviz.files import BadRows, load, read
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
    assert "Lines 202, 203 were skipped" in imported.notes[1]


def test_notes_say_what_was_taken_and_passed_over():
    imported = read((CASES / "european-excel.csv").read_bytes())
    assert imported.notes == (
        "Took x from 'X', y from 'Y' and the class from 'Class'.",
        "Line 1 was skipped as a title or comment.",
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
