"""Stacks: positions that hold points of more than one class."""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats, Ints


class Stacks(NamedTuple):
    """The positions that hold points of more than one class. Those with the most points come first."""

    at: Floats  # (s, 2)
    counts: Ints  # (s, classes)

    @property
    def majority(self) -> Ints:
        """The commonest class of each stack. Among equals, it is the earlier class."""
        return self.counts.argmax(axis=1)


def stacks_of(points: Floats, codes: Ints, classes: int) -> Stacks:
    """Return the stacks among points (n, 2), whose classes are `codes`, from 0 to `classes` − 1."""
    xs = np.sort(points[:, 0])
    if not (xs[1:] == xs[:-1]).any():  # the usual case, which is quick to rule out
        return Stacks(np.zeros((0, 2)), np.zeros((0, classes), dtype=np.intp))
    positions, position_of_point = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True)
    counts = np.bincount(position_of_point * classes + codes, minlength=len(positions) * classes).reshape(-1, classes)
    mixed = np.flatnonzero(np.count_nonzero(counts, axis=1) > 1)
    mixed = mixed[np.argsort(-counts[mixed].sum(axis=1), kind="stable")]
    return Stacks(np.column_stack([positions[mixed].real, positions[mixed].imag]), counts[mixed])
