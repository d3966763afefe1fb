"""What the lessons say in general is checked on fresh samples, and over the range of each step's controls."""

import numpy as np
import pytest

from svmviz import Scene, fit
from svmviz.analysis.resamples import resampled_models
from svmviz.course.lessons.claims import Claim
from svmviz.course.presets import preset
from svmviz.multiclass.training import train
from tests.course.lessons_at_hand import COURSE

SEEDS = range(100, 112)


def measure(name, scene, **target):
    return Claim.model_validate({"measure": name, "is": 0} | target).measured(scene, train)


def scene_at(name, address):
    lesson = COURSE[name]
    return lesson.scene_of(lesson.pages[lesson.addresses.index(address)])


def moons(seed, count=20, test_count=None, noise=1.2, **settings):
    return preset("moons", count, noise, seed, test_count).replace(**settings)


def test_a_support_vector_can_slide_along_its_margin_as_far_as_the_other_two_reach():
    scene = scene_at("support-vectors", "2")
    row = scene.points.tolist().index([-2, -1])
    widths = []
    for distance in (-3, -1, 1, 3, 7):
        points = scene.points.copy()
        points[row] += distance * np.array([0.8, -0.6])
        widths.append(fit(scene.replace(points=points)).machines[0].w.round(6).tolist())
    assert widths[:4] == [[0.3, 0.4]] * 4 and widths[4] != [0.3, 0.4]


@pytest.mark.parametrize("C", [0.001, 0.02, 0.05, 0.1, 1, 1000])
def test_complementary_slackness_holds_wherever_the_slider_is(C):
    scene = scene_at("dual-by-hand", "5").replace(C=C)
    machine = fit(scene).machines[0]
    margins = machine.y * machine.f(scene.points)
    assert machine.alpha * (margins - 1 + machine.slack) == pytest.approx(0, abs=1e-7)
    assert (C - machine.alpha) * machine.slack == pytest.approx(0, abs=1e-7)


def test_a_larger_C_narrows_the_margin_and_lowers_the_slack_on_every_sample():
    for seed in SEEDS:
        machines = [fit(moons(seed, C=C, gamma=0.05)).machines[0] for C in (0.01, 0.3, 3, 100, 10_000)]
        assert np.diff([machine.f.norm for machine in machines]).min() > -1e-6
        assert np.diff([machine.slack.sum() for machine in machines]).max() < 1e-6


def test_the_lowest_cross_validated_error_is_too_low_on_average():
    gaps = []
    for seed in range(100, 130):
        scenes = [moons(seed, 10, 200, C=C, gamma=gamma) for C in (1, 100) for gamma in (0.01, 0.1, 1)]
        errors = [measure("cross_validated", scene) for scene in scenes]
        gaps.append(measure("test_error", scenes[np.argmin(errors)]) - min(errors))
    assert np.mean(gaps) > 1


def test_more_points_raise_the_training_error_and_lower_the_test_error():
    def mean(name, count):
        return np.mean([measure(name, moons(seed, count, 200, C=100, gamma=0.3)) for seed in SEEDS])

    assert mean("training_error", 10) < mean("training_error", 100)
    assert mean("test_error", 10) > mean("test_error", 100)


def test_the_bound_with_the_margin_error_is_never_below_the_test_error():
    """With the training error in its place, the corner of small C and large γ would break it."""
    scene = scene_at("unseen-points", "2")
    broken_by_training_error = False
    for C in (0.01, 1, 100, 10_000):
        for gamma in (0.001, 0.05, 1, 10, 1000):
            tried = scene.replace(C=C, gamma=gamma)
            confidence = 100 * np.sqrt(measure("capacity", tried) / len(scene.points))
            assert measure("test_error", tried) <= measure("margin_error", tried) + confidence
            broken_by_training_error |= measure("test_error", tried) > measure("training_error", tried) + confidence
    assert broken_by_training_error


def test_the_margin_matters_more_than_the_kernel():
    def mean(**settings):
        return np.mean([measure("test_error", moons(seed, 20, 200, gamma=0.05, **settings)) for seed in SEEDS])

    nearly_hard = [mean(kernel="poly", degree=5, C=1e5), mean(C=1e5)]
    soft = [mean(kernel="poly", degree=5, C=0.3), mean(C=3)]
    assert max(soft) < min(nearly_hard)


def test_lines_shatter_any_three_points_off_a_line_and_no_four():
    for seed in SEEDS:
        points = np.random.default_rng(seed).normal(size=(4, 2))
        assert measure("labellings", Scene(points[:3], [1, 2, 1])) == 8
        assert measure("labellings", Scene(points, [1, 2, 1, 2])) == 14


def test_the_share_of_support_vectors_bounds_the_leave_one_out_error():
    for seed in SEEDS[:5]:
        scene = moons(seed, 8, C="inf", gamma=0.1)
        assert measure("leave_one_out", scene) <= measure("support_share", scene) < 100


def test_a_larger_gamma_trades_bias_for_variance():
    for seed in SEEDS[:3]:
        scene = preset("mixture", seed=seed, test_count=200)
        stiff, flexible = (scene.replace(gamma=gamma) for gamma in (0.003, 0.3))
        assert measure("variance", stiff) < measure("variance", flexible) < measure("variance", flexible.replace(C=1e3))
        assert error_of_the_average(stiff) > error_of_the_average(flexible)


def error_of_the_average(scene):
    """The bias: what is still wrong when the classifiers of all the resamples vote."""
    answers = np.array([model.predict(scene.test_points) for model in resampled_models(scene)])
    return ((answers != np.array(scene.test_labels)).mean(axis=0) > 0.5).mean()


@pytest.mark.parametrize("C", [0.2, 1, 100, 10_000])
@pytest.mark.parametrize("majority", [2, 3, 9, 50])
def test_f_is_one_however_large_the_majority_is(majority, C):
    points = [[2, 0]] * (majority + 1) + [[-2, 0]] * (majority + 1)
    labels = [1] * majority + [2] + [2] * majority + [1]
    assert measure("value", Scene(points, labels, C=C, probes=[[2, 0]])) == pytest.approx(1)


def test_logistic_regression_does_about_as_well_as_a_linear_svm():
    scenes = [moons(seed, 50, 300, kernel="linear", C=1) for seed in SEEDS]
    assert max(abs(measure("test_error", scene) - measure("logistic_test_error", scene)) for scene in scenes) < 2


def test_round_blobs_leave_under_a_fiftieth_tied():
    assert max(measure("ambiguous", preset("blobs", seed=seed)) for seed in range(100, 130)) < 2


@pytest.mark.parametrize("code", ["ovr", "ovo", "exhaustive"])
def test_only_opposite_signs_count_towards_what_a_code_survives(code):
    scene = scene_at("output-codes", "3").replace(code=code)
    matrix = np.array(fit(scene).rule.matrix)
    opposite = [(matrix[i] * matrix[j] < 0).sum() for i in range(4) for j in range(i)]
    assert measure("survives", scene) == (min(opposite) - 1) // 2


def test_the_linear_programme_has_support_vectors_that_are_on_no_margin():
    scene = scene_at("all-at-once", "2").replace(strategy="ww-lp")
    model = fit(scene)
    scores = np.sort(model.decision_function(scene.points[model.support]), axis=1)
    assert (scores[:, -1] - scores[:, -2]).max() > 2.1
