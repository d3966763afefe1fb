"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces.

pandas splits the bulk of it. Only the first rows, the last and the odd-looking ones are judged one by one.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

import numpy as np

from svmviz.arrays import Ints
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.layout import Layout, Row, could_be_point, passed_over
from svmviz.files.tables.table import HEAD, Cells, Table, require_room
from svmviz.i18n import _

# Of two that fit equally well the earlier wins: a comma may be a decimal mark, and a space part of a name.
_SEPARATORS = "\t;|,，； "
_NARROW = {"，": ",", "；": ";"}  # pandas parts cells at one byte
_JUDGED = 200_000  # characters: ten rows of the widest table


def read_table(text: str, separator: str = "", headings: Sequence[str] | None = None) -> Table:
    """The separator and the header are looked for, unless they are given."""
    separator = separator or max(_SEPARATORS, key=lambda each: _fit(text[:_JUDGED].split("\n"), each))
    if separator in _NARROW:
        text, separator = text.replace(separator, _NARROW[separator]), _NARROW[separator]
    source = text.split("\n")
    head = list(_head(source, separator))
    require_room(1, max((len(row.cells) for row in head), default=0))
    layout = Layout.of(head, headings)
    require_room(len(source), layout.width)
    grid, lines = _grid(text, source, separator, layout.room + 1)

    first = next(i for i, cell in enumerate(layout.points[0].cells) if cell)
    initials = grid[:, first].astype("U1")
    odd = (initials == "#") | (initials == "") | np.strings.isspace(initials)
    odd |= (grid[:, layout.width :] != "").any(axis=1)
    if layout.header and first < len(layout.header.cells):
        odd |= grid[:, first] == layout.header.cells[first]
    odd[:HEAD] = odd[-HEAD:] = True
    rows = [next(_split(source, separator, line)) for line in lines[odd].tolist()]

    passed = layout.remarks([row for row in rows if row.cells and row != layout.header])
    body = ~np.isin(lines, [*passed, *(row.line for row in rows if not row.cells or row == layout.header)])
    # A remark beside the table is a column without a heading. But a row with more separators than the
    # first has slipped, and its cells would be taken from the wrong columns.
    wide = [row for row in rows if len(row.cells) > layout.width and row.line not in passed]
    width = max((len(row.cells) for row in wide if row.room <= layout.room), default=layout.width)
    fault = _("it has too many cells, so a name or number with a separator in it may need quotation marks")
    return Table(
        [*layout.headings, *[""] * (width - layout.width)],
        lines[body],
        lambda i: grid[:, i][body],
        {row.line: fault for row in wide if row.room > layout.room},
        passed_over(sorted(passed)),
        separator,
    )


def _fit(source: Sequence[str], separator: str) -> tuple[int, int]:
    """How many of the first rows are points of one width, and how many are split at all."""
    head: list[Row] = []
    with suppress(TableError):  # the rows before a fault still count
        head.extend(_head(source, separator))
    widths = Counter(len(row.cells) for row in head if could_be_point(row))
    return max(widths.values(), default=0), sum(len(row.cells) > 1 for row in head)


def _head(source: Sequence[str], separator: str) -> Iterator[Row]:
    return islice((row for row in _split(source, separator) if row.cells), HEAD)


def _grid(text: str, source: Sequence[str], separator: str, width: int) -> tuple[Cells, Ints]:
    """So many cells of each row that is not empty, and the line on which it starts."""
    import pandas as pd

    if separator == " ":
        text = text.replace("\xa0", " ").replace("\u3000", " ")
    ruler = separator.join("-" * width) + "\n"  # pandas pads and cuts the rows to the width of the first
    try:
        grid = pd.read_csv(
            io.BytesIO((ruler + text + "\n").encode(errors="replace")),
            sep=r"\s+" if separator == " " else separator,
            usecols=range(width),
            dtype=object,
            na_filter=False,
            index_col=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        ).to_numpy()
    except pd.errors.ParserError:
        grid = np.empty((0, width), object)
    lines = np.arange(1, len(source) + 1)
    if len(grid) != len(lines):  # a cell holds a line break, or does not end
        lines = np.array([row.line for row in _split(source, separator)])[:-1]
    if len(grid) != len(lines):
        raise TableError(_("The quotation marks in this table do not pair up. Mend them, or save it anew."))
    filled = grid[:, 0] != ""
    filled[~filled] = (grid[~filled] != "").any(axis=1)
    return (grid, lines) if filled.all() else (grid[filled], lines[filled])


def _split(source: Sequence[str], separator: str, first: int = 1) -> Iterator[Row]:
    lines = (source[i] for i in range(first - 1, len(source)))
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    # The added empty line is read as an empty row, unless an open quotation swallows it.
    reader = csv.reader((line + "\n" for line in chain(lines, [""])), delimiter=separator, skipinitialspace=True)
    start, end = first, first - 1
    cells: list[str] = []
    try:
        for cells in reader:
            start, end = end + 1, first - 1 + reader.line_num
            yield Row.of(start, cells)
    except csv.Error:  # a cell of more than 128 kB
        start, cells = end + 1, [""]
    if cells:
        message = _("Line {line} starts a cell that does not end. Look for a missing quotation mark.")
        raise TableError(message.format(line=start))
