"""Rows of sums and means, which spreadsheets often have below the data. They are not points.

A class may well be called "average", so a word alone proves nothing. The row's numbers must fit too.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.files.tables.errors import Caution, listed
from svmviz.files.tables.numbers import MARKS, is_number, values_of
from svmviz.files.tables.table import HEAD_ROWS, Table
from svmviz.i18n import ngettext

_SUM_WORD = re.compile(
    r"(?i)(.{0,30}\s)?((sub-?)?totals?|totale|sums?|summe|gesamt\w*|insgesamt|somme|suma|итого|Σ|∑)(\s.{0,30}|\s?[:：])?"
    r"|.{0,20}(合计|总计|小计|总和|合計|總計)[:：]?"
)
_MEAN_WORD = re.compile(r"(?i)(mean|average|avg\.?|mittelwert|durchschnitt|moyenne|平均值?|平均分|均值)\s?[:：]?")
_STATISTIC_WORD = re.compile(r"(?i)(count|min|max|minimum|maximum|median|sd|std\.?|stdev|最大值|最小值|标准差)\s?:?")
_MOST_COLUMNS = 12  # words and sums are looked for in the first few columns
_MOST_WORDED_ROWS = 200  # a word in more rows than this is a class
_MOST_LAST_ROWS = 8


def without_totals(table: Table) -> Table:
    """Return the table without its rows of sums or means, and with a note that names their lines."""
    if len(table.lines) < 3:
        return table
    columns = range(min(len(table.headings), _MOST_COLUMNS))
    words = _worded_rows(table, columns)
    last_may_be_sums = _last_row_is_large(table, columns)
    if not words and not last_may_be_sums:
        return table

    cells = [table.column(column) for column in columns]
    rows: set[int] = set()
    for mark in MARKS:
        numbers = np.column_stack([values_of(column, mark) for column in cells])
        numbers[~(np.abs(numbers) < 1e100)] = np.nan
        rows |= _confirmed_rows(words, numbers, cells)
        if last_may_be_sums and _is_row_of_sums(numbers, cells):
            rows.add(len(numbers) - 1)
        if rows:
            break
    if not rows:
        return table

    lines = table.lines[sorted(rows)].tolist()
    note = ngettext(
        "Left out line {lines}, which is a row of sums or means.",
        "Left out lines {lines}, which are rows of sums or means.",
        len(lines),
    )
    return replace(table.without_rows(sorted(rows)), notes=[*table.notes, Caution(note.format(lines=listed(lines)))])


def _worded_rows(table: Table, columns: Sequence[int]) -> dict[int, str]:
    """Return the rows that have a word such as "Total", each with that word."""
    words = {}
    text_columns = [column for column in columns if not is_number(table.cells(column, np.array([0]))[0])]
    last_rows = np.arange(max(len(table.lines) - _MOST_LAST_ROWS, 0), len(table.lines))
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


def _is_summary_word(cell: str) -> bool:
    return bool(_SUM_WORD.fullmatch(cell) or _MEAN_WORD.fullmatch(cell) or _STATISTIC_WORD.fullmatch(cell))


def _confirmed_rows(words: dict[int, str], numbers: Floats, cells: Sequence[Sequence[str]]) -> set[int]:
    """Return those of the worded rows whose numbers summarize the other rows."""
    confirmed = _rows_that_summarize(words, numbers, cells)
    # If a word stands in several rows, and one of them summarizes nothing, the word is a class after all.
    # Its rows are then data, and the remaining rows must be checked again.
    counts = Counter(words.values())
    class_words = {word for row, word in words.items() if row not in confirmed and counts[word] > 1}
    if class_words:
        words = {row: word for row, word in words.items() if word not in class_words}
        confirmed = _rows_that_summarize(words, numbers, cells)

    # Below the data, rows such as "max" and "SD" belong with the sum or the mean that they stand beside.
    footer = set(takewhile(words.__contains__, reversed(range(len(numbers)))))
    if footer & confirmed:
        confirmed |= footer
    return confirmed


def _rows_that_summarize(words: dict[int, str], numbers: Floats, cells: Sequence[Sequence[str]]) -> set[int]:
    """Return the rows whose numbers are the sums or the means of other rows.

    `words` gives the rows to try, each with its word, such as "total". `numbers` is the table, shape (rows, columns),
    and `cells` holds each of those columns as it was written.
    """
    all_data = np.delete(numbers, list(words), axis=0)
    rows = set()
    block_start = 0
    for row in sorted(words):
        # A subtotal covers the rows since the previous one. A total covers all the rows.
        block = numbers[block_start:row]
        block_start = row + 1
        rounding = np.array([_rounding(column[row]) for column in cells])
        if any(_summarizes(words[row], numbers[row], covered, rounding) for covered in (block, all_data)):
            rows.add(row)
    return rows


def _summarizes(word: str, row: Floats, covered: Floats, rounding: Floats) -> bool:
    """Return whether a row holds the sums or the means of the `covered` rows, as its word claims.

    `covered` (rows, columns) is the data that the row would summarize. `rounding` gives, for each column, the error
    that the digits written in the row allow. Only columns with numbers on both sides are compared.

    A row of sums must fit in at least half of them. A row of means could be a point by chance, so it needs more: three
    covered rows, and a fit in every column, or else in at least two and more than half. Any other word gives False.
    """
    counts = np.isfinite(covered).sum(axis=0)
    is_compared = np.isfinite(row) & (counts > 0)
    if not is_compared.any():
        return False
    sums = np.nansum(covered, axis=0)
    if _SUM_WORD.fullmatch(word):
        # A sum that was not brought up to date is still far larger than any value.
        is_far_larger = (counts > 2) & (row > 2 * np.nan_to_num(np.abs(covered)).max(axis=0))
        fits = _is_close(row, sums, rounding) | is_far_larger
        return 2 * fits[is_compared].sum() >= is_compared.sum()
    if _MEAN_WORD.fullmatch(word) and len(covered) > 2:
        fits = _is_close(row, sums / np.maximum(counts, 1), rounding)[is_compared]
        return fits.all() or (fits.sum() >= 2 and 2 * fits.sum() > len(fits))
    return False


def _last_row_is_large(table: Table, columns: Sequence[int]) -> bool:
    """Say whether the last row has two numbers that are larger than all in the first rows. This is a quick test."""
    last = len(table.lines) - 1
    rows = np.array([*range(min(last, HEAD_ROWS)), last])
    large_count = 0
    for column in columns:
        cells = table.cells(column, rows)
        sizes = (np.nan_to_num(np.abs(values_of(cells, mark))) for mark in MARKS)
        large_count += any(size[-1] > size[:-1].max() for size in sizes)
    return last >= 3 and large_count >= 2


def _is_row_of_sums(numbers: Floats, cells: Sequence[Sequence[str]]) -> bool:
    """Say whether the last row holds the sums of two columns or more, although no word says so."""
    last = numbers[-1]
    above = np.nan_to_num(numbers[:-1])
    rounding = np.array([_rounding(column[-1]) for column in cells])
    is_sum = _is_close(last, above.sum(axis=0), rounding) & (np.abs(last) > np.abs(above).max(axis=0))
    # In a small example, a point such as (2, 3) is easily the sum of the others by chance.
    could_be_chance = (np.abs(last) < 10) & (last % 1 == 0)
    texts = [column for column, number in zip(cells, last, strict=True) if column[-1] and np.isnan(number)]
    has_a_known_class = any(column.count(column[-1]) > 1 for column in texts)
    return bool((is_sum & ~could_be_chance).sum() >= 2 and not has_a_known_class)


def _rounding(cell: str) -> float:
    """Return how far the number in a cell may be from the true value, if it was rounded to the digits shown."""
    decimals = re.search(r"[.,](\d+)\D*$", cell)
    return 0.5 * 0.1 ** len(decimals[1]) if decimals else 0.5


def _is_close(shown: Floats, true: Floats, rounding: Floats) -> Bools:
    return np.abs(shown - true) <= rounding + 1e-9 * np.abs(true)
