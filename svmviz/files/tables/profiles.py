"""What each column of a table is like. `columns.py` gives the columns their roles from these facts."""

from collections import Counter
from enum import Enum, IntEnum, auto
from functools import cached_property
from itertools import islice

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.files.tables import counting, headings
from svmviz.files.tables.names import identity
from svmviz.files.tables.numbers import is_missing, is_number, values_of
from svmviz.files.tables.table import Declared, Table
from svmviz.scene.limits import MAX_CLASSES, MAX_COORDINATE

_SAMPLE_ROWS = 1_000  # a long table is judged from this many rows, drawn from all over it
_ENOUGH_ROWS = 6  # in a shorter table, a pattern is too likely to be chance
_MOST_RARE_NAMES = 100  # if names seldom recur and there are more than this, they are no classes

# A first column of whole numbers is an identifier if they are serial numbers, or very long.
_SHORTEST_SERIES = 10  # rows
_LEAST_SERIAL = 100
_LEAST_ID_WITH_HEADING = 1e7
_LEAST_ID_WITHOUT_HEADING = 1e5


class ColumnKind(Enum):
    NUMBERS = auto()
    NAMES = auto()  # text with few enough different values to be classes
    MANY_NAMES = auto()  # text whose values recur as classes do, but there are too many of them
    FREE_TEXT = auto()  # text that is different in most rows, such as a person's name


class AxisQuality(IntEnum):
    """How well a column of numbers would do as an axis. The best comes first."""

    GOOD = 0
    FEW_VALUES = 1  # the points would lie in a few stripes
    TWO_VALUES = 2
    USELESS = 3  # a constant, an identifier, or mostly missing


class Profile:
    """The facts about one column. Each is worked out when it is first needed."""

    def __init__(self, table: Table, index: int, sample: Ints) -> None:
        self.index = index
        self.heading = table.headings[index]
        self.declared = table.declared.types.get(index)
        self._table = table
        self._sample = sample
        self._row_count = len(sample)

    @cached_property
    def cells(self) -> list[str]:
        """The column's cells in the sampled rows."""
        return self._table.cells(self.index, self._sample)

    @cached_property
    def _filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_empty(self) -> bool:
        return not self.heading and not self._filled

    @cached_property
    def value_count(self) -> int:
        """The number of different values. Spellings such as cat and Cat count as one."""
        return len({identity(cell) for cell in set(self._filled)})

    @property
    def total_count(self) -> int:
        """The number of different values in all the rows, and not only in the sampled ones."""
        return len({identity(cell) for cell in set(self._table.column(self.index)) if cell})

    @cached_property
    def kind(self) -> ColumnKind:
        """What the column holds: numbers, a few names that could be classes, too many names, or free text."""
        if self.declared is Declared.OTHER:
            return ColumnKind.FREE_TEXT
        if self.declared is not Declared.NAMES and self.is_written_as_numbers:
            return ColumnKind.NUMBERS
        if 0 < self.value_count <= MAX_CLASSES:
            return ColumnKind.NAMES
        some_recur = self.value_count <= min(0.9 * len(self._filled), _MOST_RARE_NAMES)
        if self.value_count and (self.values_recur or some_recur or self.declared is Declared.NAMES):
            return ColumnKind.MANY_NAMES
        return ColumnKind.FREE_TEXT

    @cached_property
    def is_written_as_numbers(self) -> bool:
        """Whether most of the first cells are numbers, whatever the file declares."""
        first_cells = self._table.cells(self.index, self._sample[:20])
        if any(map(is_missing, first_cells)):
            first_cells = list(islice((cell for cell in self._filled if not is_missing(cell)), 20))
        return 2 * sum(map(is_number, first_cells)) > len(first_cells)

    @property
    def values_recur(self) -> bool:
        """Whether there are at least two rows for each value, on average."""
        return self._row_count >= _ENOUGH_ROWS and 2 * self.value_count <= self._row_count

    @property
    def groups_rows(self) -> bool:
        """Whether the column is neither the same in all rows nor different in each."""
        return 1 < len(set(self._filled)) < self._row_count

    @cached_property
    def _values(self) -> Floats:
        """The number in each cell that is not missing, or NaN where the cell is text."""
        return values_of([cell for cell in self._filled if not is_missing(cell)])

    @cached_property
    def codes(self) -> list[float]:
        """The different values in order, if they are a few whole numbers. Otherwise the list is empty."""
        first_values = values_of(self._table.cells(self.index, self._sample[: 2 * MAX_CLASSES]))
        if len(np.unique(first_values[np.isfinite(first_values)])) > MAX_CLASSES:  # the rest need not be read
            return []
        if self.kind is not ColumnKind.NUMBERS:
            return []
        different = np.unique(self._values).tolist()
        if len(different) <= MAX_CLASSES and all(value.is_integer() for value in different):
            return different
        return []

    @property
    def has_class_numbers(self) -> bool:
        """Whether the values are small whole numbers that recur, unlike years, ages and sizes."""
        if not 1 < len(self.codes) < self._row_count or self.codes[-1] >= 100:
            return False
        return len(self.codes) <= 5 or self.codes[0] <= 1

    def only_restates(self, label: "Profile") -> bool:
        """Say whether this column only numbers the classes of `label`, or counts the rows within each class."""
        return self.numbers_the_values_of(label) or self._counts_within(label)

    def numbers_the_values_of(self, other: "Profile") -> bool:
        """Say whether this column only gives a number to each value of the other, as 1 to apple and 2 to pear."""
        if len(self.codes) < 2 or not self.values_recur:
            return False
        pairs = Counter(zip(self.cells, other.cells, strict=True))
        pairs = Counter({pair: count for pair, count in pairs.items() if all(pair)})
        each_has_one_number = len({value for _number, value in pairs}) == len(pairs)
        # A number may have a second value in a few rows, where that was misspelled.
        commonest = pairs.most_common(len(self.codes))
        covers_all_numbers = len({number for (number, _value), _count in commonest}) == len(self.codes)
        share = sum(count for _pair, count in commonest) / max(pairs.total(), 1)
        return each_has_one_number and covers_all_numbers and share >= 0.85

    def _counts_within(self, label: "Profile") -> bool:
        """Say whether this column is a running number that starts again for each class of `label`."""
        if not self._may_count_rows or label.value_count > MAX_CLASSES:
            return False
        pairs = [pair for pair in zip(self.cells, label.cells, strict=True) if all(pair)]
        if len(set(pairs)) < len(pairs):  # a number recurs within a class, so the other rows need not be read
            return False
        class_cells = np.array(self._table.column(label.index))
        is_known = np.isfinite(self._all_numbers) & (class_cells != "")
        classes = np.unique(class_cells[is_known], return_inverse=True)[1]
        return counting.is_count_in_each_class(self._all_numbers[is_known], classes)

    @cached_property
    def axis_quality(self) -> AxisQuality:
        """How well the column would serve as an axis. It is useless if constant, mostly missing, or an identifier."""
        numbers = self._values[np.abs(self._values) < MAX_COORDINATE]
        different, counts = np.unique(numbers, return_counts=True)
        is_mostly_missing = 2 * len(numbers) < self._row_count
        text_count = len(self._values) - len(numbers)
        has_much_text = text_count > max(20, len(self._values) / 10)  # more than typing mistakes would explain
        if len(different) < 2 or is_mostly_missing or has_much_text or self._is_identifier(numbers):
            return AxisQuality.USELESS
        if (len(different) == 2 and self._row_count > 3) or self.heading.lower().endswith("class"):
            return AxisQuality.TWO_VALUES
        if self._row_count >= 50 and (len(different) <= 4 or counts.max() > 0.6 * len(numbers)):
            return AxisQuality.FEW_VALUES
        return AxisQuality.GOOD

    def _is_identifier(self, numbers: Floats) -> bool:
        """Return whether the column's numbers only tell the rows apart, as a running number or a student's ID does."""
        if headings.IDENTIFIER.fullmatch(self.heading):
            return True
        if self.is_running_number:
            return True
        is_whole = not (numbers % 1).any()
        if not is_whole or not self._is_different_in_each_row or self._table.is_libsvm:
            return False
        if self.index > 0:
            return False
        # This is a first column of different whole numbers. It may still be a time, a year or a price.
        least = numbers.min()
        most = numbers.max()
        row_count = len(self._table.lines)
        is_year = counting.is_year(least)
        has_no_gaps = most - least < row_count
        is_serial = row_count >= _SHORTEST_SERIES and has_no_gaps and least >= _LEAST_SERIAL and not is_year
        if self.heading:
            is_long = _LEAST_ID_WITH_HEADING <= least <= most < 10 * least  # all have about as many digits
        else:
            is_long = np.median(numbers) >= _LEAST_ID_WITHOUT_HEADING
        return bool(is_serial or is_long or headings.SUBJECT.fullmatch(self.heading))

    @property
    def _is_different_in_each_row(self) -> bool:
        numbers = self._values[np.isfinite(self._values)]
        return len(np.unique(numbers)) >= 0.9 * len(numbers)

    @cached_property
    def _all_numbers(self) -> Floats:
        """The number in every row of the table, and not only in the sampled ones. NaN stands for any other cell."""
        return values_of(self._table.column(self.index))

    @property
    def _may_count_rows(self) -> bool:
        """Whether the column holds enough whole numbers, and neither its heading nor its format says what they are."""
        if self._table.is_libsvm or headings.AXIS.fullmatch(self.heading) or self.kind is not ColumnKind.NUMBERS:
            return False
        numbers = self._values[np.isfinite(self._values)]
        return len(numbers) >= _ENOUGH_ROWS and not (numbers % 1).any()

    @cached_property
    def is_running_number(self) -> bool:
        """Whether the column counts the rows, perhaps with gaps."""
        if not self._may_count_rows or not self._is_different_in_each_row:
            return False
        numbers = self._all_numbers[np.isfinite(self._all_numbers)]
        if counting.is_rising_count(numbers):
            return True
        # The rows may have been shuffled. In a later column, such numbers are more likely ranks.
        return counting.is_count_from_one(np.sort(numbers) if self.index == 0 else numbers)


def data_columns(table: Table) -> list[Profile]:
    """Return the profiles of the columns that hold data: those that are neither empty nor row numbers."""
    row_count = len(table.lines)
    sample = np.sort(np.random.default_rng(0).choice(row_count, min(row_count, _SAMPLE_ROWS), replace=False))
    columns = [Profile(table, index, sample) for index in range(len(table.headings))]
    columns = [column for column in columns if not column.is_empty]
    if table.is_libsvm or not columns:
        return columns
    if _is_index(columns[0], table, has_enough_others=len(columns) > 3):
        columns = columns[1:]
    return [column for column in columns if not headings.ROW_NUMBER.fullmatch(column.heading)]


def _is_index(first: Profile, table: Table, has_enough_others: bool) -> bool:
    """Say whether the first column only labels the rows, as pandas and R write it.

    `has_enough_others` says that two axes and a class remain without it. A column whose type the file declares is data,
    and so is one whose heading begins with x, the usual name of a coordinate.
    """
    lacks_its_heading = any(table.headings) and not first.heading
    if lacks_its_heading and (has_enough_others or first.kind is ColumnKind.NUMBERS):
        return True
    if not has_enough_others or first.declared or first.heading[:1].lower() == "x":
        return False
    return counting.are_row_numbers(table.cells(first.index, np.arange(min(len(table.lines), _SAMPLE_ROWS))))
