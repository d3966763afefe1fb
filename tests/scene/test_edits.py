import numpy as np
import pytest

import svmviz
from svmviz import Scene, SvmVizError
from svmviz.multiclass.class_edits import add_class, remove_class, rename_class
from svmviz.multiclass.plan import machine_names
from svmviz.multiclass.training import kernel_of
from svmviz.scene.edits import hold_out, with_kernel
from svmviz.svm.kernels import Kernel
from tests.samples import blobs, pinwheel

FOUR = Scene(
    *blobs(4, 8),
    sample_weight=range(1, 9),
    test=([(0, 0), (1, 1)], [1, 4]),
    class_weight={1: 2, 3: 5},
    panels=[{"class_weight": {1: 3, 2: 4}, "title": "Heavy"}],
    colours={3: "#102030"},
    focus="d34",
    label_positions={"d12": (1, 1), "d24": (2, 2), "d4-123": (3, 3), "H": (4, 4)},
)


def test_all_that_names_a_class_or_a_machine_follows_a_removal():
    scene = remove_class(FOUR, 1)
    assert (scene.colours, scene.markers) == ((1, "#102030", 3), (1, 2, 3))
    assert (scene.weights.tolist(), scene.test_labels) == ([2, 3, 4, 6, 7, 8], (4,))
    assert (scene.settings.class_weight, dict(scene.panels[0])) == ({3: 5}, {"class_weight": {2: 4}, "title": "Heavy"})
    assert machine_names(scene)[(3,), (4,)] == scene.focus == "d23"
    assert scene.label_positions == {"d13": (2, 2), "d3-12": (3, 3), "H": (4, 4)}
    assert remove_class(FOUR, 4).focus is None


def test_all_that_follows_a_new_name():
    scene = rename_class(FOUR, 1, "cat")
    assert (scene.test_labels, scene.settings.class_weight) == (("cat", 4), {"cat": 2, 3: 5})
    assert (scene.colours, scene.focus, scene.label_positions) == (FOUR.colours, "d34", FOUR.label_positions)


def test_a_new_class_takes_a_free_number_and_the_first_unused_look():
    scene = add_class(remove_class(FOUR.replace(tree=[[1, 2], [3, 4]], order=[4, 3, 2, 1]), 2))
    assert (scene.classes, scene.markers) == ((1, 3, 4, 5), (0, 2, 3, 1))
    assert len(set(scene.colours)) == 4
    assert (scene.settings.tree, scene.settings.order) == (((1, (3, 4)), 5), (4, 3, 1, 5))
    assert add_class(Scene()).classes == (1,)
    with pytest.raises(SvmVizError, match="21 classes"):
        add_class(Scene(classes=range(20)))


def test_looks_stay_with_their_classes_in_another_order():
    assert FOUR.replace(classes=[4, 3, 2, 1]).colours == (3, "#102030", 1, 0)


def test_machine_names_are_those_that_training_gives():
    scene = pinwheel(classes=[1, 9, 2, 3], strategy="ovr")
    assert machine_names(scene) == {(m.positive, m.negative): m.name for m in svmviz.fit(scene).machines}
    assert machine_names(Scene()) == {}


def test_another_kernel_starts_as_it_usually_is():
    broken = pinwheel(kernel="sigmoid", gamma=7, coef0=-1)
    assert kernel_of(with_kernel(broken, "poly").settings) == Kernel("poly", broken.usual_gamma, 3, 1.0)
    assert with_kernel(broken, "sigmoid") == broken


def test_points_are_held_out_from_every_class_by_a_seed():
    X, y = blobs(3, 60)
    y[y == 3], y[0] = 2, 3  # 19, 40 and 1 points
    whole = Scene(X, y, sample_weight=np.arange(1, 61), kernel="rbf")
    scene = hold_out(whole, 0.3, seed=1)
    assert (np.bincount(scene.test_codes).tolist(), np.bincount(scene.codes).tolist()) == ([6, 12], [13, 28, 1])
    assert np.array_equal(scene.points, X[scene.weights.astype(int) - 1])
    assert sorted([*scene.points.tolist(), *scene.test_points.tolist()]) == sorted(X.tolist())
    assert scene.settings.gamma == scene.usual_gamma != whole.usual_gamma
    assert scene == hold_out(whole, 0.3, seed=1) != hold_out(whole, 0.3, seed=2)
    assert np.array_equal(hold_out(whole.replace(classes=[3, 2, 1]), 0.3, seed=1).points, scene.points)


@pytest.mark.parametrize(
    ("share", "seed", "cause"), [(30, 0, "between 0 and 1"), (0.01, 0, "too few points"), (0.5, -1, "seed must be")]
)
def test_what_cannot_be_held_out(share, seed, cause):
    with pytest.raises(SvmVizError, match=cause):
        hold_out(pinwheel(), share, seed)
