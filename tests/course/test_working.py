"""The worked sheets, against the same three points solved on paper."""

import xml.etree.ElementTree as ElementTree

import pytest

from svmviz import fit
from svmviz.course.lessons.working import SHEETS, paragraphs, working
from svmviz.course.presets import preset

POINTS, CLASSES = [[3, 2], [4, 5], [-1, 0]], [1, 1, 2]


def rows(sheet, points=POINTS, classes=CLASSES, C="inf"):
    found = paragraphs(sheet, fit(points, classes, C=C))
    return [" ".join(row.replace(r"\,", "").replace(r"\quad", " ").split()) for part in found for row in part.rows]


@pytest.mark.parametrize(
    ("sheet", "C", "expected"),
    [
        ("primal", "inf", [r"\#1 3w_1 + 2w_2 + b \ge 1", r"\#3 w_1 - b \ge 1", "w = (0.4,0.2), b = -0.6"]),
        ("primal", 0.05, [r"\#3 w_1 - b \ge 1 - \xi_3"]),
        ("hinge", 0.05, [r"\#2 \xi_2 = \max(0,\ 1 - 1.25) = 0", r"\#3 \xi_3 = \max(0,\ 1 - 0.25) = 0.75"]),
        ("hinge", 0.05, [r"\frac12 \|w\|^2 + C \sum_i \xi_i = 0.025 + 0.05 = 0.075"]),
        ("lagrangian", "inf", [r"\alpha_1 + \alpha_2 - \alpha_3 = 0"]),
        ("dual", "inf", [r"W = 2\alpha_1 + 2\alpha_2 - 10\alpha_1^2", r"\qquad - 25\alpha_2^2 - 30\alpha_1 \alpha_2"]),
        ("dual", "inf", [r"20\alpha_1 + 30\alpha_2 = 2", r"\Rightarrow\ \alpha_1 = 0.4, \alpha_2 = -0.2"]),
        ("optimum", "inf", [r"\alpha_1 = 0: \alpha_2 = 2 / 50, W = 0.04", r"\alpha = (0.1,\ 0,\ 0.1), W = 0.1"]),
        ("kkt", "inf", [r"\#2 \alpha_2 = 0, y_2 f = 2"]),
        ("b", "inf", [r"\#1 b = 1 - 1.6 = -0.6", r"\#3 b = -1 + 0.4 = -0.6", "f(x) = 0.4x_1 + 0.2x_2 - 0.6"]),
        ("b", 0.05, ["b = -0.05"]),
    ],
)
def test_the_working_is_that_on_paper(sheet, C, expected):
    found = rows(sheet, C=C)
    assert [row for row in expected if row not in found] == [], found


def test_the_edges_are_tried_only_where_the_peak_is_not_allowed():
    found = rows("optimum", [[3, 2], [-1, 4], [-1, 0]])
    assert r"\Rightarrow\ \alpha_1 = 0.0625, \alpha_2 = 0.09375" in found
    assert not any("= 0:" in row for row in found)
    assert sum("= 0:" in row for row in rows("optimum", [[3, 2], [7, 4], [-1, 0]])) == 2  # in a line


def test_the_lone_point_may_be_of_either_class():
    assert r"\alpha_1 = \alpha_2 + \alpha_3" in rows("dual", classes=[1, 2, 2], points=[[-1, 0], [3, 2], [4, 5]])


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize(
    ("points", "classes", "C"),
    [(POINTS, CLASSES, "inf"), ([[0, 0], [2, 0], [1, 0]], CLASSES, 1), ([[0, 0], [1e-4, 0]], ["<b>", "$"], "inf")],
)
def test_every_sheet_is_well_formed_mathml(sheet, points, classes, C):
    markup = working(sheet, fit(points, classes, C=C))
    tree = ElementTree.fromstring(f"<div>{markup}</div>")
    assert tree.findall(".//{*}math") and not {"\\", "$", "{"} & set("".join(tree.itertext()))


@pytest.mark.parametrize("model", [fit(preset("pets")), fit(POINTS, CLASSES, kernel="rbf")])
def test_another_machine_gets_the_reason(model):
    assert "linear two-class machine with up to 5 points" in working("dual", model)
