"""Numbers as tables spell them, with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Sequence

from svmviz.files.tables.errors import AmbiguousNumber, listed
from svmviz.i18n import _, ngettext
from svmviz.scene import values

MARKS = (".", ",")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+)"  # plain, or grouped in thousands
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = re.compile(r"-?\d+(\.(\d\d?|\d{4,}))?", re.ASCII)  # most cells, and quick to read
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_MINUS_SIGNS = str.maketrans("−–", "--")


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number. 1,234 has two, and 1,5 has one."""
    if not cell.isascii() and not any(unicodedata.category(c) == "No" for c in cell):  # 10² is not 102
        cell = unicodedata.normalize("NFKC", cell).translate(_MINUS_SIGNS)
    return {mark: float(cell.translate(_TO_PYTHON[mark])) for mark in MARKS if _PATTERNS[mark].fullmatch(cell)}


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def is_ambiguous(cell: str) -> bool:
    return not _PLAIN.fullmatch(cell) and len(set(readings(cell).values())) > 1


def value_of(cell: str, mark: str = ".") -> float | None:
    """The number in a cell. The mark matters only where the cell can be read both ways."""
    if _PLAIN.fullmatch(cell):
        return float(cell)
    found = readings(cell)
    return found.get(mark, next(iter(found.values()), None))


def decimal_mark(lines: Sequence[int], axes: Sequence[Sequence[str]], notes: list[str]) -> str:
    """The mark by which to read numbers such as 1,234: the one that the table's other numbers use."""
    distinct = {cell for axis in axes for cell in axis}
    ambiguous = set(filter(is_ambiguous, distinct))
    if not ambiguous:
        return "."
    shown = {mark for cell in distinct if len(found := readings(cell)) == 1 for mark in found}
    mark = "," if shown == {","} else "."
    rows = zip(lines, *axes, strict=True)
    doubtful = {line: cell for line, *cells in rows for cell in cells if cell in ambiguous and mark not in cell}
    if not doubtful:
        return mark
    cell = next(iter(doubtful.values()))
    facts = {"lines": listed(list(doubtful)), "text": values.quoted(cell)}
    if len(shown) == 1:
        note = _("{text} was read as {value:g}, going by the decimal mark of the other numbers.")
        notes.append(note.format(value=value_of(cell, mark), **facts))
        return mark
    message = ngettext(
        "Line {lines}: the comma in {text} may mark decimals or thousands. Choose the decimal mark.",
        "Lines {lines}: the comma in numbers like {text} may mark decimals or thousands. Choose the decimal mark.",
        len(doubtful),
    )
    raise AmbiguousNumber(message.format(**facts))
