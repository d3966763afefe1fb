"""The functions of svm/backend/scipy_linalg.py, in NumPy alone. That file says what each takes and returns."""

from collections.abc import Callable

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import report_progress

# NumPy has no triangular solver, and its general one costs n³. So a triangle is solved this many rows at a time.
_BLOCK = 32
_UPPER = np.triu(np.ones((_BLOCK, _BLOCK), bool))


def product(A: Floats, B: Floats, out: Floats | None = None) -> Floats:
    """Return the matrix product A B.

    A browser's NumPy has no BLAS, and then einsum is two or three times as quick as `@`.
    """
    return np.einsum("ij,jk->ik", np.ascontiguousarray(A), np.ascontiguousarray(B), out=out)


def cholesky(H: Floats) -> tuple[Floats, int]:
    try:
        return np.asarray(np.linalg.cholesky(H), float), 0
    except np.linalg.LinAlgError:
        return H, _first_failing_corner(H)


def _first_failing_corner(H: Floats) -> int:
    """Return the size of the first corner that is not positive definite, by bisection. NumPy does not say."""
    good = 0
    bad = len(H)
    while bad - good > 1:
        size = (good + bad) // 2
        try:
            np.linalg.cholesky(H[:size, :size])
            good = size
        except np.linalg.LinAlgError:
            bad = size
    return bad


def cholesky_solve(L: Floats, right_side: Floats) -> Floats:
    return solve_upper(L.T, solve_lower(L, right_side))


def solve_positive_definite(H: Floats, right_side: Floats) -> tuple[Floats, int]:
    L, failed_at = cholesky(H)
    if failed_at:
        return right_side, failed_at
    return cholesky_solve(L, right_side), 0


def independent_rows(H: Floats, smallest_pivot: float) -> Ints:
    """Return as many rows of a positive semidefinite H as are linearly independent.

    This is Cholesky's method, taking next the row that the earlier ones explain least.
    """
    unexplained = H.diagonal().copy()
    columns = np.empty_like(H)
    chosen: list[int] = []
    for rank in range(len(H)):
        report_progress()
        i = int(unexplained.argmax())
        if not unexplained[i] > smallest_pivot:
            break
        explained = np.einsum("k,kj->j", columns[:rank, i], columns[:rank])
        columns[rank] = (H[i] - explained) / np.sqrt(unexplained[i])
        unexplained -= columns[rank] ** 2
        unexplained[i] = -np.inf
        chosen.append(i)
    return np.array(chosen, np.intp)


def solve_upper(R: Floats, right_side: Floats) -> Floats:
    """Return x with R x = right_side, a block of rows at a time. Only the upper triangle of R is read."""
    x = np.array(right_side, float, order="C")
    for end in range(len(R), 0, -_BLOCK):
        start = max(0, end - _BLOCK)
        corner = np.where(_UPPER[: end - start, : end - start], R[start:end, start:end], 0.0)
        # On an upper triangle, Gaussian elimination swaps no rows: it is back substitution.
        x[start:end] = _solve(corner, x[start:end])
        if start:
            x[:start] -= np.einsum("ij,j...->i...", np.ascontiguousarray(R[:start, start:end]), x[start:end])
    return x


def solve_lower(L: Floats, right_side: Floats) -> Floats:
    """Solve L x = right_side for a lower triangular matrix L.

    With the equations and the unknowns both in reverse order, a lower triangle is an upper one.
    """
    return solve_upper(L[::-1, ::-1], right_side[::-1])[::-1]


def solver_for(A: Floats) -> Callable[[Floats], Floats]:
    return lambda right_side: _solve(A, right_side)


def _solve(A: Floats, right_side: Floats) -> Floats:
    try:
        return np.asarray(np.linalg.solve(A, right_side), float)
    except np.linalg.LinAlgError:
        return np.full(right_side.shape, np.nan)


def qr(A: Floats, columns: int) -> tuple[Floats, Floats]:
    Q, R = np.linalg.qr(A, mode="complete" if columns > A.shape[1] else "reduced")
    return Q[:, :columns], R[: A.shape[1]]


def pivoted_qr(A: Floats) -> tuple[Floats, Ints]:
    """Return R and `order`, where A[:, order] = Q R and R's diagonal falls in size.

    This is Householder's method, taking next the column with the longest part that is still unexplained.
    """
    R = np.array(A, float)
    order = np.arange(A.shape[1])
    for k in range(min(A.shape)):
        rest = R[k:, k:]
        largest = np.abs(rest).max()
        if largest == 0:
            break
        scaled = rest / largest  # so that no square overflows or vanishes
        squared_lengths = np.einsum("ij,ij->j", scaled, scaled)
        longest = int(squared_lengths.argmax())
        # The mirror at right angles to `normal` reflects that column onto the first axis.
        normal = scaled[:, longest]
        normal[0] += np.copysign(np.sqrt(squared_lengths[longest]), normal[0])
        rest -= np.outer(normal, (normal @ rest) * (2 / (normal @ normal)))
        R[:, [k, k + longest]] = R[:, [k + longest, k]]
        order[[k, k + longest]] = order[[k + longest, k]]
    return R[: A.shape[1]], order


def squared_distances(X: Floats, Z: Floats) -> Floats:
    """Return ‖xᵢ − zⱼ‖² for X (n, d) and Z (m, d) as a new (n, m) array."""
    with np.errstate(over="ignore"):
        squares = np.subtract.outer(X[:, 0], Z[:, 0])
        squares *= squares
        for axis in range(1, X.shape[1]):
            differences = np.subtract.outer(X[:, axis], Z[:, axis])
            differences *= differences
            squares += differences
    return squares
