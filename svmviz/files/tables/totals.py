"""Rows of sums and means, which spreadsheets often have below the data. They are not points.

Such a row is known by its numbers, which must be the sums or the means of other rows. It is looked for in two places:
wherever a word such as "Total" stands, and in the last few rows, whatever they are called. A word alone proves nothing,
since a class may well be called "average".
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.files.tables.errors import Caution, listed
from svmviz.files.tables.numbers import DECIMAL_MARKS, is_number, values_of
from svmviz.files.tables.table import HEAD_ROWS, Table
from svmviz.i18n import ngettext
from svmviz.scene.limits import MAX_CLASSES, MAX_COORDINATE

_SUM_WORD = re.compile(
    r"(?i)(.{0,30}\s)?((sub-?)?totals?|totale|sums?|summe|gesamt\w*|insgesamt|somme|suma|итого|Σ|∑)(\s.{0,30}|\s?[:：])?"
    r"|.{0,20}(合计|总计|小计|总和|合計|總計)[:：]?"
)
_MEAN_WORD = re.compile(r"(?i)(mean|average|avg\.?|mittelwert|durchschnitt|moyenne|平均值?|平均分|均值)\s?[:：]?")
_STATISTIC_WORD = re.compile(r"(?i)(count|min|max|minimum|maximum|median|sd|std\.?|stdev|最大值|最小值|标准差)\s?:?")
_MOST_COLUMNS = 12  # only the first few columns and the last one are looked at
_MOST_WORDED_ROWS = 200  # a word in more rows than this is a class
_MOST_LAST_ROWS = 8
_FEWEST_ROWS_OF_A_MEAN = 6  # for a row without a word
_MOST_CHANCE = 0.01  # how likely it may be that an ordinary point looks like a row without a word


class _NumberGrid(NamedTuple):
    """Some columns of a table, as they were written and as numbers."""

    columns: Sequence[Sequence[str]]
    numbers: Floats  # (rows, columns); NaN where a cell is no number

    @classmethod
    def of(cls, columns: Sequence[Sequence[str]], decimal_mark: str) -> "_NumberGrid":
        numbers = np.column_stack([values_of(column, decimal_mark) for column in columns])
        numbers[~(np.abs(numbers) < MAX_COORDINATE)] = np.nan
        return cls(columns, numbers)

    def rounding(self, row: int) -> Floats:
        """Return how far each of a row's numbers may be from the true value, if it was rounded to the digits shown."""
        decimals = [re.search(r"[.,](\d+)\D*$", column[row]) for column in self.columns]
        return np.array([0.5 * 0.1 ** len(digits[1]) if digits else 0.5 for digits in decimals])

    def shows(self, row: int, true: Floats) -> Bools:
        """Say for each column whether the row's number is the true one, as far as its digits go."""
        return np.abs(self.numbers[row] - true) <= self.rounding(row) + 1e-9 * np.abs(true)


def without_totals(table: Table) -> Table:
    """Return the table without its rows of sums or means, and with a note that names their lines."""
    rows = sorted(_summary_rows(table))
    if not rows:
        return table
    lines = table.lines[rows].tolist()
    note = ngettext(
        "Left out line {lines}, which is a row of sums or means.",
        "Left out lines {lines}, which are rows of sums or means.",
        len(lines),
    )
    return replace(table.without_rows(rows), notes=[*table.notes, Caution(note.format(lines=listed(lines)))])


def _summary_rows(table: Table) -> set[int]:
    """Return the indices of the rows that summarize other rows."""
    if len(table.lines) < 3:
        return set()
    last_column = len(table.headings) - 1
    indices = [*range(min(last_column, _MOST_COLUMNS - 1)), last_column]
    words = _worded_rows(table, indices)
    may_have_footer = _last_row_stands_out(table, indices)
    if not words and not may_have_footer:
        return set()

    columns = [table.column(index) for index in indices]
    for decimal_mark in DECIMAL_MARKS:
        grid = _NumberGrid.of(columns, decimal_mark)
        rows = _confirmed_rows(words, grid)
        if may_have_footer:
            rows |= _footer(grid)
        if rows:
            return rows
    return set()


# Rows with a word.


def _worded_rows(table: Table, columns: Sequence[int]) -> dict[int, str]:
    """Return the rows that have a word such as "Total", each with that word."""
    words = {}
    text_columns = [column for column in columns if not is_number(table.cells(column, np.array([0]))[0])]
    last_rows = _last_rows(table, _MOST_LAST_ROWS)
    for column in columns:
        # In a column of numbers, such as an identifier, the word can only be expected near the end.
        if column not in text_columns and not any(map(_is_summary_word, table.cells(column, last_rows))):
            continue
        cells = table.column(column)
        found = set(filter(_is_summary_word, set(cells)))
        rows = {row: cell for row, cell in enumerate(cells) if cell in found} if found else {}
        if len(rows) <= _MOST_WORDED_ROWS:
            words.update(rows)
    return words


def _last_rows(table: Table, count: int) -> Ints:
    return np.arange(max(len(table.lines) - count, 0), len(table.lines))


def _is_summary_word(cell: str) -> bool:
    return bool(_SUM_WORD.fullmatch(cell) or _MEAN_WORD.fullmatch(cell) or _STATISTIC_WORD.fullmatch(cell))


def _confirmed_rows(words: dict[int, str], grid: _NumberGrid) -> set[int]:
    """Return those of the worded rows whose numbers summarize the other rows."""
    confirmed = _rows_that_summarize(words, grid)
    # If a word stands in several rows, and one of them summarizes nothing, the word is a class after all.
    # Its rows are then data, and the remaining rows must be checked again.
    counts = Counter(words.values())
    class_words = {word for row, word in words.items() if row not in confirmed and counts[word] > 1}
    if class_words:
        words = {row: word for row, word in words.items() if word not in class_words}
        confirmed = _rows_that_summarize(words, grid)

    # Below the data, rows such as "max" and "SD" belong with the sum or the mean that they stand beside.
    footer = set(takewhile(words.__contains__, reversed(range(len(grid.numbers)))))
    if footer & confirmed:
        confirmed |= footer
    return confirmed


def _rows_that_summarize(words: dict[int, str], grid: _NumberGrid) -> set[int]:
    """Return the rows whose numbers are the sums or the means of other rows. `words` gives the rows to try."""
    all_data = np.delete(grid.numbers, list(words), axis=0)
    rows = set()
    block_start = 0
    for row in sorted(words):
        # A subtotal covers the rows since the previous one. A total covers all the rows.
        block = grid.numbers[block_start:row]
        block_start = row + 1
        if any(_fits_its_word(words[row], grid, row, covered) for covered in (block, all_data)):
            rows.add(row)
    return rows


def _fits_its_word(word: str, grid: _NumberGrid, row: int, covered: Floats) -> bool:
    """Say whether a row holds the sums or the means of the `covered` rows, as its word claims.

    A row of sums must fit in at least half of the columns that have numbers. A row of means could be a point by chance,
    so it needs more: three covered rows, and a fit in every column, or else in at least two and more than half.
    """
    counts = np.isfinite(covered).sum(axis=0)
    is_compared = np.isfinite(grid.numbers[row]) & (counts > 0)
    if not is_compared.any():
        return False
    sums = np.nansum(covered, axis=0)
    if _SUM_WORD.fullmatch(word):
        # A sum that was not brought up to date is still far larger than any value.
        is_far_larger = (counts > 2) & (grid.numbers[row] > 2 * np.nan_to_num(np.abs(covered)).max(axis=0))
        fits = grid.shows(row, sums) | is_far_larger
        return 2 * fits[is_compared].sum() >= is_compared.sum()
    if _MEAN_WORD.fullmatch(word) and len(covered) > 2:
        fits = grid.shows(row, sums / np.maximum(counts, 1))[is_compared]
        return fits.all() or (fits.sum() >= 2 and 2 * fits.sum() > len(fits))
    return False


# The last rows, whatever they are called.


def _last_row_stands_out(table: Table, indices: Sequence[int]) -> bool:
    """Say whether the last row has no class of the other rows, or has two large numbers. Only a few rows are read."""
    rows = np.union1d(np.arange(min(len(table.lines), HEAD_ROWS)), _last_rows(table, HEAD_ROWS))
    columns = [table.cells(index, rows) for index in indices]
    footer_start = max(len(rows) - _MOST_LAST_ROWS, len(rows) // 2)
    if not any(_is_class_of(column[-1], column[:footer_start]) for column in columns):
        return True
    for decimal_mark in DECIMAL_MARKS:
        sizes = np.nan_to_num(np.abs(_NumberGrid.of(columns, decimal_mark).numbers))
        if (sizes[-1] > sizes[:-1].max(axis=0)).sum() >= 2:
            return True
    return False


def _is_class_of(cell: str, above: Sequence[str]) -> bool:
    """Say whether a cell repeats a name from the cells above it, or one of a few numbers that recur there."""
    if not cell or cell not in above:
        return False
    return not is_number(cell) or len(set(above)) <= min(MAX_CLASSES, len(above) / 2)


def _footer(grid: _NumberGrid) -> set[int]:
    """Return the last rows, if none of them has a class and one of them holds the sums or the means of all above."""
    row_count = len(grid.numbers)
    last = row_count - 1
    for start in range(last, max(last - _MOST_LAST_ROWS, 2), -1):
        rows = range(start, row_count)
        classes = [column[row] for column in grid.columns for row in rows if _is_class_of(column[row], column[:start])]
        above = grid.numbers[:start]
        # The sum of a column of class numbers may itself be one of them.
        if start == last and all(map(is_number, classes)) and _holds_large_sums(grid, last, above):
            return {last}
        if classes:
            break
        if any(_holds_large_sums(grid, row, above) or _is_beyond_chance(grid, row, above) for row in rows):
            return set(rows)
    return set()


def _holds_large_sums(grid: _NumberGrid, row: int, above: Floats) -> bool:
    """Say whether a row holds the sums of two columns or more, each larger than any number above it."""
    numbers = grid.numbers[row]
    above = np.nan_to_num(above)
    is_sum = grid.shows(row, above.sum(axis=0)) & (np.abs(numbers) > np.abs(above).max(axis=0))
    # In a small example, a point such as (2, 3) is easily the sum of the others by chance.
    could_be_chance = (np.abs(numbers) < 10) & (numbers % 1 == 0)
    return bool((is_sum & ~could_be_chance).sum() >= 2)


def _is_beyond_chance(grid: _NumberGrid, row: int, above: Floats) -> bool:
    """Say whether most of a row's numbers are sums or means, to more digits than a point would match by chance."""
    known = np.ma.masked_invalid(above)
    spread = known.std(axis=0).filled(0)
    is_compared = np.isfinite(grid.numbers[row]) & (spread > 0)
    is_sum = grid.shows(row, known.sum(axis=0).filled(np.nan))
    is_mean = grid.shows(row, known.mean(axis=0).filled(np.nan))
    fits = (is_sum | is_mean) & is_compared
    if len(above) < _FEWEST_ROWS_OF_A_MEAN or fits.sum() < 2 or 2 * fits.sum() <= is_compared.sum():
        return False
    # Whole numbers prove little, since a made-up example often has a point at its very centre.
    has_fraction = (grid.numbers[row, fits] % 1 != 0).any()
    chance = np.prod(np.minimum(grid.rounding(row)[fits] / spread[fits], 1))
    return bool(has_fraction and chance < _MOST_CHANCE)
