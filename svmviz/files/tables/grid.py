"""Splitting delimited text into rows and cells, with Python's csv module."""

import csv
import io
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Ints
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.table import HEAD_ROWS
from svmviz.i18n import _

_FULL_WIDTH_SEPARATORS = {"，": ",", "；": ";"}


class Row(NamedTuple):
    line: int  # the number of the line on which the row starts
    cells: list[str]  # without the spaces around them, and without empty cells at the end
    full_width: int  # the number of cells, counting the empty ones at the end

    @classmethod
    def of(cls, line: int, cells: Sequence[str]) -> "Row":
        stripped = [cell.strip() for cell in cells]
        while stripped and not stripped[-1]:
            stripped.pop()
        return cls(line, stripped, len(cells))


class CellGrid:
    """All the cells of a text. They are kept in one flat list, which takes less memory than a list for each row."""

    def __init__(self, text: str, separator: str) -> None:
        is_simple = '"' not in text and separator in "\t;|,"
        cells, self.lines, self.widths = _split_simply(text, separator) if is_simple else _split_all(text, separator)
        cells.append("")  # this last cell stands in for those that a short row lacks
        self._cells = cells
        self._starts = self.widths.cumsum() - self.widths
        spaces = " \t\v\f\x1c\x1d\x1e\x1f".replace(separator, "")
        self._may_have_spaces = not is_simple or not text.isascii() or any(space in text for space in spaces)

    def row(self, index: int) -> Row:
        start = self._starts[index]
        return Row.of(int(self.lines[index]), self._cells[start : start + self.widths[index]])

    def cells(self, column: int, rows: Ints) -> list[str]:
        """Return one column's cells in these rows, without the spaces around them."""
        positions = np.where(column < self.widths[rows], self._starts[rows] + column, -1)
        steps = np.diff(positions)
        if (
            len(steps) and positions.min() >= 0 and steps[0] > 0 and (steps == steps[0]).all()
        ):  # rows of one width need only a slice
            cells = self._cells[positions[0] : positions[-1] + 1 : steps[0]]
        else:
            cells = [self._cells[position] for position in positions.tolist()]
        return list(map(str.strip, cells)) if self._may_have_spaces else cells


def all_rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    for line, cells in _split(text, separator):
        row = Row.of(line, cells)
        if row.cells:
            yield row


def first_rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows from which a table's layout is judged."""
    return islice(all_rows(text, separator), HEAD_ROWS)


def _split_simply(text: str, separator: str) -> tuple[list[str], Ints, Ints]:
    """Return the same as `_split_all`, several times as quickly, for a text without quotation marks.

    Here an empty line is a row of one empty cell.
    """
    characters = np.frombuffer((text + "\n").encode(), np.uint8)
    cell_ends = characters[(characters == ord(separator)) | (characters == ord("\n"))]
    widths = np.diff(np.flatnonzero(cell_ends == ord("\n")), prepend=-1)
    return text.replace("\n", separator).split(separator), np.arange(1, len(widths) + 1), widths


def _split_all(text: str, separator: str) -> tuple[list[str], Ints, Ints]:
    """Return all the cells in one list, each row's line number, and each row's number of cells."""
    cells: list[str] = []
    lines = array("q")
    widths = array("q")
    for line, row in _split(text, separator):
        cells += row
        lines.append(line)
        widths.append(len(row))
    return cells, np.array(lines, np.intp), np.array(widths, np.intp)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row. Empty lines are left out."""
    if separator in _FULL_WIDTH_SEPARATORS:
        text = text.replace(separator, _FULL_WIDTH_SEPARATORS[separator])
        separator = _FULL_WIDTH_SEPARATORS[separator]
    lines: Iterator[str] = io.StringIO(text, newline="\n")
    if separator == " ":  # any run of spaces and tabs is one separator
        lines = (" ".join(line.split()) + "\n" for line in lines)
    # An empty line is added at the end. It is read as an empty row, unless a quotation is still open.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)
    start = 1
    next_start = 1
    cells: list[str] = []
    try:
        for cells in reader:
            start = next_start
            next_start = reader.line_num + 1
            if cells:
                yield start, cells
    except csv.Error:  # a cell of more than 128 kB
        raise _endless_cell(next_start) from None
    if cells:
        raise _endless_cell(start)


def _endless_cell(line: int) -> TableError:
    message = _("Line {line} starts a cell that does not end. Look for a missing quotation mark.")
    return TableError(message.format(line=line))
