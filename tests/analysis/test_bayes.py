import numpy as np
import pytest
from scipy.stats import norm

from svmviz import Scene
from svmviz.analysis.bayes import bayes_error


def error_of(*components):
    population = [dict(zip(("class", "mean", "sd", "weight"), parts, strict=False)) for parts in components]
    return bayes_error(Scene(classes=[1, 2, 3], population=population))


@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (1e-60, 0), (1e60, 0), (1, 1e14)])
def test_two_equal_gaussians_in_any_units(unit, shift):
    error = error_of((1, [shift - unit, 0], unit), (2, [shift + unit, 0], unit))
    assert error == pytest.approx(norm.cdf(-1), abs=1e-6)


def test_weights_move_the_boundary():
    threshold = np.log(3) / 2
    expected = 0.75 * norm.sf(threshold + 1) + 0.25 * norm.cdf(threshold - 1)
    assert error_of((1, [0, -1], [5, 1], 3), (2, [0, 1], [5, 1])) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("wide", [2, 1000])
def test_a_narrow_class_inside_a_wide_one(wide):
    squared_radius = 4 * np.log(wide) / (1 - wide**-2)
    expected = (np.exp(-squared_radius / 2) + 1 - np.exp(-squared_radius / 2 / wide**2)) / 2
    assert error_of((1, [0, 0], 1), (2, [0, 0], wide)) == pytest.approx(expected, abs=1e-5)


def test_the_components_of_one_class_add_up():
    halves = [(1, [-1, 0], 1, 0.05)] * 20
    assert error_of(*halves, (2, [1, 0], 1)) == pytest.approx(norm.cdf(-1), abs=1e-5)
    assert error_of((1, [0, 0], 1), (2, [0, 0], 1), (3, [0, 0], 1)) == pytest.approx(2 / 3)
    assert error_of((1, [0, 0], 1), (1, [1, 0], 1)) == 0
    assert error_of((1, [-1e100, 0], 1e-100), (2, [1e100, 0], 1e-100)) == 0


def test_there_is_no_error_without_a_population():
    assert bayes_error(Scene()) is None
