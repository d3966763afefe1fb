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
    """Make an array read-only and return it, so that results can be shared between threads and caches."""
    array.setflags(write=False)
    return array


def owners(groups: Sequence[Sized]) -> Ints:
    """Return the index of the group of each member, with all the members in a row: [[a, b], [c]] gives [0, 0, 1]."""
    return np.arange(len(groups)).repeat([len(group) for group in groups])


def in_batches(function: Callable[[Floats], tuple[Any, ...]], rows: Floats, most: int) -> tuple[Any, ...]:
    """Return function(rows), a tuple of arrays. To save memory, it is called with at most `most` rows at a time."""
    if len(rows) <= most:
        return function(rows)
    results = [function(batch) for batch in np.array_split(rows, len(rows) // most + 1)]
    return tuple(np.concatenate(parts) for parts in zip(*results, strict=True))
