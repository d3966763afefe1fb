"""One machine's formulas in LaTeX, with its numbers filled in. They hold no words, and none of the user's text."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import short
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel
from svmviz.svm.solution import Solution

_MOST_TERMS = 4  # of the decision function; the rest is left to dots

_KERNELS = {
    "linear": r"x \cdot z",
    "poly": r"({gamma}x \cdot z{coef0})^{{{degree}}}",
    "rbf": r"\exp(-{gamma}\|x - z\|^2)",
    "sigmoid": r"\tanh({gamma}x \cdot z{coef0})",
}


class Formulas(NamedTuple):
    primal: str
    dual: str
    decision: str


class Figures(NamedTuple):
    """The machine's main numbers, with what is only rounding made exactly 0."""

    w: tuple[float, ...] | None  # for the linear kernel
    norm: float  # nan where ‖w‖² is negative
    bias: float
    width: float
    gap: float


def figures_of(solution: Solution) -> Figures:
    f = solution.f
    norm = 0.0 if f.flat else f.norm
    w = None if f.w is None else tuple(_clean(part, norm) if norm else 0.0 for part in f.w.tolist())
    return Figures(w, norm, _clean(f.bias), 2 / norm if norm else math.inf, _clean(solution.gap, solution.objective))


def formulas_of(model: Model, machine: Machine) -> Formulas:
    solution = machine.solution
    assert solution is not None
    lines = _primal(solution), _dual(solution), _decision(machine, solution) + _z_scores(model)
    return Formulas(*("\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}" for rows in lines))


def latex(value: float) -> str:
    digits, _e, power = short(value, 4).replace("−", "-").replace("∞", r"\infty").partition("e")
    if not power:
        return digits
    return (digits[:-1] if digits.lstrip("-") == "1" else rf"{digits} \cdot ") + f"10^{{{int(power)}}}"


def _clean(value: float, beside: float = 1.0) -> float:
    return 0.0 if abs(value) <= TOLERANCE * abs(beside) else value


def _plus(value: float) -> str:
    return f"{'-' if value < 0 else '+'} {latex(abs(value))}"


def _sum(terms: list[str]) -> str:
    return " ".join(terms).removeprefix("+ ")


def _half_square(solution: Solution) -> float:
    """½‖w‖², read off the dual, so that it exists for any kernel."""
    return _clean(float(solution.alpha.sum()) - solution.objective, solution.objective)


def _penalties(solution: Solution) -> tuple[float, float]:
    """C⁺ and C⁻."""
    return float(solution.C[solution.y > 0][0]), float(solution.C[solution.y < 0][0])


def _primal(solution: Solution) -> list[str]:
    n, (plus, minus), half = len(solution.y), _penalties(solution), latex(_half_square(solution))
    x = "x_i" if solution.f.w is not None else r"\varphi(x_i)"
    margin = rf"\text{{s.t.}}\ & y_i\,(w \cdot {x} + b) \ge 1"
    if math.isinf(plus):
        return [rf"\min\ & \tfrac12\|w\|^2 = {half}", rf"{margin},\quad i = 1, \dots, {n}"]
    groups = [(plus, rf"_{{i=1}}^{{{n}}}", solution.slack)]
    if plus != minus:
        groups = [(C, f"_{{y_i={y:+d}}}", solution.slack[solution.y == y]) for C, y in ((plus, 1), (minus, -1))]
    symbols = " ".join(rf"+ {latex(C)} \times \textstyle\sum{over} \xi_i" for C, over, _slack in groups)
    numbers = " ".join(rf"+ {latex(C)} \times {latex(slack.sum())}" for C, _over, slack in groups)
    return [
        rf"\min\ & \tfrac12\|w\|^2 {symbols}",
        rf"& = {half} {numbers} = \mathbf{{{latex(solution.primal)}}}",
        rf"{margin} - \xi_i,\quad \xi_i \ge 0",
    ]


def _dual(solution: Solution) -> list[str]:
    plus, minus = _penalties(solution)
    box = r"\alpha_i \ge 0" if math.isinf(plus) else rf"0 \le \alpha_i \le {latex(plus)}"
    if plus != minus:
        box = rf"0 \le \alpha_i^+ \le {latex(plus)},\ \ 0 \le \alpha_i^- \le {latex(minus)}"
    return [
        r"\max\ & \textstyle\sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j K(x_i, x_j)",
        rf"& = {latex(solution.alpha.sum())} {_plus(-_half_square(solution))}"
        rf" = \mathbf{{{latex(solution.objective)}}}",
        rf"\text{{s.t.}}\ & {box},\quad \textstyle\sum_i \alpha_i y_i = 0",
    ]


def _decision(machine: Machine, solution: Solution) -> list[str]:
    """The largest terms first, two to a line. xᵢ is the scene's point i, counted from 1."""
    figures, support = figures_of(solution), np.flatnonzero(solution.support)
    largest = support[np.argsort(-solution.alpha[support].round(9), kind="stable")]
    terms = [
        rf"{_plus(solution.alpha[i] * solution.y[i])}\,K(x_{{{machine.indices[i] + 1}}}, x)"
        for i in largest[:_MOST_TERMS]
    ]
    rest = [*terms[2:], *([r"+ \cdots"] if len(support) > _MOST_TERMS else []), _plus(figures.bias)]
    rows = [f"f(x) &= {_sum(terms[:2] + rest)}"]
    if len(terms) > 2:
        rows = [f"f(x) &= {_sum(terms[:2])}", rf"&\quad {' '.join(rest)}"]
    if figures.w is not None:
        line = [rf"{_plus(part)}\,x^{{({k})}}" for k, part in enumerate(figures.w, 1)]
        rows.append(f"&= {_sum([*line, _plus(figures.bias)])}")
    return [*rows, f"K(x, z) &= {_kernel(solution.f.kernel)}"]


def _kernel(kernel: Kernel) -> str:
    gamma = "" if kernel.gamma == 1 else latex(kernel.gamma) + r"\,"
    coef0 = f" {_plus(kernel.coef0)}" if kernel.coef0 else ""
    return _KERNELS[kernel.name].format(gamma=gamma, coef0=coef0, degree=kernel.degree)


def _z_scores(model: Model) -> list[str]:
    """How the user's coordinates (u, v) become the machine's x."""
    if not model.scene.settings.standardize:
        return []
    axes = zip("uv", model.scaling.centre, model.scaling.spread, strict=True)
    parts = [rf"\tfrac{{{name} {_plus(-centre)}}}{{{latex(spread)}}}" for name, centre, spread in axes]
    return [rf"x &= \left({parts[0]},\ {parts[1]}\right)"]
