"""All K classes at once: one programme trains K scores f₁ … f_K, and the class with the largest score wins.

Every point i should score 2 more for its own class yᵢ than for each rival class m. A slack ξ ≥ 0 pays for any lack.

Weston and Watkins' quadratic programme (QP) has the scores f_m(x) = wₘ·φ(x) + bₘ, and a slack for each rival:

    primal   minimize ½ Σₘ‖wₘ‖² + Σᵢ Cᵢ Σₘ ξᵢₘ    with f_yᵢ(xᵢ) ≥ f_m(xᵢ) + 2 − ξᵢₘ
    dual     maximize 2Σαᵢₘ − ½ Σₘ βₘᵀK βₘ        with 0 ≤ αᵢₘ ≤ Cᵢ,  Σᵢβᵢₘ = 0

Here βᵢₘ = Σₖαᵢₖ if m is the point's own class, and −αᵢₘ otherwise. Then wₘ = Σᵢ βᵢₘ φ(xᵢ).

Crammer and Singer's QP has one slack for each point, so a point pays only for its worst rival:

    primal   minimize ½ Σₘ‖wₘ‖² + Σᵢ Cᵢ ξᵢ        with f_yᵢ(xᵢ) ≥ f_m(xᵢ) + 2 − ξᵢ
    dual     as above, but with αᵢₘ ≥ 0 and Σₘαᵢₘ ≤ Cᵢ

Weston and Watkins' linear programme (LP) builds each score from its own class's points alone,
f_m(x) = Σ_{j in class m} αⱼK(x, xⱼ) + bₘ with α ≥ 0. It does not need Mercer's condition:

    minimize Σαᵢ + Σᵢ Cᵢ Σₘ ξᵢₘ                   with f_yᵢ(xᵢ) ≥ f_m(xᵢ) + 2 − ξᵢₘ

This file poses a programme, has it solved, and checks the answer.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.progress import report_progress
from svmviz.svm.function import TOLERANCE, Function, evaluate
from svmviz.svm.kernels import Kernel
from svmviz.svm.margins import JointEstimate, Margins
from svmviz.svm.numerics.checks import MAX_GAP, MAX_VIOLATION, check_input, no_hard_margin, row_order
from svmviz.svm.numerics.joint_lp import LinearProgramme
from svmviz.svm.numerics.joint_qp import QuadraticProgramme

# The most points × classes, and the most points. The time grows with their cubes, and is some seconds at the limits.
MAX_SIZE = 2000
MAX_POINTS = 500

Programme = Literal["ww-qp", "ww-lp", "crammer-singer"]


@dataclass(frozen=True, eq=False, kw_only=True)
class JointSolution:
    """Every array is read-only, with its rows in the caller's order."""

    programme: Programme
    C: Floats  # (n,)
    functions: tuple[Function, ...]  # the K scores, with biases that sum to zero
    coefficients: Floats  # (n, K) the weight of each point in each score: the QP's β, or the LP's α
    alpha: Floats  # (n, K) the QP's αᵢₘ, or the LP's αᵢ in the column of its own class
    slack: Floats  # (n, K) how far each point's lead over each rival falls short of 2
    support: Bools  # (n,)
    objectives: Floats  # (K,) each score's regularizer, and the penalties of the points that it comes too close to
    regularizer: float  # ½ Σₘ‖wₘ‖², or the LP's Σα
    penalty: float  # Σ Cξ
    dual: float  # the dual objective, which equals the primal at the optimum
    converged: bool  # the KKT conditions and the duality gap were checked, and hold

    @property
    def objective(self) -> float:
        """The primal objective."""
        return self.regularizer + self.penalty

    @property
    def xi(self) -> Floats:
        """The programme's own ξ: shape (n, K), or (n, 1) for Crammer and Singer, who count only the worst rival."""
        return self.slack.max(axis=1, keepdims=True) if self.programme == "crammer-singer" else self.slack


def check_size(n: int, K: int) -> None:
    """Refuse n points in K classes if they are too many for one programme."""
    limit = min(MAX_POINTS, MAX_SIZE // K)
    if n > limit:
        message = _(
            "A joint programme takes up to {limit} points in {classes} classes, and there are {count}; "
            "use fewer points, or another strategy such as one-vs-one."
        )
        raise SvmVizError(message.format(limit=limit, classes=K, count=n))


def solve_qp(X: Floats, codes: Ints, C: float | Floats, kernel: Kernel) -> JointSolution:
    """Solve Weston and Watkins' QP for points X (n, d) in the classes `codes` (n,) from 0, with one C or one each."""
    return _solve("ww-qp", X, codes, C, kernel)


def solve_lp(X: Floats, codes: Ints, C: float | Floats, kernel: Kernel) -> JointSolution:
    """Solve Weston and Watkins' LP for points X (n, d) in the classes `codes` (n,) from 0, with one C or one each."""
    return _solve("ww-lp", X, codes, C, kernel)


def solve_crammer_singer(X: Floats, codes: Ints, C: float | Floats, kernel: Kernel) -> JointSolution:
    """Solve Crammer and Singer's QP for points X (n, d) in the classes `codes` (n,) from 0, with one C or one each."""
    return _solve("crammer-singer", X, codes, C, kernel)


def _solve(programme: Programme, X: Floats, codes: Ints, C: float | Floats, kernel: Kernel) -> JointSolution:
    """Check the input, and return the programme's solution. If there is none, raise SvmVizError with the reason."""
    X = np.asarray(X, float) + 0.0  # adding 0 turns −0 into 0
    codes = np.asarray(codes)
    C = np.full(len(codes), C, float)
    counts = np.bincount(codes, minlength=2)
    check_size(len(X), len(counts))
    check_input(X, counts.min(), C.min(initial=np.inf))

    # The rows are sorted, so that their order changes nothing.
    order = row_order(X, codes, C)
    X = X[order]
    margins = Margins(codes[order], len(counts), C[order], one_slack=programme == "crammer-singer")
    solution = _best_solution(programme, X, margins, kernel, order)
    if solution is not None:
        return solution
    if np.isfinite(C).all():
        raise SvmVizError(_("The joint programme could not be solved; standardize the points, or lower C."))

    def separates(X: Floats, kernel: Kernel) -> bool:
        return _best_solution(programme, X, margins, kernel, order) is not None

    # What the LP can separate depends on the units, so trying it in other units would show nothing.
    raise no_hard_margin(X, margins.codes, kernel, None if programme == "ww-lp" else separates)


def _best_solution(
    programme: Programme, X: Floats, margins: Margins, kernel: Kernel, order: Ints
) -> JointSolution | None:
    """Solve the programme in several scalings, and return the first answer that is optimal.

    If none is, return the one with the lowest objective, or None if the solver gave nothing usable. `margins` holds the
    constraints and their penalties. The rows of X are sorted, and `order` gives the caller's row for each, so that the
    answer can be put back in the caller's order.
    """
    solver = LinearProgramme(X, margins, kernel) if programme == "ww-lp" else QuadraticProgramme(X, margins, kernel)
    unconverged = []
    # The solver works best on multipliers near 1, so it measures them in a `unit` of about their expected size.
    # Without overlap between the classes, that size is about 1 / the largest kernel value.
    natural_unit = 1 / solver.magnitude
    for penalties, unit in _scalings(margins.C, natural_unit):
        report_progress()
        estimate = solver.attempt(penalties, unit)
        if estimate is None or not margins.within_C(estimate.multipliers, estimate.full):
            continue
        solution = _checked(programme, estimate, X, margins, order)
        if solution.converged:
            return solution
        # A hard margin's answer is only worth showing if it does separate the classes.
        if np.isfinite(margins.C).all() or solution.slack.max() < 1:
            unconverged.append(solution)
    return min(unconverged, key=lambda solution: solution.objective, default=None)


def _scalings(C: Floats, natural_unit: float) -> list[tuple[Floats, float]]:
    """Return the penalties and units to try in turn, for a library solver that wants the multipliers near 1.

    The multipliers are near C if the classes overlap. If not, they are near `natural_unit`, or well above it when the
    margin is thin, and a large C might as well be infinite.
    """
    as_hard_margin = [(np.full_like(C, np.inf), natural_unit * factor) for factor in (1e2, 1e7)]
    if np.isinf(C).any():
        return as_hard_margin
    median_C = float(np.median(C))
    units = [median_C]
    units += [float(extreme) for extreme in (C.min(), C.max()) if extreme != median_C]
    if natural_unit >= median_C:
        return [(C, unit) for unit in units]
    between = max((median_C * natural_unit) ** 0.5, median_C / 1e6)
    return [(C, unit) for unit in (between, *units)] + as_hard_margin


def _checked(programme: Programme, estimate: JointEstimate, X: Floats, margins: Margins, order: Ints) -> JointSolution:
    """Work out ξ and the objective from the scores themselves, and check the KKT conditions and the duality gap.

    The rows of X are sorted. `order` gives the caller's row of each, and the result is in the caller's order.
    """
    functions = _with_centred_biases(estimate, X, margins)
    shortfall = margins.shortfall(evaluate(functions, X))
    kkt_holds = margins.violation(shortfall, estimate.multipliers, estimate.full) <= MAX_VIOLATION
    slack = np.where(shortfall > TOLERANCE, shortfall, 0.0)
    if kkt_holds:
        slack[~estimate.full[margins.group]] = 0.0  # in a group that is not full, it is only rounding error

    # A group's penalty is counted against its worst rival.
    group_slack = margins.grouped(slack)
    worst_rival = margins.grouped(margins.rival)[np.arange(len(group_slack)), group_slack.argmax(axis=1)]
    penalties = np.where(np.isfinite(margins.C), margins.C, 0.0) * group_slack.max(axis=1)
    objectives = estimate.regularizers + np.bincount(worst_rival, penalties, margins.K)
    gap_is_closed = abs(objectives.sum() - estimate.bound) <= MAX_GAP * objectives.sum()

    unsorted = order.argsort()
    return JointSolution(
        programme=programme,
        C=frozen(margins.point_C[unsorted]),
        functions=functions,
        coefficients=frozen(estimate.coefficients[unsorted]),
        alpha=frozen(estimate.alpha[unsorted]),
        slack=frozen(margins.table(slack)[unsorted]),
        support=frozen(estimate.alpha[unsorted].max(axis=1) > 0),
        objectives=frozen(objectives),
        regularizer=float(estimate.regularizers.sum()),
        penalty=float(penalties.sum()),
        dual=estimate.bound,
        converged=bool(kkt_holds and gap_is_closed),
    )


def _with_centred_biases(estimate: JointEstimate, X: Floats, margins: Margins) -> tuple[Function, ...]:
    """Return the scores with each bias in the middle of its optimal range, and with biases that sum to zero."""
    shortfall = margins.shortfall(evaluate(estimate.functions, X))
    biases = np.array([f.bias for f in estimate.functions])
    biases += margins.centring(shortfall, estimate.multipliers, estimate.full)
    biases -= biases.mean()
    return tuple(replace(f, bias=float(b)) for f, b in zip(estimate.functions, biases, strict=True))
