import numpy as np
import pytest
from sklearn.svm import SVC

import svmviz
from svmviz.course.presets import preset
from tests.samples import blobs, places


@pytest.mark.parametrize("ties", ["first", "sum"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_predictions_match_svc_away_from_the_boundaries(name, kernel, ties):
    scene = preset(name)
    X, y = scene.points - scene.points.mean(axis=0), scene.codes
    Q = np.random.default_rng(0).uniform(2 * X.min(axis=0), 2 * X.max(axis=0), (4000, 2))
    ours = svmviz.fit(X, y, kernel=kernel, ties=ties)
    theirs = SVC(kernel=kernel, coef0=1, tol=1e-8, break_ties=ties == "sum").fit(X, y)
    F = ours.decision_function(Q)
    clear = np.abs(F).min(axis=1) > 1e-4
    assert clear.mean() > 0.8
    assert (ours.predict(Q) == theirs.predict(Q))[clear].all()


@pytest.mark.parametrize("ties", ["first", "sum"])
def test_ties_are_broken_as_svc_breaks_them(ties):
    (X, y), Q = blobs(6, 90, spread=3), places(20_000)
    ours = svmviz.fit(X, y, ties=ties)
    tied = ours.ambiguous(Q) & (np.abs(ours.decision_function(Q)).min(axis=1) > 1e-3)
    assert tied.sum() > 100
    theirs = SVC(kernel="linear", tol=1e-9, break_ties=ties == "sum").fit(X, y)
    assert (ours.predict(Q[tied]) == theirs.predict(Q[tied])).all()


@pytest.mark.parametrize("weight", [1, 4, "balanced"])
def test_one_vs_rest_weights_the_positive_class(weight):
    (X, y), Q = blobs(4, 80), places(200)
    ours = svmviz.fit(X, y, strategy="ovr", kernel="rbf", gamma=0.2, positive_weight=weight).decision_function(Q)
    for k in range(4):
        theirs = SVC(gamma=0.2, tol=1e-9, class_weight={1: 3 if weight == "balanced" else weight, 0: 1})
        assert ours[:, k] == pytest.approx(theirs.fit(X, 1 * (y == k + 1)).decision_function(Q), abs=1e-4)
