import hashlib

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine

from svmviz import Scene, SvmVizError, fit, regions
from svmviz.analysis.bayes import bayes_error, log_densities
from svmviz.course.presets import DEFAULT, MAX_COUNT, MIN_COUNT, PRESETS, preset, with_fresh_test

GENERATED = [name for name, each in PRESETS.items() if callable(each.source)]


def tie_share(scene):
    tiles = regions(fit(scene), scene.view)
    return sum(tile.polygon.area for tile in tiles if tile.ambiguous) / scene.view.area


def accuracy(name, **changes):
    return fit(preset(name).replace(**changes)).accuracy


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_tidy(name):
    scene = preset(name)
    assert len(PRESETS[name].hint) < 90
    assert scene.view.contains(np.vstack([scene.points, scene.probes])).all()
    assert (scene.points == scene.points.round(2)).all()


def test_generated_points_never_change():
    text = repr([preset(name).points.tolist() for name in GENERATED])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "d6e07cf79db8543b"


def test_first_sight():
    scene = preset(DEFAULT)
    model = fit(scene)
    assert next(iter(PRESETS)) == DEFAULT
    assert (scene.settings.strategy, scene.settings.kernel, model.accuracy) == ("ovo", "linear", 1)
    assert tie_share(scene) > 0.11
    assert model.ambiguous(scene.probes).all()
    assert np.diff(np.sort(np.abs(model.decision_function(scene.probes)[0]))).min() > 0.5


def test_each_tie_rule_answers_the_pinwheel_differently():
    scene = preset("pinwheel")
    assert fit(scene).decision_function(scene.probes)[0] == pytest.approx([-3, 1 / 8, -13 / 5])
    verdicts = [fit(scene.replace(ties=rule)).predict(scene.probes)[0] for rule in ("margin", "sum", "first")]
    assert verdicts == [2, 3, 1]


def test_pets():
    scene = preset("pets")
    assert fit(scene).explain(scene.probes[0]).votes == {"cat": 2, "dog": 0, "rabbit": 1}


def test_one_two_and_no_machines_claim_the_probes():
    scene = preset("ovr-probes")
    assert (fit(scene).decision_function(scene.probes) > 0).sum(axis=1).tolist() == [1, 2, 0]


@pytest.mark.parametrize(("weight", "found"), [(1, 0), (8, 5), ("balanced", 5)])
def test_the_small_class_is_lost_and_rescued(weight, found):
    confusion = fit(preset("imbalance").replace(positive_weight=weight)).confusion()
    assert (confusion[0].sum(), confusion[0, 0]) == (5, found)


def test_the_root_loses_points_that_another_tree_keeps():
    scene = preset("tree")
    goes_left = fit(scene).decision_function(scene.points)[:, 0] > 0
    assert 2 <= (goes_left != (scene.codes < 2)).sum() <= 6
    assert accuracy("tree", tree=[[1, 3], [2, 4]]) > accuracy("tree")


def test_round_blobs_have_a_tiny_triangle():
    assert 0 < tie_share(preset("blobs")) < 0.003


@pytest.mark.parametrize("name", ["xor", "rings", "moons", "spirals"])
def test_the_kernel_is_needed_and_is_enough(name):
    assert accuracy(name) == 1
    assert accuracy(name, kernel="linear") < 0.95


def test_the_numbers_of_machines():
    assert [len(fit(preset(name)).machines) for name in ("five", "digits")] == [10, 45]


def test_real_data_is_faithful_and_credited():
    assert preset("iris").points.tolist() == load_iris().data[:, [2, 3]].tolist()
    assert preset("wine").points.tolist() == load_wine().data[:, [0, 6]].tolist()
    for name, author in {"iris": "Fisher", "wine": "Forina", "digits": "Alpaydin"}.items():
        assert author in preset(name).credit
        assert 0.9 < accuracy(name) < 1


def test_the_middle_iris_suffers_under_one_vs_rest():
    scene = preset("iris")
    assert fit(scene.replace(strategy="ovr")).confusion()[1, 1] < fit(scene).confusion()[1, 1]


def test_the_first_machine_parts_the_digits_1_and_2():
    scene = preset("digits")
    assert scene.classes == (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
    assert np.bincount(scene.codes).tolist() == [30] * 10
    assert [(m.positive, m.negative) for m in fit(scene).machines[:1]] == [((1,), (2,))]


def test_empty():
    assert (preset("empty").classes, len(preset("empty").points)) == ((1, 2, 3), 0)


@pytest.mark.parametrize("name", GENERATED)
def test_recipes(name):
    assert preset(name, *PRESETS[name].recipe) == preset(name) != preset(name, seed=99)
    assert preset(name, noise=0, seed=1) == preset(name, noise=0, seed=2)
    for count in (MIN_COUNT, MAX_COUNT):
        scene = preset(name, count=count, noise=5)
        assert np.bincount(scene.codes).max() == count
        assert scene.view.contains(scene.points).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": "trinagle"}, "Choose from: triangle"),
        ({"name": "iris", "seed": 1}, "fixed"),
        ({"name": "xor", "count": 1}, "count must be"),
        ({"name": "xor", "count": 2.5}, "count must be"),
        ({"name": "xor", "noise": float("nan")}, "noise must be"),
        ({"name": "xor", "seed": -1}, "seed must be"),
        ({"name": "xor", "test_count": -1}, "test_count must be"),
        ({"name": "iris", "test_count": 5}, "no fresh ones"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(SvmVizError, match=cause):
        preset(**arguments)


def test_every_preset_has_equal_scale():
    assert {preset(name).aspect for name in PRESETS} == {1}


@pytest.mark.parametrize("name", GENERATED)
def test_fresh_test_points_are_new_points_of_the_same_shape(name):
    count = PRESETS[name].recipe.count
    scene = preset(name, test_count=count)
    assert scene.replace(test=None) == preset(name) == with_fresh_test(scene, name, 0)
    assert scene.test_labels == scene.labels and not (scene.test_points == scene.points).all(axis=1).any()
    assert fit(scene).test_accuracy > 0.85
    assert scene == preset(name, test_count=count) != with_fresh_test(scene, name, count, seed=99)
    assert len(preset(name, test_count=MAX_COUNT).test_points) > len(preset(name, test_count=1).test_points) > 0


def test_fresh_test_points_follow_renamed_classes():
    scene = Scene([[0, 0], [1, 1]], ["up", "down"], classes=["up", "down"])
    assert with_fresh_test(scene, "moons", 2).test_labels == ("up", "up", "down", "down")
    with pytest.raises(SvmVizError, match="has 3 classes"):
        with_fresh_test(scene, "rings", 2)


def test_the_mixtures_points_never_change():
    assert preset("mixture").points[[0, -1]].tolist() == [[-4.3, -1.82], [0.1, -3.74]]


def test_the_mixture_is_a_sample_of_its_population():
    scene = preset("mixture", count=100, seed=1, test_count=1000)
    assert (len(scene.points), len(scene.test_points)) == (200, 2000)
    best = log_densities(scene.population, scene.test_points).argmax(axis=0)
    assert (best != scene.test_codes).mean() == pytest.approx(bayes_error(scene), abs=0.025)  # three standard errors
    assert bayes_error(preset("mixture", noise=0.5)) < bayes_error(scene) < 1 - fit(scene).test_accuracy
    assert preset("mixture", noise=0).population == ()
