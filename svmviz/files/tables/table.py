"""The Table: cells of text in rows and columns. Every kind of file is read into one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Ints
from svmviz.files.tables.errors import TableError
from svmviz.i18n import _
from svmviz.numerals import whole

MAX_COLUMNS = 1_000  # as many as a menu can offer
MAX_CELLS = 10_000_000  # twice what a file of the largest size can spell out
HEAD_ROWS = 100  # a table's layout is judged from this many rows at its top


class Declared(Enum):
    """What a file says that a column holds."""

    NUMBERS = auto()
    NAMES = auto()  # categories, even if they are written as numbers
    OTHER = auto()  # free text, dates, or a column that the file says to ignore


class Declarations(NamedTuple):
    """What the file itself says about its columns. Each column is given by its index."""

    types: Mapping[int, Declared] = {}
    label: int | None = None  # the class column
    weight: int | None = None  # the column of the points' weights
    allowed: Mapping[int, Collection[str]] = {}  # for a column of names, the only names that it may hold
    decimal_point: bool = False  # whether the format says that 1.500 is one and a half
    exact_names: bool = False  # whether the format says that low and Low are two classes


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]  # one for each column; empty where the file gives none
    lines: Ints  # each row's line number in the file
    # Given a column's index and the indices of some rows, this returns their cells. The cells are made
    # only when they are asked for, since a wide table has many columns that are never used.
    cells: Callable[[int, Ints], list[str]]
    faults: Mapping[int, str] = field(default_factory=dict)  # for a line number, what is wrong with the whole line
    notes: Sequence[str] = ()
    separator: str = ""
    is_libsvm: bool = False  # then the headings are ours, and a feature that is 0 throughout may be absent
    declared: Declarations = field(default_factory=Declarations)

    def column(self, index: int) -> list[str]:
        """Return all the cells of one column."""
        return self.cells(index, np.arange(len(self.lines)))

    def without_rows(self, rows: Sequence[int]) -> "Table":
        """Return the table without the rows that have these indices."""
        kept = np.delete(np.arange(len(self.lines)), rows)
        lost_lines = set(self.lines[list(rows)].tolist())
        return replace(
            self,
            lines=self.lines[kept],
            cells=lambda column, wanted: self.cells(column, kept[wanted]),
            faults={line: fault for line, fault in self.faults.items() if line not in lost_lines},
        )


def require_room(rows: int, columns: int) -> None:
    """Refuse a table of this size if it is past the limits."""
    if columns > MAX_COLUMNS:
        message = _("This table has more than {most} columns. Keep fewer, with one point in each row.")
        raise TableError(message.format(most=whole(MAX_COLUMNS)))
    if rows * columns > MAX_CELLS:
        message = _("This table has more than {most} cells, counting the empty ones. Keep fewer rows or columns.")
        raise TableError(message.format(most=whole(MAX_CELLS)))
