"""One linear machine worked as on paper, a sheet at a time, with the numbers of its few points filled in.

Points are counted from 1, as the plane numbers them. The sheets are MathML, which a browser typesets by itself,
so that they can follow a drag. They hold none of the user's text.
"""

import math
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

import numpy as np

from svmviz.analysis.notation import LATEX
from svmviz.arrays import Floats
from svmviz.course.lessons.formulas import mathml
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import adding_up, decimals_for, significant
from svmviz.svm.function import TOLERANCE

MAX_POINTS = 5  # each has a row of its own
_DIGITS = 4


class WorkingStep(NamedTuple):
    heading: str
    rows: list[str]  # LaTeX


class Worked(NamedTuple):
    """A solved machine. Its arrays have one row for each point."""

    numbers: list[int]  # each point's number on the plane
    X: Floats
    y: Floats
    C: Floats
    alpha: Floats
    w: Floats
    b: float

    @property
    def hard(self) -> bool:
        return bool(np.isinf(self.C).all())

    @property
    def margins(self) -> Floats:
        """Each point's y f(x)."""
        return self.y * (self.X @ self.w + self.b)


def working(sheet: str, model: Model) -> str:
    """Return the markup of one sheet, for the machine that the scene shows alone, or else for its first machine."""
    if reason := cannot_be_worked(model):
        return f"<p>{escape(reason)}</p>"
    sections = []
    for heading, rows in paragraphs(sheet, model):
        formulas = "".join(f"<div>{mathml(row)}</div>" for row in rows)
        sections.append(f"<section><h4>{escape(heading)}</h4>{formulas}</section>")
    return "".join(sections)


def cannot_be_worked(model: Model) -> str | None:
    """Return the reason why this model has no sheets, or None if it has them."""
    machine = _machine(model)
    if machine.solution is not None and machine.f.w is not None and len(machine.y) <= MAX_POINTS:
        return None
    message = _("The working is shown for a linear two-class machine with up to {most} points. Use one of those.")
    return message.format(most=MAX_POINTS)


def paragraphs(sheet: str, model: Model) -> list[WorkingStep]:
    """Return one sheet as headings with rows of LaTeX. Ask `cannot_be_worked` first."""
    machine = _machine(model)
    solution = machine.solution
    assert solution is not None and machine.f.w is not None
    worked = Worked(
        numbers=(machine.indices + 1).tolist(),
        X=solution.X,
        y=solution.y,
        C=solution.C,
        alpha=solution.alpha,
        w=machine.f.w,
        b=machine.bias,
    )
    return list(SHEETS[sheet](worked))


def _machine(model: Model) -> Machine:
    return next((machine for machine in model.machines if machine.name == model.scene.focus), model.machines[0])


def _rounded(value: float) -> float:
    """Round to four digits, or to five if that makes the number exact, as for 0.15625."""
    clean = 0.0 if abs(value) <= TOLERANCE else significant(value, 2 * _DIGITS)
    return clean if clean == significant(clean, _DIGITS + 1) else significant(clean, _DIGITS)


def _number(value: float) -> str:
    return LATEX.number(_rounded(value), 6)


def _factor(value: float) -> str:
    return f"({_number(value)})" if _rounded(value) < 0 else _number(value)


def _vector(x: Floats) -> str:
    return rf"({_number(x[0])},\,{_number(x[1])})"


def _terms(*terms: tuple[float, str]) -> list[str]:
    return LATEX.sum([(_rounded(size), of) for size, of in terms if _rounded(size)], 6) or ["0"]


def _sum(*terms: tuple[float, str]) -> str:
    return " ".join(_terms(*terms))


def _in_rows(start: str, terms: list[str], per_row: int = 2) -> list[str]:
    """Break a long sum into rows that fit beside the plane."""
    rows = [" ".join(terms[first : first + per_row]) for first in range(0, len(terms), per_row)]
    return [f"{start} {rows[0]}", *(rf"\qquad {row}" for row in rows[1:])]


def _added(first: float, second: float) -> str:
    """Write the two numbers and their sum, rounded so that the numbers shown do add up."""
    first, second, total = adding_up([first, second], decimals_for(abs(first) + abs(second), _DIGITS))
    return f"{_number(first)} {LATEX.plus(second, 6)} = {_number(total)}"


def _point_label(number: int) -> str:
    return rf"\#{number}\quad "


def _alpha(number: int) -> str:
    return rf"\alpha{LATEX.below(number)}"


def _primal(worked: Worked) -> Iterator[WorkingStep]:
    """Yield the primal problem, its constraint for each point, and the solver's w and b."""
    cost = "" if worked.hard else r" + C \sum_i \xi_i"
    slack = "" if worked.hard else r" - \xi_i,\quad \xi_i \ge 0"
    rule = rf"\text{{s.t.}}\quad y_i (w \cdot x_i + b) \ge 1{slack}"
    yield WorkingStep(_("The primal problem"), [rf"\min\quad \frac12 \|w\|^2{cost}", rule])
    rows = [
        rf"{_point_label(i)}{_sum((y * x[0], 'w_1'), (y * x[1], 'w_2'), (y, 'b'))} \ge 1"
        + ("" if worked.hard else rf" - \xi_{i}")
        for i, x, y in zip(worked.numbers, worked.X, worked.y, strict=True)
    ]
    yield WorkingStep(_("One constraint for each point"), rows)
    margins = r",\ ".join(map(_number, worked.margins))
    yield WorkingStep(
        _("The solver's answer"), [rf"w = {_vector(worked.w)},\quad b = {_number(worked.b)}", f"y_i f(x_i) = {margins}"]
    )


def _hinge(worked: Worked) -> Iterator[WorkingStep]:
    """Yield the primal problem with the hinge loss, each point's loss, and the objective's value."""
    objective = r"\min\quad \frac12 \|w\|^2 + C \sum_i \max(0,\ 1 - y_i f(x_i))"
    yield WorkingStep(_("The primal problem, with the hinge loss"), [objective])
    losses = np.maximum(0, 1 - worked.margins)
    rows = [
        rf"{_point_label(i)}\xi_{i} = \max(0,\ 1 - {_factor(margin)}) = {_number(loss)}"
        for i, margin, loss in zip(worked.numbers, worked.margins, losses, strict=True)
    ]
    yield WorkingStep(_("Each point's loss"), rows)
    penalty = 0.0 if worked.hard else float(worked.C @ losses)
    yield WorkingStep(
        _("Objective"), [rf"\frac12 \|w\|^2 + C \sum_i \xi_i = {_added(float(worked.w @ worked.w) / 2, penalty)}"]
    )


def _lagrangian(worked: Worked) -> Iterator[WorkingStep]:
    """Yield the Lagrangian, and what follows from setting each of its derivatives to zero."""
    rows = [r"L = \frac12 \|w\|^2 - \sum_i \alpha_i [y_i (w \cdot x_i + b) - 1]"]
    if not worked.hard:
        rows.append(r"\qquad + \sum_i (C - \alpha_i - \mu_i) \xi_i")
    yield WorkingStep(_("The Lagrangian"), rows)
    alphas = [_alpha(i) for i in worked.numbers]
    terms = LATEX.sum((y, alpha + _vector(x)) for y, alpha, x in zip(worked.y, alphas, worked.X, strict=True))
    yield WorkingStep(_("Set ∂L/∂w = 0"), [r"w = \sum_i \alpha_i y_i x_i", *_in_rows("w =", terms)])
    balance = _sum(*zip(worked.y, alphas, strict=True))
    rows = [r"\sum_i \alpha_i y_i = 0", f"{balance} = 0"]
    yield WorkingStep(_("Set ∂L/∂b = 0"), rows)
    if not worked.hard:
        yield WorkingStep(_("Set ∂L/∂ξ = 0"), [r"\alpha_i = C - \mu_i \le C"])


class _ReducedDual(NamedTuple):
    """The hard-margin dual of three points: W = 2Σα − ½ αᵀGα, over the two points that share a class.

    The third point is alone in its class. The balance Σαy = 0 makes its α the sum of the other two.
    """

    pair: list[str]  # the LaTeX names of the two α
    alone: str  # the LaTeX name of the third
    G: Floats  # the dot products of the vectors from the third point to the other two

    @classmethod
    def of(cls, worked: Worked) -> "_ReducedDual | None":
        """Return the dual problem in two variables, or None unless there are three points and a hard margin."""
        if len(worked.y) != 3 or not worked.hard:
            return None
        paired = worked.y == np.sign(worked.y.sum())
        differences = worked.X[paired] - worked.X[~paired]
        alphas = np.array([_alpha(i) for i in worked.numbers])
        return cls(pair=alphas[paired].tolist(), alone=str(alphas[~paired][0]), G=differences @ differences.T)

    @property
    def stationary_point(self) -> Floats | None:
        """The two α at which both derivatives are zero. It is None if the three points lie in a line."""
        single = np.linalg.det(self.G) > TOLERANCE * self.G.diagonal().prod()
        return np.linalg.solve(self.G, [2.0, 2.0]).astype(float) if single else None


def _dual(worked: Worked) -> Iterator[WorkingStep]:
    """Yield the dual problem. If it reduces to two unknowns, also yield the steps to its stationary point."""
    box = r"\alpha_i \ge 0" if worked.hard else r"0 \le \alpha_i \le C"
    objective = r"\max\quad W = \sum_i \alpha_i - \frac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j \, x_i \cdot x_j"
    yield WorkingStep(_("The dual problem"), [objective, rf"\text{{s.t.}}\quad {box},\quad \sum_i \alpha_i y_i = 0"])
    if not (dual := _ReducedDual.of(worked)):
        return
    one, two = dual.pair
    G = dual.G
    squares = [(-G[0, 0] / 2, f"{one}^2"), (-G[1, 1] / 2, f"{two}^2"), (-G[0, 1], f"{one} {two}")]
    rows = [f"{dual.alone} = {one} + {two}", *_in_rows("W =", _terms((2, one), (2, two), *squares), per_row=3)]
    yield WorkingStep(_("Substitute Σαy = 0"), rows)
    rows = [f"{_sum((row[0], one), (row[1], two))} = 2" for row in G]
    if (alpha := dual.stationary_point) is not None:
        rows.append(rf"\Rightarrow\ {one} = {_number(alpha[0])},\quad {two} = {_number(alpha[1])}")
    yield WorkingStep(_("Set both derivatives to zero"), rows)


def _optimum(worked: Worked) -> Iterator[WorkingStep]:
    """Yield the steps to the dual's optimum, with the case in which one α must be set to zero."""
    general, *steps = _dual(worked)
    yield from steps or [general]
    dual = _ReducedDual.of(worked)
    if dual and (dual.stationary_point is None or dual.stationary_point.min() < -TOLERANCE):
        rows = [
            rf"{zero} = 0:\quad {free} = 2 / {_number(square)},\quad W = {_number(2 / square)}"
            for free, zero, square in zip(dual.pair, dual.pair[::-1], dual.G.diagonal(), strict=True)
        ]
        yield WorkingStep(_("That gives no allowed answer, so set one α to zero"), rows)
    alphas = r",\ ".join(map(_number, worked.alpha))
    yield WorkingStep(
        _("The optimum"), [rf"\alpha = ({alphas}),\quad W = {_number(worked.alpha.sum() - worked.w @ worked.w / 2)}"]
    )


def _kkt(worked: Worked) -> Iterator[WorkingStep]:
    """Yield the KKT conditions, and each point's α and y f(x) to check against them."""
    rows = [r"\alpha_i = 0 \ \Rightarrow\ y_i f(x_i) \ge 1"]
    rows.append((r"\alpha_i > 0" if worked.hard else r"0 < \alpha_i < C") + r" \ \Rightarrow\ y_i f(x_i) = 1")
    if not worked.hard:
        rows.append(r"\alpha_i = C \ \Rightarrow\ y_i f(x_i) \le 1")
    yield WorkingStep(_("The KKT conditions"), rows)
    rows = [
        rf"{_point_label(i)}{_alpha(i)} = {_number(alpha)},\quad y_{i} f = {_number(margin)}"
        for i, alpha, margin in zip(worked.numbers, worked.alpha, worked.margins, strict=True)
    ]
    yield WorkingStep(_("Each point"), rows)


def _weights(worked: Worked) -> Iterator[WorkingStep]:
    terms = _terms(*((alpha * y, _vector(x)) for alpha, y, x in zip(worked.alpha, worked.y, worked.X, strict=True)))
    rows = [r"w = \sum_i \alpha_i y_i x_i", *_in_rows(r"\quad =", terms), rf"\quad = {_vector(worked.w)}"]
    yield WorkingStep(_("w, from the support vectors"), rows)


def _bias(worked: Worked) -> Iterator[WorkingStep]:
    """Yield the steps from α to w, to b, and to the decision function and its margin's width."""
    yield from _weights(worked)
    free = np.flatnonzero((worked.alpha > 0) & (worked.alpha < worked.C))
    if len(free):
        rows = [f"{_point_label(worked.numbers[j])}b = {_added(worked.y[j], -worked.w @ worked.X[j])}" for j in free]
        yield WorkingStep(_("b, from any point on the margin"), [r"b = y_j - w \cdot x_j", *rows])
    else:
        yield WorkingStep(
            _("No α is between 0 and C: b is the middle of what the KKT conditions allow"), [f"b = {_number(worked.b)}"]
        )
    norm = math.hypot(*worked.w)
    line = _sum((worked.w[0], "x_1"), (worked.w[1], "x_2"), (worked.b, ""))
    yield WorkingStep(
        _("Decision function"), [f"f(x) = {line}", rf"\Delta = 2 / \|w\| = {_number(2 / norm if norm else math.inf)}"]
    )


SHEETS: dict[str, Callable[[Worked], Iterator[WorkingStep]]] = {
    "primal": _primal,
    "hinge": _hinge,
    "lagrangian": _lagrangian,
    "dual": _dual,
    "optimum": _optimum,
    "kkt": _kkt,
    "w": _weights,
    "b": _bias,
}
