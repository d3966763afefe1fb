"""Telling a table's title, header and remarks from its rows of points."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from svmviz.files.tables.columns import counts_rows, has_meaning, names_the_class
from svmviz.files.tables.errors import TableError, listed
from svmviz.files.tables.numbers import is_number
from svmviz.files.tables.table import HEAD, Row, Table, take
from svmviz.i18n import _, ngettext
from svmviz.scene import values

_RULE = re.compile(r"[-=:+| ]{3,}")  # a line drawn under the header
_SHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|###+")  # no comment, though it starts like one
_STARTS_A_NUMBER = re.compile(r"[+-]?\d+[.,;\t]")  # a point with the wrong separator is no remark
_MISSING = {"na", "n/a", "#n/a", "nan", "inf", "-inf", "null", "none", "?", "-"}


def could_be_point(row: Row) -> bool:
    return len(row.cells) >= 3 and len(list(islice(filter(is_number, row.cells), 2))) == 2


def table_from(rows: Iterator[Row], whole: bool) -> Table:
    head = list(islice(rows, HEAD))
    points = [row for row in head if could_be_point(row)]
    if not points:
        raise _no_points(head)
    width = Counter(len(row.cells) for row in points).most_common(1)[0][0]
    points = [row for row in points if len(row.cells) == width]
    header = _find_header(head, points)
    below = [row for row in take(chain(head, rows), whole) if row is not header]
    passed = _remarks(below, header, points)
    body = [row for row in below if row.line not in passed]
    headings = [""] * width if header is None else _headings(header, width, body)
    surplus = _("it has more than {count} cells; put quotation marks around a cell that holds a separator")
    return Table(
        headings,
        lines=[row.line for row in body],
        column=lambda i: [row.cells[i] if i < len(row.cells) else "" for row in body],
        faults=dict.fromkeys(
            (row.line for row in body if len(row.cells) > len(headings)), surplus.format(count=len(headings))
        ),
        notes=passed_over(sorted(passed)),
    )


def passed_over(lines: Sequence[int]) -> list[str]:
    message = ngettext(
        "Line {lines} was passed over as a title or remark.",
        "Lines {lines} were passed over as titles or remarks.",
        len(lines),
    )
    return [message.format(lines=listed(lines))] if lines else []


def _find_header(head: Sequence[Row], points: Sequence[Row]) -> Row | None:
    first = points[0]
    if any(map(names_the_class, first.cells)) and not _shares_text(first, points[1:], names_the_class):
        return first  # its other headings are numbers, such as years
    if _numbers_the_columns(first, points):
        return first
    above = [row for row in head if row.line < first.line and not _is_rule(row)]
    wordy = [
        row
        for row in above
        if len(row.cells) >= 3 and (any(map(names_the_class, row.cells)) or not _holds_data(row, points))
    ]
    return max(
        wordy,
        key=lambda row: (sum(map(has_meaning, row.cells)), len(row.cells) == len(first.cells), row.line),
        default=None,
    )


def _numbers_the_columns(row: Row, points: Sequence[Row]) -> bool:
    """pandas heads unnamed columns 0, 1, 2. With just three columns of numbers, that may be a point."""
    cells = row.cells if row.cells[0] else row.cells[1:]
    could_be_data = len(row.cells) == 3 and is_number(points[-1].cells[-1])
    return cells == [str(i) for i in range(len(cells))] and not could_be_data


def _holds_data(row: Row, points: Sequence[Row]) -> bool:
    """Whether a row is a faulty point, rather than words about the table."""
    return (
        any(map(is_number, row.cells))
        or sum(cell.lower() in _MISSING for cell in row.cells) > 1
        or _shares_text(row, points, bool)
    )


def _shares_text(row: Row, points: Sequence[Row], counts: Callable[[str], bool]) -> bool:
    pairs = (pair for point in points for pair in zip(row.cells, point.cells, strict=False))
    return any(cell == other and counts(cell) for cell, other in pairs)


def _is_rule(row: Row) -> bool:
    return all(_RULE.fullmatch(cell) for cell in row.cells if cell)


def _remarks(rows: Sequence[Row], header: Row | None, points: Sequence[Row]) -> set[int]:
    """The lines that are no attempt at a point: titles, comments, rules, repeated headers and footnotes."""
    last = next((row.line for row in reversed(rows) if could_be_point(row)), 0)

    def is_remark(row: Row) -> bool:
        if header and (row.line < header.line or row.cells == header.cells):
            return True
        is_title = header is None and row.line < points[0].line
        is_footnote = row.line > last and len(row.cells) == 1
        if row.cells[0].startswith("#"):
            return not could_be_point(row) and not _SHEET_ERROR.fullmatch(row.cells[0])
        if is_title or is_footnote:
            return not _holds_data(row, points) and not _STARTS_A_NUMBER.match(row.cells[0])
        return _is_rule(row)

    return {row.line for row in rows if is_remark(row)}


def _headings(header: Row, width: int, body: Sequence[Row]) -> list[str]:
    headings = [re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", cell) for cell in header.cells]
    if headings[0] == "#" and len(headings) > width:  # NumPy writes its header as a comment
        headings = headings[1:]
    headings[0] = headings[0].removeprefix("# ")
    if len(headings) == width - 1 and counts_rows([row.cells[0] for row in body]):
        return ["", *headings]  # R gives its row numbers no heading
    return headings


def _no_points(head: Sequence[Row]) -> TableError:
    if len(head) < 2:
        return TableError(_("There are no points here. Give one in each row: x, y and its class."))
    return TableError(
        _("No row holds two numbers and a class: line {line} reads {text}. Give x, y and class.").format(
            line=head[1].line, text=values.quoted(" | ".join(head[1].cells))
        )
    )
