"""Train one machine: the soft-margin SVM with a penalty for each point.

    primal   minimize ½‖w‖² + Σ Cᵢξᵢ            with yᵢf(xᵢ) ≥ 1 − ξᵢ,  ξ ≥ 0
    dual     maximize Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ    with 0 ≤ αᵢ ≤ Cᵢ,  Σαᵢyᵢ = 0

This file poses the dual, runs a solver, and reads b, f and ξ off its α.
"""

import numpy as np

from svmviz.arrays import Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm import chunking, smo
from svmviz.svm.function import TOLERANCE, Function
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics import auto
from svmviz.svm.numerics.checks import MAX_GAP, Inseparable, check_input, is_optimal, row_order
from svmviz.svm.problem import Estimate, Problem
from svmviz.svm.solution import Role, Solution

__all__ = ["MAX_GAP", "Inseparable", "Role", "Solution", "train"]

# The solvers that can be watched step by step. The other one is "auto".
TEXTBOOK_SOLVERS = {"smo": smo.rounds, "chunking": chunking.rounds}


def train(
    X: Floats, y: Floats, C: Floats, kernel: Kernel, solver: str = "auto", start: Floats | None = None
) -> Solution:
    """The machine for points X (n, d), labels y (n,) of ±1 and penalties C (n,), which may be inf.

    `start` (n,) is the α of a similar problem. It only saves time, and need not be feasible.
    """
    problem, order = pose(X, y, C, kernel)
    if solver != "auto":
        check_textbook(problem, solver)
        return _solution(problem, order, smo.last(TEXTBOOK_SOLVERS[solver](problem)))
    resumed = None if start is None else auto.resume(problem, np.asarray(start, float)[order])
    if resumed and (solution := _solution(problem, order, resumed)).converged:
        return solution
    return _solution(problem, order, auto.solve_or_refuse(problem))


def pose(X: Floats, y: Floats, C: Floats, kernel: Kernel) -> tuple[Problem, Ints]:
    """The problem with its rows sorted, so that their order changes nothing, and the caller's row of each."""
    X, y = np.asarray(X, float) + 0.0, np.asarray(y, float)  # adding 0 turns −0 into 0
    C = np.full(len(y), C, float)
    check_input(X, int(min(np.count_nonzero(y > 0), np.count_nonzero(y < 0))), C.min(initial=np.inf))
    order = row_order(X, y, C)
    return Problem(X[order], y[order], C[order], kernel), order


def check_textbook(problem: Problem, solver: str) -> None:
    """Refuse an unknown solver, and a hard margin that a textbook solver would chase for ever."""
    if solver not in TEXTBOOK_SOLVERS:
        message = _("There is no step-by-step solver called {name}; choose one of {names}.")
        raise SvmVizError(message.format(name=solver, names=", ".join(TEXTBOOK_SOLVERS)))
    if np.isinf(problem.given_C).any():
        auto.solve_or_refuse(problem)


def function_of(problem: Problem, estimate: Estimate, b: float) -> Function:
    """f(x) = Σ αᵢyᵢK(xᵢ, x) + b, over the support vectors."""
    weights, support = estimate.alpha * problem.y, estimate.alpha > 0
    expansion, shift = problem.K.expansion(weights, estimate.w)
    return Function(problem.kernel, problem.X[support], weights[support], b + shift, expansion)


def _solution(problem: Problem, order: Ints, estimate: Estimate) -> Solution:
    alpha, y, C = estimate.alpha, problem.y, problem.given_C
    E = problem.errors(alpha, estimate.w)
    b = problem.bias(alpha, E)
    values = E + y + b
    converged = is_optimal(problem, estimate, E, b)
    slack = 1 - y * values
    slack[(slack <= TOLERANCE) | (converged & (alpha < C))] = 0.0
    dual = problem.objective(alpha, E, estimate.w)
    primal = float(alpha.sum()) - dual + float(C[slack > 0] @ slack[slack > 0])
    f, back = function_of(problem, estimate, b), order.argsort()
    X, y, C, alpha, values, slack = (frozen(v[back]) for v in (problem.X, y, C, alpha, values, slack))
    return Solution(X, y, C, f, alpha, values, slack, dual, primal, converged, estimate.steps)
