"""Readers for single values. Each returns a clean value or refuses with the cause."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene.limits import MAX_COORDINATE, MAX_WEIGHT

_KEYBOARD = str.maketrans({"−": "-", "–": "-", "。": ".", "⁄": "/", "∞": "inf"})


def quoted(value: object) -> str:
    """A value as a message shows it: short, and on one line."""
    plain = value.item() if isinstance(value, np.generic) else value
    shown = repr(plain) if isinstance(plain, str | float | None) else _describe(plain)
    return shown if len(shown) <= 40 else shown[:39] + "…"


def _describe(value: object) -> str:
    try:
        return " ".join(repr(value).split())
    except (RecursionError, ValueError):  # nested too deeply, or an integer too long to print
        return "…"


def number(value: object) -> float:
    """The value as a float, or NaN, which fails every range check."""
    if isinstance(value, bool) or not isinstance(value, Real | str):
        return math.nan
    try:
        return float("inf" if value == "∞" else value)
    except (ValueError, OverflowError):
        return math.nan


def typed(text: str) -> float:
    """A number as people type it: 1,5  1e-3  −2  3/4  10,000  １２  inf."""
    # A digit is kept apart from a ½ or a ² after it, which would otherwise become further digits.
    apart = "".join(f" {c}" if unicodedata.category(c) == "No" else c for c in text)
    plain = re.sub(r"(?<=\d) (?=\d{3}\b)|(?<=[+-]) ", "", unicodedata.normalize("NFKC", apart).translate(_KEYBOARD))
    parts = [number(_with_point(part.strip())) for part in plain.split("/")]
    value = parts[0] / parts[1] if len(parts) == 2 and parts[1] else parts[0] if len(parts) == 1 else math.nan
    if math.isnan(value):
        raise SvmVizError(_("{value} is not a number. Write it as 1.5, 3/4 or 1e-3.").format(value=quoted(text)))
    return value


def _with_point(text: str) -> str:
    """Commas that stand between groups of three digits mark thousands. Any other is a decimal comma."""
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        return text.replace(",", "")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+,\d*", text):
        text = text.replace(".", "")
    return text.replace(",", ".")


def choice(name: str, value: object, options: Collection[str]) -> str:
    if isinstance(value, str) and value in options:
        return str(value)
    raise SvmVizError(
        _("{name} cannot be {value}. Choose from: {options}.").format(
            name=name, value=quoted(value), options=", ".join(options)
        )
    )


def text(name: str, value: object, longest: int) -> str:
    """One line of the user's text."""
    if not isinstance(value, str):
        raise SvmVizError(_("{name} must be text, not {value}.").format(name=name, value=quoted(value)))
    if len(value) > longest:
        raise SvmVizError(
            _("{value} is too long. Shorten it to {count} characters.").format(value=quoted(value), count=longest)
        )
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in value):
        raise SvmVizError(
            _("{value} holds a line break or a control character. Remove it.").format(value=quoted(value))
        )
    return str(value)


def items(name: str, value: Any, most: int) -> list[Any]:
    """The members of a list, tuple, array or column."""
    require_list(name, value, most)
    return list(np.asarray(value).tolist() if hasattr(value, "__array__") else value)


def require_list(name: str, value: Any, most: int) -> None:
    if not _is_list(value):
        raise SvmVizError(_("{name} must be a list, not {value}.").format(name=name, value=quoted(value)))
    if len(value) > most:
        raise SvmVizError(
            _("Too many {name}: {count}, and the limit is {most}. Remove some, or take a sample.").format(
                name=name, count=len(value), most=most
            )
        )


def _is_list(value: object) -> bool:
    if isinstance(value, (list, tuple)):
        return True
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def weight(name: str, value: object) -> float:
    if not 0 <= (given := number(value)) <= MAX_WEIGHT:
        message = _("{name} holds {value}. A weight must be a number from 0, which leaves a point out, to 1e12.")
        raise SvmVizError(message.format(name=name, value=quoted(value)))
    return given + 0.0


def rows(name: str, value: Any, most: int, width: int = 2) -> Floats:
    """`coordinates`, for up to `most` rows."""
    require_list(name, value, most)
    return coordinates(name, value if hasattr(value, "__array__") else list(value), width)


def coordinates(name: str, value: Any, width: int = 2) -> Floats:
    """A read-only copy of shape (n, width), finite throughout."""
    try:
        given = np.asarray(value)
    except (TypeError, ValueError):  # rows of different lengths
        given = np.array(None)
    if given.shape != (0,) and (given.shape[1:] != (width,) or np.iscomplexobj(given)):
        raise SvmVizError(_("{name} must be a list of rows with {width} numbers each.").format(name=name, width=width))
    try:
        array = given.astype(float, order="C").reshape(-1, width)
    except (TypeError, ValueError, OverflowError):  # a cell is no number: find which
        array = np.array([[number(cell) for cell in row] for row in given.tolist()])
    usable = np.abs(array) <= MAX_COORDINATE
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        raise SvmVizError(
            _("Row {row} of {name} holds {value}. Use finite numbers between -1e100 and 1e100.").format(
                row=row + 1, name=name, value=quoted(given[row, column])
            )
        )
    return frozen(array + 0.0)  # adding zero turns −0.0 into 0.0, so that equal scenes have equal bytes
