"""Which columns hold the coordinates, the class and the weights."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from svmviz.arrays import Floats
from svmviz.files.tables.errors import TableError, listed
from svmviz.files.tables.names import identity, plain
from svmviz.files.tables.numbers import is_missing, is_number, value_of
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES

Column: TypeAlias = int | str  # a name, or a number from 1

WEIGHT, IS_TEST = "sample_weight", "is_test_point"  # headings in saved points; "weight" is often a measurement
# Headings that say what a column is for.
CLASS = re.compile(r"(?i)class|classes|labels?|target|species|category|group|类别|分类|标签|种类|类")
OUTCOME = re.compile(r"(?i)outcome|diagnosis|survived|purchased|bought|churn|exited|klasse|classe|clase|好瓜")
_ASIDE = re.compile(r"(?i)(remark|comment)s?|notes|bemerkung|kommentar|备注")
_ROW_NUMBER = re.compile(r"(?i)id|index|idx|no\.?|nr\.?|row|#|unnamed: \d+|序号|编号")
_OWNER = "user|customer|client|patient|student|passenger|subject|account|sample|serial|row|case"
_IDENTIFIER = re.compile(rf"(?i).*[\s_.-]id|id[\s_.-].*|(?-i:.*[a-z]I[dD])|.*[学编账]号|({_OWNER}).?(id|no\.?|number)")
_JUDGED = 1_000  # rows of a long table, drawn from all over it
_NUMERIC, _STRIPES, _TWO_VALUES, _USELESS = range(4)  # how well a column of numbers would do as an axis


class Roles(NamedTuple):
    features: list[int]  # x and y, or all that a projection draws on
    label: int
    weight: int | None
    is_test: int | None
    rivals: Sequence[int] = ()  # other columns that could be the class


def has_meaning(heading: str) -> bool:
    is_ours = heading.lower() in ("x", "y", WEIGHT, IS_TEST) or heading.startswith("#")
    return is_ours or bool(CLASS.fullmatch(heading) or _ROW_NUMBER.fullmatch(heading))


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


def find(column: Column, names: Sequence[str]) -> int:
    if isinstance(column, str) and column in names:
        return names.index(column)
    for spellings in ([name.lower() for name in names], [str(i + 1) for i in range(len(names))]):
        if (wanted := str(column).strip().lower()) in spellings:
            return spellings.index(wanted)
    message = _("There is no column {name}. Give a number from 1 to {count}, or one of: {columns}.")
    shown = listed([values.quoted(name) for name in names])
    raise TableError(message.format(name=values.quoted(column), count=len(names), columns=shown))


def choose_columns(table: Table, wanted: Sequence[Column | None], project: str | None) -> Roles:
    """The x, y, class and weight columns that are wanted, and a guess for the others."""
    if not len(table.lines):
        raise TableError(_("There are no rows below the header. Give one point in each row."))
    names, judge = column_names(table), _Judge(table)
    x, y, label, weight = places = [None if column is None else find(column, names) for column in wanted]
    if len({*places} - {None}) < len(places) - places.count(None):
        raise TableError(_("Choose different columns for x, y, the class and the weights."))
    named = {table.headings[i].lower(): i for i in judge.useful() if i not in places}
    ours = named if len(names) > 3 else {}
    weight, is_test = ours.get(WEIGHT) if weight is None else weight, ours.get(IS_TEST)
    if not project and ("x" in named or x is not None) and ("y" in named or y is not None):  # a lone y is the class
        x, y = named["x"] if x is None else x, named["y"] if y is None else y
    free = [i for i in judge.useful() if i not in (x, y, label, weight, is_test)]
    needed = [x, y].count(None)
    likely = judge.classes(free, needed) if label is None else [label]
    label = likely[0] if likely else None
    spare = [i for i in free if i != label]
    # With nothing to choose between, a column of text is taken too, and its rows are then refused by name.
    axes = spare if len(spare) == needed else judge.axes(spare, needed, project)
    if len(axes) < needed or label is None:
        message = _("Two columns of numbers and one of classes are needed. Choose them from: {columns}.")
        raise TableError(message.format(columns=listed([values.quoted(name) for name in names])))
    features = axes if project else [axes.pop(0) if i is None else i for i in (x, y)]
    return Roles(features, label, weight, is_test, [i for i in likely[1:] if i not in features])


class _Judge:
    """What a table's columns are like."""

    def __init__(self, table: Table) -> None:
        self.table, self.headings, self.count = table, table.headings, len(table.lines)
        rows = np.sort(np.random.default_rng(0).choice(self.count, min(self.count, _JUDGED), replace=False))
        self.cells = cache(lambda i: list(filter(None, table.column(i).take(rows).to_pylist())))

    def useful(self) -> list[int]:
        """The columns that are neither empty nor mere row numbers."""
        filled = [i for i, heading in enumerate(self.headings) if heading or self.cells(i)]
        if self.table.sparse or not filled:
            return filled
        heading, many = self.headings[filled[0]], len(filled) > 3
        unnamed = any(self.headings) and not heading and (many or self.is_numeric(filled[0]))
        counts = many and heading[:1].lower() != "x" and counts_rows(self.table.column(filled[0])[:_JUDGED].to_pylist())
        return [i for i in filled[unnamed or counts :] if not _ROW_NUMBER.fullmatch(self.headings[i])]

    def is_numeric(self, i: int) -> bool:
        cells = list(islice((cell for cell in self.cells(i) if not is_missing(cell)), 20))
        return 2 * sum(map(is_number, cells)) > len(cells)

    def axes(self, spare: Sequence[int], needed: int, project: str | None) -> list[int]:
        """The first columns of the best rank, in the table's order. A projection takes all that can be of use."""
        ranks: dict[int, int] = {}
        for i in (i for i in spare if i not in self.table.unmeasured and self.is_numeric(i)):
            ranks[i] = self._rank(i)
            fair = _STRIPES if len(ranks) == needed else _NUMERIC  # the first columns stay unless they are poor
            if not project and sum(rank <= fair for rank in ranks.values()) >= needed:
                break
        worst = {None: -1, "best": _STRIPES}.get(project, _TWO_VALUES)
        return sorted(sorted(ranks, key=ranks.__getitem__)[: max(needed, sum(r <= worst for r in ranks.values()))])

    def _rank(self, i: int) -> int:
        found = np.array([value_of(cell) for cell in self.cells(i) if not is_missing(cell)])
        distinct, counts = np.unique(numbers := found[np.abs(found) < 1e100], return_counts=True)
        is_code = len(found) - len(numbers) > max(20, len(found) / 10)  # too much text for slips of the pen
        if len(distinct) < 2 or 2 * len(numbers) < min(self.count, _JUDGED) or is_code or self._identifies(i, numbers):
            return _USELESS
        if (len(distinct) == 2 and self.count > 3) or self.headings[i].lower().endswith("class"):
            return _TWO_VALUES
        return _STRIPES if self.count >= 50 and (len(distinct) <= 4 or counts.max() > 0.6 * len(numbers)) else _NUMERIC

    def _identifies(self, i: int, numbers: Floats) -> bool:
        heading, least, most = self.headings[i], numbers.min(), numbers.max()
        if i or len({*numbers}) < 0.9 * len(numbers) or (numbers % 1).any() or self.table.sparse:
            return bool(_IDENTIFIER.fullmatch(heading))
        # A first column of different whole numbers. With a heading it may well be a time, a year or a price.
        is_serial = self.count >= 10 and most - least < self.count and least > 99 and not 1500 < least < 2100
        is_long = 1e7 <= least <= most < 10 * least if heading else np.median(numbers) >= 1e5
        return bool(is_serial or is_long or _IDENTIFIER.fullmatch(heading) or re.fullmatch(_OWNER, heading, re.I))

    def classes(self, free: Sequence[int], axes: int) -> list[int]:
        """The likeliest class column, and after it any others that would do as well."""
        if self.table.label is not None and self.table.label in free:
            return [self.table.label]
        if named := [i for i in free if CLASS.fullmatch(self.headings[i])]:
            return [max(named, key=lambda i: (self.headings[i].lower() == "class", i))]

        def codes(i: int) -> list[float]:
            """The column's values, if they are a few whole numbers."""
            found = sorted({value_of(cell) for cell in set(self.cells(i)) if not is_missing(cell)})
            return found if len(found) <= MAX_CLASSES and all(value.is_integer() for value in found) else []

        text = [i for i in reversed(free) if not self.is_numeric(i)]
        outcomes = [i for i in free if OUTCOME.fullmatch(self.headings[i])]
        few = [i for i in text if 0 < len(set(map(identity, set(self.cells(i))))) <= MAX_CLASSES]
        varied = [i for i in few if 1 < len(set(self.cells(i))) < self.count]  # no constant, nor a name for each row
        last = [i for i in free if not _ASIDE.fullmatch(self.headings[i])][-1:]
        ends = [i for i in [*last, *free[:1]] if i not in text and codes(i)]
        # Classes are numbered with small numbers that recur, unlike years, ages and sizes.
        found = codes(last[0]) if last and len(free) - len(text) > axes else []
        is_numbered = 1 < len(found) < self.count and found[-1] < 100 and (len(found) <= 5 or found[0] <= 1)
        likely = [
            *(i for i in outcomes if i in few or codes(i)),
            *(i for i in varied if i == 0 == varied[0] and self.headings[i].lower() not in ("sex", "gender")),
            *last * is_numbered,
            *varied,
        ]
        ends.sort(key=lambda i: len(free) > 3 and len(codes(i)) > max(5, 0.8 * self.count))  # hardly a class each
        likely = sorted(dict.fromkeys(likely), key=lambda i: bool(_ASIDE.fullmatch(self.headings[i])))
        return likely or [*(text if len(free) <= 3 else few), *ends, *free[-1:]][:1]
