import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import svmviz
from svmviz import Scene, SvmVizError
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.class_edits import remove_class, rename_class
from svmviz.multiclass.training import train
from svmviz.svm.kernels import KERNELS
from tests.samples import PINWHEEL, blobs, pinwheel, places


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    ("K", "columns"),
    [
        (2, {"ovr": 2, "ww-qp": 2, "ww-lp": 2, "crammer-singer": 2}),
        (4, {"ovo": 6, "ddag": 6, "hierarchical": 3, "codes": 7}),
    ],
)
def test_shapes(strategy, K, columns):
    model = svmviz.fit(*blobs(K, 24), strategy=strategy)
    assert STRATEGIES[strategy].trained(K) == (1 if model.joint else len(model.machines))
    for count in (0, 1, 7):
        Q = places(count)
        assert model.decision_function(Q).shape == (count, columns.get(strategy, {2: 1, 4: 4}[K]))
        assert model.predict(Q).shape == model.ambiguous(Q).shape == (count,)


def test_labels_come_back_as_given():
    X = PINWHEEL[0]
    words = ["dog", "dog", "cat", "cat", "10", "10"]
    assert svmviz.fit(X, words, C=10).classes == ("10", "cat", "dog")
    assert svmviz.fit(pd.DataFrame(X), pd.Series(words), C=10).predict(X).tolist() == words
    assert svmviz.fit(X, [10, 10, 9, 9, -1, -1], C=10).classes == (-1, 9, 10)
    assert svmviz.fit(Scene(X, words, classes=["dog", "10", "cat"])).classes == ("dog", "10", "cat")


def test_a_tie_is_explained_with_margins_distances_and_votes():
    told = svmviz.fit(pinwheel()).explain((-1, -1.5))
    assert told.values == pytest.approx({"d12": -3, "d13": 1 / 8, "d23": -13 / 5})
    assert [r.distance for r in told.readings] == pytest.approx([-3, 0.5 / 13**0.5, -6.5 / 5**0.5])
    assert [r.favours for r in told.readings] == [(2,), (1,), (3,)]
    assert (told.votes, told.label, told.ambiguous) == ({1: 1, 2: 1, 3: 1}, 2, True)
    assert told.verdict == "The votes tie 1–1–1, so the largest margin decides: d12 picks class 2 by 3.00."


@pytest.mark.parametrize(
    ("changes", "at", "words"),
    [
        ({}, (6, 0), "go to class 1, which wins 2 of its 2"),
        ({"ties": "sum"}, (-1, -1.5), "class 3, with +2.4"),
        ({"ties": "first"}, (-1, -1.5), "is taken: class 1"),
        ({"strategy": "ovr"}, (4, 0), "Only d1-23 is positive"),
        ({"strategy": "ovr"}, (3, 6), "2 machines claim"),
        ({"strategy": "ovr"}, (0, 0), "No machine claims this place; d3-12"),
        ({"strategy": "hierarchical"}, (6, 0), "through d1-23 ends at class 1"),
        ({"strategy": "ddag"}, (-1, -1.5), "d13 → d12, class 2 is left, but"),
        ({"strategy": "ww-qp"}, (6, 0), "largest score is f1"),
    ],
)
def test_verdicts(changes, at, words):
    assert words in svmviz.fit(pinwheel(**changes)).explain(at).verdict


def test_accuracy_and_confusion():
    model = svmviz.fit([[x, 0] for x in (3, 4, 6, 7, 0, 1, 2, 5)], [1, 1, 1, 1, 2, 2, 2, 2])
    assert (model.accuracy, model.confusion().tolist()) == (0.75, [[3, 1], [1, 3]])
    assert model.support.tolist() == [0, 1, 2, 5, 6, 7]


def test_standardizing_makes_the_units_irrelevant():
    (X, y), Q = blobs(3, 45), places()
    plain = svmviz.fit(X, y, kernel="rbf", standardize=True)
    other = svmviz.fit(X * (1e6, 1e-3) + (5e7, 1), y, kernel="rbf", standardize=True)
    assert other.decision_function(Q * (1e6, 1e-3) + (5e7, 1)) == pytest.approx(plain.decision_function(Q), abs=1e-7)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(list(STRATEGIES)), st.sampled_from(list(KERNELS)), st.integers(0, 999), st.booleans())
def test_the_order_of_rows_and_the_batch_of_queries_change_nothing(strategy, kernel, seed, standardize):
    kernel = "rbf" if strategy in ("ww-qp", "crammer-singer") and kernel == "sigmoid" else kernel
    options = {"strategy": strategy, "kernel": kernel, "standardize": standardize}
    options |= {"tree": "nearest"} if strategy == "hierarchical" else {}
    (X, y), Q = blobs(4, 24, seed), places(40)
    order = np.random.default_rng(seed).permutation(len(y))
    model, shuffled = svmviz.fit(X, y, **options), svmviz.fit(X[order], y[order], **options)
    assert np.array_equal(model.decision_function(Q), shuffled.decision_function(Q))
    assert [model.predict([q])[0] for q in Q] == model.predict(Q).tolist()
    assert [model.explain(q).label for q in Q] == model.predict(Q).tolist()


def solved_again(model, earlier):
    return [now.solution is not before.solution for now, before in zip(model.machines, earlier.machines, strict=True)]


@pytest.mark.parametrize("standardize", [False, True])
def test_a_drag_solves_only_the_machines_that_it_touches_from_their_last_solution(standardize):
    scene = Scene(*blobs(3, 60), kernel="rbf", standardize=standardize)
    before = train(scene)
    points = scene.points.copy()
    points[scene.codes.tolist().index(2)] += 3
    moved = scene.replace(points=points)
    during = train(moved, before, live=True)
    assert solved_again(during, before) == [machine.warm for machine in during.machines] == [False, True, True]
    after = train(moved, during)
    assert solved_again(after, during) == [standardize, True, True]
    assert not any(machine.warm for machine in after.machines)
    assert (before.draft, during.draft, after.draft) == (False, True, False)
    assert np.array_equal(after.decision_function(places()), train(moved).decision_function(places()))


@pytest.mark.parametrize("strategy", ["ovo", "hierarchical", "codes"])
@pytest.mark.parametrize(
    "change",
    [
        lambda scene: {"points": np.where(scene.codes[:, None] == 3, scene.points - 9, scene.points)},
        lambda scene: {"points": scene.points[1:], "labels": scene.labels[1:]},
        lambda scene: {"labels": (scene.labels[1], *scene.labels[1:])},
        lambda scene: {"sample_weight": np.arange(len(scene.points)) % 3},
        lambda scene: {"classes": [0, *scene.classes]},
        lambda scene: {"C": 0.01},
        lambda scene: {"gamma": 0.3},
    ],
    ids=["moved", "erased", "relabelled", "weighed", "renumbered", "C", "gamma"],
)
def test_a_gesture_keeps_no_machine_that_it_has_changed(strategy, change):
    tree = {"tree": "nearest"} if strategy == "hierarchical" else {}
    scene = Scene(*blobs(4, 40), kernel="rbf", strategy=strategy, **tree)
    changed = scene.replace(**change(scene))
    during, cold = train(changed, train(scene), live=True), train(changed)
    for ours, theirs in zip(during.machines, cold.machines, strict=True):
        assert (ours.name, ours.indices.tolist()) == (theirs.name, theirs.indices.tolist())
    np.testing.assert_allclose(during.decision_function(places()), cold.decision_function(places()), atol=1e-6)


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([], [], "no points yet"),
        ([[0, 0], [1, 1]], [1, 1], "Only one class"),
        ([[0, 0], [np.nan, 1]], [1, 2], "Row 2"),
        ([[0, 0, 0], [1, 1, 1]], [1, 2], "2 numbers each"),
        ([[0, 0], [1, 1]], None, "points and their classes"),
    ],
)
def test_refusals(X, y, words):
    with pytest.raises(SvmVizError, match=words):
        svmviz.fit(X, y)


@pytest.mark.parametrize("Q", [[[np.inf, 0]], [[1, 2, 3]], "here", None])
def test_bad_queries_are_refused(Q):
    with pytest.raises(SvmVizError, match="Q"):
        svmviz.fit(pinwheel()).predict(Q)


def test_a_renamed_class_keeps_its_population_and_a_removed_one_loses_it():
    scene = svmviz.example("mixture")
    first, second = scene.classes
    labels = [component.label for component in scene.population]
    renamed = [component.label for component in rename_class(scene, first, "cat").population]
    assert renamed == ["cat" if label == first else label for label in labels]
    assert {component.label for component in remove_class(scene, first).population} == {second}
