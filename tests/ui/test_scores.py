"""Test accuracy stands beside training accuracy."""

import re

from svmviz.multiclass.training import fit
from svmviz.scene import Scene
from svmviz.ui.panels.scores import confusion_table
from tests.ui.harness import open_page

SCENE = Scene(
    [[-1, 0], [1, 0]], ["a", "b"], test=([[-2, 0], [3, 0], [4, 0], [5, 0]], list("aabc")), colours=["#123456"]
)


def test_the_test_points_have_a_confusion_matrix_in_the_classes_own_colours():
    training, test = (confusion_table(fit(SCENE), test) for test in (False, True))
    assert "2 of 2 training points" in training
    assert "2 of 4 test points" in test and "50.0 %" in test and "so wrong: 1" in test
    assert re.findall(r">(\d)</td>", test) == ["1", "1", "0", "1"] and test.count("#123456") == 2


def test_compare_has_a_column_for_test_accuracy_only_when_there_are_test_points():
    tested, untested = (open_page("compare", scene).table[0].value for scene in (SCENE, SCENE.replace(test=None)))
    assert set(tested["Test accuracy"].str.replace("\\", "")) == {"50.0 %"} and "Test accuracy" not in untested
