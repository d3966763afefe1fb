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
    """Return the machine for points X (n, d), labels y (n,) of ±1 and penalties C (n,), which may be inf.

    `start` (n,) is the α of a similar problem. It only saves time, and need not be feasible.
    """
    problem, order = pose(X, y, C, kernel)
    if solver != "auto":
        check_textbook(problem, solver)
        return _solution(problem, order, smo.last(TEXTBOOK_SOLVERS[solver](problem)))
    if start is not None:
        estimate = auto.resume(problem, np.asarray(start, float)[order])
        if estimate is not None:
            solution = _solution(problem, order, estimate)
            if solution.converged:
                return solution
    return _solution(problem, order, auto.solve_or_refuse(problem))


def pose(X: Floats, y: Floats, C: Floats, kernel: Kernel) -> tuple[Problem, Ints]:
    """Return the problem with its rows sorted, so that their order changes nothing, and the caller's row of each."""
    X = np.asarray(X, float) + 0.0  # adding 0 turns −0 into 0
    y = np.asarray(y, float)
    C = np.full(len(y), C, float)
    smallest_class = int(min(np.count_nonzero(y > 0), np.count_nonzero(y < 0)))
    check_input(X, smallest_class, C.min(initial=np.inf))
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
    """Return f(x) = Σ αᵢyᵢK(xᵢ, x) + b, summed over the support vectors."""
    weights = estimate.alpha * problem.y
    support = estimate.alpha > 0
    expansion, shift = problem.K.expansion(weights, estimate.w)
    return Function(problem.kernel, problem.X[support], weights[support], b + shift, expansion)


def _solution(problem: Problem, order: Ints, estimate: Estimate) -> Solution:
    """Work out b, f, ξ and the objectives from a solver's α, and put the rows back in the caller's order."""
    alpha = estimate.alpha
    y = problem.y
    C = problem.given_C
    E = problem.errors(alpha, estimate.w)
    b = problem.bias(alpha, E)
    values = E + y + b
    converged = is_optimal(problem, estimate, E, b)

    slack = 1 - y * values
    slack[slack <= TOLERANCE] = 0.0
    if converged:
        slack[alpha < C] = 0.0  # the KKT conditions say so, and anything else is rounding error
    dual = problem.objective(alpha, E, estimate.w)
    half_squared_norm = float(alpha.sum()) - dual
    penalty = float(C[slack > 0] @ slack[slack > 0])

    unsorted = order.argsort()
    return Solution(
        X=frozen(problem.X[unsorted]),
        y=frozen(y[unsorted]),
        C=frozen(C[unsorted]),
        f=function_of(problem, estimate, b),
        alpha=frozen(alpha[unsorted]),
        values=frozen(values[unsorted]),
        slack=frozen(slack[unsorted]),
        objective=dual,
        primal=half_squared_norm + penalty,
        converged=converged,
        steps=estimate.steps,
    )
