"""What every kind of table is read into."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeVar

from svmviz.files.tables.errors import TableError, too_many_points
from svmviz.i18n import _
from svmviz.scene.limits import MAX_POINTS

MAX_COLUMNS = 1_000  # as many as a menu can offer
HEAD = 100  # a table's layout is judged from this many rows

T = TypeVar("T")


class Row(NamedTuple):
    line: int
    cells: list[str]  # without spaces around them, or empty ones at the end
    room: int  # how many cells the line has, with the empty ones


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]  # one for each column; empty where the file gives none
    lines: Sequence[int]  # where each row stands in the file
    column: Callable[[int], list[str]]  # a column's cells, made on demand since a table may be sparse
    faults: Mapping[int, str] = field(default_factory=dict)  # what is wrong with a line as a whole
    notes: Sequence[str] = ()
    sparse: bool = False  # LIBSVM: the headings are ours, and every column is data


def tidy_row(line: int, cells: Sequence[str], room: int) -> Row:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    require_narrow(len(stripped))
    return Row(line, stripped, room)


def require_narrow(width: int) -> None:
    if width > MAX_COLUMNS:
        raise TableError(
            _("This table has more than {most:,} columns. Keep fewer, with one point in each row.").format(
                most=MAX_COLUMNS
            )
        )


def take(rows: Iterable[T], whole: bool) -> list[T]:
    """All the rows. Unless the whole table is wanted for a sample, too long a one is not read to its end."""
    most = MAX_POINTS + HEAD
    taken = list(rows if whole else islice(rows, most + 1))
    if len(taken) > most and not whole:
        raise too_many_points()
    return taken
