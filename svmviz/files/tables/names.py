"""Class names in cells: which spellings mean one class, and how a name is kept exactly as it is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

# As in a spreadsheet, this mark in front of a cell says that the rest is plain text.
_MARK = "'"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_NUMBER = re.compile(r"[+\-−]?(\d+([.,]\d+|\.)?|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_WHOLE = re.compile(r"\+?(-?\d+)([.,]0{1,2}|\.0*)?", re.ASCII)


def plain(cell: str) -> str:
    """The text that a cell stands for. A second mark may close it, as in 'cat'."""
    return cell[1:].removesuffix(_MARK) if cell.startswith(_MARK) else cell


def marked(name: str) -> str:
    return _MARK + name + (_MARK if name.endswith(_MARK) or name != name.rstrip() else "")


def is_risky(name: str) -> bool:
    """Whether a spreadsheet would run this text, or reading would trim it."""
    return name.startswith((*_FORMULA_STARTS, _MARK)) or name != name.strip()


def identity(cell: str) -> Decimal | str:
    """Equal for cells that name one class: +1 and 1.0, or cat and Cat."""
    if cell.startswith(_MARK):
        return _MARK + plain(cell)
    cell = unicodedata.normalize("NFKC", cell)  # full-width letters, and accents typed apart
    if _NUMBER.fullmatch(cell):
        return Decimal(cell.replace(",", ".").replace("−", "-"))
    # Case does tell short names and codes apart: a and A, or AaBb and aabb.
    is_word = len(cell) > 2 and cell in (cell.lower(), cell.upper(), cell.capitalize(), cell.title())
    return cell.lower() if is_word else _MARK + cell


def _name(cell: str) -> str:
    whole = _WHOLE.fullmatch(cell) or _WHOLE.fullmatch(cell.replace("−", "-"))
    if whole:
        return whole[1]
    value = identity(cell)  # NumPy's savetxt writes class 1 as 1.000000000000000000e+00
    is_padded = isinstance(value, Decimal) and "e+" in cell.lower() and value == int(value) and value < 1e9
    return str(int(value)) if is_padded else plain(cell)


def class_names(cells: Iterable[str]) -> dict[str, str]:
    """Each spelling's class, which is named after its first spelling."""
    first: dict[Decimal | str, str] = {}
    return {cell: first.setdefault(identity(cell), _name(cell)) for cell in dict.fromkeys(cells)}


def in_order(names: Sequence[str]) -> list[str]:
    """By value if all are numbers, and otherwise as they come."""
    return sorted(names, key=identity) if all(map(_NUMBER.fullmatch, names)) else list(names)


def cells_for(names: Sequence[str]) -> list[str]:
    """Cells that read back as exactly these names, and that no spreadsheet runs."""
    count = Counter(map(identity, names))

    def is_safe(name: str) -> bool:
        harmless = not is_risky(name) or bool(_NUMBER.fullmatch(name))
        return harmless and _name(name) == name and count[identity(name)] == 1

    return [name if is_safe(name) else marked(name) for name in names]
