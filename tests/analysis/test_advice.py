"""A poor model says so, and each remedy that it offers works."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

import svmviz
from svmviz import Scene, fit
from svmviz.analysis import advice as advice_module
from svmviz.analysis.advice import advice

CASES = Path(__file__).parents[1] / "files" / "cases"
RING = svmviz.load(CASES / "ring.csv")


def test_a_ring_is_near_chance_and_needs_the_rbf_kernel():
    model = fit(RING)
    found = advice(model)
    assert f"{100 * model.accuracy:.1f} %" in found.problem
    assert "chance" in found.problem
    assert [remedy.label for remedy in found.remedies] == ["Use the RBF kernel"]
    assert "(--kernel rbf --gamma scale)" in found.text("command")
    assert '(kernel="rbf", gamma="scale")' in found.text("python")


def test_a_poor_model_from_scikit_learn_is_named_but_a_slice_of_a_good_one_is_not():
    poor = svmviz.from_sklearn(SVC(kernel="linear").fit(RING.points, RING.labels), RING.points, RING.labels)
    assert "chance" in advice(poor).problem and advice(poor).remedies == ()
    lifted = np.c_[RING.points, (RING.points**2).sum(axis=1)]
    good = SVC(kernel="linear").fit(lifted, RING.labels)
    sliced = svmviz.from_sklearn(good, lifted, RING.labels)
    assert good.score(lifted, RING.labels) > 0.9 > sliced.accuracy and advice(sliced) is None


def lopsided_ring():
    return Scene(RING.points * [1, 1000], RING.labels)


@pytest.mark.parametrize(
    ("scene", "best"),
    [
        (RING, "Use the RBF kernel"),
        (svmviz.load(CASES / "small-numbers.csv"), "Standardize the axes"),
        (lopsided_ring(), "Standardize and use the RBF kernel"),
        (RING.replace(kernel="rbf", gamma=1e-6), "Use the default γ"),
        (svmviz.example("iris").replace(kernel="rbf", C=1e-4, sample_weight=[1] * 100 + [2] * 50), "Raise C to 1"),
    ],
    ids=range(5),
)
def test_every_remedy_works_on_all_the_points(scene, best):
    model = fit(scene)
    remedies = advice(model).remedies
    assert best in [remedy.label for remedy in remedies]
    for remedy in remedies:
        assert fit(scene.replace(**remedy.changes)).accuracy > model.accuracy + 0.15


@pytest.mark.parametrize("seed", range(5))
def test_nothing_is_suggested_for_noise(seed):
    random = np.random.default_rng(seed)
    found = advice(fit(random.normal(size=(120, 2)), np.arange(120) % 2))
    assert found.remedies == ()


@pytest.mark.parametrize("name", ["iris", "wine", "moons", "pinwheel", "digits"])
def test_a_good_model_gets_no_advice_and_costs_no_fit(name, monkeypatch):
    monkeypatch.delattr(advice_module, "train_machines")
    assert advice(fit(svmviz.example(name))) is None


def test_the_work_is_bounded(monkeypatch):
    sizes = []
    train = advice_module.train_machines
    monkeypatch.setattr(advice_module, "train_machines", lambda X, *rest: sizes.append(len(X)) or train(X, *rest))
    X = np.random.default_rng(0).normal(size=(1200, 2))
    assert advice(fit(X, X[:, 0] * X[:, 1] > 0)).remedies[0].changes["kernel"] == "rbf"
    assert max(sizes) <= 150
    assert len(sizes) <= 5


@pytest.mark.parametrize("shown", [30, 60])
def test_a_good_model_shown_with_only_some_of_its_classes_gets_no_advice(shown):
    y = np.repeat([0, 1, 2], 30)
    X = np.random.default_rng(0).normal(size=(90, 2)) + 10 * y[:, None]
    assert advice(svmviz.from_sklearn(SVC().fit(X, y), X[:shown], y[:shown])) is None
