"""Rows of sums and means are never points, and points are never taken for them."""

import numpy as np
import pytest

from svmviz.files import Caution, read
from tests.files.test_tables import CASES, workbook

HEADER = "a,b,kind\n"
ROWS = "1.5,20,p\n2.5,30,p\n4,45,q\n6,65,q\n"


def test_a_last_row_of_sums():
    imported = read((CASES / "total-row.csv").read_bytes())
    assert (len(imported.scene.points), imported.scene.classes) == (12, ("0", "1"))
    assert imported.chosen == ("Age", "Salary", "Bought")
    (caution,) = (note for note in imported.notes if isinstance(note, Caution))
    assert caution == "Left out line 14, which is a row of sums or means."


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (HEADER + ROWS + "14,160,Total\n", "line 6"),
        (HEADER + ROWS + "\n14.0,160,合计\n\nSource: my garden\n", "line 7"),
        (HEADER + ROWS + "14,160,Yhteensä\n", "line 6"),
        (HEADER + ROWS + "15,170,Grand Total\n", "line 6"),
        (HEADER + ROWS + "3.5,40,Average\n", "line 6"),
        (HEADER + ROWS + "14,160,sum\n3.5,40,mean\n6,65,max\n", "lines 6, 7, 8"),
        (HEADER + "14,160,Total\n" + ROWS, "line 2"),
        (HEADER + ROWS.replace("4,45", "4,50,p Total\n4,45") + "10,110,q Total\n14,160,Total\n", "lines 4, 7, 8"),
        ((HEADER + ROWS + "14.0,160,Summe\n").replace(",", ";").replace(".", ","), "line 6"),
        ("a,b,kind\n1.5,20,0\n2.5,30,0\n4,45,1\n6,65,1\n14,160,2\n", "line 6"),
        (workbook([(1.5, 20, "p"), (2.5, 30, "p"), (4, 45, "q"), (6, 65, "q"), (14, 160, "Total")]), "line 5"),
    ],
    ids=range(11),
)
def test_kinds_of_summary_row(data, lines):
    imported = read(data)
    assert imported.scene.points.tolist() == [[1.5, 20], [2.5, 30], [4, 45], [6, 65]]
    assert len(imported.scene.classes) == 2
    assert any(note.startswith(f"Left out {lines}, which") for note in imported.notes)


@pytest.mark.parametrize(
    "rows",
    [
        "0,0,p\n0,1,p\n1,0,p\n1,1,q\n",
        "1,0,p\n0,1,p\n1,1,p\n2,2,q\n",
        ROWS + "14,160,q\n",
        ROWS + "5,50,Total\n",
        ROWS + "3.5,40,average\n9,9,average\n",
        ROWS + "6,65,max\n",
    ],
)
def test_points_that_only_resemble_a_summary_stay(rows):
    assert len(read(HEADER + rows).scene.points) == rows.count("\n")


@pytest.mark.parametrize("name", ["N", "average"])
def test_a_class_beside_a_row_of_sums_stays(name):
    scene = read(HEADER + ROWS.replace("q", name) + "14,160,Total\n").scene
    assert scene.labels == ("p", "p", name, name)


def measurements(random, count):
    return random.normal(random.uniform(-5, 50, 2), random.uniform(0.5, 9, 2), (count, 2)).round(random.integers(1, 4))


def text_of(points, classes):
    return HEADER + "".join(f"{x},{y},{name}\n" for (x, y), name in zip(points, classes, strict=True))


@pytest.mark.parametrize("words", [("", "", ""), ("yksi", "kaksi", "kolme")])
@pytest.mark.parametrize("summaries", [[np.mean], [np.sum, np.mean], [np.mean, np.std, np.max]])
def test_a_footer_is_known_by_its_numbers_alone(words, summaries):
    points = measurements(np.random.default_rng(1), 30)
    footer = [summary(points, axis=0).round(3) for summary in summaries]
    imported = read(text_of([*points, *footer], ["p", "q"] * 15 + list(words[: len(footer)])))
    assert imported.scene.points.tolist() == points.tolist()
    assert any("sums or means" in note for note in imported.notes)


def test_a_last_point_in_a_class_of_its_own_stays_a_point():
    random = np.random.default_rng(2)
    for _table in range(300):
        count = random.integers(5, 40)
        classes = [*random.choice(["p", "q"], count - 1), "rare"]
        assert len(read(text_of(measurements(random, count), classes)).scene.points) == count
