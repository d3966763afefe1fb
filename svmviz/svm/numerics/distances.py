"""Comparing rows that have any number of columns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Floats
from svmviz.svm import backend

# From this many columns a matrix product is several times quicker than taking every difference.
WIDE = 8

# The product's rounding error is about 1e-16 of the squared lengths. It shows in a distance that is this share of them.
_CLOSE = 1e-4


def squared(X: Floats, Z: Floats) -> Floats:
    """Return ‖xᵢ − zⱼ‖² for X (n, d) and Z (m, d), as a new (n, m) array. It is accurate far from the origin too."""
    if X.shape[1] < WIDE or min(len(X), len(Z)) < WIDE:
        return backend.linalg.squared_distances(X, Z)
    # ‖a − b‖² = −2 a·b + ‖a‖² + ‖b‖² is one matrix product, once the origin has been moved among the points.
    A = X - Z[0]
    B = Z - Z[0]
    A_squares = np.einsum("ij,ij->i", A, A)
    B_squares = np.einsum("ij,ij->i", B, B)
    left = np.column_stack([A, A_squares, np.ones(len(A))])
    right = np.column_stack([-2 * B, np.ones(len(B)), B_squares])
    squares = left @ right.T
    # The pairs that are too close for that formula are worked out again.
    close = np.flatnonzero(~(squares > _CLOSE * A_squares[:, None]))
    if len(close) * X.shape[1] > squares.size:
        return backend.linalg.squared_distances(X, Z)
    i, j = np.divmod(close, len(Z))
    squares[i, j] = ((X[i] - Z[j]) ** 2).sum(axis=1)
    return squares


def as_keys(X: Floats) -> NDArray[Any]:
    """Return each row as one string of bytes, shape (n,). These sort far quicker than rows of numbers."""
    return np.ascontiguousarray(X).view(f"V{X.itemsize * X.shape[1]}")[:, 0]
