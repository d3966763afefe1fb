"""Cholesky's method on a symmetric matrix H, which it may overwrite.

SciPy's routines are the quicker to call, but they stop every other thread while they run, which for a large H
would freeze the app for seconds. NumPy's does not, so it has the first try at those.
"""

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Floats, Ints

_LARGE = 1000
_NEGLIGIBLE = 1e-14  # a pivot, for entries of about 1


def solve(H: Floats, sides: Floats) -> tuple[Floats, int]:
    """H⁻¹ sides and 0; or, as the second value, the size of H's first corner that is not positive definite."""
    if (L := _large_factor(H)) is not None:
        return lapack.dpotrs(L.T, sides)[0], 0
    solved, failed = lapack.dposv(H.T, sides, lower=1, overwrite_a=1)[1:]
    return solved, failed


def independent_rows(H: Floats) -> Ints:
    """As many rows of a positive semidefinite H as are linearly independent."""
    if (L := _large_factor(H)) is not None and L.diagonal().min() ** 2 > _NEGLIGIBLE:
        return np.arange(len(H))
    pivots, rank = lapack.dpstrf(H.T, _NEGLIGIBLE, lower=1, overwrite_a=1)[1:3]
    return pivots[:rank] - 1


def _large_factor(H: Floats) -> Floats | None:
    try:
        return np.asarray(np.linalg.cholesky(H.T), float) if len(H) > _LARGE else None
    except np.linalg.LinAlgError:
        return None
