"""What every kind of table is read into."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from svmviz.arrays import Ints
from svmviz.files.tables.errors import TableError
from svmviz.i18n import _
from svmviz.numerals import whole

MAX_COLUMNS = 1_000  # as many as a menu can offer
MAX_CELLS = 10_000_000  # twice what a file of the largest size can spell out
HEAD = 100  # a table's layout is judged from this many rows


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]  # one for each column; empty where the file gives none
    lines: Ints  # where each row stands in the file
    column: Callable[[int], Any]  # an Arrow array of texts, made on demand since a table may be sparse
    faults: Mapping[int, str] = field(default_factory=dict)  # what is wrong with a line as a whole
    notes: Sequence[str] = ()
    separator: str = ""
    sparse: bool = False  # LIBSVM: the headings are ours, and every column is data
    label: int | None = None  # the column that the file declares to be the class
    unmeasured: Collection[int] = ()  # those that it declares to be no measurements


def require_room(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        message = _("This table has more than {most} columns. Keep fewer, with one point in each row.")
        raise TableError(message.format(most=whole(MAX_COLUMNS)))
    if rows * columns > MAX_CELLS:
        message = _("This table has more than {most} cells, counting the empty ones. Keep fewer rows or columns.")
        raise TableError(message.format(most=whole(MAX_CELLS)))
