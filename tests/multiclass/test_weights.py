import numpy as np
import pytest
from sklearn.svm import SVC

import svmviz
from svmviz import Scene, SvmVizError
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.training import train, train_machines
from svmviz.scene import Settings
from svmviz.svm.kernels import Kernel
from tests.samples import blobs, places
from tests.svm import oracles

X, y = blobs(3, 30, spread=3)
y[:12:3] = 2  # 6, 14 and 10 points
OWN = np.random.default_rng(0).uniform(0.2, 3, len(y))
BALANCED = np.array([30 / 18, 30 / 42, 30 / 30])[y - 1]
RBF = {"kernel": "rbf", "gamma": 0.2}
Q = places(50)


@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 4, 3: 0.5}], ids=str)
def test_one_vs_one_weighs_as_scikit_learn_does(class_weight):
    ours = svmviz.fit(X, y, class_weight=class_weight, sample_weight=OWN, **RBF)
    theirs = SVC(class_weight=class_weight, decision_function_shape="ovo", tol=1e-9, **RBF).fit(X, y, OWN)
    assert ours.decision_function(Q) == pytest.approx(theirs.decision_function(Q), abs=1e-5)


@pytest.mark.parametrize("strategy", ["ovr", "hierarchical", "ddag", "codes"])
def test_balanced_is_counted_once_over_the_scene_for_every_machine(strategy):
    tilt = {"positive_weight": 3} if strategy == "ovr" else {}
    model = svmviz.fit(X, y, strategy=strategy, C=2, class_weight="balanced", sample_weight=OWN, **RBF, **tilt)
    for machine in model.machines:
        rows = machine.indices
        weights = (BALANCED * OWN)[rows] * np.where(machine.y > 0, tilt.get("positive_weight", 1), 1)
        theirs = SVC(C=2, tol=1e-9, **RBF).fit(X[rows], machine.y, weights)
        assert machine.f(Q) == pytest.approx(theirs.decision_function(Q), abs=1e-5)


@pytest.mark.parametrize(
    ("strategy", "oracle"),
    [("ww-qp", oracles.joint_qp), ("ww-lp", oracles.joint_lp), ("crammer-singer", oracles.crammer_singer)],
)
def test_the_joint_programmes_weigh_as_cvxpy_does(strategy, oracle):
    model = svmviz.fit(X, y, strategy=strategy, C=2, class_weight="balanced", sample_weight=OWN, **RBF)
    assert model.objective == pytest.approx(oracle(X, y - 1, 2 * BALANCED * OWN, Kernel("rbf", 0.2)), rel=1e-5)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_weight_of_zero_is_as_good_as_removing_the_point(strategy):
    settings = {"strategy": strategy, "kernel": "rbf", "standardize": True, "class_weight": "balanced"}
    weights = np.r_[0, 0, OWN]
    model = svmviz.fit([[50, 9], [0, 0], *X], [1, 4, *y], sample_weight=weights, **settings)
    without = svmviz.fit(X, y, sample_weight=OWN, **settings)
    assert (model.classes, model.accuracy) == ((1, 2, 3), without.accuracy)
    assert np.array_equal(model.decision_function(Q), without.decision_function(Q))
    assert np.array_equal(model.confusion(), without.confusion())
    for ours, theirs in zip(model.boundaries, without.boundaries, strict=True):
        assert np.array_equal(ours.indices, theirs.indices + 2)
        assert np.array_equal(ours.alpha, theirs.alpha)


@pytest.mark.parametrize("strategy", ["ovo", "crammer-singer"])
def test_a_weight_of_two_is_as_good_as_the_point_twice(strategy):
    weighted = svmviz.fit(X, y, strategy=strategy, sample_weight=[2] * 10 + [1] * 20)
    repeated = svmviz.fit([*X, *X[:10]], [*y, *y[:10]], strategy=strategy)
    assert weighted.objective == pytest.approx(repeated.objective, rel=1e-6)


def test_a_point_left_out_does_not_spoil_a_hard_margin():
    model = svmviz.fit([[0, 0], [2, 0], [3, 0]], [1, 2, 1], sample_weight=[1, 5, 0], C="inf")
    assert (*model.machines[0].w, model.machines[0].b) == pytest.approx((-1, 0, 1))


def test_a_changed_weight_is_trained_anew():
    scene = Scene(X, y)
    changed = scene.replace(sample_weight=OWN)
    assert train(changed, train(scene)).objective == train(changed).objective != train(scene).objective


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"sample_weight": -OWN}, "sample_weight holds -"),
        ({"sample_weight": OWN * np.nan}, "holds nan"),
        ({"sample_weight": OWN[1:]}, "30 points but 29 weights"),
        ({"sample_weight": (y == 1) * 1.0}, "fewer than two classes"),
        ({"class_weight": {1: -1}}, "class_weight holds -1"),
        ({"class_weight": {7: 1}}, "no class 7"),
        ({"class_weight": "even"}, "Choose from: balanced"),
        ({"class_weight": [1, 2, 3]}, "for each class by name"),
    ],
)
def test_refusals(given, cause):
    with pytest.raises(SvmVizError, match=cause):
        svmviz.fit(X, y, **given)


def test_any_number_of_features_is_trained_without_a_scene():
    wide, codes = np.c_[X, np.random.default_rng(1).normal(size=(30, 3))], y - 1
    settings = Settings.of({"kernel": "rbf", "class_weight": {"b": 2}}, wide, codes, "abc", None)
    ours = train_machines(wide, codes, ("a", "b", "c"), settings)
    theirs = SVC(class_weight={1: 2}, decision_function_shape="ovo", tol=1e-9).fit(wide, codes)
    assert ours.decision_function(wide) == pytest.approx(theirs.decision_function(wide), abs=1e-5)


def test_a_class_whose_weights_are_all_zero_is_named_when_too_few_are_left():
    with pytest.raises(SvmVizError, match="Every point of dog has the weight 0"):
        svmviz.fit([[0, 0], [1, 0], [2, 0]], ["cat", "dog", "dog"], sample_weight=[1, 0, 0])
