"""Train one machine: the soft-margin SVM with a penalty for each point.

    primal   minimize ½‖w‖² + Σ Cᵢ ξᵢ           with yᵢ f(xᵢ) ≥ 1 − ξᵢ,  ξ ≥ 0
    dual     maximize Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ    with 0 ≤ αᵢ ≤ Cᵢ,  Σαᵢyᵢ = 0

This file puts the points in order, runs a solver, and checks its answer.
"""

import numpy as np

from svmviz.arrays import Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm import auto, chunking, smo
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Estimate, Problem
from svmviz.svm.solution import Role, Solution

__all__ = ["Inseparable", "Role", "Solution", "train"]

# The solvers that can be watched step by step. The other one is "auto".
TEXTBOOK_SOLVERS = {"smo": smo.rounds, "chunking": chunking.rounds}

# An answer counts as converged within these. Most are a million times better: the limits matter
# only where C or the kernel's values are so large that rounding shows.
MAX_VIOLATION = 1e-4
MAX_GAP = 1e-6


class Inseparable(SvmVizError):
    """A hard margin was asked of points that no boundary of this kernel separates."""


def train(
    X: Floats, y: Floats, C: Floats, kernel: Kernel, solver: str = "auto", start: Floats | None = None
) -> Solution:
    """The machine for points X (n, 2), labels y (n,) of ±1 and penalties C (n,), which may be inf.

    `start` (n,) is the α of a similar problem. It only saves time, and need not be feasible.
    """
    problem, order = pose(X, y, C, kernel)
    if solver != "auto":
        check_textbook(problem, solver)
        return _solution(problem, order, smo.last(TEXTBOOK_SOLVERS[solver](problem)))
    # Without convexity the answer would depend on the start, and jump when a drag ends.
    if start is not None and kernel.mercer:
        estimate = auto.solve(problem, _feasible(problem, np.asarray(start, float)[order]))
        if not _at_ceiling(problem, estimate) and (warm := _solution(problem, order, estimate)).converged:
            return warm
    return _solution(problem, order, _solve_or_refuse(problem))


def pose(X: Floats, y: Floats, C: Floats, kernel: Kernel) -> tuple[Problem, Ints]:
    """The problem with its rows sorted, so that their order changes nothing, and the caller's row of each."""
    X, y = np.asarray(X, float) + 0.0, np.asarray(y, float)  # adding 0 turns −0 into 0
    C = np.full(len(y), C, float)
    check_input(X, int(min(np.count_nonzero(y > 0), np.count_nonzero(y < 0))), C.min(initial=np.inf))
    order = np.lexsort((C, y, X[:, 1], X[:, 0]))
    return Problem(X[order], y[order], C[order], kernel), order


def check_input(X: Floats, smallest_class: int, smallest_C: float) -> None:
    if not np.isfinite(X).all():
        raise SvmVizError(_("A coordinate is not a finite number; correct or remove that point."))
    if smallest_class == 0:
        raise SvmVizError(_("Training needs two classes or more, each with a point; add some points."))
    if not smallest_C > 0:
        raise SvmVizError(_("C must be greater than zero; choose a positive number."))


def check_textbook(problem: Problem, solver: str) -> None:
    """Refuse an unknown solver, and a hard margin that a textbook solver would chase for ever."""
    if solver not in TEXTBOOK_SOLVERS:
        message = _("There is no step-by-step solver called {name}; choose one of {names}.")
        raise SvmVizError(message.format(name=solver, names=", ".join(TEXTBOOK_SOLVERS)))
    if np.isinf(problem.C).any():
        _solve_or_refuse(problem)


def _solve_or_refuse(problem: Problem) -> Estimate:
    estimate = auto.solve(problem)
    if _at_ceiling(problem, estimate):
        raise Inseparable(
            _("No hard margin fits: these two classes cannot be separated; use a finite C or another kernel.")
        )
    return estimate


def _at_ceiling(problem: Problem, estimate: Estimate) -> bool:
    """Whether a multiplier that has no bound has grown as far as doubles allow."""
    return bool((np.isinf(problem.C) & (np.abs(estimate.a) >= problem.ceiling / 2)).any())


def _feasible(problem: Problem, alpha: Floats) -> Floats:
    """Feasible multipliers a near an earlier α."""
    share = np.nan_to_num(np.abs(alpha) / problem.ceiling, posinf=0.0)
    top = share.max()
    # If C has changed, the multipliers that were at the old bound move to the new one.
    if top > 1 or (top > 0 and np.count_nonzero(share == top) > 1 and np.isfinite(problem.C).all()):
        share /= top
    a = share * problem.ceiling * problem.y
    return problem.balanced(a, problem.residual(a))


def _solution(problem: Problem, order: Ints, estimate: Estimate) -> Solution:
    a, w, y = estimate.a, estimate.w, problem.y
    g = problem.residual(a, w)
    b = problem.bias(a, g)
    objective = problem.objective(a, g, w)
    converged = is_optimal(problem, estimate, g)
    slack = y * (g - b)
    slack[(slack <= TOLERANCE) | (converged & (np.abs(a) < problem.C))] = 0.0
    primal = float(a @ y) - objective + float(problem.C[slack > 0] @ slack[slack > 0])
    back = order.argsort()
    X, y, C, alpha, values, slack = (frozen(v[back]) for v in (problem.X, y, problem.C, np.abs(a), y - g + b, slack))
    f = problem.function(a, b, w)
    return Solution(X, y, C, f, alpha, values, slack, objective, primal, converged, estimate.steps)


def is_optimal(problem: Problem, estimate: Estimate, g: Floats) -> bool:
    """Check the KKT conditions and the duality gap, whatever the solver believes."""
    a, w = estimate.a, estimate.w
    alpha = np.abs(a)
    if not estimate.finished or not problem.violation(a, g) + problem.blur(a, w) <= MAX_VIOLATION:
        return False
    full = alpha == problem.ceiling
    if (problem.ceiling[full] < problem.C[full]).any():
        return False
    total, objective = float(alpha.sum()), problem.objective(a, g, w)
    penalty = float(a[full] @ (g[full] - problem.bias(a, g)))
    gap = total - 2 * objective + penalty
    return abs(gap) <= MAX_GAP * abs(objective) and abs(float(a.sum())) <= TOLERANCE * total
