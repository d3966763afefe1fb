"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces.

Most rows of a table are plain points. Only the first rows, the last rows and those that look unusual
are examined one by one, to find titles, comments and repeated headers.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from svmviz.arrays import Bools, Ints
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.grid import CellGrid, Row, first_rows
from svmviz.files.tables.layout import Layout, could_be_point, remarks_note
from svmviz.files.tables.table import HEAD_ROWS, MAX_COLUMNS, Table, require_room
from svmviz.i18n import _

# If two fit equally well, the earlier one wins: a comma may be a decimal mark, and a space may be part of a name.
_SEPARATORS = "\t;|,，； "
_HEAD_CHARACTERS = 200_000  # the separator is judged from these; they hold ten rows of the widest table


def read_table(text: str, separator: str = "", headings: Sequence[str] | None = None) -> Table:
    """Read the text as a Table. The separator and the header are detected, unless they are given."""
    if not separator:
        separator = max(_SEPARATORS, key=lambda candidate: _separator_score(text[:_HEAD_CHARACTERS], candidate))
    layout = Layout.of(list(first_rows(text, separator)), headings)
    require_room(text.count("\n") + 1, min(layout.points[0].full_width, MAX_COLUMNS))
    grid = CellGrid(text, separator)

    is_unusual = _unusual_rows(grid, layout, has_comments="#" in text)
    examined = [row for row in map(grid.row, np.flatnonzero(is_unusual).tolist()) if row.cells]
    examined = [row for row in examined if row != layout.header]
    remark_lines = layout.remark_lines(examined)
    examined = [row for row in examined if row.line not in remark_lines]
    body = np.flatnonzero(~is_unusual | np.isin(grid.lines, [row.line for row in examined]))

    # A remark beside the table is a column without a heading. But in a row with more separators than
    # the header, the cells have shifted, and they would be taken from the wrong columns.
    width = len(layout.headings)
    shifted = {row.line for row in examined if len(row.cells) > width and row.full_width > layout.full_width}
    widest = max((len(row.cells) for row in examined if row.line not in shifted), default=0)
    fault = _("it has too many cells, so a name or number with a separator in it may need quotation marks")

    def cells(column: int, rows: Ints) -> list[str]:
        return grid.cells(column, body[rows])

    return Table(
        headings=[*layout.headings, *[""] * (widest - width)],
        lines=grid.lines[body],
        cells=cells,
        faults=dict.fromkeys(shifted, fault),
        notes=remarks_note(sorted(remark_lines)),
        separator=separator.replace("；", ";"),
    )


def _separator_score(text: str, separator: str) -> tuple[int, int]:
    """Count the first rows that are points of the commonest width, and those that are split at all."""
    head: list[Row] = []
    with suppress(TableError):  # the rows before a fault still count
        head.extend(first_rows(text, separator))
    widths = Counter(len(row.cells) for row in head if could_be_point(row))
    # Spaces split every title and comment too, so for them only the points count.
    split_rows = widths.total() if separator == " " else sum(len(row.cells) > 1 for row in head)
    return max(widths.values(), default=0), split_rows


def _unusual_rows(grid: CellGrid, layout: Layout, has_comments: bool) -> Bools:
    """Return which rows may not be plain points, and so must be examined. `has_comments` adds those that begin #."""
    point = layout.points[0]
    every_row = np.arange(len(grid.lines))
    is_unusual = grid.widths != point.full_width
    is_unusual[:HEAD_ROWS] = True
    is_unusual[-HEAD_ROWS:] = True

    # A row may start like an empty row, a comment or the header.
    first_column = next(index for index, cell in enumerate(point.cells) if cell)
    header_start = layout.header.cells[first_column : first_column + 1] if layout.header else []
    starts = grid.cells(first_column, every_row)
    is_unusual |= np.fromiter(map({"", *header_start}.__contains__, starts), bool, len(starts))
    if has_comments:
        is_unusual |= np.array([cell.startswith("#") for cell in starts])

    # A row may go on beyond the last heading.
    for column in range(len(layout.headings), min(point.full_width, MAX_COLUMNS)):
        is_unusual |= np.array(list(map(bool, grid.cells(column, every_row))))
    return is_unusual
