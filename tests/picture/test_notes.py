import pytest

import svmviz
from svmviz import Scene
from svmviz.picture import notes
from svmviz.picture.partition import make_partition
from tests.samples import VIEW, blobs, pinwheel


def told(scene):
    model = svmviz.fit(scene)
    partition = make_partition(model, scene.view, shared=False)
    return notes.ambiguity(model, partition), " ".join(notes.oddities(model, partition))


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
