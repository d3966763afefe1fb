"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces.

Arrow splits the bulk of it. Only the first rows, the last and the odd-looking ones are judged one by one.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from svmviz.arrays import Bools, Ints
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.layout import Layout, Row, could_be_point, passed_over
from svmviz.files.tables.table import HEAD, MAX_COLUMNS, Table, require_room
from svmviz.i18n import _

# Of two that fit equally well the earlier wins: a comma may be a decimal mark, and a space part of a name.
_SEPARATORS = "\t;|,，； "
_JUDGED = 200_000  # characters: ten rows of the widest table


def read_table(text: str, separator: str = "", headings: Sequence[str] | None = None) -> Table:
    """The separator and the header are looked for, unless they are given."""
    separator = separator or max(_SEPARATORS, key=lambda each: _fit(*_lines(text[:_JUDGED], each)))
    source, separator = _lines(text, separator)
    layout = Layout.of(list(_head(source, separator)), headings)
    grid, lines, in_grid = _grid(source, separator, layout.points[0].room)
    uneven = ~in_grid
    if ' "' in text and separator != " ":  # Arrow does not see a quotation mark that follows a space
        uneven |= np.array([' "' in source[line - 1] for line in lines.tolist()])
    odd = uneven.copy()
    odd[in_grid] |= _looks_odd(grid, layout)
    odd[:HEAD] = odd[-HEAD:] = True

    rows = [next(_split(source, separator, n)) for n in lines[odd].tolist() if source[n - 1].strip(separator)]
    rows = [row for row in rows if row.cells and row != layout.header]
    passed = layout.remarks(rows)
    rows = [row for row in rows if row.line not in passed]
    body = ~odd | np.isin(lines, [row.line for row in rows])
    ragged = [row for row in rows if uneven[lines.searchsorted(row.line)]]
    # Where each row of the body stands in the grid, which the ragged rows follow.
    order = np.where(uneven, len(grid) + (uneven & body).cumsum(), in_grid.cumsum())[body] - 1

    @cache
    def column(i: int) -> pa.Array:
        even = grid[i].chunks if i < grid.num_columns else [pa.repeat("", len(grid))]
        others = pa.array(["".join(row.cells[i : i + 1]) for row in ragged], pa.string())
        return pc.utf8_trim_whitespace(pa.concat_arrays([*even, others]).take(order))

    # A remark beside the table is a column without a heading. But a row with more separators than the
    # first has slipped, and its cells would be taken from the wrong columns.
    width = len(layout.headings)
    slipped = {row.line for row in rows if len(row.cells) > width and row.room > layout.room}
    fault = _("it has too many cells, so a name or number with a separator in it may need quotation marks")
    unnamed = [""] * (max((len(row.cells) for row in rows if row.line not in slipped), default=0) - width)
    faults = dict.fromkeys(slipped, fault)
    return Table([*layout.headings, *unnamed], lines[body], column, faults, passed_over(sorted(passed)), separator)


def _lines(text: str, separator: str) -> tuple[list[str], str]:
    """The lines, with one ASCII character between their cells; and that character."""
    if separator == " ":
        return list(map(" ".join, map(str.split, text.split("\n")))), separator
    narrow = {"，": ",", "；": ";"}.get(separator, separator)
    return text.replace(separator, narrow).split("\n"), narrow


def _fit(source: Sequence[str], separator: str) -> tuple[int, int]:
    """How many of the first rows are points of one width, and how many are split at all."""
    head: list[Row] = []
    with suppress(TableError):  # the rows before a fault still count
        head.extend(_head(source, separator))
    widths = Counter(len(row.cells) for row in head if could_be_point(row))
    return max(widths.values(), default=0), sum(len(row.cells) > 1 for row in head)


def _head(source: Sequence[str], separator: str) -> Iterator[Row]:
    return islice((row for row in _split(source, separator) if row.cells), HEAD)


def _grid(source: Sequence[str], separator: str, width: int) -> tuple[pa.Table, Ints, Bools]:
    """The rows that have so many cells; the line on which each row starts; and which of the rows those are."""
    require_room(len(source), min(width, MAX_COLUMNS))
    data, names, others = ("\n".join(source) + "\n").encode(), list(map(str, range(width))), list[int]()

    def set_aside(row: pa.csv.InvalidRow) -> str:
        others.append(row.number - 1)
        return "skip"

    reading = pa.csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names)
    parsing = pa.csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False)
    parsing.invalid_row_handler = set_aside
    as_text = pa.csv.ConvertOptions(column_types=dict.fromkeys(names, "string"))
    grid = pa.csv.read_csv(io.BytesIO(data), reading, parsing, as_text)
    lines = np.arange(1, len(source) + 1)
    if len(grid) + len(others) != len(lines):  # a cell holds a line break, or does not end
        lines = np.array([row.line for row in _split(source, separator)][:-1])
    if len(grid) + len(others) != len(lines):
        raise TableError(_("The quotation marks in this table do not pair up. Mend them, or save it anew."))
    return grid, lines, ~np.isin(np.arange(len(lines)), others)


def _looks_odd(grid: pa.Table, layout: Layout) -> Bools:
    """The rows that start like a comment, an empty row or the header, or that go on beyond it."""
    first = next(i for i, cell in enumerate(layout.points[0].cells) if cell)
    signs = [pc.match_substring_regex(grid[first], r"^\s*(#|$)")]
    signs += [pc.equal(grid[first], cell) for cell in (layout.header.cells if layout.header else [])[first : first + 1]]
    signs += [pc.not_equal(beside, "") for beside in grid.columns[len(layout.headings) :]]
    return reduce(pc.or_, signs).to_numpy()


def _split(source: Sequence[str], separator: str, first: int = 1) -> Iterator[Row]:
    # The added empty line is read as an empty row, unless an open quotation swallows it.
    lines = chain((source[i] + "\n" for i in range(first - 1, len(source))), ["\n"])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start, end, cells = first, first - 1, list[str]()
    try:
        for cells in reader:
            start, end = end + 1, first - 1 + reader.line_num
            yield Row.of(start, cells)
    except csv.Error:  # a cell of more than 128 kB
        start, cells = end + 1, [""]
    if cells:
        message = _("Line {line} starts a cell that does not end. Look for a missing quotation mark.")
        raise TableError(message.format(line=start))
