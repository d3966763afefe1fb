"""Cholesky's method on a symmetric matrix H, which it overwrites.

LAPACK's routine stops every other thread while it runs and cannot be interrupted, which for a large H would freeze
the app for seconds. NumPy's makes two copies of H. So a large one is factored in place, some columns at a time.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import blas, lapack

from svmviz.arrays import Floats, Ints
from svmviz.progress import pulse

_LARGE = 1000
_COLUMNS = 256
_NEGLIGIBLE = 1e-14  # a pivot, beside the largest entry


def solve(H: Floats, sides: Floats) -> tuple[Floats, int]:
    """H⁻¹ sides and 0; or, as the second value, the size of H's first corner that is not positive definite."""
    if len(H) <= _LARGE:
        solved, failed = lapack.dposv(H.T, sides, lower=1, overwrite_a=1)[1:]
        return solved, failed
    failed = _factor(H)
    return sides if failed else lapack.dpotrs(H.T, sides)[0], failed


def independent_rows(make: Callable[[], Floats], largest: float) -> Ints:
    """As many rows of a positive semidefinite H as are linearly independent. `make` gives a new H each time."""
    H = make()
    if len(H) > _LARGE:
        if not _factor(H) and H.diagonal().min() ** 2 > _NEGLIGIBLE * largest:
            return np.arange(len(H))
        del H
        H = make()
    pivots, rank = lapack.dpstrf(H.T, _NEGLIGIBLE * largest, lower=1, overwrite_a=1)[1:3]
    return pivots[:rank] - 1


def _factor(H: Floats) -> int:
    """Put L, with L Lᵀ = H, in H's lower triangle. Returns what `solve` does as its second value."""
    for first in range(0, len(H), _COLUMNS):
        pulse()
        here = slice(first, first + _COLUMNS)
        columns = H[first:, here] - H[first:, :first] @ H[here, :first].T
        corner, failed = lapack.dpotrf(columns[:_COLUMNS], lower=1)
        if failed:
            return int(first + failed)
        H[first:, here] = blas.dtrsm(1.0, corner, columns.T, lower=1, overwrite_b=1).T
    return 0
