import math
import pickle

import numpy as np
import pandas as pd
import pytest

from svmviz import SvmVizError
from svmviz.multiclass.class_edits import remove_class, rename_class
from svmviz.scene import DEFAULT_LAYERS, Scene, from_dict, to_dict
from svmviz.scene.colours import NAMED_COLOURS
from svmviz.scene.scene import problem_of
from tests.files.scenes import EVERY_FIELD

pytestmark = pytest.mark.filterwarnings("ignore::svmviz.SvmVizWarning")

POINTS = [(0, 0), (4, 0), (0, 400)]
THREE = Scene(POINTS, ["b", "a", "c"])


def test_classes_are_sorted_unless_an_order_is_given():
    assert (THREE.classes, THREE.codes.tolist()) == (("a", "b", "c"), [1, 0, 2])
    assert Scene(POINTS, [10, 9.0, "a"]).classes == (9, 10, "a")
    assert Scene(POINTS, ["2", 2, 1], classes=[2, 3, 1]).labels == (2, 2, 1)


def test_arrays_and_data_frames_are_taken_and_copied():
    frame = pd.DataFrame({"x": [0, 4, 0], "y": [0, 0, 400], "class": pd.Categorical(list("bac"))})
    assert Scene(frame[["x", "y"]], frame["class"]) == THREE.replace(x_name="x", y_name="y")
    scene = Scene(X := np.array(POINTS, dtype=float), np.array(list("bac")))
    X[0] = 9
    assert scene == THREE


def test_a_scene_cannot_be_changed():
    with pytest.raises(AttributeError):
        THREE.title = "new"
    with pytest.raises(ValueError, match="read-only"):
        THREE.points[0] = 1
    with pytest.raises(TypeError):
        EVERY_FIELD.panels[0]["C"] = 1


def test_copies_are_equal():
    for copy in (EVERY_FIELD.replace(), from_dict(to_dict(EVERY_FIELD)), pickle.loads(pickle.dumps(EVERY_FIELD))):
        assert (copy, hash(copy)) == (EVERY_FIELD, hash(EVERY_FIELD))


def test_only_points_and_settings_make_another_problem():
    assert problem_of(THREE.replace(view=(0, 1, 0, 1), probes=[(1, 1)], layers=[])) == problem_of(THREE)
    assert problem_of(THREE.replace(C=2)) != problem_of(THREE)
    assert problem_of(THREE.replace(labels=list("abc"))) != problem_of(THREE)


def test_gamma_and_the_view_are_worked_out_once():
    assert THREE.settings.gamma == pytest.approx(1 / (2 * np.var(POINTS)))
    moved = THREE.replace(points=[(0, 0), (4, 0), (0, 9000)])
    assert (moved.settings.gamma, moved.view) == (THREE.settings.gamma, THREE.view)
    assert moved.replace(view=None).view.contains(moved.points).all()


def test_standardizing_renews_only_what_was_worked_out():
    assert THREE.replace(standardize=True) == Scene(POINTS, THREE.labels, standardize=True)
    assert THREE.replace(standardize=True).aspect == pytest.approx(100)
    chosen = THREE.replace(gamma=3, view=(0, 1, 0, 1)).replace(standardize=True)
    assert (chosen.settings.gamma, chosen.view) == (3, (0, 1, 0, 1))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "points",
    [
        [(0, 0)],
        [(5, 5), (5, 5)],
        [(1e100, -1e100), (-1e100, 1e100)],
        [(0, 0), (1e-300, 0)],
        [(1e15, 0), (1e15 + 1, 0)],
        [(1e100, 0), (1e100, 1e100)],
        [(1e100, 1e100), (0, 1e100)],
    ],
)
def test_any_points_get_a_view_that_can_be_kept(points, standardize):
    scene = Scene(points, [1] * len(points), standardize=standardize)
    assert scene.view.contains(scene.points).all()
    assert scene.replace() == scene


def test_settings():
    assert THREE.replace(C="∞").settings.C == math.inf
    assert [THREE.replace(kernel=kernel).settings.in_force("coef0") for kernel in ("poly", "sigmoid")] == [1, 0]
    assert THREE.settings.applies("ties")
    assert not THREE.settings.applies("gamma")
    assert THREE.replace(layers={"margins": True, "legend": False}).layers == DEFAULT_LAYERS ^ {"margins", "legend"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"points": [(0, 0), (1, math.nan), (2, 2)]}, "Row 2 of points holds nan"),
        ({"points": [(0, 0, 0)] * 3}, "rows with 2 numbers"),
        ({"points": np.zeros((5001, 2))}, "the limit is 5000"),
        ({"labels": ["a"]}, "3 points but 1 labels"),
        ({"labels": ["a", None, "b"]}, "None is not a class"),
        ({"labels": ["a", math.nan, "b"]}, "nan is not a class"),
        ({"labels": [1, "1", 2]}, "Two classes are called '1'"),
        ({"classes": range(21)}, "21 classes"),
        ({"classes": ["a", "b"]}, "no class 'c'"),
        ({"C": 0}, "C must be a positive"),
        ({"gamma": "auto"}, "gamma must be"),
        ({"degree": 2.5}, "degree must be"),
        ({"strategy": "all"}, "Choose from: ovo"),
        ({"kernal": "rbf"}, "no setting 'kernal'"),
        ({"standardize": "no"}, "true or false"),
        ({"tree": ["a", "b", "c"]}, "must be a pair"),
        ({"order": ["a", "b", "b"]}, "names 'b' 2 times"),
        ({"view": (1, 0, 0, 1)}, "x0 < x1"),
        ({"layers": ["grid"]}, "layers cannot be 'grid'"),
        ({"title": "two\nlines"}, "line break"),
        ({"title": 5}, "title: This must be text, not 5"),
        ({"aspect": 0}, "aspect: This must be at least 1e−30"),
        ({"math": "yes"}, "math: This must be true or false"),
        ({"colours": ["none"]}, "not an opaque colour"),
        ({"markers": {"a": "blob"}}, "marker cannot be 'blob'"),
        ({"annotations": [{"text": "a", "at": [1, math.nan]}]}, "annotations 1, at 2: This must be a number"),
        ({"annotations": [{"txt": "a", "at": [1, 1]}]}, "annotations 1, txt: There is no such key"),
        ({"test": [(0, 0, "a")] * 3}, "test must be a pair"),
        ({"panels": [{"order": ["a"]}]}, "panel's setting"),
    ],
)
def test_refusals_name_the_cause(changes, cause):
    with pytest.raises(SvmVizError, match=cause):
        THREE.replace(**changes)


def test_labels_tree_and_order_follow_a_class():
    scene = THREE.replace(tree=[["a", "b"], "c"], order=["c", "b", "a"])
    renamed = rename_class(scene, "a", " cat ")
    assert renamed.labels == ("b", "cat", "c")
    assert (renamed.settings.tree, renamed.settings.order) == ((("cat", "b"), "c"), ("c", "b", "cat"))
    removed = remove_class(scene, "a")
    assert (removed.points.tolist(), removed.classes) == ([[0, 0], [0, 400]], ("b", "c"))
    assert (removed.settings.tree, removed.settings.order) == (("b", "c"), ("c", "b"))
    assert remove_class(removed, "b").settings.tree == "balanced"
    with pytest.raises(SvmVizError, match="Two classes"):
        rename_class(scene, "a", "b")


def test_a_class_without_points_can_be_removed():
    assert remove_class(Scene(classes=[1, 2]), 1).classes == (2,)


@pytest.mark.parametrize("outlier", [[], [(40, 9e5)]])
def test_unequal_spreads_fill_the_plane_both_ways(outlier):
    points = [*np.random.default_rng(0).uniform((20, 2e4), (60, 9e4), (200, 2)), *outlier]
    scene = Scene(points, [1] * len(points))
    shown = scene.view.filling(4, 3, scene.aspect)
    assert (np.ptp(points, axis=0) / (shown.width, shown.height)).min() > 0.7
    assert scene.replace(aspect=1, view=None).replace(aspect=None, view=None) == scene


@pytest.mark.parametrize(
    ("points", "view"), [([(0, 0), (5, 2)], None), ([(0, 1), (500, 1)], None), ([(0, 0), (9, 1)], (-9, 9, -8, 8))]
)
def test_like_spreads_a_constant_column_and_a_square_view_keep_equal_scale(points, view):
    assert Scene(points, [1, 2], view=view).aspect == 1


def test_looks_notes_and_names():
    scene = THREE.replace(colours={"b": "Teal"}, markers=["s"], probes=[(0, 0), (1, 1)], probe_names=["x"])
    assert (scene.colours, scene.markers, scene.probe_names) == ((0, "#008080", 2), ("square", 1, 2), ("x", ""))
    assert scene.replace(probes=[(0, 0)]).probe_names == ("x",)
    noted = scene.replace(annotations=[{"text": "here", "at": np.array([1, 2])}])
    assert to_dict(noted)["annotations"] == [{"text": "here", "at": [1, 2], "to": None}]
    assert problem_of(noted) == problem_of(THREE)


@pytest.mark.parametrize(
    "changes",
    [
        {"C": 3, "title": "New"},
        {"class_weight": {"a": 0}, "kernel": "rbf", "gamma": "scale"},
        {"points": [[0, 1], [5, 5], [2, 7]]},
        {"labels": ["c", "c", "a"], "sample_weight": [0, 1, 2]},
        {"test": ([[1, 1]], ["b"]), "probes": [[0, 0], [1, 1]]},
    ],
)
def test_a_changed_copy_equals_the_scene_made_anew(changes):
    given = {"points": [[0, 0], [4, 0], [0, 4]], "labels": ["a", "b", "c"], "classes": ["a", "b", "c"]}
    given |= {"kernel": "poly", "gamma": 2, "view": (-9, 9, -9, 9), "probes": [[3, 3]], "probe_names": ["P"]}
    before, anew = Scene(**given), Scene(**given | changes)
    derived = ("labels", "test_labels", "weights", "used")
    remembered = [list(getattr(before, name)) for name in derived]
    copy = before.replace(**changes)
    assert copy == anew
    assert [list(getattr(copy, name)) for name in derived] == [list(getattr(anew, name)) for name in derived]
    assert [list(getattr(before, name)) for name in derived] == remembered


@pytest.mark.parametrize(("panels", "usually"), [([], False), ([{"C": 1}] * 9, True)])
def test_a_scene_can_say_whether_it_is_shown_as_its_panels(panels, usually):
    answers = [Scene(panels=panels, show_panels=choice).is_comparison for choice in (None, True, False)]
    assert answers == [usually, True, False]


def test_our_table_of_colours_agrees_with_matplotlib():
    from matplotlib.colors import to_hex

    assert {name: to_hex(name) for name in NAMED_COLOURS} == NAMED_COLOURS
