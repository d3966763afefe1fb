"""Telling a table's title, header and remarks from its rows of points."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmviz.files.tables import counting
from svmviz.files.tables.errors import TableError, listed
from svmviz.files.tables.grid import Row
from svmviz.files.tables.headings import CLASS, has_meaning
from svmviz.files.tables.numbers import is_missing, is_number, values_of
from svmviz.files.tables.table import require_room
from svmviz.i18n import _, ngettext
from svmviz.scene import values

_UNDERLINE = re.compile(r"[-=:+| ]{3,}")  # a line drawn under the header
_SHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|###+")  # a spreadsheet's error starts like a comment, but is data
_STARTS_WITH_NUMBER = re.compile(r"[+-]?\d+[.,;\t]")  # a point with the wrong separator is not a remark
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


class Layout(NamedTuple):
    points: list[Row]  # those of the first rows that could be points and have the commonest width
    header: Row | None
    headings: list[str]

    @classmethod
    def of(cls, head: Sequence[Row], headings: Sequence[str] | None) -> "Layout":
        """Find the layout from a table's first rows. The header is looked for, unless the headings are given."""
        require_room(1, max((len(row.cells) for row in head), default=0))
        points = [row for row in head if could_be_point(row)]
        if not points:
            raise _no_points(head)
        width = Counter(len(row.cells) for row in points).most_common(1)[0][0]
        points = [row for row in points if len(row.cells) == width]
        if headings is not None:
            return cls(points, Row.of(0, headings), list(headings))
        header = _find_header(head, points)
        if header is None:
            return cls(points, None, [""] * width)
        return cls(points, header, _headings(header, width, head))

    @property
    def full_width(self) -> int:
        """The number of cells in a row of this table, counting the empty ones."""
        return max(len(self.headings), (self.header or self.points[0]).full_width)

    def remark_lines(self, rows: Sequence[Row]) -> set[int]:
        """Return the line numbers of the titles, comments, underlines, repeated headers and footnotes."""
        last_point_line = next((row.line for row in reversed(rows) if could_be_point(row)), 0)
        return {row.line for row in rows if self._is_remark(row, last_point_line)}

    def _is_remark(self, row: Row, last_point_line: int) -> bool:
        """Return whether a row is no data: a title, a repeated header, a comment, a footnote or an underline."""
        if self.header and (row.line < self.header.line or row.cells == self.header.cells):
            return True
        if row.cells[0].startswith("#"):
            return not could_be_point(row) and not _SHEET_ERROR.fullmatch(row.cells[0])
        is_title = self.header is None and row.line < self.points[0].line
        is_footnote = row.line > last_point_line and _filled_cells(row) == 1
        if is_title or is_footnote:
            return not _holds_data(row, self.points) and not _STARTS_WITH_NUMBER.match(row.cells[0])
        return _is_underline(row)


def could_be_point(row: Row) -> bool:
    """Say whether a row has three cells or more, of which two are numbers, and is not a comment."""
    is_comment = row.cells[0].partition(" ")[0] == "#"
    if is_comment or len(row.cells) < 3:
        return False
    first_numbers = list(islice(filter(is_number, row.cells), 2))
    return len(first_numbers) == 2


def remarks_note(lines: Sequence[int]) -> list[str]:
    """Return a note that names the lines that were skipped, or no note if there are none."""
    if not lines:
        return []
    message = ngettext(
        "Line {lines} was skipped as a title or comment.",
        "Lines {lines} were skipped as titles or comments.",
        len(lines),
    )
    return [message.format(lines=listed(lines))]


def _find_header(head: Sequence[Row], points: Sequence[Row]) -> Row | None:
    """Return the row of headings among the file's first rows, `head`, or None. `points` are rows that hold data."""
    first = points[0]

    def header_score(row: Row) -> tuple[int, bool, int]:
        known_headings = sum(map(has_meaning, row.cells))
        return known_headings, len(row.cells) == len(first.cells), row.line

    candidates = [row for row in head if row.line < first.line and _could_be_header(row, points)]
    if candidates:
        return max(candidates, key=header_score)

    # Headings can be numbers, such as years. The header then looks like a point, but has a word like "class".
    class_is_a_name = any(map(CLASS.fullmatch, _shared_cells(first, points[1:])))
    if any(map(CLASS.fullmatch, first.cells)) and not class_is_a_name:
        return first
    if _is_unlike_the_points(first, points[1:]):
        return first

    # pandas gives unnamed columns the headings 0, 1, 2. With only three columns of numbers, that may be a point.
    cells = first.cells if first.cells[0] else first.cells[1:]
    is_numbered = cells == [str(number) for number in range(len(cells))]
    could_be_data = len(first.cells) == 3 and is_number(points[-1].cells[-1])
    return first if is_numbered and not could_be_data else None


def _is_unlike_the_points(row: Row, points: Sequence[Row]) -> bool:
    """Say whether two of the row's cells are words or years, in columns where all the points have other numbers."""
    if len(points) < 5 or not all(map(is_number, _shared_cells(row, points))):  # a shared name is a class
        return False
    unlike_count = 0
    for index, cell in enumerate(row.cells):
        is_word = not is_number(cell) and not is_missing(cell)
        is_year = cell.isdecimal() and counting.is_year(float(cell))
        if not is_word and not is_year:
            continue
        below = values_of([point.cells[index] for point in points])
        if np.isfinite(below).all() and (is_word or below.max() < float(cell) / 2):
            unlike_count += 1
    return unlike_count >= 2


def _could_be_header(row: Row, points: Sequence[Row]) -> bool:
    """Return whether a row above the `points` could hold the columns' headings, and is not a title or data."""
    if len(row.cells) < 3 or _filled_cells(row) < 2 or _is_underline(row):
        return False
    words = row.cells[1:] if row.cells[0] == "#" else row.cells
    if _holds_data(row, points):
        return len(row.cells) == len(points[0].cells) and any(map(CLASS.fullmatch, words))
    return len(words) <= points[0].full_width or any(map(has_meaning, words))


def _holds_data(row: Row, points: Sequence[Row]) -> bool:
    """Say whether a row is a faulty point, rather than words about the table."""
    gaps = sum(is_missing(cell) or cell in ("inf", "-inf") for cell in row.cells if cell)
    return gaps > 1 or any(map(is_number, row.cells)) or any(_shared_cells(row, points))


def _shared_cells(row: Row, points: Sequence[Row]) -> Iterator[str]:
    """Yield the row's cells that one of the points also has, in the same column."""
    for point in points:
        for cell, other in zip(row.cells, point.cells, strict=False):
            if cell == other:
                yield cell


def _filled_cells(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_underline(row: Row) -> bool:
    return all(_UNDERLINE.fullmatch(cell) for cell in row.cells if cell)


def _headings(header: Row, width: int, head: Sequence[Row]) -> list[str]:
    """Return the header's cells as the headings of a table with `width` columns."""
    headings = [_CONTROL_CHARACTERS.sub(" ", cell) for cell in header.cells]
    if headings[0] == "#" and len(headings) > width:  # NumPy writes its header as a comment
        headings = headings[1:]
    headings[0] = headings[0].removeprefix("# ")
    # R writes row names, but gives their column no heading.
    extra_first_cells = [row.cells[0] for row in head if row.full_width > header.full_width]
    if len(headings) == width - 1 and _are_row_names(extra_first_cells):
        return ["", *headings]
    return headings


def _are_row_names(cells: Sequence[str]) -> bool:
    """Say whether the cells are running numbers, perhaps with gaps, or else words that are all different."""
    if counting.are_row_numbers(cells):
        return True
    if all(map(str.isdecimal, cells)):
        numbers = values_of(cells)
        return counting.is_count_from_one(numbers) or counting.is_rising_count(numbers)
    return len(set(cells)) == len(cells) > 5 and not any(map(is_number, cells))


def _no_points(head: Sequence[Row]) -> TableError:
    if not head:
        return TableError(_("There is nothing to read. Give one point in each row: x, y and its class."))
    row = head[1] if len(head) > 1 else head[0]  # the first may be a header
    message = _("No row holds two numbers and a class: line {line} reads {text}. Give x, y and class.")
    return TableError(message.format(line=row.line, text=values.quoted(" | ".join(row.cells))))
