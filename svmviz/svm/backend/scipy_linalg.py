"""Linear algebra by LAPACK. SciPy's thin wrappers are used, because on small matrices its checks take most of the time.

A right side is a vector (n,), or a matrix (n, k) of several. A function that factors a symmetric matrix also returns
`failed_at`: 0 on success, or else the size of the first top-left corner that is not positive definite.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import blas, lapack
from scipy.spatial.distance import cdist

from svmviz.arrays import Floats, Ints


def product(A: Floats, B: Floats, out: Floats | None = None) -> Floats:
    """Return the matrix product A B, in `out` if that is given. Use it where a large product takes much of the time."""
    return np.matmul(A, B, out=out)


def cholesky(H: Floats) -> tuple[Floats, int]:
    """Return the lower triangular L with L Lᵀ = H, and `failed_at`. Only the lower triangle of H is read."""
    L, failed_at = lapack.dpotrf(H, lower=1)
    return L, failed_at


def cholesky_solve(L: Floats, right_side: Floats) -> Floats:
    """Return x with L Lᵀ x = right_side. Only the lower triangle of L is read."""
    if L.flags.f_contiguous:
        return lapack.dpotrs(L, right_side, lower=1)[0]
    return lapack.dpotrs(L.T, right_side, lower=0)[0]  # LAPACK would copy an array that is stored row by row


def solve_positive_definite(H: Floats, right_side: Floats) -> tuple[Floats, int]:
    """Return x with H x = right_side, and `failed_at`. H may be overwritten."""
    _factor, x, failed_at = lapack.dposv(H.T, right_side, lower=1, overwrite_a=1)
    return x, failed_at


def independent_rows(H: Floats, smallest_pivot: float) -> Ints:
    """Return as many rows of a positive semidefinite H as are linearly independent. H may be overwritten."""
    _factor, pivots, rank, _status = lapack.dpstrf(H.T, smallest_pivot, lower=1, overwrite_a=1)
    return pivots[:rank] - 1


def solve_upper(R: Floats, right_side: Floats) -> Floats:
    """Return x with R x = right_side. Only the upper triangle of R is read."""
    return lapack.dtrtrs(R, right_side)[0]


def solve_lower(L: Floats, right_side: Floats) -> Floats:
    """Return x with L x = right_side. Only the lower triangle of L is read."""
    if right_side.ndim == 2:
        return blas.dtrsm(1.0, L, right_side, lower=1)
    return lapack.dtrtrs(L, right_side, lower=1)[0]


def solver_for(A: Floats) -> Callable[[Floats], Floats]:
    """Return a function that solves A x = right_side for any square A. If A is singular, x is not finite."""
    factor, pivots, _status = lapack.dgetrf(A)
    return lambda right_side: lapack.dgetrs(factor, pivots, right_side)[0]


def qr(A: Floats, columns: int) -> tuple[Floats, Floats]:
    """Return so many columns of Q, and R, where A (m, n) = Q R. Below its diagonal, R holds numbers of no meaning."""
    packed, scales = lapack.dgeqrf(A)[:2]
    reflectors = np.zeros((len(A), columns), order="F")
    reflectors[:, : A.shape[1]] = packed[:, :columns]
    Q = lapack.dorgqr(reflectors, scales, overwrite_a=1)[0]
    return Q, packed[: A.shape[1]]


def pivoted_qr(A: Floats) -> tuple[Floats, Ints]:
    """Return R and `order`, where A[:, order] = Q R and R's diagonal falls in size. R is as `qr` gives it."""
    packed, pivots = lapack.dgeqp3(A)[:2]
    return packed[: A.shape[1]], pivots - 1


def squared_distances(X: Floats, Z: Floats) -> Floats:
    """Return ‖xᵢ − zⱼ‖² for X (n, d) and Z (m, d) as a new (n, m) array, by taking every difference."""
    return cdist(X, Z, "sqeuclidean")
