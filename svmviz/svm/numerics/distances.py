"""Comparing rows that have any number of columns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from svmviz.arrays import Floats

# From this many columns a matrix product is several times quicker than taking every difference.
WIDE = 8

# The product's rounding, about 1e-16 of the squared lengths, shows in a distance that is this small beside them.
_CLOSE = 1e-4


def squared(X: Floats, Z: Floats) -> Floats:
    """‖xᵢ − zⱼ‖² for X (n, d) and Z (m, d), as a new (n, m) array. It keeps its digits far from the origin."""
    if X.shape[1] < WIDE or min(len(X), len(Z)) < WIDE:
        return np.asarray(cdist(X, Z, "sqeuclidean"))
    A, B = X - Z[0], Z - Z[0]
    a, b = np.einsum("ij,ij->i", A, A), np.einsum("ij,ij->i", B, B)
    squares = np.column_stack([A, a, np.ones(len(a))]) @ np.column_stack([-2 * B, np.ones(len(b)), b]).T
    close = np.flatnonzero(~(squares > _CLOSE * a[:, None]))
    if len(close) * X.shape[1] > squares.size:
        return np.asarray(cdist(X, Z, "sqeuclidean"))
    i, j = np.divmod(close, len(Z))
    squares[i, j] = ((X[i] - Z[j]) ** 2).sum(axis=1)
    return squares


def as_keys(X: Floats) -> NDArray[Any]:
    """Each row as one string of bytes (n,), which sorts far quicker than column by column."""
    return np.ascontiguousarray(X).view(f"V{X.itemsize * X.shape[1]}")[:, 0]
