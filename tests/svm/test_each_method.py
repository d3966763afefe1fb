"""Each method of the default solver reaches the optimum by itself, so that no fallback can hide one that has died."""

import numpy as np
import pytest

from svmviz.svm.binary import pose, train
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics import active_set, interior, newton, pivoting
from svmviz.svm.numerics.signed import SignedProblem
from tests.svm import oracles
from tests.svm.problems import CUBIC, LINEAR, RBF, two_blobs


def wide_blobs(n=80, d=30):
    y = np.tile([1.0, -1], n // 2)
    return (np.random.default_rng(0).normal(size=(n, d)) + 0.3 * y[:, None]) / d**0.5, y


def signed_problem(X, y, C, kernel):
    problem, _order = pose(X, y, C, kernel)
    return problem, SignedProblem(problem.K, problem.y, problem.C)


def assert_optimal(problem, alpha, tolerance):
    """The dual objective is worked out here, and compared with the primal optimum of an independent solver."""
    a = alpha * problem.y
    assert ((alpha >= 0) & (alpha <= problem.C)).all()
    assert abs(a.sum()) <= 1e-6 * alpha.sum()
    dual = alpha.sum() - a @ oracles.gram(problem.kernel, problem.X) @ a / 2
    assert dual == pytest.approx(oracles.one_machine(problem.X, problem.y, problem.C, problem.kernel), rel=tolerance)


@pytest.mark.parametrize("C", [1, 100])
@pytest.mark.parametrize("kernel", [RBF, CUBIC], ids=lambda kernel: kernel.name)
def test_block_pivoting(kernel, C):
    problem, signed = signed_problem(*wide_blobs(), C, kernel)
    assert_optimal(problem, pivoting.solve(signed).alpha, 1e-7)


@pytest.mark.parametrize("C", [0.1, 10, 1000])
def test_newtons_method(C):
    problem, signed = signed_problem(*two_blobs(80), C, RBF)
    guesses = list(newton.guesses(signed))
    assert len(guesses) > 2  # the last is given even if the method has failed
    assert_optimal(problem, np.abs(guesses[2][0]), 1e-4)


@pytest.mark.parametrize("C", [0.1, 10, 1000])
@pytest.mark.parametrize("kernel", [LINEAR, CUBIC], ids=lambda kernel: kernel.name)
def test_the_interior_point_method(kernel, C):
    problem, signed = signed_problem(*two_blobs(80), C, kernel)
    a, steps = interior.guess(signed, problem.K.features.Z)
    assert steps < 40
    assert_optimal(problem, np.abs(a), 1e-5)


@pytest.mark.parametrize("kernel", [LINEAR, RBF], ids=lambda kernel: kernel.name)
def test_the_active_set_method_from_zero(kernel):
    problem, signed = signed_problem(*two_blobs(40), 10, kernel)
    assert_optimal(problem, active_set.finish(signed, np.zeros(40), 500).alpha, 1e-7)


@pytest.mark.parametrize(
    ("points", "kernel", "method"),
    [
        (wide_blobs(), RBF, "solve"),
        (two_blobs(80), RBF, "guesses"),
        (two_blobs(80), CUBIC, "guess"),
        (two_blobs(600), Kernel("rbf", 0.05), "guess"),
    ],
    ids=["pivoting", "newton", "interior point", "low rank"],
)
def test_the_default_solver_needs_no_other_method(monkeypatch, points, kernel, method):
    for module, name in ((pivoting, "solve"), (newton, "guesses"), (interior, "guess")):
        if name != method:
            monkeypatch.delattr(module, name)
    finish = active_set.finish
    monkeypatch.setattr(active_set, "finish", lambda problem, a, _max_steps: finish(problem, a, 6))
    assert train(*points, 10, kernel).converged
