"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from svmviz.files.tables.errors import TableError
from svmviz.files.tables.layout import could_be_point
from svmviz.files.tables.table import HEAD, Row, tidy_row
from svmviz.i18n import _

# Of two that fit equally well the earlier wins: a comma may be a decimal mark, and a space part of a name.
_SEPARATORS = "\t;|,，； "
_JUDGED = 200_000  # characters: ten rows of the widest table


def lines_of(text: str) -> Iterable[str]:
    return io.StringIO(text, newline=None)


def rows(text: str) -> Iterator[Row]:
    """The rows that are not empty, split at the separator that makes the best table."""
    return _split(text, max(_SEPARATORS, key=lambda separator: _fit(text[:_JUDGED], separator)))


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows are points of one width, and how many are split at all."""
    head: list[Row] = []
    with suppress(TableError):  # the rows before a fault still count
        head.extend(islice(_split(text, separator), HEAD))
    widths = Counter(len(row.cells) for row in head if could_be_point(row))
    return max(widths.values(), default=0), sum(len(row.cells) > 1 for row in head)


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = lines_of(text)
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    # The added empty line is read as an empty row, unless an open quotation swallows it.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)
    start = end = 0
    cells: list[str] = []
    try:
        for cells in reader:
            start, end = end + 1, reader.line_num
            if cells and (row := tidy_row(start, cells, len(cells))).cells:
                yield row
    except csv.Error:  # a cell of more than 128 kB
        raise _endless_cell(end + 1) from None
    if cells:
        raise _endless_cell(start)


def _endless_cell(line: int) -> TableError:
    return TableError(
        _("Line {line} starts a cell that does not end. Look for a missing quotation mark.").format(line=line)
    )
