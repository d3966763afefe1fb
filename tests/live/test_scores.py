"""Test accuracy stands beside training accuracy."""

from svmviz.scene import Scene
from tests.live.views import Shown

SCENE = Scene(
    [[-1, 0], [1, 0]], ["a", "b"], test=([[-2, 0], [3, 0], [4, 0], [5, 0]], list("aabc")), colours=["#ff0000"]
)


def test_the_test_points_have_a_confusion_matrix_in_the_classes_own_colours():
    shown = Shown("scores.matrix", SCENE)
    assert "2 of 2 training points" in shown.text()
    assert all(part in shown.text() for part in ("2 of 4 test points", "50.0 %", "so wrong: 1"))
    first, second = shown.find("test-confusion", "data-table")["value"]
    assert [[cell["text"] for cell in row] for row in (first, second)] == [["a", "1", "1"], ["b", "0", "1"]]
    assert [cell["look"] for cell in first] == ["", "", "boxed"]
    red, green, blue = bytes.fromhex(first[1]["colour"][1:])
    assert red > green == blue and not second[1]["colour"]


def test_without_a_model_there_is_the_reason():
    assert "no points yet" in Shown("scores.matrix", Scene()).text()


def test_compare_has_a_column_for_test_accuracy_only_when_there_are_test_points():
    tested, untested = (Shown("compare.table", s).columns("comparison") for s in (SCENE, SCENE.replace(test=None)))
    assert set(tested["Test accuracy"]) == {"50.0 %"} and "Test accuracy" not in untested
