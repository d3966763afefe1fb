"""Pieces of LaTeX that the formulas of a machine and of a joint programme share."""

import re
from typing import NamedTuple

import numpy as np

from svmviz.analysis.notation import LATEX
from svmviz.arrays import Floats, Ints
from svmviz.multiclass.model import Model
from svmviz.svm.function import TOLERANCE, Function

DIGITS = 4
# Vectors are bold, so that the training point xᵢ cannot be mistaken for the coordinate x₁.
W = r"\mathbf{w}"
X = r"\mathbf{x}"
S = r"\mathbf{s}"

_MAX_ROW_LENGTH = 40  # in visible symbols
_INVISIBLE = re.compile(r"\\(mathbf|textstyle|quad|\W)|[{}_^&]")
_SYMBOL = re.compile(r"\\[a-z]+|\S")
_BEGIN = "\\begin{aligned}\n"
_NEW_ROW = " \\\\\n"
_END = "\n\\end{aligned}"


class Formulas(NamedTuple):
    """Three `aligned` environments of LaTeX. The dual is empty for the linear programme."""

    primal: str
    dual: str
    decision: str


def aligned(rows: list[str]) -> str:
    """Join rows, each with an & where it lines up with the others, into one environment."""
    return _BEGIN + _NEW_ROW.join(rows) + _END


def rows_of(formula: str) -> list[str]:
    """Split an `aligned` environment into rows that can be typeset alone. A row that continues another is indented."""
    rows = formula.removeprefix(_BEGIN).removesuffix(_END).split(_NEW_ROW)
    return [re.sub(r"^&", r"\\qquad ", row).replace("&", "") for row in rows if row]


def number(value: float) -> str:
    """Return a number in LaTeX, with the digits that all these formulas have."""
    return LATEX.number(value, DIGITS)


def without_noise(value: float, beside: float = 1.0) -> float:
    """Return 0 for a value that is only rounding error, compared with the value `beside`."""
    return 0.0 if abs(value) <= TOLERANCE * abs(beside) else value


def worked_sum(terms: list[float], total: float) -> str:
    """Return a row such as "= 0.125 + 0.25 = 0.375", with the total in bold."""
    pieces = LATEX.sum((term, "") for term in terms)
    return rf"& = {' '.join(pieces)} = \mathbf{{{LATEX.number(total)}}}"


def wrapped(start: str, pieces: list[str]) -> list[str]:
    """Return `start` followed by the pieces, in rows that are short enough to fit beside the plane."""
    first, *others = pieces
    rows = [f"{start} {first}"]
    for piece in others:
        if _visible_length(rows[-1] + piece) > _MAX_ROW_LENGTH:
            rows.append(r"&\quad")
        rows[-1] += f" {piece}"
    return rows


def _visible_length(latex: str) -> int:
    """Count the symbols. A Σ or a × takes the room of three others."""
    symbols = _SYMBOL.findall(_INVISIBLE.sub("", latex))
    return len(symbols) + 2 * (symbols.count(r"\sum") + symbols.count(r"\times"))


def kernel_terms(weights: Floats, rows: Ints, bias: float, max_terms: int) -> list[str]:
    """Return the pieces of Σ weightᵢ K(sᵢ, x) + b, largest first. Dots stand for the terms after `max_terms`.

    `rows` holds each weight's row in the scene. A support vector is numbered like its point, from 1.
    """
    support = np.flatnonzero(weights)
    largest_first = support[np.argsort(-np.abs(weights[support]).round(9), kind="stable")]
    terms = [(weights[i], f"K({S}{LATEX.below(rows[i] + 1)}, {X})") for i in largest_first[:max_terms]]
    if len(support) > max_terms:
        terms.append((1.0, r"\cdots"))
    return LATEX.sum([*terms, (without_noise(bias), "")], DIGITS)


def clean_w(f: Function) -> tuple[float, ...] | None:
    """Return a linear function's w, with rounding error made exactly 0. Other kernels have no w in the plane."""
    if f.w is None:
        return None
    return tuple(0.0 if f.flat else without_noise(part, f.norm) for part in f.w.tolist())


def line_terms(w: tuple[float, ...], bias: float) -> list[str]:
    """Return the pieces of w₁x₁ + w₂x₂ + b."""
    terms = [(part, f"x{LATEX.below(axis)}") for axis, part in enumerate(w, 1)]
    return LATEX.sum([*terms, (without_noise(bias), "")], DIGITS)


def definitions(model: Model, f: Function) -> list[str]:
    """Return a row for the kernel. With standardizing, a second row turns the user's (u, v) into x."""
    rows = [LATEX.kernel(f.kernel, S, X, DIGITS).replace("=", "&=", 1)]
    if model.scene.settings.standardize:
        z_scores = [
            rf"\tfrac{{{name} {LATEX.plus(-centre, DIGITS)}}}{{{number(spread)}}}"
            for name, centre, spread in zip("uv", model.scaling.centre, model.scaling.spread, strict=True)
        ]
        rows.append(rf"{X} &= \left({z_scores[0]},\ {z_scores[1]}\right)")
    return rows
