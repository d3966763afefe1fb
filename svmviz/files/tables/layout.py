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
from svmviz.scene.limits import MAX_FILE_BYTES

_RULE = re.compile(r"[-=:+| ]{3,}")  # a line drawn under the header
_SHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|###+")  # no comment, though it starts like one
_STARTS_A_NUMBER = re.compile(r"[+-]?\d+[.,;\t]")  # a point with the wrong separator is no remark
_MISSING = {"na", "n/a", "#n/a", "nan", "inf", "-inf", "null", "none", "?", "-"}


def could_be_point(row: Row) -> bool:
    is_comment = row.cells[0].partition(" ")[0] == "#"
    return len(row.cells) >= 3 and not is_comment and len(list(islice(filter(is_number, row.cells), 2))) == 2


def table_from(rows: Iterator[Row], whole: bool) -> Table:
    head = list(islice(rows, HEAD))
    points = _usual_points(head)
    header = _find_header(head, points)
    others = [row for row in take(chain(head, rows), whole) if row is not header]
    passed = _remarks(others, header, points)
    body = [row for row in others if row.line not in passed]
    headings = [""] * len(points[0].cells) if header is None else _headings(header, points[0], body)
    # A remark beside the table is a column without a heading. But a row with more separators than the
    # first has slipped, and its cells would be taken from the wrong columns.
    room = max(len(headings), (header or points[0]).room)
    slipped = {row.line for row in body if len(row.cells) > len(headings) and row.room > room}
    width = max((len(row.cells) for row in body if row.line not in slipped), default=0)
    headings += [""] * (width - len(headings))
    if len(headings) * len(body) > 2 * MAX_FILE_BYTES:  # in an even table each cell takes a byte at least
        raise TableError(_("The rows of this table differ widely in length. Keep only the columns you need."))
    fault = _("it has too many cells, so a name or number with a separator in it may need quotation marks")
    return Table(
        headings,
        lines=[row.line for row in body],
        column=lambda i: [row.cells[i] if i < len(row.cells) else "" for row in body],
        faults=dict.fromkeys(slipped, fault),
        notes=passed_over(sorted(passed)),
    )


def _usual_points(head: Sequence[Row]) -> list[Row]:
    """The rows that could be points and have the commonest width."""
    points = [row for row in head if could_be_point(row)]
    if not points:
        raise _no_points(head)
    width = Counter(len(row.cells) for row in points).most_common(1)[0][0]
    return [row for row in points if len(row.cells) == width]


def passed_over(lines: Sequence[int]) -> list[str]:
    message = ngettext(
        "Line {lines} was passed over as a title or remark.",
        "Lines {lines} were passed over as titles or remarks.",
        len(lines),
    )
    return [message.format(lines=listed(lines))] if lines else []


def _find_header(head: Sequence[Row], points: Sequence[Row]) -> Row | None:
    def merit(row: Row) -> tuple[int, bool, int]:
        return sum(map(has_meaning, row.cells)), len(row.cells) == len(first.cells), row.line

    first = points[0]
    above = [row for row in head if row.line < first.line and _could_be_header(row, points)]
    if above:
        return max(above, key=merit)
    # Headings can be numbers, such as years, and then the header looks like a point.
    names_class = any(map(names_the_class, first.cells)) and not _shares_text(first, points[1:], names_the_class)
    return first if names_class or _numbers_the_columns(first, points) else None


def _could_be_header(row: Row, points: Sequence[Row]) -> bool:
    if len(row.cells) < 3 or _filled(row) < 2 or _is_rule(row):
        return False
    words = row.cells[1:] if row.cells[0] == "#" else row.cells
    if _holds_data(row, points):
        return len(row.cells) == len(points[0].cells) and any(map(names_the_class, words))
    return len(words) <= points[0].room or any(map(has_meaning, words))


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


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_rule(row: Row) -> bool:
    return all(map(_RULE.fullmatch, filter(None, row.cells)))


def _remarks(rows: Sequence[Row], header: Row | None, points: Sequence[Row]) -> set[int]:
    """The lines that are no attempt at a point: titles, comments, rules, repeated headers and footnotes."""
    last = next((row.line for row in reversed(rows) if could_be_point(row)), 0)

    def is_remark(row: Row) -> bool:
        if header and (row.line < header.line or row.cells == header.cells):
            return True
        if row.cells[0].startswith("#"):
            return not could_be_point(row) and not _SHEET_ERROR.fullmatch(row.cells[0])
        is_title = header is None and row.line < points[0].line
        is_footnote = row.line > last and _filled(row) == 1
        if is_title or is_footnote:
            return not _holds_data(row, points) and not _STARTS_A_NUMBER.match(row.cells[0])
        return _is_rule(row)

    return {row.line for row in rows if is_remark(row)}


def _headings(header: Row, point: Row, body: Sequence[Row]) -> list[str]:
    width = len(point.cells)
    headings = [re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", cell) for cell in header.cells]
    if headings[0] == "#" and len(headings) > width:  # NumPy writes its header as a comment
        headings = headings[1:]
    headings[0] = headings[0].removeprefix("# ")
    if len(headings) == width - 1 and counts_rows([row.cells[0] for row in body]):
        return ["", *headings]  # R gives its row numbers no heading
    return headings


def _no_points(head: Sequence[Row]) -> TableError:
    if not head:
        return TableError(_("There is nothing to read. Give one point in each row: x, y and its class."))
    row = head[:2][-1]  # the first may be a header
    return TableError(
        _("No row holds two numbers and a class: line {line} reads {text}. Give x, y and class.").format(
            line=row.line, text=values.quoted(" | ".join(row.cells))
        )
    )
