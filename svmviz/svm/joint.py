"""All K classes at once: one programme gives K scores, and the largest wins.

margins.py states the constraints, and numerics/joint_qp.py and joint_lp.py the objectives. This file puts
the points in order, runs a programme, and checks its answer.
"""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.progress import pulse
from svmviz.svm.function import TOLERANCE, Function, evaluate
from svmviz.svm.kernels import Kernel
from svmviz.svm.margins import JointEstimate, Margins
from svmviz.svm.numerics.checks import MAX_GAP, MAX_VIOLATION, check_input, no_hard_margin, row_order
from svmviz.svm.numerics.joint_lp import LinearProgramme
from svmviz.svm.numerics.joint_qp import QuadraticProgramme

# The most points × classes, and the most points. The time grows with their cubes, and is some seconds at the limits.
MAX_SIZE = 2000
MAX_POINTS = 500


@dataclass(frozen=True, eq=False)
class JointSolution:
    """Every array is read-only, with its rows in the caller's order."""

    functions: tuple[Function, ...]  # the K scores, with biases that sum to zero
    coefficients: Floats  # (n, K) the weight of each point in each score
    alpha: Floats  # (n, K) the QP's αᵢₘ, or the LP's αᵢ in the column of its own class
    slack: Floats  # (n, K) how far each margin falls short: ξᵢₘ. Crammer and Singer's ξᵢ is the largest of its row
    support: Bools  # (n,)
    objectives: Floats  # (K,) each score's size, and the penalties of the points that it comes too close to
    objective: float
    converged: bool  # the KKT conditions and the duality gap were checked, and hold


def check_size(n: int, K: int) -> None:
    """Refuse n points in K classes if they are too many for one programme."""
    if n > (limit := min(MAX_POINTS, MAX_SIZE // K)):
        message = _(
            "A joint programme takes up to {limit} points in {classes} classes, and there are {count}; "
            "use fewer points, or another strategy such as one-vs-one."
        )
        raise SvmVizError(message.format(limit=limit, classes=K, count=n))


def solve_qp(X: Floats, codes: Ints, C: float | Floats, kernel: Kernel) -> JointSolution:
    """Weston and Watkins' QP, for points X (n, d) in the classes `codes` (n,) from 0, with one C or one each."""
    return _solve(QuadraticProgramme, X, codes, C, kernel)


def solve_lp(X: Floats, codes: Ints, C: float | Floats, kernel: Kernel) -> JointSolution:
    """Weston and Watkins' LP, for the same arguments."""
    return _solve(LinearProgramme, X, codes, C, kernel)


def solve_crammer_singer(X: Floats, codes: Ints, C: float | Floats, kernel: Kernel) -> JointSolution:
    """Crammer and Singer's QP, for the same arguments."""
    return _solve(QuadraticProgramme, X, codes, C, kernel, one_slack=True)


def _solve(
    kind: type[QuadraticProgramme | LinearProgramme],
    X: Floats,
    codes: Ints,
    C: float | Floats,
    kernel: Kernel,
    one_slack: bool = False,
) -> JointSolution:
    X, codes, C = np.asarray(X, float) + 0.0, np.asarray(codes), np.full(len(codes), C, float)
    counts = np.bincount(codes, minlength=2)
    check_size(len(X), len(counts))
    check_input(X, counts.min(), C.min(initial=np.inf))
    order = row_order(X, codes, C)
    X, margins = X[order], Margins(codes[order], len(counts), C[order], one_slack)
    if solution := _best(kind(X, margins, kernel), X, margins, order):
        return solution
    if np.isfinite(C).all():
        raise SvmVizError(_("The joint programme could not be solved; standardize the points, or lower C."))

    def separates(X: Floats, kernel: Kernel) -> bool:
        return _best(kind(X, margins, kernel), X, margins, order) is not None

    # What the LP can draw depends on the units, since its scores are sums of kernel values with α ≥ 0.
    raise no_hard_margin(X, margins.codes, kernel, separates if kind is QuadraticProgramme else None)


def _best(
    programme: QuadraticProgramme | LinearProgramme, X: Floats, margins: Margins, order: Ints
) -> JointSolution | None:
    """The first answer that passes the check, or else the best of them."""
    solutions = []
    for penalties, unit in _scalings(margins.C, 1 / programme.magnitude):
        pulse()
        estimate = programme.attempt(penalties, unit)
        if estimate and (estimate.full | (margins.grouped(estimate.multipliers).sum(1) <= margins.C)).all():
            solutions.append(_solution(estimate, X, margins, order))
            if solutions[-1].converged:
                return solutions[-1]
    # A hard margin's answer is only worth showing if it does separate the classes.
    solutions = [s for s in solutions if np.isfinite(margins.C).all() or s.slack.max() < 1]
    return min(solutions, key=lambda s: s.objective, default=None)


def _scalings(C: Floats, natural: float) -> list[tuple[Floats, float]]:
    """Penalties and units to try in turn, for a library solver that wants the multipliers near 1.

    They are near C if the classes overlap. If not, they are near `natural` or, when the margin is thin, well
    above it, and a large C might as well be infinite.
    """
    hard = [(np.full_like(C, np.inf), natural * factor) for factor in (1e2, 1e7)]
    if np.isinf(C).any():
        return hard
    usual = float(np.median(C))
    extremes = [(C, float(unit)) for unit in (C.min(), C.max()) if unit != usual]
    if natural >= usual:
        return [(C, usual), *extremes]
    return [(C, max((usual * natural) ** 0.5, usual / 1e6)), (C, usual), *extremes, *hard]


def _solution(estimate: JointEstimate, X: Floats, margins: Margins, order: Ints) -> JointSolution:
    multipliers, full = estimate.multipliers, estimate.full
    biases = np.array([f.bias for f in estimate.functions])
    biases += margins.centring(margins.shortfall(evaluate(estimate.functions, X)), multipliers, full)
    biases -= biases.mean()
    functions = tuple(replace(f, bias=float(b)) for f, b in zip(estimate.functions, biases, strict=True))
    shortfall = margins.shortfall(evaluate(functions, X))
    holds = margins.violation(shortfall, multipliers, full) <= MAX_VIOLATION
    slack = np.where((shortfall > TOLERANCE) & (full[margins.group] | (not holds)), shortfall, 0.0)
    # A group's penalty is counted against its worst rival.
    slacks, rivals = margins.grouped(slack), margins.grouped(margins.rival)
    penalties = np.where(np.isfinite(margins.C), margins.C, 0.0) * slacks.max(1)
    objectives = estimate.sizes + np.bincount(rivals[np.arange(len(rivals)), slacks.argmax(1)], penalties, margins.K)
    objective = float(objectives.sum())
    converged = bool(holds and abs(objective - estimate.bound) <= MAX_GAP * objective)
    back = order.argsort()
    coefficients, alpha, slack = (
        frozen(v[back]) for v in (estimate.coefficients, estimate.alpha, margins.table(slack))
    )
    return JointSolution(
        functions, coefficients, alpha, slack, frozen(alpha.max(1) > 0), frozen(objectives), objective, converged
    )
