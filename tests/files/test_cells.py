"""What one cell of a table means: decimal marks, units, signs and class names."""

import pytest

from svmviz import fit
from svmviz.files import AmbiguousNumber, Caution, load, read
from tests.files.test_tables import CASES, workbook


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
