import numpy as np
import pytest

import svmviz
from svmviz import Scene
from svmviz.cli.report import report_values
from svmviz.picture.captions import notes
from svmviz.picture.captions.ambiguity import ambiguity
from svmviz.picture.regions.partition import make_partition
from svmviz.picture.style.palette import PALETTES
from svmviz.scene.scale_advice import why_standardize
from tests.samples import VIEW, blobs, pinwheel


def told(scene):
    model = svmviz.fit(scene)
    partition = make_partition(model, scene.view, shared=False)
    return ambiguity(model, scene.view, partition)[:2], " ".join(notes.oddities(model, partition))


def test_the_share_of_the_view_is_stated():
    assert told(pinwheel()) == (("No-man's-land: 8.0 % of the view", None), "")


@pytest.mark.parametrize(("view", "words"), [((-200, 200, -200, 200), "0.013 %"), ((20, 30, 20, 30), "outside")])
def test_a_tiny_or_distant_triangle_can_be_visited(view, words):
    (sentence, visit), _oddities = told(pinwheel(view=view))
    assert words in sentence
    assert make_partition(svmviz.fit(pinwheel()), visit, shared=False).share() > 0.05


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (Scene([[0, 0], [4, 0], [0, 4]], [1, 2, 3], C=10, view=VIEW), "meet in one point"),
        (Scene([[0, 0], [2, 0], [4, 0]], [1, 2, 3], C=10, view=VIEW), "parallel"),
        (Scene([[0, 0], [2, 0]], [1, 2]), "Two classes cannot tie"),
        (pinwheel(strategy="hierarchical"), "every path ends"),
        (pinwheel(strategy="ww-lp"), "trained together"),
    ],
)
def test_the_absence_of_a_tie_is_explained(scene, words):
    (sentence, visit), _oddities = told(scene)
    assert words in sentence
    assert visit is None


MIDDLE = Scene([[0, 0], [0, 1], [0, 2], [2, 1], [4, 0], [4, 1], [4, 2]], [1, 1, 1, 2, 3, 3, 3], strategy="ovr", C=10)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (MIDDLE, "w = 0 for d2-13"),
        (MIDDLE, "won outright by class 2"),
        (pinwheel(classes=[1, 2, 3, "owl"]), "No points yet for owl"),
        (Scene([[0, 1], [1, 1], [1, 1], [2, 1]], [1, 1, 2, 2]), "points of two classes"),
        (Scene(*blobs(2, 30), kernel="sigmoid", gamma=1), "Mercer"),
    ],
)
def test_oddities_are_named(scene, words):
    assert words in told(scene)[1]


RARE = Scene([[-3, 0], [-2, 1], [2, -1], [3, 0], [0, 3], [0, -3], [1, 0]], [1] * 6 + [2])
XOR = Scene([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 2, 2])
RBF = {"kernel": "rbf"}


def has_a_flat_machine(scene):
    return any(machine.f.flat for machine in svmviz.fit(scene).boundaries)


@pytest.mark.parametrize(
    ("scene", "advice"),
    [
        (MIDDLE, {"one-vs-one": {"strategy": "ovo"}, "RBF": RBF}),
        (RARE, {"balanced class weights": {"class_weight": "balanced"}, "RBF": RBF}),
        (XOR, {"RBF": RBF}),
        (XOR.replace(kernel="poly", degree=3, coef0=0), {"RBF": RBF}),
        (
            Scene(pinwheel().points * 1e-7, pinwheel().labels),
            {"Raise": {"C": 1e9}, "standardize": {"standardize": True}},
        ),
        (Scene([[0, 0], [1, 1]] * 2, [1, 1, 2, 2], **RBF), {}),
    ],
)
def test_for_w_0_exactly_what_helps_is_advised(scene, advice):
    (note,) = [note for note in notes.oddities(svmviz.fit(scene)) if note.startswith("w = 0")]
    remedies = ("one-vs-one", "RBF", "balanced class weights", "Raise", "standardize")
    assert {remedy for remedy in remedies if remedy in note} == set(advice)
    for change in advice.values():
        assert not has_a_flat_machine(scene.replace(**change))
    if "Raise" not in advice:
        assert has_a_flat_machine(scene.replace(C=1000, standardize=True))
        assert "larger C" not in told(scene)[1]


@pytest.mark.parametrize(
    ("scale", "shift", "words"),
    [((1, 1000), 0, "different spreads"), (1, (2014, 0), "far from 0"), (0.01, 0.4, "too soft"), (1e4, 0, "too hard")],
)
def test_ill_scaled_points_are_advised_to_standardize_in_the_words_of_the_place(scale, shift, words):
    scene = Scene(pinwheel().points * scale + shift, pinwheel().labels)
    assert words in why_standardize(scene.points)
    for where, remedy in (("plane", "Switch on Standardize"), ("command", "--standardize"), ("python", "standardize=")):
        assert remedy in notes.oddities(svmviz.fit(scene), where=where)[-1]
    assert notes.oddities(svmviz.fit(scene.replace(standardize=True, C=10))) == []


def test_points_drawn_in_a_row_are_not_advised_to_standardize():
    assert told(Scene([[-4, 0.1], [4, 0.2]], [1, 2], view=VIEW, aspect=1))[1] == ""


def test_a_view_of_one_colour_says_so():
    scene = Scene([[0.5, 0.2], [0.52, 0.25], [0.56, 0.28], [0.45, 0.13], [0.4, 0.15]], ["yes"] * 3 + ["no"] * 2)
    assert "The whole view goes to 'yes'" in told(scene)[1]
    assert "Standardize" in told(scene)[1]


def test_a_stretched_plane_says_that_its_angles_are_not_true():
    scene = Scene(pinwheel().points * (1, 1000), pinwheel().labels)
    (note,) = notes.picture_notes(scene, "python")
    assert "angles" in note
    assert "aspect=1" in note
    assert notes.picture_notes(scene.replace(aspect=1)) == []
    assert "angles are those of the z-scores" in notes.picture_notes(scene.replace(standardize=True))[0]


@pytest.mark.parametrize(
    ("looks", "palette", "alike"),
    [
        ({"colours": ["#0072b2", "#1f77b4", "#aa0000"]}, "light", True),
        ({"colours": ["#000000", "#181818"]}, "light", True),
        ({"colours": ["#ff0000", "#00a000", "#0000ff"]}, "light", False),
        ({"colours": ["#ff0000", "#00a000", "#0000ff"], "markers": ["o", "o"]}, "light", True),
        ({"colours": ["#1f77b4", "#ff7f0e", "#000000"], "markers": ["o", "o"]}, "light", False),
        ({"colours": ["#1f77b4", "#ff7f0e", "#000000"], "markers": ["o", "o"]}, "grey", True),
    ],
)
def test_classes_that_are_hard_to_tell_apart_are_named(looks, palette, alike):
    said = notes.picture_notes(pinwheel(**looks), palette=palette)
    assert ["class 1 from class 2" in note for note in said] == [True] * alike


@pytest.mark.parametrize("palette", PALETTES)
def test_our_own_twenty_looks_can_be_told_apart(palette):
    assert notes.picture_notes(Scene(np.zeros((20, 2)), range(20)), palette=palette) == []


def test_bad_mathematics_is_named_only_when_mathematics_is_on():
    scene = pinwheel(title=r"$x_1$ and $\nosuch$", annotations=[{"text": "costs $5", "at": [0, 0]}])
    assert notes.picture_notes(scene) == []
    first, second = notes.picture_notes(scene.replace(math=True))
    assert "nosuch" in first
    assert "$5" in second


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_the_share_is_that_of_the_report_in_any_window(strategy, kernel):
    scene = pinwheel(strategy=strategy, kernel=kernel)
    model = svmviz.fit(scene)
    reported = report_values(scene, model)["ambiguous_share"]
    for window in ((1366, 600), (390, 700)):
        shown = make_partition(model, scene.view.filling(*window), shared=window[0] == 390)
        assert ambiguity(model, scene.view, shown).share == reported > 0
        assert ambiguity(model, scene.view, shown, search=False).share == pytest.approx(reported, rel=0.01)


def test_a_poor_model_gets_no_unchecked_suggestion():
    x = [0.5, 0.52, 0.56, 0.53, 0.55, 0.54, 0.45, 0.4, 0.42, 0.44]
    scene = Scene([[value, value / 2 + row % 2 / 100] for row, value in enumerate(x)], ["yes"] * 6 + ["no"] * 4)
    assert "The whole view goes to 'yes'." in told(scene)[1]
    assert "larger C" not in told(scene)[1]


def test_a_faulty_formula_is_quoted_as_it_was_typed():
    (note,) = notes.picture_notes(pinwheel().replace(math=True, title=r"$\nonsense{a}$"))
    assert note.startswith(r"'$\nonsense{a}$' cannot be read")
