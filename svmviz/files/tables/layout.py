"""Telling a table's title, header and remarks from its rows of points."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from svmviz.files.tables.columns import CLASS, counts_rows, has_meaning
from svmviz.files.tables.errors import TableError, listed
from svmviz.files.tables.numbers import is_missing, is_number
from svmviz.files.tables.table import require_room
from svmviz.i18n import _, ngettext
from svmviz.scene import values

_RULE = re.compile(r"[-=:+| ]{3,}")  # a line drawn under the header
_SHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|###+")  # no comment, though it starts like one
_STARTS_A_NUMBER = re.compile(r"[+-]?\d+[.,;\t]")  # a point with the wrong separator is no remark


class Row(NamedTuple):
    line: int
    cells: list[str]  # without spaces around them, or empty ones at the end
    room: int  # how many cells the line has, with the empty ones

    @classmethod
    def of(cls, line: int, cells: Sequence[str]) -> "Row":
        stripped = [cell.strip() for cell in cells]
        while stripped and not stripped[-1]:
            stripped.pop()
        return cls(line, stripped, len(cells))


class Layout(NamedTuple):
    points: list[Row]  # those of the first rows that could be points and have the commonest width
    header: Row | None
    headings: list[str]

    @classmethod
    def of(cls, head: Sequence[Row], headings: Sequence[str] | None) -> "Layout":
        require_room(1, max((len(row.cells) for row in head), default=0))
        points = [row for row in head if could_be_point(row)]
        if not points:
            raise _no_points(head)
        width = Counter(len(row.cells) for row in points).most_common(1)[0][0]
        points = [row for row in points if len(row.cells) == width]
        if headings is not None:
            return cls(points, Row.of(0, headings), list(headings))
        header = _find_header(head, points)
        return cls(points, header, [""] * width if header is None else _headings(header, width, head))

    @property
    def room(self) -> int:
        return max(len(self.headings), (self.header or self.points[0]).room)

    def remarks(self, rows: Sequence[Row]) -> set[int]:
        """The lines that are no attempt at a point: titles, comments, rules, repeated headers and footnotes."""
        last = next((row.line for row in reversed(rows) if could_be_point(row)), 0)

        def is_remark(row: Row) -> bool:
            if self.header and (row.line < self.header.line or row.cells == self.header.cells):
                return True
            if row.cells[0].startswith("#"):
                return not could_be_point(row) and not _SHEET_ERROR.fullmatch(row.cells[0])
            is_title = self.header is None and row.line < self.points[0].line
            is_footnote = row.line > last and sum(map(bool, row.cells)) == 1
            if is_title or is_footnote:
                return not _holds_data(row, self.points) and not _STARTS_A_NUMBER.match(row.cells[0])
            return _is_rule(row)

        return {row.line for row in rows if is_remark(row)}


def could_be_point(row: Row) -> bool:
    is_comment = row.cells[0].partition(" ")[0] == "#"
    return len(row.cells) >= 3 and not is_comment and len(list(islice(filter(is_number, row.cells), 2))) == 2


def passed_over(lines: Sequence[int]) -> list[str]:
    message = ngettext(
        "Line {lines} was passed over as a title or remark.",
        "Lines {lines} were passed over as titles or remarks.",
        len(lines),
    )
    return [message.format(lines=listed(lines))] if lines else []


def _find_header(head: Sequence[Row], points: Sequence[Row]) -> Row | None:
    first = points[0]
    if above := [row for row in head if row.line < first.line and _could_be_header(row, points)]:
        return max(above, key=lambda r: (sum(map(has_meaning, r.cells)), len(r.cells) == len(first.cells), r.line))
    # Headings can be numbers, such as years, and then the header looks like a point.
    if any(map(CLASS.fullmatch, first.cells)) and not _shares_text(first, points[1:], CLASS.fullmatch):
        return first
    # pandas heads unnamed columns 0, 1, 2. With just three columns of numbers, that may be a point.
    cells = first.cells if first.cells[0] else first.cells[1:]
    could_be_data = len(first.cells) == 3 and is_number(points[-1].cells[-1])
    return first if cells == [str(i) for i in range(len(cells))] and not could_be_data else None


def _could_be_header(row: Row, points: Sequence[Row]) -> bool:
    if len(row.cells) < 3 or sum(map(bool, row.cells)) < 2 or _is_rule(row):
        return False
    words = row.cells[1:] if row.cells[0] == "#" else row.cells
    if _holds_data(row, points):
        return len(row.cells) == len(points[0].cells) and any(map(CLASS.fullmatch, words))
    return len(words) <= points[0].room or any(map(has_meaning, words))


def _holds_data(row: Row, points: Sequence[Row]) -> bool:
    """Whether a row is a faulty point, rather than words about the table."""
    gaps = sum(is_missing(cell) or cell in ("inf", "-inf") for cell in row.cells if cell)
    return gaps > 1 or any(map(is_number, row.cells)) or _shares_text(row, points, bool)


def _shares_text(row: Row, points: Sequence[Row], counts: Callable[[str], object]) -> bool:
    pairs = (pair for point in points for pair in zip(row.cells, point.cells, strict=False))
    return any(cell == other and counts(cell) for cell, other in pairs)


def _is_rule(row: Row) -> bool:
    return all(map(_RULE.fullmatch, filter(None, row.cells)))


def _headings(header: Row, width: int, head: Sequence[Row]) -> list[str]:
    headings = [re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", cell) for cell in header.cells]
    if headings[0] == "#" and len(headings) > width:  # NumPy writes its header as a comment
        headings = headings[1:]
    headings[0] = headings[0].removeprefix("# ")
    if len(headings) == width - 1 and counts_rows([row.cells[0] for row in head if row.room > header.room]):
        return ["", *headings]  # R gives its row numbers no heading
    return headings


def _no_points(head: Sequence[Row]) -> TableError:
    if not head:
        return TableError(_("There is nothing to read. Give one point in each row: x, y and its class."))
    row = head[:2][-1]  # the first may be a header
    message = _("No row holds two numbers and a class: line {line} reads {text}. Give x, y and class.")
    return TableError(message.format(line=row.line, text=values.quoted(" | ".join(row.cells))))
