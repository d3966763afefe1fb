"""Problems for one machine, and the KKT conditions checked from their definition."""

import numpy as np

from svmviz.svm.kernels import Kernel
from tests.svm.oracles import gram

LINEAR, CUBIC, RBF = Kernel("linear"), Kernel("poly", 0.3, 3, 1.0), Kernel("rbf", 0.5)
MERCER = {"linear": LINEAR, "cubic": CUBIC, "homogeneous": Kernel("poly", 0.5, 2, 0.0), "rbf": RBF}
SIGMOID = Kernel("sigmoid", 0.5, coef0=-1.0)


def two_blobs(n, seed=0, apart=1.0):
    y = np.where(np.arange(n) % 2, -1.0, 1.0)
    return np.random.default_rng(seed).normal(size=(n, 2)) + apart * np.outer(y, [1, 0.3]), y


def assert_kkt(solution, tolerance=1e-6):
    X, y, C, alpha = solution.X, solution.y, solution.C, solution.alpha
    terms = gram(solution.f.kernel, X) * (alpha * y)
    allowed = tolerance + 1e-13 * np.abs(terms).sum(axis=1).max()  # what the sum itself loses
    f = terms.sum(axis=1) + solution.bias
    assert solution.converged
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert abs(alpha @ y) <= 1e-9 * alpha.sum()
    assert ((y * f)[alpha < C] >= 1 - allowed).all()
    assert ((y * f)[alpha > 0] <= 1 + allowed).all()
    np.testing.assert_allclose(solution.f(X), f, rtol=0, atol=allowed)
