"""Class names in cells: which spellings mean one class."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal

# As in a spreadsheet, this mark in front of a cell says that the rest is plain text.
MARK = "'"
NUMBER = re.compile(r"[+\-−]?(\d+([.,]\d+|\.)?|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_WHOLE = re.compile(r"\+?(-?\d+)([.,]0{1,2}|\.0*)?", re.ASCII)


def plain(cell: str) -> str:
    """The text that a cell stands for. A second mark may close it, as in 'cat'."""
    return cell[1:].removesuffix(MARK) if cell.startswith(MARK) else cell


def identity(cell: str) -> Decimal | str:
    """Equal for cells that name one class: +1 and 1.0, or cat and Cat."""
    if cell.startswith(MARK):
        return MARK + plain(cell)
    cell = unicodedata.normalize("NFKC", cell)  # full-width letters, and accents typed apart
    if NUMBER.fullmatch(cell):
        return Decimal(cell.replace(",", ".").replace("−", "-"))
    # Case does tell short names and codes apart: a and A, or AaBb and aabb.
    is_word = len(cell) > 2 and cell in (cell.lower(), cell.upper(), cell.capitalize(), cell.title())
    return cell.lower() if is_word else MARK + cell


def class_name(cell: str) -> str:
    whole = _WHOLE.fullmatch(cell) or _WHOLE.fullmatch(cell.replace("−", "-"))
    if whole:
        return whole[1]
    value = identity(cell)  # NumPy's savetxt writes class 1 as 1.000000000000000000e+00
    is_padded = isinstance(value, Decimal) and "e+" in cell.lower() and value == int(value) and value < 1e9
    return str(int(value)) if is_padded else plain(cell)


def class_names(cells: Iterable[str]) -> dict[str, str]:
    """Each spelling's class, which is named after its first spelling."""
    first: dict[Decimal | str, str] = {}
    return {cell: first.setdefault(identity(cell), class_name(cell)) for cell in dict.fromkeys(cells)}


def in_order(names: Sequence[str]) -> list[str]:
    """By value if all are numbers, and otherwise as they come. As in LIBSVM, +1 is the positive class beside −1."""
    if not all(map(NUMBER.fullmatch, names)):
        return list(names)
    return sorted(names, key=identity, reverse=sorted(map(identity, names)) == [-1, 1])
