"""Which columns hold x, y and the class."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import TypeAlias

from svmviz.files.tables.errors import TableError, listed
from svmviz.files.tables.names import identity, plain
from svmviz.files.tables.numbers import is_number, value_of
from svmviz.files.tables.table import HEAD, Table
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES

Column: TypeAlias = int | str  # a name, or a number from 1

# Headings that say what a column is for, in lower case.
_CLASS = re.compile(r"class|classes|labels?|target|species|category|group|类别|分类|标签|种类|类")
_ROW_NUMBER = re.compile(r"id|index|idx|no\.?|nr\.?|row|#|unnamed: \d+|序号|编号")


def names_the_class(heading: str) -> bool:
    return bool(_CLASS.fullmatch(heading.lower()))


def has_meaning(heading: str) -> bool:
    name = heading.lower()
    return name in ("x", "y") or name.startswith("#") or names_the_class(name) or _names_rows(name)


def _names_rows(heading: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(heading.lower()))


def counts_rows(cells: Sequence[str]) -> bool:
    return any(all(cell == str(i) for i, cell in enumerate(cells, start)) for start in (0, 1))


def column_names(table: Table) -> tuple[str, ...]:
    """A different name for each column."""
    names: dict[str, None] = {}
    for number, heading in enumerate(table.headings, 1):
        name = plain(heading) or _("column {number}").format(number=number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return tuple(names)


def choose_columns(table: Table, wanted: Sequence[Column | None]) -> tuple[int, int, int]:
    """The places of the x, y and class columns: those that are wanted, and a guess for the others."""
    if not table.lines:
        raise TableError(_("There are no rows below the header. Give one point in each row."))
    names = column_names(table)
    x, y, label = (None if column is None else _find(column, names) for column in wanted)
    given = [i for i in (x, y, label) if i is not None]
    if len(set(given)) < len(given):
        raise TableError(_("Choose three different columns for x, y and the class."))
    free = [i for i in _useful(table) if i not in (x, y, label)]
    named = {table.headings[i].lower(): i for i in free}
    if ("x" in named or x is not None) and ("y" in named or y is not None):  # a lone y is often the class
        x, y = named["x"] if x is None else x, named["y"] if y is None else y
    if label is None:
        label = _guess_class(table, [i for i in free if i not in (x, y)])
    spare = [i for i in free if i not in (x, y, label)]
    # With nothing to choose between, a column of text is taken too, and its rows are then refused by name.
    axes = iter(spare if len(spare) == [x, y].count(None) else (i for i in spare if _is_numeric(table, i)))
    x = next(axes, None) if x is None else x
    y = next(axes, None) if y is None else y
    if x is None or y is None or label is None:
        raise TableError(
            _("Two columns of numbers and one of classes are needed. Choose them from: {columns}.").format(
                columns=_shown(names)
            )
        )
    return x, y, label


def _find(column: Column, names: Sequence[str]) -> int:
    if isinstance(column, str) and column in names:
        return names.index(column)
    for spellings in ([name.lower() for name in names], [str(i + 1) for i in range(len(names))]):
        if (wanted := str(column).strip().lower()) in spellings:
            return spellings.index(wanted)
    raise TableError(
        _("There is no column {name}. Give a number from 1 to {count}, or one of: {columns}.").format(
            name=values.quoted(column), count=len(names), columns=_shown(names)
        )
    )


def _shown(names: Sequence[str]) -> str:
    return listed([values.quoted(name) for name in names])


def _useful(table: Table) -> list[int]:
    """The columns that are neither empty nor mere row numbers."""
    if table.sparse:
        return list(range(len(table.headings)))
    filled = [i for i, heading in enumerate(table.headings) if heading or any(table.column(i))]
    first = filled[0]
    unnamed = any(table.headings) and not table.headings[first] and (len(filled) > 3 or _is_numeric(table, first))
    counts = len(filled) > 3 and table.headings[first][:1].lower() != "x" and counts_rows(table.column(first))
    return [i for i in filled[unnamed or counts :] if not _names_rows(table.headings[i])]


def _is_numeric(table: Table, i: int) -> bool:
    cells = list(islice(filter(None, table.column(i)), HEAD))
    return 2 * sum(map(is_number, cells)) > len(cells)


def _guess_class(table: Table, free: Sequence[int]) -> int | None:
    """The column that is called so; else one with a few names; else one with a few whole numbers."""

    @cache
    def is_text(i: int) -> bool:
        return not _is_numeric(table, i)

    def few(i: int) -> bool:
        return 0 < len(set(map(identity, set(table.column(i)) - {""}))) <= MAX_CLASSES

    def whole(i: int) -> bool:
        return all((value_of(cell) or 0.0).is_integer() for cell in set(table.column(i)))

    def varied(i: int) -> bool:
        """Unlike a constant remark, or a name for each row."""
        return 1 < len(set(table.column(i))) < len(table.lines)

    tests = (
        lambda i: table.headings[i].lower() == "class",
        lambda i: names_the_class(table.headings[i]),
        lambda i: is_text(i) and few(i) and varied(i),
        lambda i: is_text(i) and (len(free) <= 3 or few(i)),
        lambda i: i in (free[0], free[-1]) and few(i) and whole(i),
        lambda i: True,
    )
    return next((i for test in tests for i in reversed(free) if test(i)), None)
