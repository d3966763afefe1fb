"""Reading a list of people, such as a class roster, as rows of text. Nothing in it is read as a number."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from svmviz.files import binary
from svmviz.files.decoding import decode
from svmviz.files.disk import require_small
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.grid import Row, all_rows, first_rows
from svmviz.files.tables.layout import remarks_note
from svmviz.i18n import _

_SEPARATORS = "\t;|,，；"  # a space is not among them, since it is part of most names
_HEADING = re.compile(
    r"(?i)((student|user|first|last|full|given|family|sur|sis|login|roll|candidate|matriculation)[\s_-]?)*"
    r"(ids?|names?|numbers?|id[\s_-]?number|no\.?|nr\.?|e-?mail( address)?|students?|login|matrikel\w*|#)"
    r"|学号|姓名|名字|学生|学生姓名|编号|序号|學號|考号"
)


class Roster(NamedTuple):
    headings: list[str]  # empty if the file has no header
    rows: list[list[str]]  # each has the same number of cells, and a missing cell is empty
    lines: list[int]  # each row's line number in the file
    notes: list[str]  # what was skipped or guessed


def read_roster(data: bytes | str, encoding: str | None = None) -> Roster:
    """Read CSV, text or a workbook with one column or more. Each cell stays as it was typed, so 007 is not 7."""
    require_small(data)
    notes: list[str] = []
    if isinstance(data, bytes) and binary.is_workbook(data):
        text = next((sheet.text for sheet in binary.workbook_sheets(data) if sheet.text.strip()), "")
        separator = ","
    else:
        text, notes = decode(data, encoding)
        separator = max(_SEPARATORS, key=lambda candidate: _rows_split_alike(text, candidate))
    rows = list(all_rows(text, separator))

    header = _find_header(rows)
    people = [row for row in rows if _is_person(row, header)]
    if header is None:
        people = _without_titles(people)
    if not people:
        raise TableError(_("This list has no rows. Give one person in each row."))
    kept_lines = {row.line for row in people}
    notes += remarks_note([row.line for row in rows if row.line not in kept_lines and row is not header])

    # The table may not start in the sheet's first column.
    first_column = min(next(index for index, cell in enumerate(row.cells) if cell) for row in people)
    width = max(len(row.cells) for row in people)
    return Roster(
        headings=header.cells[first_column:] if header else [],
        rows=[(row.cells + [""] * (width - len(row.cells)))[first_column:] for row in people],
        lines=[row.line for row in people],
        notes=notes,
    )


def _rows_split_alike(text: str, separator: str) -> int:
    """Count the first rows that this separator splits into the commonest number of cells."""
    widths: Counter[int] = Counter()
    with suppress(TableError):  # the rows before a fault still count
        for row in first_rows(text, separator):
            widths[row.full_width] += 1
    split_count = max((count for width, count in widths.items() if width > 1), default=0)
    # In a list of one column, a few names may have a comma in them.
    return split_count if 2 * split_count >= widths[1] else 0


def _find_header(rows: Sequence[Row]) -> Row | None:
    """Return the row of headings, or None if the roster has none."""
    for row in rows[:10]:
        if any(map(_HEADING.fullmatch, row.cells)):
            return row
        if _has_digit(row.cells[0]) and len(row.cells) > 1:  # the people have begun
            return None
    # Under any other heading, the first column shows the header: it alone has no digit there.
    rows = _without_titles(rows)
    if len(rows) > 2 and not any(map(_has_digit, rows[0].cells)) and all(_has_digit(row.cells[0]) for row in rows[1:]):
        return rows[0]
    return None


def _is_person(row: Row, header: Row | None) -> bool:
    if header and (row.line <= header.line or row.cells == header.cells):
        return False
    if not any(character.isalnum() for cell in row.cells for character in cell):  # a rule, such as -----
        return False
    return not row.cells[0].startswith("# ") and not row.cells[0].startswith("sep=")


def _without_titles(rows: Sequence[Row]) -> list[Row]:
    """Drop the first rows if they are a single phrase, above a table of several columns."""
    if 2 * sum(len(row.cells) > 1 for row in rows) <= len(rows):
        return list(rows)
    first = next(index for index, row in enumerate(rows) if len(row.cells) > 1 or " " not in row.cells[0])
    return list(rows[first:])


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
