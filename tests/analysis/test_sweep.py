import math

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from svmviz.analysis import sweep as module
from svmviz.analysis.cross_validation import folds_of
from svmviz.analysis.sweep import ClassifierSweep, Sweep
from svmviz.analysis.tuning import SWEPT_C, gammas_for
from svmviz.course.presets import preset
from svmviz.errors import SvmVizError
from svmviz.multiclass.training import fit
from svmviz.picture.charts.sweep import sweep_chart
from svmviz.svm.trace import trace


def sweep_of(model, number=0):
    return Sweep(model, model.machines[number])


def held_out(sweep, svc):
    folds = PredefinedSplit(folds_of(sweep.scene)[sweep.machine.indices])
    return (cross_val_predict(svc, sweep.X, sweep.y, cv=folds) == sweep.y).mean()


@pytest.mark.parametrize("C", [0.1, 1, 30])
def test_every_figure_is_scikit_learns(C):
    sweep = sweep_of(fit(preset("wine"), standardize=False))
    svc = SVC(kernel="linear", C=C, tol=1e-9).fit(sweep.X, sweep.y)
    measured = sweep.measure(C)
    assert measured.width == pytest.approx(2 / np.linalg.norm(svc.coef_), rel=1e-3)
    assert measured.training_error == pytest.approx(1 - svc.score(sweep.X, sweep.y))
    assert measured.held_out_error == pytest.approx(1 - held_out(sweep, svc))
    assert measured.support == len(svc.support_)
    steps = trace(sweep.X, sweep.y, np.full(len(sweep.y), C), sweep.kernel, "smo").steps
    assert (measured.smo_steps, measured.smo_finished) == (len(steps) - 1, True)


def test_weights_and_test_points_are_scikit_learns():
    wine = preset("wine").replace(standardize=False)
    X, codes, weights = wine.points[::2], wine.codes[::2], np.random.default_rng(0).choice([0.1, 5], 89)
    Q, truth = wine.points[1::2], wine.codes[1::2]
    model = fit(X, codes, sample_weight=weights, class_weight={1: 3}, test=(Q, truth))
    own, tested = codes < 2, truth < 2
    svc = SVC(kernel="linear", C=0.3, class_weight={1: 3}, tol=1e-9).fit(X[own], codes[own], weights[own])
    measured = sweep_of(model).measure(0.3)
    assert measured.width == pytest.approx(2 / np.linalg.norm(svc.coef_), rel=1e-3)
    assert measured.test_error == pytest.approx(1 - svc.score(Q[tested], truth[tested])) and measured.test_error > 0
    test, training = sweep_chart([measured], 1).plots[0].series[::-1]
    assert (test.name, *test.y, *training.y) == ("Test", 100 * measured.test_error, 100 * measured.training_error)


def test_two_points_have_capacity_one_and_no_held_out_error():
    measured = sweep_of(fit([[0, 0], [3, 4]], [1, 2])).measure(100)
    assert (measured.width, measured.capacity) == pytest.approx((5, 1))
    assert math.isnan(measured.held_out_error)


def test_the_margin_never_widens_as_c_grows():
    sweep = sweep_of(fit(preset("moons", count=10, noise=1.5)))
    widths = np.array([sweep.measure(C).width for C in SWEPT_C])
    assert (np.diff(widths) <= 1e-6 * widths[1:]).all() and widths[0] > 100 * widths[-1]


def test_w_zero_has_no_width():
    measured = sweep_of(fit([[-1, 0], [1, 0], [0, 0]], [1, 1, 2])).measure(1)
    assert math.isnan(measured.width) and measured.capacity == 0


def test_smo_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(module, "SMO_BUDGET", 5)
    measured = sweep_of(fit(preset("wine"))).measure(100)
    assert (measured.smo_steps, measured.smo_finished, measured.converged) == (5, False, True)


def test_a_cell_of_the_map_keeps_the_two_penalties():
    sweep = sweep_of(fit(preset("imbalance"), kernel="rbf", positive_weight=6))
    expected = held_out(sweep, SVC(C=1, gamma=0.03, class_weight={1: 6}, tol=1e-9))
    assert expected != held_out(sweep, SVC(C=1, gamma=0.03))
    assert sweep.accuracy(1, 0.03) == pytest.approx(expected)


def test_the_maps_gammas_follow_the_spread_of_the_points():
    moons = preset("moons")
    near = gammas_for(moons)
    far = gammas_for(moons.replace(points=moons.points * 100 + 1e6))
    assert near[0] < moons.settings.gamma < near[-1]
    assert far == pytest.approx([gamma / 1e4 for gamma in near])


def test_a_large_machine_is_refused():
    X = np.c_[np.arange(1002.0), np.zeros(1002)]
    with pytest.raises(SvmVizError, match="up to 1000 points, and this machine has 1002"):
        sweep_of(fit(X, (X[:, 0] > 500).astype(int)))


def test_the_whole_classifiers_figures_are_scikit_learns():
    wine = preset("wine").replace(standardize=False)
    X, y, Q, truth = wine.points[::2], wine.codes[::2], wine.points[1::2], wine.codes[1::2]
    model = fit(X, y, test=(Q, truth), ties="first")
    svc = SVC(kernel="linear", C=0.3, tol=1e-9).fit(X, y)
    validated = cross_val_predict(svc, X, y, cv=PredefinedSplit(folds_of(model.scene)))
    measured = ClassifierSweep(model, model.machines[2]).measure(0.3)
    assert measured.training_error == pytest.approx(1 - svc.score(X, y))
    assert measured.test_error == pytest.approx(1 - svc.score(Q, truth))
    assert measured.held_out_error == pytest.approx((validated != y).mean())
    assert measured.support == len(svc.support_)
    assert measured.width == pytest.approx(2 / np.linalg.norm(svc.coef_[2]), rel=1e-3)


def test_a_joint_strategy_has_errors_but_no_figures_of_one_machine():
    model = fit(preset("pets", count=4), strategy="ww-qp")
    measured = ClassifierSweep(model, model.boundaries[0]).measure(1)
    assert measured.training_error == 1 - fit(model.scene, C=1).accuracy
    assert len(sweep_chart([measured], 1).plots) == 3


def test_a_tiny_capacity_is_shown_with_the_margin_errors_that_it_costs():
    """No training error and almost no capacity, yet about half of the test points are wrong."""
    scene = preset("moons", count=20, noise=1.2, seed=2, test_count=500).replace(gamma=10)
    measured = sweep_of(fit(scene)).measure(0.01)
    assert measured.training_error == 0 and measured.capacity < 0.01 and measured.test_error > 0.3
    margin_errors, capacity = sweep_chart([measured], 1).plots[4].series
    assert margin_errors.y.tolist() == [1.0]
    assert capacity.y.tolist() == [measured.capacity / 40]


def test_the_errors_alone_are_the_same_and_need_no_smo():
    model = fit(preset("wine"))
    sweep = ClassifierSweep(model, model.machines[0])
    errors = sweep.measure_errors(0.3)
    everything = sweep.measure(0.3)
    assert (errors.training_error, errors.held_out_error) == (everything.training_error, everything.held_out_error)
    assert math.isnan(errors.smo_steps) and everything.smo_steps > 0
