"""Cholesky's method on a symmetric matrix H of any size. H is overwritten.

LAPACK's routine stops every other thread while it runs and cannot be interrupted, which for a large H would freeze
the app for seconds. NumPy's makes two copies of H. So a large H is factored in place, a block of columns at a time.
"""

from collections.abc import Callable

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import report_progress
from svmviz.svm import backend

_LARGE = 1000  # rows
_BLOCK = 256  # columns
_NEGLIGIBLE = 1e-14  # a pivot that is this share of the largest entry counts as 0


def solve(H: Floats, right_side: Floats) -> tuple[Floats, int]:
    """Return x with H x = right_side, and `failed_at`.

    That is 0 on success. Otherwise it is the size of the first top-left corner of H that is not positive definite.
    """
    if len(H) <= _LARGE:
        return backend.linalg.solve_positive_definite(H, right_side)
    failed_at = factor_in_place(H)
    if failed_at:
        return right_side, failed_at
    return backend.linalg.cholesky_solve(H, right_side), 0


def independent_rows(make_H: Callable[[], Floats], largest_entry: float) -> Ints:
    """Return as many rows of a positive semidefinite H as are linearly independent. `make_H` gives a new copy of H."""
    smallest_pivot = _NEGLIGIBLE * largest_entry
    H = make_H()
    if len(H) > _LARGE:
        failed_at = factor_in_place(H)
        if not failed_at and H.diagonal().min() ** 2 > smallest_pivot:
            return np.arange(len(H))
        del H  # two copies might not fit in memory
        H = make_H()
    return backend.linalg.independent_rows(H, smallest_pivot)


def factor_in_place(H: Floats) -> int:
    """Put L, with L Lᵀ = H, in the lower triangle of H. Return `failed_at`, as `solve` does."""
    for first in range(0, len(H), _BLOCK):
        report_progress()
        block = slice(first, first + _BLOCK)
        columns = H[first:, block] - backend.linalg.product(H[first:, :first], H[block, :first].T)
        corner, failed_at = backend.linalg.cholesky(columns[:_BLOCK])
        if failed_at:
            return int(first + failed_at)
        H[first:, block] = backend.linalg.solve_lower(corner, columns.T).T
    return 0
