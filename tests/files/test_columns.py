"""Made-up tables in the shapes of those that courses hand out, and the columns that each must give."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from svmviz.files import Caution, TableError, read

CASES = Path(__file__).parent / "cases"
N = 120


def made(kind, random):
    match kind.split(":"):
        case ["real"]:
            return random.normal(20, 4, N).round(2)
        case ["whole", low, high]:
            return random.integers(int(low), int(high) + 1, N)
        case ["from", start]:
            return np.arange(N) + int(start)
        case ["name"]:
            return [f"Doe, Mr. J. {n}" for n in range(N)]
        case ["gaps", share]:
            return np.where(random.random(N) < float(share), "?", random.normal(30, 9, N).round(1).astype(str))
    return random.choice(kind.split("|"), N)


def table(columns):
    """Each column is heading=kind, or just its kind in a table without a header."""
    headings, _, kinds = zip(*(column.rpartition("=") for column in columns.split(", ")), strict=True)
    random = np.random.default_rng(0)
    frame = pd.DataFrame({i: made(kind, random) for i, kind in enumerate(kinds)})
    return frame.to_csv(index=False, header=any(headings) and headings)


TABLES = {
    "adverts": (
        "User ID=whole:15500000:15900000, Gender=Male|Female, Age=real, Salary=whole:15000:150000, Purchased=0|1",
        (3, 4, 5),
    ),
    "adverts without ids": ("Gender=Male|Female, Age=whole:18:60, Salary=whole:15000:150000, Clicked=0|1", (2, 3, 4)),
    "flowers": ("real, real, real, real, Iris-a|Iris-b|Iris-c", (1, 2, 5)),
    "wines, class first": ("1|2|3, real, real, real, whole:278:1680", (2, 3, 1)),
    "cells, with ids": ("whole:60000:1400000, whole:1:10, whole:1:10, gaps:0.05, whole:1:10, 2|4", (2, 3, 6)),
    "cells, class second": ("whole:8000:90000000, M|B, real, real, real", (3, 4, 2)),
    "diabetes": ("Pregnancies=whole:0:12, Glucose=whole:50:199, BMI=real, Age=whole:21:70, Outcome=0|1", (1, 2, 5)),
    "birds": (
        "rowid=from:1, species=a|b|c, island=p|q, bill=gaps:0.03, depth=real, sex=m|f, year=2007|2008",
        (4, 5, 2),
    ),
    "passengers": (
        "PassengerId=from:1, Survived=0|1, Pclass=1|2|3, Name=name, Sex=m|f, Age=gaps:0.2, Fare=real, Port=S|C",
        (6, 7, 2),
    ),
    "mostly none": ("flag=0|1, Age=real, Siblings=0|0|0|0|0|0|0|0|0|0|0|0|1|2|3|4|5, Fare=real, kind=p|q", (2, 4, 5)),
    "tickets": ("Ticket=11|22|33|44|55|66|PC 7|A/5 2, a=real, b=real, class=p|q", (2, 3, 4)),
    "samples": ("Sample Number=whole:1:60, a=real, b=real, kind=p|q", (2, 3, 4)),
    "melons": ("编号=from:1, 色泽=青绿|乌黑, 触感=硬滑|软粘, 密度=real, 含糖率=real, 好瓜=是|否", (4, 5, 6)),
    "students": ("学号=whole:20240001:20249999, 数学=whole:40:100, 英语=whole:40:100, 结果=过|不过", (2, 3, 4)),
    "serial numbers": ("ticket=from:1001, a=real, b=real, kind=p|q", (2, 3, 4)),
    "account numbers": ("Konto=whole:10000000:99999999, a=real, b=real, kind=p|q", (2, 3, 4)),
    "a constant and a flag": ("flag=0|1, zero=0, a=real, b=real, kind=g|b", (3, 4, 5)),
    "a column that is mostly missing": ("a=gaps:0.8, b=real, c=real, kind=p|q", (2, 3, 4)),
    "a numbered class after text": ("a=real, b=real, region=n|s, cluster=0|1|2", (1, 2, 4)),
    "a numbered class before remarks": ("a=real, b=real, sort=1|2, Remarks=ok|new", (1, 2, 3)),
    # These were well chosen by release 1.0, and must stay.
    "class first, a count last": ("animal=cat|dog, a=real, b=real, legs=2|4", (2, 3, 1)),
    "a year last": ("a=real, b=real, kind=p|q, year=2020|2021", (1, 2, 3)),
    "a size last": ("sex=m|f, height=real, weight=real, shoe=whole:36:46", (2, 3, 1)),
    "few values on an axis": ("kind=p|q, a=real, b=whole:0:4", (2, 3, 1)),
    "only flags": ("a=0|1, b=0|1, c=0|1, kind=p|q", (1, 2, 4)),
    "named x and y": ("z=real, x=0|1, y=0|1, kind=p|q", (2, 3, 4)),
    "years on an axis": ("year=from:1900, rain=real, sun=real, kind=p|q", (1, 2, 4)),
    "salary first": ("salary=whole:20000:400000, age=whole:18:60, c=real, kind=p|q", (1, 2, 4)),
    "names that end like ids": ("acid=real, body mass index=real, c=real, kind=p|q", (1, 2, 4)),
    "prices": ("price=whole:100000:999999, a=real, b=real, kind=p|q", (1, 2, 4)),
    "whole acids": ("acid=whole:1:9000, atomic_number=whole:1:9000, c=real, kind=p|q", (1, 2, 4)),
    "times": ("t=from:5, day=from:1, c=real, kind=p|q", (1, 2, 4)),
    "few hours and little rain": ("hours=1|2|3|4, rain=0|0|0|0|0|0|0|0|0|0|0|1|2|3|4, c=real, kind=p|q", (1, 2, 4)),
    "a class called note": ("a=real, b=real, c=1|2, note=A|B", (1, 2, 4)),
    "the weight of a sample": ("sample_weight=real, volume=real, kind=p|q", (1, 2, 3)),
    "ratings": ("taste=whole:1:5, price=whole:1:5, c=real, kind=p|q", (1, 2, 4)),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_columns_of_a_course_table(name):
    columns, places = TABLES[name]
    imported = read(table(columns))
    assert imported.chosen == tuple(imported.columns[place - 1] for place in places)


@pytest.mark.parametrize(
    ("name", "chosen"),
    [
        ("customers", ("Age", "Salary", "Bought")),
        ("flags", ("weight", "pulse", "outcome")),
        ("remarks", ("Länge", "Höhe", "Klasse")),
        ("gaps", ("wing", "beak", "species")),
        ("row-names", ("height", "weight", "ill")),
        ("nuts", ("mass", "width", "nut_name")),
        ("cars", ("thirst", "mass", "region")),
    ],
)
def test_the_columns_of_the_cases(name, chosen):
    assert read((CASES / f"{name}.csv").read_bytes()).chosen == chosen


def test_serial_numbers_in_a_short_table():
    text = "seat,a,b,kind\n" + "".join(f"{101 + n},{n * 5 % 12},{n / 7},{'pq'[n % 2]}\n" for n in range(12))
    assert read(text).chosen == ("a", "b", "kind")


def test_the_class_comes_first_in_a_short_table_that_ends_with_whole_numbers():
    text = "".join(f"{1 + n // 4},{13 + n / 8},{n * n % 7}.5,{500 + 35 * n}\n" for n in range(12))
    assert read(text).chosen == ("column 2", "column 3", "column 1")


@pytest.mark.parametrize(
    ("columns", "warning"),
    [("a=real, b=real, make=p|q, doors=2|4", "also be taken from 'make'"), ("a=real, b=real, k=0|1|?", "'?' became")],
)
def test_a_doubtful_class_is_a_caution(columns, warning):
    (caution,) = (note for note in read(table(columns)).notes if isinstance(note, Caution))
    assert warning in caution


def test_the_note_offers_another_class_column():
    assert "The class could also be taken from 'Region'." in read((CASES / "customers.csv").read_bytes()).notes


@pytest.mark.parametrize("name", ["customers", "scales"])
def test_the_points_fill_the_plane_both_ways(name):
    scene = read((CASES / f"{name}.csv").read_bytes()).scene
    assert (np.ptp(scene.points, axis=0) > 0.5 * np.array([scene.view.width, scene.view.height])).all()


def test_a_two_valued_libsvm_feature_is_no_axis():
    text = "".join(f"{'+-'[n % 2]}1 1:{n / 70:.2f} 2:{n % 2} 3:{n % 3} 4:{n * n % 17}\n" for n in range(60))
    assert read(text).chosen == ("feature 1", "feature 4", "class")


@pytest.mark.parametrize("numbers", [[1, 2, 3, 5, 6, 7, 8, 9], [2, 3, 4, 5, 7, 8, 9, 10], [4, 0, 7, 2, 1, 6, 3, 5]])
def test_a_running_number_is_no_axis(numbers):
    text = "obs,a,b,kind\n" + "".join(f"{n},{n * n % 11}.5,{n / 7},{'pq'[n % 2]}\n" for n in numbers)
    assert read(text).chosen == ("a", "b", "kind")


def test_a_projection_does_not_use_the_numbers_of_the_classes():
    imported = read((CASES / "nuts.csv").read_bytes(), project="pca")
    assert imported.notes[0] == "Took the class from 'nut_name', and projected 'mass', 'width'."


def test_names_with_numbers_do_not_displace_a_last_column_of_names():
    rows = (f"{20 + n},{n % 7}.5,{'abc'[n % 3]},{n % 3},{'pq'[n % 2]}\n" for n in range(30))
    assert read("age,hours,school,school_num,income\n" + "".join(rows)).chosen == ("age", "hours", "income")


def test_a_column_of_too_many_classes_is_named():
    (caution,) = (note for note in read((CASES / "letters.csv").read_bytes()).notes if isinstance(note, Caution))
    assert caution == "'letter' was not taken as the class: it holds 26 classes, and the limit is 20."


LETTERS = "|".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


@pytest.mark.parametrize(
    ("columns", "remedy"),
    [
        (f"letter={LETTERS}, a=real, b=real, c=real", r"'letter' holds 2. classes.* Keep the rows of fewer classes"),
        (f"a=real, b=real, hand=l|r, class={LETTERS}", "take the class from another column: 'hand'"),
        ("a=real, b=real, price=real", "If these numbers are measurements, add a column"),
        ("a=real, kind=p|q, id=from:1", "This table has only .* Add the column that is missing"),
    ],
)
def test_a_refusal_offers_only_what_can_work(columns, remedy):
    with pytest.raises(TableError, match=remedy):
        read(table(columns))


def test_one_misspelled_name_does_not_make_the_numbers_of_the_classes_an_axis():
    text = (CASES / "nuts.csv").read_text().replace("pecan", "pecan.", 1)
    assert read(text).chosen == ("mass", "width", "nut_name")


def counted(numbers):
    rows = (f"{'pq'[row % 2]},{number},{row * row % 11}.5,{row % 7}.25\n" for row, number in enumerate(numbers))
    return read("kind,n,a,b\n" + "".join(rows)).chosen[:2]


def test_a_running_number_may_start_anywhere_and_have_many_gaps():
    assert counted([21, 22, 23, 25, 26, 27, 28, 29, 30, 31]) == ("a", "b")
    assert counted([1001, 1002, 1004, 1005, 1008, 1009, 1011, 1012, 1014, 1019]) == ("a", "b")


def test_years_and_sorted_measurements_are_no_running_numbers():
    assert counted(range(2001, 2013)) == ("n", "a")
    assert counted([21, 24, 25, 29, 33, 36, 40, 47, 48, 55]) == ("n", "a")


def two_groups(**extra):
    random = np.random.default_rng(0)
    sizes = random.normal(20, 4, (2, 40)).round(2)
    return pd.DataFrame({**extra, "length": sizes[0], "width": sizes[1], "kind": np.repeat(["p", "q"], 20)})


@pytest.mark.parametrize("is_shuffled", [False, True])
@pytest.mark.parametrize("start", [0, 1])
def test_a_count_that_starts_again_in_each_class_is_no_axis(start, is_shuffled):
    frame = two_groups(plant=np.tile(np.arange(20) + start, 2))
    if is_shuffled:
        frame = frame.sample(frac=1, random_state=0)
    assert read(frame.to_csv(index=False)).chosen == ("length", "width", "kind")


@pytest.mark.parametrize("heading", ["day", "dose (mg)", "x"])
def test_a_quantity_that_starts_again_in_each_class_is_an_axis(heading):
    frame = two_groups(**{heading: np.tile(np.arange(20) + 1, 2)})
    assert read(frame.to_csv(index=False)).chosen == (heading, "length", "kind")


def test_a_running_number_at_the_end_does_not_hide_the_class():
    frame = two_groups().assign(kind=np.repeat([1, 2], 20), line=np.arange(40) + 1)
    assert read(frame.to_csv(index=False)).chosen == ("length", "width", "kind")


def test_a_column_that_splits_the_rows_is_not_the_class():
    frame = two_groups().assign(split=["train", "test"] * 20)
    assert read(frame.to_csv(index=False)).chosen == ("length", "width", "kind")


@pytest.mark.parametrize("row_names", [[f"car {letter}" for letter in "abcdefgh"], [1, 2, 3, 5, 6, 7, 8, 9]])
def test_the_row_names_of_r_have_no_heading(row_names):
    frame = two_groups().iloc[16:24].set_axis(row_names)
    imported = read(frame.to_csv(index_label=False))
    assert imported.chosen == ("length", "width", "kind")
    assert imported.scene.points.tolist() == frame[["length", "width"]].to_numpy().tolist()


def test_years_can_be_headings():
    frame = two_groups().set_axis(["2019", "2020", "kind"], axis=1).assign(kind=np.repeat([1, 2], 20))
    imported = read(frame.to_csv(index=False))
    assert (imported.chosen, len(imported.scene.points)) == (("2019", "2020", "kind"), 40)
