"""Numbers as tables spell them: with a decimal point or comma, in groups of three, and with % or a currency."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from svmviz.files.tables.errors import AmbiguousNumber, Caution, DoubtfulNumber, listed
from svmviz.i18n import _
from svmviz.numerals import exact
from svmviz.scene import values

MARKS = (".", ",")
_MISSING = {"", "?", "-", ".", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"}
_UNIT = re.compile(r"([%‰€$£¥元]|EUR|USD|GBP|CHF) ?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+)"  # plain, or grouped in thousands
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def _bare(cell: str) -> str:
    """The cell in ASCII, without a unit before or after its digits."""
    if not cell.isascii() and not any(unicodedata.category(c) == "No" for c in cell):  # 10² is not 102
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    before, *rest = _UNIT.split(cell, maxsplit=1)
    return (before + rest[1]).strip() if rest and (before in "+-" or not rest[1]) else cell


def _readings(bare: str) -> dict[str, float]:
    """The value under each decimal mark that makes it a number. 1,234 has two, and 1,5 has one."""
    return {mark: float(bare.translate(_TO_PYTHON[mark])) for mark in MARKS if _PATTERNS[mark].fullmatch(bare)}


def is_number(cell: str) -> bool:
    return bool(_PATTERNS["."].fullmatch(cell) or _readings(_bare(cell)))


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def value_of(cell: str, mark: str = ".") -> float:
    """The number in a cell, or NaN. The mark matters only where the cell can be read both ways."""
    found = _readings(_bare(cell))
    return found.get(mark, next(iter(found.values()), math.nan))


def about_units(cells: Collection[str], column: str) -> list[str]:
    """A note if the numbers carry units, and a caution if not all carry the same."""
    if not _UNIT.search(" ".join(cells)):
        return []
    units = {"".join(_UNIT.findall(cell)): values.quoted(cell) for cell in cells if is_number(cell)}
    facts = {"column": column, "unit": "".join(units), "texts": listed(list(units.values()))}
    if len(units) > 1:
        return [Caution(_("{column} mixes units, as in {texts}. Only the digits were read.").format(**facts))]
    return [_("The numbers in {column} were read without their {unit}.").format(**facts)] * any(units)


def decimal_mark(columns: Sequence[Mapping[str, int]], separator: str, notes: list[str]) -> str:
    """The mark by which to read numbers such as 1,234. Each column gives its cells, with their first lines."""
    short = {_bare(cell): line for each in columns for cell, line in each.items() if len(cell) <= len("-100.000 EUR")}
    if not (ambiguous := {cell: line for cell, line in short.items() if _AMBIGUOUS.fullmatch(cell)}):
        return "."
    bare = [set(map(_bare, column)) for column in columns]
    fitting = {mark: set(filter(_PATTERNS[mark].fullmatch, chain(*bare))) for mark in MARKS}
    shown = {mark for mark, other in (".,", ",.") if fitting[mark] - fitting[other]}
    mark = "," if shown == {","} else "."
    grouped = [cell for cell in ambiguous if mark not in cell]
    signs = (not shown) * (  # that the point in 32.000 marks thousands, where no other number tells
        (separator == ";")
        + (2 * sum(cell.endswith("0") for cell in ambiguous) > len(ambiguous))
        + any(cell.isdigit() for cells in bare for cell in cells)
        + any(len(cell) == 3 and cell.isdigit() for cells in bare if cells & ambiguous.keys() for cell in cells)
    )
    cell = next(iter(grouped or ambiguous))
    facts = {"line": ambiguous[cell], "text": values.quoted(cell), "value": exact(value_of(cell, mark))}
    if signs > 2 or (grouped and len(shown) != 1):
        message = _("Line {line}: the mark in {text} may stand for decimals or thousands. Choose the decimal mark.")
        raise AmbiguousNumber(message.format(**facts))
    if signs == 2 or grouped:
        note = _("Line {line}: {text} was read as {value}. If that is wrong, choose the decimal mark.")
        notes.append(DoubtfulNumber(note.format(**facts)))
    return mark
