import pickle

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

import svmviz
from svmviz import SvmVizError
from svmviz.bridge import Classifier
from svmviz.errors import SvmVizWarning
from svmviz.multiclass import STRATEGIES
from svmviz.registry import SETTINGS
from tests.samples import blobs, places


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.slow
def test_it_passes_scikit_learns_checks(strategy):
    results = check_estimator(Classifier(strategy=strategy), on_fail=None, on_skip=None)
    assert len(results) > 50
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


def test_its_parameters_are_the_settings_with_their_defaults():
    assert Classifier().get_params() == {name: setting.default for name, setting in SETTINGS.items()}


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("load", [load_iris, load_wine, load_digits])
def test_with_the_first_class_winning_ties_it_predicts_as_svc(load, kernel):
    X, y = load(return_X_y=True)
    ours = Classifier(kernel=kernel, ties="first").fit(X, y)
    assert ours.converged_
    assert np.array_equal(ours.predict(X), SVC(kernel=kernel).fit(X, y).predict(X))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_in_the_plane_it_is_fit_and_its_scores_favour_its_answer(strategy):
    (X, y), Q = blobs(4, 48, spread=2), places(2000)
    weights = np.arange(48) % 3
    settings = {"strategy": strategy, "kernel": "rbf", "C": 3, "standardize": True, "class_weight": {1: 2}}
    ours, model = Classifier(**settings).fit(X, y, weights), svmviz.fit(X, y, sample_weight=weights, **settings)
    assert np.array_equal(ours.predict(Q), model.predict(Q))
    assert np.array_equal(ours.ambiguous(Q), model.ambiguous(Q))
    assert np.array_equal(ours.support_, model.support)
    assert np.array_equal(ours.classes_[ours.decision_function(Q).argmax(axis=1)], model.predict(Q))


def test_weights_mean_what_they_mean_to_svc():
    X, y = load_wine(return_X_y=True)
    X, weights = scale(X), np.random.default_rng(0).uniform(0.1, 3, len(y))
    settings = {"kernel": "rbf", "C": 0.3, "class_weight": "balanced"}
    ours = Classifier(**settings).fit(X, y, weights)
    theirs = SVC(**settings, tol=1e-9, decision_function_shape="ovo").fit(X, y, weights)
    np.testing.assert_allclose(np.transpose([m.f(X) for m in ours.machines_]), theirs.decision_function(X), atol=1e-5)


@pytest.mark.parametrize(("strategy", "K"), [("ovo", 2), ("ovr", 2), ("ww-qp", 2), ("hierarchical", 2), ("ovr", 3)])
def test_its_decision_function_is_scikit_learns_where_that_has_the_same_machines(strategy, K):
    X, y = blobs(K, 40)
    theirs = OneVsRestClassifier(SVC(kernel="linear", tol=1e-9)).fit(X, y).decision_function(X)
    np.testing.assert_allclose(Classifier(strategy=strategy).fit(X, y).decision_function(X), theirs, atol=1e-4)


def test_a_class_of_weight_zero_is_never_predicted():
    X, y = load_iris(return_X_y=True)
    ours = Classifier().fit(X, y, sample_weight=y != 1)
    assert set(ours.predict(X)) == {0, 2}
    assert np.array_equal(ours.decision_function(X).argmax(axis=1), ours.predict(X))


def test_it_works_in_a_pipeline_a_search_and_a_pickle():
    X, y = load_wine(return_X_y=True)
    grid = {"classifier__strategy": ["ddag", "hierarchical"], "classifier__C": [1e-4, 1]}
    search = GridSearchCV(make_pipeline(StandardScaler(), Classifier()), grid, cv=3, error_score="raise")
    search.fit(X, y, classifier__sample_weight=1 + y)
    assert search.best_params_["classifier__C"] == 1
    assert np.array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))
    assert cross_val_score(Classifier(strategy="ww-qp", standardize=True), X, y, cv=3).mean() > 0.94


@pytest.mark.parametrize(
    ("settings", "n", "K", "refusal"),
    [
        ({}, 5001, 2, "up to 5,000 rows, and there are 5,001"),
        ({}, 100, 21, "21 classes, and the limit is 20"),
        ({"strategy": "ww-qp"}, 501, 3, "up to 500 points in 3 classes"),
        ({"strategy": "dag"}, 9, 3, "ddag"),
        ({"gamma": None}, 9, 3, "gamma must be"),
        ({"strategy": "ddag", "order": [0, 1]}, 9, 3, "every class once"),
    ],
)
def test_limits_and_bad_settings_are_refused_by_name(settings, n, K, refusal):
    with pytest.raises(SvmVizError, match=refusal):
        Classifier(**settings).fit(np.random.default_rng(0).normal(size=(n, 3)), np.arange(n) % K)


def test_a_negative_weight_is_refused():
    with pytest.raises(SvmVizError, match="sample_weight"):
        Classifier().fit([[0], [1], [2]], [0, 1, 1], sample_weight=[1, 1, -1])


def test_it_warns_of_an_idle_setting_and_of_stopping_short(monkeypatch):
    X, y = load_iris(return_X_y=True)
    with pytest.warns(SvmVizWarning, match="positive_weight"):
        Classifier(positive_weight=2).fit(X, y)
    monkeypatch.setattr("svmviz.svm.smo.MAX_STEPS", 2)
    with pytest.warns(ConvergenceWarning):
        assert not Classifier(solver="smo").fit(X, y).converged_
