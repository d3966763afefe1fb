"""Numbers as tables spell them: with a decimal point or comma, in groups of three, and with % or a currency."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial

import numpy as np

from svmviz.arrays import Floats
from svmviz.files.tables.errors import AmbiguousNumber, Caution, DoubtfulNumber, listed
from svmviz.i18n import _
from svmviz.numerals import exact
from svmviz.scene import values

DECIMAL_MARKS = (".", ",")
_MISSING = {"", "?", "-", ".", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"}
_UNIT = re.compile(r"([%‰€$£¥元]|EUR|USD|GBP|CHF) ?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # such as 1,234, which has a meaning under either mark
_PROOF_OF_POINT = re.compile(r"(?m)^-?\d+\.(\d{1,2}|\d{4,})$")
_TWO_POINTS = re.compile(r"\.\d{3}\.")  # as in 1.234.567
_BATCH = 500  # cells that are converted together; one unusual cell slows down only its own batch
_LONGEST_AMBIGUOUS = len("-100.000 EUR")


def _number_pattern(mark: str, thousands_mark: str) -> re.Pattern[str]:
    whole_part = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands_mark} '’]\d{{3}})+)"  # plain, or in groups of three
    return re.compile(rf"[+-]?(?:{whole_part}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


# Each of these has an entry for each decimal mark.
_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_SIMPLE_CHARACTERS = {mark: f"0123456789eE+-{mark}".encode() for mark in DECIMAL_MARKS}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def is_number(cell: str) -> bool:
    return bool(_PATTERNS["."].fullmatch(cell) or _readings(_without_unit(cell)))


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def value_of(cell: str, mark: str = ".") -> float:
    """Return the number in a cell, or NaN. The decimal mark matters only if the cell can be read both ways."""
    readings = _readings(_without_unit(cell))
    if mark in readings:
        return readings[mark]
    return next(iter(readings.values()), math.nan)


def values_of(cells: Sequence[str], mark: str = ".") -> Floats:
    """Return `value_of` for each cell. This is quicker, since most cells need only Python's own `float`."""
    numbers = np.empty(len(cells))
    read_one = cache(partial(value_of, mark=mark))  # each different cell is read only once
    for start in range(0, len(cells), _BATCH):
        batch = cells[start : start + _BATCH]
        simple = _simple_values(batch, mark)
        numbers[start : start + _BATCH] = list(map(read_one, batch)) if simple is None else simple
    return numbers


def _simple_values(cells: Sequence[str], mark: str) -> Floats | None:
    """Return the numbers if every cell is empty, or is a plain number with this decimal mark. Otherwise None."""
    text = "".join(cells)
    if text.encode(errors="replace").translate(None, _SIMPLE_CHARACTERS[mark]):  # some other character is left
        return None
    if len(text) == len(cells) and text.isdigit() and all(cells):  # each cell is one digit
        return np.frombuffer(text.encode(), np.uint8).astype(np.float64) - ord("0")
    if mark == ",":
        cells = " ".join(cells).replace(",", ".").split(" ")
    if not all(cells):
        cells = [cell or "nan" for cell in cells]
    try:
        return np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None


def _without_unit(cell: str) -> str:
    """Return the cell in ASCII, without a unit before or after its digits."""
    if not cell.isascii():
        has_superscript = any(unicodedata.category(character) == "No" for character in cell)
        if not has_superscript:  # 10² must not become 102
            cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    unit = _UNIT.search(cell)
    if unit is None:
        return cell
    before = cell[: unit.start()]
    after = cell[unit.end() :]
    if before in ("", "+", "-") or not after:
        return (before + after).strip()
    return cell


def _readings(text: str) -> dict[str, float]:
    """Return the value under each decimal mark that makes the text a number. 1,234 has two, and 1,5 has one."""
    return {mark: float(text.translate(_TO_PYTHON[mark])) for mark in DECIMAL_MARKS if _PATTERNS[mark].fullmatch(text)}


def unit_notes(cells: Collection[str], column: str) -> list[str]:
    """Return a note if a column's numbers have a unit, or a caution if they do not all have the same one."""
    if not _UNIT.search(" ".join(cells)):
        return []
    examples = {"".join(_UNIT.findall(cell)): values.quoted(cell) for cell in cells if is_number(cell)}
    if len(examples) > 1:
        note = _("{column} mixes units, as in {texts}. Only the digits were read.")
        return [Caution(note.format(column=column, texts=listed(list(examples.values()))))]
    note = _("The numbers in {column} were read without their {unit}.")
    return [note.format(column=column, unit=unit) for unit in examples if unit]


def decimal_mark(columns: Sequence[Mapping[str, int]], separator: str, notes: list[str]) -> str:
    """Return the decimal mark by which to read numbers such as 1,234, or refuse if nothing settles it.

    Each column maps its different cells to their line numbers. A remaining doubt is added to `notes`.
    """
    if _plainly_has_points(columns):
        return "."
    ambiguous = _ambiguous_numbers(columns)
    if not ambiguous:
        return "."
    texts = [set(map(_without_unit, column)) for column in columns]
    proven = _proven_marks(set().union(*texts))
    mark = "," if proven == {","} else "."
    read_as_thousands = [text for text in ambiguous if mark not in text]
    hints = 0 if proven else _hints_of_thousands(texts, ambiguous, separator)

    example = next(iter(read_as_thousands or ambiguous))
    facts = {"line": ambiguous[example], "text": values.quoted(example), "value": exact(value_of(example, mark))}
    if hints > 2 or (read_as_thousands and len(proven) != 1):
        message = _("Line {line}: the mark in {text} may stand for decimals or thousands. Choose the decimal mark.")
        raise AmbiguousNumber(message.format(**facts))
    if hints == 2 or read_as_thousands:
        note = _("Line {line}: {text} was read as {value}. If that is wrong, choose the decimal mark.")
        notes.append(DoubtfulNumber(note.format(**facts)))
    return mark


def _plainly_has_points(columns: Sequence[Mapping[str, int]]) -> bool:
    """Say whether a number such as 2.5 proves the decimal point, and no cell could speak against it."""
    text = "\n".join("\n".join(column) for column in columns)
    return text.isascii() and "," not in text and not _TWO_POINTS.search(text) and bool(_PROOF_OF_POINT.search(text))


def _ambiguous_numbers(columns: Sequence[Mapping[str, int]]) -> dict[str, int]:
    """Return the numbers that can be read both ways, each with its line number."""
    ambiguous = {}
    for column in columns:
        for cell, line in column.items():
            if len(cell) <= _LONGEST_AMBIGUOUS and not cell.isdigit():
                text = _without_unit(cell)
                if _AMBIGUOUS.fullmatch(text):
                    ambiguous[text] = line
    return ambiguous


def _proven_marks(texts: Collection[str]) -> set[str]:
    """Return each decimal mark that some number needs. For example, 2,5 proves the comma."""
    with_point = set(filter(_PATTERNS["."].fullmatch, texts))
    with_comma = set(filter(_PATTERNS[","].fullmatch, texts))
    proven = set()
    if with_point - with_comma:
        proven.add(".")
    if with_comma - with_point:
        proven.add(",")
    return proven


def _hints_of_thousands(columns: Sequence[set[str]], ambiguous: Collection[str], separator: str) -> int:
    """Count the hints that the point in a number such as 32.000 separates thousands."""
    is_european = separator == ";"
    most_end_in_zero = 2 * sum(text.endswith("0") for text in ambiguous) > len(ambiguous)
    has_whole_numbers = any(text.isdigit() for column in columns for text in column)
    doubtful_columns = [column for column in columns if not column.isdisjoint(ambiguous)]
    has_hundreds = any(len(text) == 3 and text.isdigit() for column in doubtful_columns for text in column)
    return sum([is_european, most_end_in_zero, has_whole_numbers, has_hundreds])
