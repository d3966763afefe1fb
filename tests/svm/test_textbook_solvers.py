import numpy as np
import pytest

from svmviz import SvmVizError
from svmviz.svm.binary import train
from svmviz.svm.trace import MAX_POINTS, trace
from tests.svm.problems import CUBIC, LINEAR, MERCER, RBF, assert_kkt, two_blobs

SOLVERS = ["smo", "chunking"]


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", MERCER)
@pytest.mark.parametrize("C", [0.1, 5])
def test_both_reach_the_default_solvers_optimum(C, kernel, solver):
    X, y = two_blobs(60)
    solution = train(X, y, C, MERCER[kernel], solver)
    assert_kkt(solution)
    assert solution.objective == pytest.approx(train(X, y, C, MERCER[kernel]).objective, rel=1e-6)


@pytest.mark.slow
def test_smo_says_when_its_budget_runs_out():
    X, y = two_blobs(100, apart=0.5)
    solution = train(X, y, 1e4, CUBIC, "smo")
    assert not solution.converged
    assert solution.objective < train(X, y, 1e4, CUBIC).objective
    assert not trace(X, y, 1e4, CUBIC, "smo").converged


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", [LINEAR, RBF])
def test_each_step_moves_only_its_working_set_and_gains(kernel, solver):
    X, y = two_blobs(40)
    run = trace(X, y, 1, kernel, solver)
    assert run.converged
    assert len(run.steps) > 3
    assert not run.steps[0].alpha.any()
    for before, after in zip(run.steps, run.steps[1:], strict=False):
        assert set(np.flatnonzero(before.alpha != after.alpha)) <= set(after.working)
        assert solver != "smo" or len(after.working) == 2
        assert after.objective >= before.objective - 1e-12
        assert after.alpha @ y == pytest.approx(0, abs=1e-12)
    assert run.steps[-1].violation < 1e-6
    np.testing.assert_allclose(run.steps[-1].f(X), train(X, y, 1, kernel).f(X), atol=1e-5)


def test_a_trace_of_too_many_points_is_refused():
    with pytest.raises(SvmVizError, match=f"up to {MAX_POINTS} points"):
        trace(*two_blobs(MAX_POINTS + 1), 1, LINEAR, "smo")
