"""Class names in cells: which spellings mean the same class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

# As in a spreadsheet, an apostrophe in front of a cell says that the rest is exactly the text.
MARK = "'"
NUMBER = re.compile(r"[+\-−]?(\d+([.,]\d+|\.)?|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)([.,]0{1,2}|\.0*)?", re.ASCII)


def plain(cell: str) -> str:
    """Return the text that a cell stands for, without the apostrophes of 'cat or 'cat'."""
    if cell.startswith(MARK):
        return cell[1:].removesuffix(MARK)
    return cell


def marked(text: str) -> str:
    """Return a cell that stands for exactly this text. It is the opposite of `plain`."""
    if text.endswith(MARK) or text != text.rstrip():
        return MARK + text + MARK
    return MARK + text


def identity(cell: str) -> Decimal | str:
    """Return a key that is equal for cells that name the same class, such as +1 and 1.0, or cat and Cat."""
    if cell.startswith(MARK):
        return MARK + plain(cell)
    cell = unicodedata.normalize("NFKC", cell)  # for full-width letters, and accents that were typed apart
    if NUMBER.fullmatch(cell):
        return Decimal(cell.replace(",", ".").replace("−", "-"))
    # Letter case does matter in short names and in codes: a and A, or AaBb and aabb.
    is_word = len(cell) > 2 and cell in (cell.lower(), cell.upper(), cell.capitalize(), cell.title())
    return cell.lower() if is_word else MARK + cell


def exactly(cells: Sequence[str]) -> list[str]:
    """Return the cells of a format in which each spelling is a class. They are marked where that is needed."""
    spellings = set(cells)
    counts = Counter(map(identity, spellings))
    to_mark = {cell for cell in spellings if counts[identity(cell)] > 1 or cell.startswith(MARK)}
    return [marked(cell) if cell in to_mark else cell for cell in cells]


def class_name(cell: str) -> str:
    """Return the name that a cell gives its class. A whole number is written plainly, so +1.0 becomes 1."""
    whole_number = _WHOLE_NUMBER.fullmatch(cell.replace("−", "-"))
    if whole_number:
        return whole_number[1]
    # NumPy's savetxt writes class 1 as 1.000000000000000000e+00.
    value = identity(cell)
    if isinstance(value, Decimal) and "e+" in cell.lower() and value == int(value) and value < 1e9:
        return str(int(value))
    return plain(cell)


def class_names(cells: Iterable[str]) -> dict[str, str]:
    """Return each spelling's class. A class is named after its first spelling."""
    name_of_identity: dict[Decimal | str, str] = {}
    name_of_cell = {}
    for cell in dict.fromkeys(cells):
        name_of_cell[cell] = name_of_identity.setdefault(identity(cell), class_name(cell))
    return name_of_cell


def in_order(names: Sequence[str]) -> list[str]:
    """Sort the names by value if they are all numbers, and otherwise keep their order."""
    if not all(map(NUMBER.fullmatch, names)):
        return list(names)
    ordered = sorted(names, key=identity)
    if [identity(name) for name in ordered] == [-1, 1]:
        ordered.reverse()  # as in LIBSVM, +1 comes first and is the positive class
    return ordered
