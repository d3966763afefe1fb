from itertools import permutations
from unittest.mock import Mock

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmviz.analysis.cross_validation import folds_of, model_accuracy
from svmviz.analysis.sweep import Sweep
from svmviz.course.presets import preset
from svmviz.errors import SvmVizError
from svmviz.multiclass.training import fit
from svmviz.progress import listening
from svmviz.scene import Scene


def test_folds_are_even_in_size_and_in_each_class():
    scene = preset("wine")
    folds = folds_of(scene)
    table = np.array([np.bincount(folds[scene.codes == code]) for code in range(3)])
    assert table.shape == (3, 5)
    assert np.ptp(table, axis=1).max() <= 1 and np.ptp(table.sum(axis=0)) <= 1


def test_the_order_of_rows_changes_no_fold():
    scene = preset("moons")
    order = np.random.default_rng(1).permutation(len(scene.points))
    assert (folds_of(Scene(scene.points[order], scene.codes[order])) == folds_of(scene)[order]).all()


def test_the_names_and_order_of_classes_change_no_fold():
    scene = preset("iris")  # its classes are equally large, and share some points
    for names in permutations("abc"):
        assert (folds_of(Scene(scene.points, np.array(names)[scene.codes])) == folds_of(scene)).all()


@pytest.mark.parametrize("more", [{}, {"standardize": True}, {"class_weight": "balanced"}])
@pytest.mark.parametrize("noise", [None, 1.5])
def test_a_two_class_scene_has_one_figure_on_compare_and_on_the_map(noise, more):
    scene = preset("moons", noise=noise).replace(kernel="rbf", C=10, gamma=0.1, **more)
    model = fit(scene)
    assert Sweep(model, model.machines[0]).accuracy(10, 0.1) == pytest.approx(model_accuracy(scene))


def test_weights_count_in_each_fold_and_a_weight_of_zero_is_no_point():
    wine = preset("wine").replace(ties="first", standardize=False)
    weights = np.random.default_rng(0).choice([0, 0.01, 30], len(wine.points))
    scene = Scene(wine.points[weights > 0], wine.codes[weights > 0], sample_weight=weights[weights > 0], ties="first")
    folds, params = PredefinedSplit(folds_of(scene)), {"sample_weight": scene.weights}
    given = cross_val_predict(SVC(kernel="linear", tol=1e-8), scene.points, scene.codes, cv=folds, params=params)
    assert model_accuracy(wine.replace(sample_weight=weights)) == pytest.approx((given == scene.codes).mean())
    assert model_accuracy(scene) != model_accuracy(scene.replace(sample_weight=None))


def test_a_small_class_means_fewer_folds():
    X = np.arange(26.0).reshape(13, 2)
    assert set(folds_of(Scene(X, np.repeat([0, 1], [3, 10])))) == {0, 1, 2}


def test_too_few_points_get_a_reason():
    with pytest.raises(SvmVizError, match="at least 3 points in each class, and one has 2"):
        model_accuracy(preset("pinwheel"))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("standardize", [False, True])
def test_accuracy_is_scikit_learns_on_the_same_folds(kernel, standardize):
    scene = preset("wine").replace(kernel=kernel, gamma=0.5, ties="first", standardize=standardize)
    steps = [StandardScaler()] * standardize + [SVC(kernel=kernel, gamma=0.5, tol=1e-8)]
    folds = PredefinedSplit(folds_of(scene))
    expected = (cross_val_predict(make_pipeline(*steps), scene.points, scene.codes, cv=folds) == scene.codes).mean()
    assert expected < 1
    assert model_accuracy(scene) == pytest.approx(expected)


def test_a_class_without_points_is_left_out():
    pets = preset("pets")
    assert model_accuracy(Scene(pets.points, pets.labels, classes=["ant", *pets.classes])) == model_accuracy(pets) > 0.9


def test_the_pulse_can_abandon_the_work():
    listener = Mock(side_effect=[None, None, TimeoutError])
    with pytest.raises(TimeoutError), listening(listener):
        model_accuracy(preset("pets"))
    assert listener.call_count == 3
