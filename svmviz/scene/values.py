"""Readers for single values. Each returns a clean value, or raises SvmVizError with the cause.

Where a reader takes a `name`, that is the key of what is being read, for the message.
"""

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
from svmviz.scene.naming import name_of, option_of

_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "。": ".", "⁄": "/", "∞": "inf"})
_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d) (?=\d{3}\b)|(?<=[+-]) ")  # as in 10 000 and − 2
_COMMAS_FOR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_POINTS_FOR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+,\d*")


def quoted(value: object) -> str:
    """Return a value as a message shows it: short, and on one line."""
    plain = value.item() if isinstance(value, np.generic) else value
    shown = repr(plain) if isinstance(plain, str | float | None) else _on_one_line(plain)
    return shown if len(shown) <= 40 else shown[:39] + "…"


def _on_one_line(value: object) -> str:
    try:
        return " ".join(repr(value).split())
    except (RecursionError, ValueError):  # nested too deeply, or an integer too long to print
        return "…"


def number(value: object) -> float:
    """Return the value as a float. What is not a number gives NaN, which fails every check of a range."""
    if isinstance(value, bool) or not isinstance(value, Real | str):
        return math.nan
    try:
        return float("inf" if value == "∞" else value)
    except (ValueError, OverflowError):
        return math.nan


def typed(text: str) -> float:
    """Return a number that was written as people type it: 1,5  1e-3  −2  3/4  10,000  １２  inf."""
    # A digit is kept apart from a ½ or a ² after it, which would otherwise become further digits.
    spaced = "".join(f" {character}" if unicodedata.category(character) == "No" else character for character in text)
    plain = unicodedata.normalize("NFKC", spaced).translate(_PLAIN_SIGNS)
    plain = _SPACE_IN_A_NUMBER.sub("", plain)
    parts = [number(_with_decimal_point(part.strip())) for part in plain.split("/")]
    value = math.nan
    if len(parts) == 1:
        value = parts[0]
    elif len(parts) == 2 and parts[1] != 0:
        value = parts[0] / parts[1]
    if math.isnan(value):
        raise SvmVizError(_("{value} is not a number. Write it as 1.5, 3/4 or 1e-3.").format(value=quoted(text)))
    return value


def _with_decimal_point(text: str) -> str:
    """Return a typed number with a decimal point, and without commas.

    Commas that stand between groups of three digits mark thousands. Any other is a decimal comma.
    """
    if _COMMAS_FOR_THOUSANDS.fullmatch(text):
        return text.replace(",", "")
    if _POINTS_FOR_THOUSANDS.fullmatch(text):
        text = text.replace(".", "")
    return text.replace(",", ".")


def choice(name: str, value: object, options: Collection[str]) -> str:
    """Return the value if it is one of the options."""
    if isinstance(value, str) and value in options:
        return str(value)
    listed = ", ".join(option_of(name, option) for option in options)
    message = _("{name} cannot be {value}. Choose from: {options}.")
    raise SvmVizError(message.format(name=name_of(name), value=quoted(value), options=listed))


def text(name: str, value: object, longest: int) -> str:
    """Return one line of the user's text, of at most `longest` characters."""
    if not isinstance(value, str):
        raise SvmVizError(_("{name} must be text, not {value}.").format(name=name_of(name), value=quoted(value)))
    if len(value) > longest:
        message = _("{value} is too long. Shorten it to {count} characters.")
        raise SvmVizError(message.format(value=quoted(value), count=longest))
    if any(unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff" for character in value):
        message = _("{value} holds a line break or a control character. Remove it.")
        raise SvmVizError(message.format(value=quoted(value)))
    return str(value)


def items(name: str, value: Any, most: int) -> list[Any]:
    """Return the members of a list, tuple, array or column, of which there may be `most`."""
    require_list(name, value, most)
    return list(np.asarray(value).tolist() if hasattr(value, "__array__") else value)


def require_list(name: str, value: Any, most: int) -> None:
    """Refuse a value that is not a list, a tuple or an array, or that has more than `most` members."""
    if not _is_list(value):
        raise SvmVizError(_("{name} must be a list, not {value}.").format(name=name_of(name), value=quoted(value)))
    if len(value) <= most:
        return
    if name in ("points", "labels", "test"):
        message = _("Too many {name}: {count}, and the limit is {most}. Remove some, or take a sample.")
    else:
        message = _("Too many {name}: {count}, and the limit is {most}. Remove some.")
    raise SvmVizError(message.format(name=name_of(name).lower(), count=len(value), most=most))


def _is_list(value: object) -> bool:
    if isinstance(value, (list, tuple)):
        return True
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def weight(name: str, value: object) -> float:
    """Return the weight of a point or of a class."""
    factor = number(value)
    if not 0 <= factor <= MAX_WEIGHT:
        message = _("{name} holds {value}. A weight must be a number from 0, which leaves a point out, to 1e12.")
        raise SvmVizError(message.format(name=name_of(name), value=quoted(value)))
    return factor + 0.0  # adding zero turns −0.0 into 0.0


def rows(name: str, value: Any, most: int, width: int = 2) -> Floats:
    """Return a read-only array (n, width) of finite numbers, with at most `most` rows."""
    require_list(name, value, most)
    return coordinates(name, value if hasattr(value, "__array__") else list(value), width)


def coordinates(name: str, value: Any, width: int = 2) -> Floats:
    """Return a read-only array (n, width) of finite numbers."""
    try:
        cells = np.asarray(value)
    except (TypeError, ValueError):  # rows of different lengths
        cells = np.array(None)
    if cells.shape != (0,) and (cells.shape[1:] != (width,) or np.iscomplexobj(cells)):
        message = _("{name} must be a list of rows with {width} numbers each.")
        raise SvmVizError(message.format(name=name_of(name), width=width))
    try:
        array = cells.astype(float, order="C").reshape(-1, width)
    except (TypeError, ValueError, OverflowError):  # a cell is no number: find which
        array = np.array([[number(cell) for cell in row] for row in cells.tolist()])
    usable = np.abs(array) <= MAX_COORDINATE
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        message = _("Row {row} of {name} holds {value}. Use finite numbers between -1e100 and 1e100.")
        raise SvmVizError(message.format(row=row + 1, name=name_of(name), value=quoted(cells[row, column])))
    return frozen(array + 0.0)  # adding zero turns −0.0 into 0.0, so that equal scenes have equal bytes
