import math

import cvxpy as cp
import numpy as np
import pytest
import shapely

from svmviz.analysis.radius import squared_radius
from svmviz.svm.kernels import Kernel

X = np.random.default_rng(3).normal(size=(40, 2))


@pytest.mark.parametrize("offset", [0, 1e8])
def test_the_linear_kernel_gives_the_smallest_circle(offset):
    expected = shapely.minimum_bounding_radius(shapely.MultiPoint(X)) ** 2
    assert squared_radius(Kernel("linear"), X + offset) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("kernel", [Kernel("rbf", 0.1), Kernel("rbf", 5.0), Kernel("poly", 0.5, 3, 1.0)])
def test_the_ball_is_the_one_that_a_cone_programme_finds(kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    features = vectors * np.sqrt(values.clip(0))
    centre, radius = cp.Variable(len(X)), cp.Variable()
    cp.Problem(cp.Minimize(radius), [cp.norm(row - centre) <= radius for row in features]).solve(cp.CLARABEL)
    assert squared_radius(kernel, X) == pytest.approx(radius.value**2, rel=1e-5)


def test_points_in_one_place_have_no_radius():
    assert squared_radius(Kernel("rbf"), np.ones((4, 2))) == 0


def test_without_a_feature_space_there_is_no_ball():
    assert math.isnan(squared_radius(Kernel("sigmoid", 1.0, coef0=-1.0), X))
