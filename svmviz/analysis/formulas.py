"""One machine's formulas in LaTeX, with its numbers filled in. They hold no words, and none of the user's text."""

import math
import re
from functools import partial
from typing import NamedTuple

import numpy as np

from svmviz.analysis.notation import LATEX
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import adding_up, decimals_for
from svmviz.svm.function import TOLERANCE
from svmviz.svm.solution import Solution

_MOST_TERMS = 4  # of the decision function; the rest is left to dots
_DIGITS = 4
_LONGEST_LINE = 37  # visible symbols
_UNSEEN, _VISIBLE = re.compile(r"\\(mathbf|textstyle|quad|\W)|[{}_^]"), re.compile(r"\\[a-z]+|\S")
# Vectors are bold, so that the training point xᵢ cannot be taken for the coordinate x₁.
_W, _X, _S = r"\mathbf{w}", r"\mathbf{x}", r"\mathbf{s}"
_number = partial(LATEX.number, digits=_DIGITS)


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


def _clean(value: float, beside: float = 1.0) -> float:
    return 0.0 if abs(value) <= TOLERANCE * abs(beside) else value


def _half_square(solution: Solution) -> float:
    """½‖w‖², read off the dual, so that it exists for any kernel."""
    return _clean(float(solution.alpha.sum()) - solution.objective, solution.objective)


def _worked(terms: list[float], total: float) -> str:
    return rf"& = {' '.join(LATEX.sum((term, '') for term in terms))} = \mathbf{{{LATEX.number(total)}}}"


def _decimals(solution: Solution) -> int:
    """The same for the primal and the dual, so that they are seen to meet."""
    return decimals_for(max(abs(solution.objective), abs(_half_square(solution))), _DIGITS)


def _penalties(solution: Solution) -> list[float]:
    """C; or C⁺ and C⁻; or nothing, if the points of one side differ in weight."""
    plus, minus = (np.unique(solution.C[solution.y == y]).tolist() for y in (1, -1))
    return [] if len(plus) + len(minus) > 2 else plus if plus == minus else plus + minus


def _primal(solution: Solution) -> list[str]:
    n, penalties, half = len(solution.y), _penalties(solution), _half_square(solution)
    x = f"{_X}_i" if solution.f.w is not None else rf"\varphi({_X}_i)"
    aim, margin = rf"\min\ & \tfrac12\|{_W}\|^2", rf"\text{{s.t.}}\ & y_i\,({_W} \cdot {x} + b) \ge 1"
    if penalties == [math.inf]:
        return [f"{aim} = {_number(half)}", rf"{margin},\quad i = 1, \dots, {n}"]
    ranges = ("_{y_i=+1}", "_{y_i=-1}") if len(penalties) == 2 else (f"_{{i=1}}^{{{n}}}",)
    sums = [rf"+ {_number(C)} \textstyle\sum{over} \xi_i" for C, over in zip(penalties, ranges, strict=False)]
    *terms, total = adding_up([half, solution.objective + figures_of(solution).gap - half], _decimals(solution))
    return [
        *_broken(aim, sums or [rf"+ \textstyle\sum{ranges[0]} C_i\,\xi_i"]),
        _worked(terms, total),
        rf"{margin} - \xi_i,\quad \xi_i \ge 0",
    ]


def _dual(solution: Solution) -> list[str]:
    match _penalties(solution):
        case [C]:
            box = r"\alpha_i \ge 0" if math.isinf(C) else rf"0 \le \alpha_i \le {_number(C)}"
        case [plus, minus]:
            box = rf"0 \le \alpha_i^+ \le {_number(plus)},\ \ 0 \le \alpha_i^- \le {_number(minus)}"
        case _:
            box = r"0 \le \alpha_i \le C_i"
    half = _half_square(solution)
    less, alphas, total = adding_up([-half, solution.objective + half], _decimals(solution))
    return [
        rf"\max\ & \textstyle\sum_i \alpha_i - \tfrac12 \sum_{{i,j}} \alpha_i \alpha_j y_i y_j K({_X}_i, {_X}_j)",
        _worked([alphas, less], total),
        *_broken(r"\text{s.t.}\ &", [rf"{box},\quad", r"\textstyle\sum_i \alpha_i y_i = 0"]),
    ]


def _decision(machine: Machine, solution: Solution) -> list[str]:
    """The largest terms first. A support vector has the number of its point in the scene."""
    figures, support = figures_of(solution), np.flatnonzero(solution.support)
    largest = support[np.argsort(-solution.alpha[support].round(9), kind="stable")][:_MOST_TERMS]
    units = [
        (solution.alpha[i] * solution.y[i], f"K({_S}{LATEX.below(machine.indices[i] + 1)}, {_X})") for i in largest
    ]
    dots = [(1.0, r"\cdots")] * (len(support) > _MOST_TERMS)
    pieces = LATEX.sum([*units, *dots, (figures.bias, "")], _DIGITS)
    rows = _broken(f"f({_X}) &=", pieces)
    if figures.w is not None:
        line = [(part, f"x{LATEX.below(axis)}") for axis, part in enumerate(figures.w, 1)]
        rows += _broken("&=", LATEX.sum([*line, (figures.bias, "")], _DIGITS))
    return [*rows, LATEX.kernel(solution.f.kernel, _S, _X, _DIGITS).replace("=", "&=", 1)]


def _broken(start: str, pieces: list[str]) -> list[str]:
    """In lines that fit beside the plane."""
    lines: list[list[str]] = [[]]
    for piece in pieces:
        if lines[-1] and len(_VISIBLE.findall(_UNSEEN.sub("", "".join([*lines[-1], piece])))) > _LONGEST_LINE:
            lines.append([])
        lines[-1].append(piece)
    return [" ".join([r"&\quad" if number else start, *line]) for number, line in enumerate(lines)]


def _z_scores(model: Model) -> list[str]:
    """How the user's coordinates (u, v) become the machine's x."""
    if not model.scene.settings.standardize:
        return []
    axes = zip("uv", model.scaling.centre, model.scaling.spread, strict=True)
    parts = [rf"\tfrac{{{name} {LATEX.plus(-centre, _DIGITS)}}}{{{_number(spread)}}}" for name, centre, spread in axes]
    return [rf"{_X} &= \left({parts[0]},\ {parts[1]}\right)"]
