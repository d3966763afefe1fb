"""Running numbers: whole numbers that count the rows of a table, and measure nothing."""

from collections.abc import Sequence

import numpy as np

from svmviz.arrays import Floats, Ints

_SHORTEST_SERIES = 10  # fewer numbers than this must start near 1 to be taken for a count
_FEWEST_STEPS_IN_CLASSES = 8


def is_year(number: float) -> bool:
    return 1500 < number < 2100


def are_row_numbers(cells: Sequence[str]) -> bool:
    """Say whether the cells are exactly 0, 1, 2, … or 1, 2, 3, …"""
    return any(all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1))


def is_count_from_one(numbers: Floats) -> bool:
    """Say whether the numbers go 1, 2, 3, … with a few gaps. The first few may be missing too."""
    steps = np.diff(numbers)
    if not len(steps):
        return False
    starts_low = 0 <= numbers[0] <= steps.max()
    return bool(starts_low and steps.min() >= 1 and np.mean(steps == 1) >= 0.7)


def is_rising_count(numbers: Floats) -> bool:
    """Say whether the numbers rise from row to row as a count does, from any start and with many gaps.

    Sorted measurements rise too. But if those often differ by 1, they are also often equal.
    """
    steps = np.diff(numbers)
    if len(numbers) < _SHORTEST_SERIES or steps.min() < 0 or is_year(numbers[0]):
        return False
    steps_of_one = np.count_nonzero(steps == 1)
    repeats = np.count_nonzero(steps == 0)
    often_differ_by_one = steps_of_one >= min(len(steps) / 3, _SHORTEST_SERIES)
    return bool(often_differ_by_one and 10 * repeats <= steps_of_one)


def is_count_in_each_class(numbers: Floats, classes: Ints) -> bool:
    """Say whether the numbers start again for each class, as 1 to 50 and then 1 to 50. The rows may be in any order."""
    series = [np.sort(numbers[classes == code]) for code in np.unique(classes)]
    if len(series) < 2 or len(numbers) - len(series) < _FEWEST_STEPS_IN_CLASSES:
        return False
    steps = np.concatenate([np.diff(members) for members in series])
    all_start_low = all(0 <= members[0] <= 2 for members in series)
    return bool(all_start_low and steps.min() >= 1 and np.mean(steps == 1) >= 0.8)
