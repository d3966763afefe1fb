"""All K classes at once, after Weston and Watkins: one programme gives K scores, and the largest wins.

margins.py states the constraints, and joint_qp.py and joint_lp.py the two objectives. This file puts the
points in order, runs a programme, and checks its answer.
"""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.progress import pulse
from svmviz.svm.binary import MAX_GAP, MAX_VIOLATION, Inseparable, check_input
from svmviz.svm.function import TOLERANCE, Function, evaluate
from svmviz.svm.joint_lp import LinearProgramme
from svmviz.svm.joint_qp import QuadraticProgramme
from svmviz.svm.kernels import Kernel, is_mercer
from svmviz.svm.margins import Attempt, Margins

# The most points × classes, and the most points. The time grows with their cubes, and is some seconds at the limits.
MAX_SIZE = 2000
MAX_POINTS = 500


@dataclass(frozen=True, eq=False)
class JointSolution:
    """Every array is read-only, with its rows in the caller's order."""

    functions: tuple[Function, ...]  # the K scores, with biases that sum to zero
    coefficients: Floats  # (n, K) the weight of each point in each score
    alpha: Floats  # (n, K) the QP's αᵢₘ, or the LP's αᵢ in the column of its own class
    slack: Floats  # (n, K) ξᵢₘ
    support: Bools  # (n,)
    objectives: Floats  # (K,) each score's size, and the penalties of the points that it comes too close to
    objective: float
    converged: bool  # the KKT conditions and the duality gap were checked, and hold


def check_size(n: int, K: int) -> None:
    """Refuse n points in K classes if they are too many for one programme."""
    if n > (limit := min(MAX_POINTS, MAX_SIZE // K)):
        message = _(
            "Weston-Watkins takes up to {limit} points in {classes} classes, and there are {count}; "
            "use fewer points, or another strategy such as one-vs-one."
        )
        raise SvmVizError(message.format(limit=limit, classes=K, count=n))


def solve_qp(X: Floats, codes: Ints, C: float, kernel: Kernel) -> JointSolution:
    """The quadratic programme, for points X (n, 2) in the classes `codes` (n,), numbered from 0."""
    X, margins, order = _pose(X, codes, C)
    if not is_mercer(kernel, X):
        raise SvmVizError(
            _(
                "This kernel breaks Mercer's condition on these points (its Gram matrix has a negative "
                "eigenvalue), so the Weston-Watkins QP is not convex; use another kernel, or the LP."
            )
        )
    return _solve(QuadraticProgramme(X, margins, kernel), X, margins, C, order)


def solve_lp(X: Floats, codes: Ints, C: float, kernel: Kernel) -> JointSolution:
    """The linear programme, for the same arguments."""
    X, margins, order = _pose(X, codes, C)
    return _solve(LinearProgramme(X, margins, kernel), X, margins, C, order)


def _pose(X: Floats, codes: Ints, C: float) -> tuple[Floats, Margins, Ints]:
    X, codes = np.asarray(X, float) + 0.0, np.asarray(codes)
    counts = np.bincount(codes, minlength=2)
    check_size(len(X), len(counts))
    check_input(X, counts.min(), C)
    order = np.lexsort((codes, X[:, 1], X[:, 0]))
    return X[order], Margins(codes[order], len(counts)), order


def _solve(
    programme: QuadraticProgramme | LinearProgramme, X: Floats, margins: Margins, C: float, order: Ints
) -> JointSolution:
    solutions = []
    for penalty, unit in _scalings(C, 1 / programme.magnitude):
        pulse()
        attempt = programme.attempt(penalty, unit)
        if attempt is not None and attempt.multipliers.max() <= C:
            solutions.append(_solution(attempt, X, margins, C, order))
            if solutions[-1].converged:
                return solutions[-1]
    # A hard margin's answer is only worth showing if it does separate the classes.
    solutions = [s for s in solutions if np.isfinite(C) or s.slack.max() < 1]
    if solutions:
        return min(solutions, key=lambda s: s.objective)
    if np.isinf(C):
        raise Inseparable(
            _("No hard margin fits: these classes cannot be separated; use a finite C or another kernel.")
        )
    raise SvmVizError(_("The joint programme could not be solved; standardize the points, or lower C."))


def _scalings(C: float, natural: float) -> list[tuple[float, float]]:
    """Penalties and units to try in turn, for a library solver that wants the multipliers near 1.

    They are near C if the classes overlap. If not, they are near `natural` or, when the margin is thin, well
    above it, and a large C might as well be infinite.
    """
    if natural >= C:
        return [(C, C)]
    hard = [(np.inf, natural * 1e2), (np.inf, natural * 1e7)]
    if np.isinf(C):
        return hard
    return [(C, max((C * natural) ** 0.5, C / 1e6)), (C, C), *hard]


def _solution(attempt: Attempt, X: Floats, margins: Margins, C: float, order: Ints) -> JointSolution:
    multipliers = attempt.multipliers
    biases = np.array([f.bias for f in attempt.functions])
    biases += margins.centring(margins.of(evaluate(attempt.functions, X)), multipliers, C)
    biases -= biases.mean()
    functions = tuple(replace(f, bias=float(b)) for f, b in zip(attempt.functions, biases, strict=True))
    shortfall = 2 - margins.of(evaluate(functions, X))
    violation = max(shortfall[multipliers < C].max(initial=0.0), -shortfall[multipliers > 0].min(initial=0.0))
    holds = violation <= MAX_VIOLATION
    slack = margins.table(np.where((shortfall > TOLERANCE) & ((multipliers == C) | ~holds), shortfall, 0.0))
    objectives = attempt.sizes + (C * slack.sum(0) if np.isfinite(C) else 0.0)
    objective = float(objectives.sum())
    converged = bool(holds and abs(objective - attempt.bound) <= MAX_GAP * objective)
    back = order.argsort()
    coefficients, alpha, slack = (frozen(v[back]) for v in (attempt.coefficients, attempt.alpha, slack))
    return JointSolution(
        functions, coefficients, alpha, slack, frozen(alpha.max(1) > 0), frozen(objectives), objective, converged
    )
