"""Reads the numbers that are typed into the controls' boxes."""

import re
import unicodedata
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values

# 4,125 is 4.125 in half of the world, and 4125 in the other half. Nobody types 10,000 for 10.
_AMBIGUOUS = re.compile(r"[+−–-]?[1-9]\d{0,2},(?!000)\d{3}")


def number(text: str) -> float:
    """Return the number that was typed. If its comma can be read in two ways, ask which is meant."""
    _require_one_reading(text)
    return values.typed(text)


def number_or_word(text: str) -> float | str:
    """Return the number that was typed, or else the text, which the scene then accepts or refuses."""
    _require_one_reading(text)
    try:
        return values.typed(text)
    except SvmVizError:
        return text


def count(text: str) -> Any:
    """Return a whole number as an int. Any other number is returned as it is, to be refused where it is used."""
    value = values.typed(text)
    return int(value) if value.is_integer() else value


def _require_one_reading(text: str) -> None:
    plain = unicodedata.normalize("NFKC", text).strip()
    if _AMBIGUOUS.fullmatch(plain):
        question = _("Does {typed} mean {decimal} or {whole}? Type it again without the comma.")
        raise SvmVizError(question.format(typed=plain, decimal=plain.replace(",", "."), whole=plain.replace(",", "")))
