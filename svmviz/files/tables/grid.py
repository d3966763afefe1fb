"""Splitting delimited text into rows and cells, with Python's csv module."""

import csv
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


class Grid:
    """All the cells of a text. They are kept in one flat array, which takes less memory than a list for each row."""

    def __init__(self, text: str, separator: str) -> None:
        cells: list[str] = []
        lines = array("q")
        widths = array("q")
        for line, row in _split(text, separator):
            cells += row
            lines.append(line)
            widths.append(len(row))
        cells.append("")  # this last cell stands in for those that a short row lacks
        self._cells = np.array(cells, object)
        self.lines = np.array(lines, np.intp)
        self.widths = np.array(widths, np.intp)
        self._starts = self.widths.cumsum() - self.widths

    def row(self, index: int) -> Row:
        start = self._starts[index]
        return Row.of(int(self.lines[index]), self._cells[start : start + self.widths[index]].tolist())

    def cells(self, column: int, rows: Ints) -> list[str]:
        """Return one column's cells in these rows, without the spaces around them."""
        positions = np.where(column < self.widths[rows], self._starts[rows] + column, -1)
        return list(map(str.strip, self._cells[positions].tolist()))


def all_rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    for line, cells in _split(text, separator):
        row = Row.of(line, cells)
        if row.cells:
            yield row


def first_rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows from which a table's layout is judged."""
    return islice(all_rows(text, separator), HEAD_ROWS)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row. Empty lines are left out."""
    if separator in _FULL_WIDTH_SEPARATORS:
        text = text.replace(separator, _FULL_WIDTH_SEPARATORS[separator])
        separator = _FULL_WIDTH_SEPARATORS[separator]
    lines: Iterator[str] = iter(text.split("\n"))
    if separator == " ":  # any run of spaces and tabs is one separator
        lines = (" ".join(line.split()) for line in lines)
    # An empty line is added at the end. It is read as an empty row, unless a quotation is still open.
    reader = csv.reader(chain((line + "\n" for line in lines), ["\n"]), delimiter=separator, skipinitialspace=True)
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
