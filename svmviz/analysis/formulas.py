"""One machine's formulas in LaTeX, with its numbers filled in. They hold no words, and none of the user's text."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.analysis import formula_parts as parts
from svmviz.analysis.formula_parts import Formulas, W, X, number, without_noise
from svmviz.analysis.joint_formulas import joint_formulas
from svmviz.analysis.subject import solution_of
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import adding_up, decimals_for
from svmviz.svm.solution import Solution

_MAX_TERMS = 4  # of the decision function


class MachineSummary(NamedTuple):
    """A machine's main numbers, with rounding error made exactly 0."""

    w: tuple[float, ...] | None  # for the linear kernel
    norm: float  # ‖w‖, or nan where ‖w‖² is negative
    bias: float
    width: float  # 2/‖w‖
    gap: float  # the primal objective less the dual


def summary_of(solution: Solution) -> MachineSummary:
    """Return the main numbers of a solved machine."""
    f = solution.f
    norm = 0.0 if f.flat else f.norm
    return MachineSummary(
        w=parts.clean_w(f),
        norm=norm,
        bias=without_noise(f.bias),
        width=2 / norm if norm else math.inf,
        gap=without_noise(solution.gap, solution.objective),
    )


def formulas_of(model: Model, machine: Machine) -> Formulas:
    """Return the machine's primal, dual and decision function. For a joint strategy, return those of its programme."""
    if model.joint:
        return joint_formulas(model)
    solution = solution_of(machine)
    return Formulas(
        primal=parts.aligned(_primal(solution)),
        dual=parts.aligned(_dual(solution)),
        decision=parts.aligned(_decision(model, machine, solution)),
    )


def _half_square(solution: Solution) -> float:
    """Return ½‖w‖². It is read from the dual objective, Σα − ½‖w‖², so that it exists for any kernel."""
    return without_noise(float(solution.alpha.sum()) - solution.objective, solution.objective)


def _decimals(solution: Solution) -> int:
    """Return one number of decimals for the primal and the dual, so that the reader sees that they are equal."""
    largest = max(abs(solution.objective), abs(_half_square(solution)))
    return decimals_for(largest, parts.DIGITS)


def _penalties(solution: Solution) -> list[float]:
    """Return [C] if all points share it, [C⁺, C⁻] if each side has its own, and otherwise an empty list."""
    positive = np.unique(solution.C[solution.y > 0]).tolist()
    negative = np.unique(solution.C[solution.y < 0]).tolist()
    if len(positive) > 1 or len(negative) > 1:
        return []
    return positive if positive == negative else positive + negative


def _primal(solution: Solution) -> list[str]:
    """Return the primal programme as rows of LaTeX, with this machine's C and its optimal value filled in."""
    n = len(solution.y)
    half_square = _half_square(solution)
    point = f"{X}_i" if solution.f.w is not None else rf"\varphi({X}_i)"
    objective = rf"\min\ & \tfrac12\|{W}\|^2"
    constraint = rf"\text{{s.t.}}\ & y_i\,({W} \cdot {point} + b) \ge 1"

    match _penalties(solution):
        case [math.inf]:
            return [f"{objective} = {number(half_square)}", rf"{constraint},\quad i = 1, \dots, {n}"]
        case [C]:
            slack_sums = [rf"+ {number(C)} \textstyle\sum_{{i=1}}^{{{n}}} \xi_i"]
        case [C_plus, C_minus]:
            slack_sums = [
                rf"+ {number(C_plus)} \textstyle\sum_{{y_i=+1}} \xi_i",
                rf"+ {number(C_minus)} \textstyle\sum_{{y_i=-1}} \xi_i",
            ]
        case _:
            slack_sums = [rf"+ \textstyle\sum_{{i=1}}^{{{n}}} C_i\,\xi_i"]

    slack_cost = solution.objective + summary_of(solution).gap - half_square
    *terms, total = adding_up([half_square, slack_cost], _decimals(solution))
    return [
        *parts.wrapped(objective, slack_sums),
        parts.worked_sum(terms, total),
        rf"{constraint} - \xi_i,\quad \xi_i \ge 0",
    ]


def _dual(solution: Solution) -> list[str]:
    """Return the dual programme as rows of LaTeX, with this machine's C and its optimal value filled in."""
    match _penalties(solution):
        case [math.inf]:
            bounds = r"\alpha_i \ge 0"
        case [C]:
            bounds = rf"0 \le \alpha_i \le {number(C)}"
        case [C_plus, C_minus]:
            bounds = rf"0 \le \alpha_i^+ \le {number(C_plus)},\ \ 0 \le \alpha_i^- \le {number(C_minus)}"
        case _:
            bounds = r"0 \le \alpha_i \le C_i"

    # ½‖w‖² is rounded first, so that it reads the same here as in the primal.
    half_square = _half_square(solution)
    subtracted, alpha_sum, total = adding_up([-half_square, solution.objective + half_square], _decimals(solution))
    return [
        rf"\max\ & \textstyle\sum_i \alpha_i - \tfrac12 \sum_{{i,j}} \alpha_i \alpha_j y_i y_j K({X}_i, {X}_j)",
        parts.worked_sum([alpha_sum, subtracted], total),
        *parts.wrapped(r"\text{s.t.}\ &", [rf"{bounds},\quad", r"\textstyle\sum_i \alpha_i y_i = 0"]),
    ]


def _decision(model: Model, machine: Machine, solution: Solution) -> list[str]:
    """Return the LaTeX rows of f(x): as a sum over the support vectors, and as w·x + b if it is linear."""
    f = solution.f
    terms = parts.kernel_terms(solution.alpha * solution.y, machine.indices, f.bias, _MAX_TERMS)
    rows = parts.wrapped(f"f({X}) &=", terms)
    if w := parts.clean_w(f):
        rows += parts.wrapped("&=", parts.line_terms(w, f.bias))
    return rows + parts.definitions(model, f)
