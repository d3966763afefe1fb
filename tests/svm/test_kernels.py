import numpy as np
import pytest

from svmviz.svm.function import Function, evaluate, evaluate_grid
from svmviz.svm.kernels import Kernel, is_mercer
from svmviz.svm.numerics.distances import squared
from tests.svm import oracles
from tests.svm.problems import MERCER, SIGMOID, two_blobs

KERNELS = MERCER | {"sigmoid": SIGMOID, "negative offset": Kernel("poly", 0.5, 4, -1.0)}


@pytest.mark.parametrize("name", KERNELS)
def test_every_way_to_evaluate_agrees_with_scikit_learns_kernels(name):
    kernel, X, weights = KERNELS[name], two_blobs(20)[0], np.random.default_rng(0).normal(size=20)
    functions = [Function(kernel, X[:15], weights[:15], 0.5), Function(kernel, X[10:], weights[10:], -2.0)]
    xs, ys = np.linspace(-3, 3, 7), np.linspace(-2, 1, 5)
    Q = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    wanted = np.array([oracles.gram(kernel, Q, f.points) @ f.weights + f.bias for f in functions])
    np.testing.assert_allclose(kernel(Q, X), oracles.gram(kernel, Q, X), atol=1e-10)
    np.testing.assert_allclose(evaluate(functions, Q).T, wanted, atol=1e-10)
    np.testing.assert_allclose(evaluate_grid(functions, xs, ys), wanted.reshape(2, 5, 7), atol=1e-10)


@pytest.mark.parametrize("name", KERNELS)
def test_mercers_condition_is_judged_on_the_points(name):
    assert is_mercer(KERNELS[name], two_blobs(50)[0]) == (name in MERCER)


@pytest.mark.parametrize("shift", [0, 1e8])
def test_distances_among_many_features_keep_their_digits(shift):
    X = np.random.default_rng(0).normal(size=(200, 12))
    X[100:] += shift  # two clouds far apart, so that no one origin suits both
    X[1] = X[2] + 1e-9
    np.testing.assert_allclose(squared(X, X), ((X[:, None] - X) ** 2).sum(axis=2), rtol=1e-10, atol=0)
