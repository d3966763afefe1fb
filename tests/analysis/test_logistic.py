import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from svmviz import Scene, SvmVizError
from svmviz.analysis.logistic import fit_logistic
from tests.samples import blobs, pinwheel, places


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("C", [0.01, 1, 300])
@pytest.mark.parametrize("K", [2, 3, 6])
def test_it_is_scikit_learns_logistic_regression(K, C, standardize):
    X, y = blobs(K, 60, spread=2.5)
    X = X * (1, 4) + (20, 0)
    weights = np.arange(60) % 5 + 0.5
    Q, truth = X[::-1] + 1, y[::-1]
    options = {"C": C, "class_weight": {1: 2}}
    ours = fit_logistic(Scene(X, y, sample_weight=weights, standardize=standardize, test=(Q, truth), **options))
    centre, spread = (X.mean(axis=0), X.std(axis=0)) if standardize else (0, 1)
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12, **options)
    theirs.fit((X - centre) / spread, y, sample_weight=weights)

    scores = Q @ ours.weights.T + ours.biases
    probabilities = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
    assert probabilities == pytest.approx(theirs.predict_proba((Q - centre) / spread), abs=1e-7)
    assert ours.accuracy == theirs.score((X - centre) / spread, y)
    assert ours.test_accuracy == theirs.score((Q - centre) / spread, truth)


@pytest.mark.parametrize(("C", "unit"), [(1e12, 1), (1e308, 1), (1, 1e90), (1e4, 1e6)])
def test_separable_points_are_parted_however_weak_the_penalty(C, unit):
    assert fit_logistic(Scene(pinwheel().points * unit, pinwheel().labels, C=C)).accuracy == 1


@pytest.mark.parametrize(("C", "unit"), [(1e-300, 1), (1, 1e-90), (1, 0)])
def test_under_a_strong_penalty_the_larger_class_takes_all(C, unit):
    scene = Scene(pinwheel().points * unit, [1, 1, 2, 2, 2, 2], C=C)
    assert fit_logistic(scene).predict(scene.points) == [2] * 6


def test_classes_without_weight_are_left_out():
    without = fit_logistic(Scene(pinwheel().points[2:], [2, 2, 3, 3], C=10))
    weightless = fit_logistic(pinwheel(class_weight={1: 0}))
    assert weightless.predict(places()) == without.predict(places())
    assert (weightless.classes, weightless.accuracy, weightless.test_accuracy) == ((2, 3), 1, None)


def test_refusals():
    with pytest.raises(SvmVizError, match="finite C"):
        fit_logistic(pinwheel(C="inf"))
    with pytest.raises(SvmVizError, match="two classes"):
        fit_logistic(Scene([[0, 0]], [1]))
