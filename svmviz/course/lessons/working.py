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


class Paragraph(NamedTuple):
    heading: str
    rows: list[str]  # LaTeX


class Worked(NamedTuple):
    """A solved machine. Its arrays have one row for each point."""

    names: list[int]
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
    """The markup of this sheet, for the machine that the scene shows alone, or else its first."""
    if reason := cannot_be_worked(model):
        return f"<p>{escape(reason)}</p>"
    return "".join(
        f"<section><h4>{escape(heading)}</h4>{''.join(map(_typeset, rows))}</section>"
        for heading, rows in paragraphs(sheet, model)
    )


def cannot_be_worked(model: Model) -> str | None:
    machine = _machine(model)
    if machine.solution is not None and machine.f.w is not None and len(machine.y) <= MAX_POINTS:
        return None
    message = _("The working is shown for a linear two-class machine with up to {most} points. Use one of those.")
    return message.format(most=MAX_POINTS)


def paragraphs(sheet: str, model: Model) -> list[Paragraph]:
    machine = _machine(model)
    solution, names = machine.solution, (machine.indices + 1).tolist()
    assert solution is not None and machine.f.w is not None
    return list(
        SHEETS[sheet](Worked(names, solution.X, solution.y, solution.C, solution.alpha, machine.f.w, machine.bias))
    )


def _machine(model: Model) -> Machine:
    return next((machine for machine in model.machines if machine.name == model.scene.focus), model.machines[0])


def _typeset(row: str) -> str:
    return f"<div>{mathml(row)}</div>"


def _rounded(value: float) -> float:
    """Without the solver's own rounding. A number that comes out even with one more digit keeps it: 0.15625."""
    clean = 0.0 if abs(value) <= TOLERANCE else significant(value, 2 * _DIGITS)
    return clean if clean == significant(clean, _DIGITS + 1) else significant(clean, _DIGITS)


def _n(value: float) -> str:
    return LATEX.number(_rounded(value), 6)


def _factor(value: float) -> str:
    return f"({_n(value)})" if _rounded(value) < 0 else _n(value)


def _vector(x: Floats) -> str:
    return rf"({_n(x[0])},\,{_n(x[1])})"


def _terms(*terms: tuple[float, str]) -> list[str]:
    return LATEX.sum([(_rounded(size), of) for size, of in terms if _rounded(size)], 6) or ["0"]


def _sum(*terms: tuple[float, str]) -> str:
    return " ".join(_terms(*terms))


def _broken(start: str, terms: list[str], each: int = 2) -> list[str]:
    """A long sum in rows that fit beside the plane."""
    rows = [" ".join(terms[at : at + each]) for at in range(0, len(terms), each)]
    return [f"{start} {rows[0]}", *(rf"\qquad {row}" for row in rows[1:])]


def _added(first: float, second: float) -> str:
    """Two numbers and their sum, which add up as they are shown."""
    first, second, total = adding_up([first, second], decimals_for(abs(first) + abs(second), _DIGITS))
    return f"{_n(first)} {LATEX.plus(second, 6)} = {_n(total)}"


def _point(name: int) -> str:
    return rf"\#{name}\quad "


def _alpha(name: int) -> str:
    return rf"\alpha{LATEX.below(name)}"


def _primal(it: Worked) -> Iterator[Paragraph]:
    cost, slack = ("", "") if it.hard else (r" + C \sum_i \xi_i", r" - \xi_i,\quad \xi_i \ge 0")
    rule = rf"\text{{s.t.}}\quad y_i (w \cdot x_i + b) \ge 1{slack}"
    yield Paragraph(_("The primal problem"), [rf"\min\quad \frac12 \|w\|^2{cost}", rule])
    rows = [
        rf"{_point(i)}{_sum((y * x[0], 'w_1'), (y * x[1], 'w_2'), (y, 'b'))} \ge 1"
        + ("" if it.hard else rf" - \xi_{i}")
        for i, x, y in zip(it.names, it.X, it.y, strict=True)
    ]
    yield Paragraph(_("One constraint for each point"), rows)
    margins = r",\ ".join(map(_n, it.margins))
    yield Paragraph(_("The solver's answer"), [rf"w = {_vector(it.w)},\quad b = {_n(it.b)}", f"y_i f(x_i) = {margins}"])


def _hinge(it: Worked) -> Iterator[Paragraph]:
    objective = r"\min\quad \frac12 \|w\|^2 + C \sum_i \max(0,\ 1 - y_i f(x_i))"
    yield Paragraph(_("The primal problem, with the hinge loss"), [objective])
    losses = np.maximum(0, 1 - it.margins)
    rows = [
        rf"{_point(i)}\xi_{i} = \max(0,\ 1 - {_factor(margin)}) = {_n(loss)}"
        for i, margin, loss in zip(it.names, it.margins, losses, strict=True)
    ]
    yield Paragraph(_("Each point's loss"), rows)
    penalty = 0.0 if it.hard else float(it.C @ losses)
    yield Paragraph(_("Objective"), [rf"\frac12 \|w\|^2 + C \sum_i \xi_i = {_added(float(it.w @ it.w) / 2, penalty)}"])


def _lagrangian(it: Worked) -> Iterator[Paragraph]:
    rows = [r"L = \frac12 \|w\|^2 - \sum_i \alpha_i [y_i (w \cdot x_i + b) - 1]"]
    if not it.hard:
        rows.append(r"\qquad + \sum_i (C - \alpha_i - \mu_i) \xi_i")
    yield Paragraph(_("The Lagrangian"), rows)
    alphas = [_alpha(i) for i in it.names]
    terms = LATEX.sum((y, alpha + _vector(x)) for y, alpha, x in zip(it.y, alphas, it.X, strict=True))
    yield Paragraph(
        _("Flat in w"), [r"\nabla_w L = 0 \ \Rightarrow\ w = \sum_i \alpha_i y_i x_i", *_broken("w =", terms)]
    )
    balance = _sum(*zip(it.y, alphas, strict=True))
    rows = [r"\partial L / \partial b = 0 \ \Rightarrow\ \sum_i \alpha_i y_i = 0", f"{balance} = 0"]
    yield Paragraph(_("Flat in b"), rows)
    if not it.hard:
        yield Paragraph(_("Flat in ξ"), [r"\alpha_i = C - \mu_i \le C"])


class _Reduced(NamedTuple):
    """The hard-margin dual of three points, without the α of the one that is alone: W = 2Σα − ½ αᵀGα."""

    pair: list[str]
    alone: str
    G: Floats  # dot products of the steps from the lone point to the other two

    @classmethod
    def of(cls, it: Worked) -> "_Reduced | None":
        if len(it.y) != 3 or not it.hard:
            return None
        paired = it.y == np.sign(it.y.sum())
        steps, alphas = it.X[paired] - it.X[~paired], np.array([_alpha(i) for i in it.names])
        return cls(alphas[paired].tolist(), str(alphas[~paired][0]), steps @ steps.T)

    @property
    def peak(self) -> Floats | None:
        """Where both derivatives vanish. With the three points in a line, there is no single such place."""
        single = np.linalg.det(self.G) > TOLERANCE * self.G.diagonal().prod()
        return np.linalg.solve(self.G, [2.0, 2.0]).astype(float) if single else None


def _dual(it: Worked) -> Iterator[Paragraph]:
    box = r"\alpha_i \ge 0" if it.hard else r"0 \le \alpha_i \le C"
    objective = r"\max\quad W = \sum_i \alpha_i - \frac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j \, x_i \cdot x_j"
    yield Paragraph(_("The dual problem"), [objective, rf"\text{{s.t.}}\quad {box},\quad \sum_i \alpha_i y_i = 0"])
    if not (dual := _Reduced.of(it)):
        return
    (one, two), G = dual.pair, dual.G
    squares = [(-G[0, 0] / 2, f"{one}^2"), (-G[1, 1] / 2, f"{two}^2"), (-G[0, 1], f"{one} {two}")]
    rows = [f"{dual.alone} = {one} + {two}", *_broken("W =", _terms((2, one), (2, two), *squares), 3)]
    yield Paragraph(_("Substitute the balance"), rows)
    rows = [f"{_sum((row[0], one), (row[1], two))} = 2" for row in G]
    if (peak := dual.peak) is not None:
        rows.append(rf"\Rightarrow\ {one} = {_n(peak[0])},\quad {two} = {_n(peak[1])}")
    yield Paragraph(_("Set both derivatives to zero"), rows)


def _optimum(it: Worked) -> Iterator[Paragraph]:
    general, *steps = _dual(it)
    yield from steps or [general]
    if (dual := _Reduced.of(it)) and (dual.peak is None or dual.peak.min() < -TOLERANCE):
        rows = [
            rf"{zero} = 0:\quad {free} = 2 / {_n(square)},\quad W = {_n(2 / square)}"
            for free, zero, square in zip(dual.pair, dual.pair[::-1], dual.G.diagonal(), strict=True)
        ]
        yield Paragraph(_("That gives no allowed answer, so compare the edges"), rows)
    alphas = r",\ ".join(map(_n, it.alpha))
    yield Paragraph(_("The optimum"), [rf"\alpha = ({alphas}),\quad W = {_n(it.alpha.sum() - it.w @ it.w / 2)}"])


def _kkt(it: Worked) -> Iterator[Paragraph]:
    rows = [r"\alpha_i = 0 \ \Rightarrow\ y_i f(x_i) \ge 1"]
    rows.append((r"\alpha_i > 0" if it.hard else r"0 < \alpha_i < C") + r" \ \Rightarrow\ y_i f(x_i) = 1")
    if not it.hard:
        rows.append(r"\alpha_i = C \ \Rightarrow\ y_i f(x_i) \le 1")
    yield Paragraph(_("The KKT conditions"), rows)
    rows = [
        rf"{_point(i)}{_alpha(i)} = {_n(alpha)},\quad y_{i} f = {_n(margin)}"
        for i, alpha, margin in zip(it.names, it.alpha, it.margins, strict=True)
    ]
    yield Paragraph(_("Each point"), rows)


def _weights(it: Worked) -> Iterator[Paragraph]:
    terms = _terms(*((alpha * y, _vector(x)) for alpha, y, x in zip(it.alpha, it.y, it.X, strict=True)))
    rows = [r"w = \sum_i \alpha_i y_i x_i", *_broken(r"\quad =", terms), rf"\quad = {_vector(it.w)}"]
    yield Paragraph(_("w, from the support vectors"), rows)


def _bias(it: Worked) -> Iterator[Paragraph]:
    yield from _weights(it)
    free = np.flatnonzero((it.alpha > 0) & (it.alpha < it.C))
    if len(free):
        rows = [f"{_point(it.names[j])}b = {_added(it.y[j], -it.w @ it.X[j])}" for j in free]
        yield Paragraph(_("b, from any point on the margin"), [r"b = y_j - w \cdot x_j", *rows])
    else:
        yield Paragraph(
            _("No α is between 0 and C: b is the middle of what the KKT conditions allow"), [f"b = {_n(it.b)}"]
        )
    norm = math.hypot(*it.w)
    line = _sum((it.w[0], "x_1"), (it.w[1], "x_2"), (it.b, ""))
    yield Paragraph(
        _("Decision function"), [f"f(x) = {line}", rf"\Delta = 2 / \|w\| = {_n(2 / norm if norm else math.inf)}"]
    )


SHEETS: dict[str, Callable[[Worked], Iterator[Paragraph]]] = {
    "primal": _primal,
    "hinge": _hinge,
    "lagrangian": _lagrangian,
    "dual": _dual,
    "optimum": _optimum,
    "kkt": _kkt,
    "w": _weights,
    "b": _bias,
}
