"""Names for the kinds of array that pass between the modules, and a few things that are done with them all."""

from collections.abc import Callable, Sequence, Sized
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """Make an array read-only, so that results can be shared between threads and caches."""
    array.setflags(write=False)
    return array


def owners(groups: Sequence[Sized]) -> Ints:
    """For the members of all the groups in a row, the number of each one's group."""
    return np.arange(len(groups)).repeat([len(group) for group in groups])


def in_batches(question: Callable[[Floats], tuple[Any, ...]], rows: Floats, most: int) -> tuple[Any, ...]:
    """The arrays that `question` gives for the rows, of which it is shown about `most` at a time."""
    if len(rows) <= most:
        return question(rows)
    answers = map(question, np.array_split(rows, len(rows) // most + 1))
    return tuple(map(np.concatenate, zip(*answers, strict=True)))
