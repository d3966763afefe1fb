"""Following a gesture: a point has moved a little, or C or γ has changed a little.

Nearly every point then keeps its role, and once the roles are known the KKT conditions are linear equations for b
and the free multipliers aᵢ = αᵢyᵢ:

    f(xᵢ) = yᵢ at each free point,    Σaᵢ = 0.

If their solution shows a role to be wrong, that one is changed and they are solved again.
"""

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Bools, Floats, frozen
from svmviz.svm.function import TOLERANCE, Function
from svmviz.svm.kernels import EPSILON, Kernel
from svmviz.svm.solution import Solution

# Each round makes the support vectors' rows of the Gram matrix anew. Beyond these limits the solver is the quicker.
_MOST_ROUNDS, _MOST_VALUES = 20, 150_000


def follow(last: Solution, X: Floats, C: Floats, kernel: Kernel) -> Solution | None:
    """The optimum for the last solution's labels at the places X. None if it is not a few roles away."""
    y, full = last.y, last.alpha == last.C
    free = last.support & ~full
    rounds = min(_MOST_ROUNDS, _MOST_VALUES // (len(y) * (1 + int(last.support.sum())))) if kernel.mercer else 0
    for step in range(1, rounds + 1):
        if (solved := _solve(X, y, C, kernel, free, full)) is None:
            return None
        alpha, b, values = solved
        shortfall = 1 - y * values
        outside = np.where(free, np.maximum(-alpha, alpha - C), -np.inf)
        violation = np.where(free, np.abs(shortfall), np.where(full, -shortfall, shortfall))
        if outside[i := outside.argmax()] > -TOLERANCE * alpha.max():
            free[i], full[i] = False, alpha[i] > C[i] / 2
        elif violation[i := violation.argmax()] > TOLERANCE:
            free[i], full[i] = True, False
        else:
            used, slack = free | full, np.where(full & (shortfall > TOLERANCE), shortfall, 0.0)
            f, half_norm = Function(kernel, X[used], (alpha * y)[used], b), float((alpha * y) @ (values - b)) / 2
            dual, primal = float(alpha.sum()) - half_norm, half_norm + float(alpha @ slack)
            X, C, alpha, values, slack = map(frozen, (X, C, alpha, values, slack))
            return Solution(X, y, C, f, alpha, values, slack, dual, primal, True, step)
    return None


def _solve(
    X: Floats, y: Floats, C: Floats, kernel: Kernel, free: Bools, full: Bools
) -> tuple[Floats, float, Floats] | None:
    """α, b and f at the points for these roles; or None, if they cannot be had to within the tolerance."""
    (F,), (B,) = free.nonzero(), full.nonzero()
    if not len(F):
        return None
    S, k = np.concatenate((F, B)), len(F)
    rows, a = kernel(X[S], X), y[S] * C[S]
    with np.errstate(all="ignore"):  # a huge kernel or C may overflow, which the last line finds
        equations, sides = np.ones((k + 1, k + 1)), np.empty(k + 1)
        equations[:k, :k], equations[k, k] = rows[:k, F], 0.0
        sides[:k], sides[k] = y[F] - a[k:].dot(rows[k:, F]), -a[k:].sum()
        solved, singular = lapack.dgesv(equations, sides)[2:]
        a[:k], b, alpha = solved[:k], float(solved[k]), np.zeros(len(y))
        alpha[S], values = a * y[S], a.dot(rows) + b
        rounding = EPSILON * np.abs(a).dot(np.abs(rows)).max()
    return (alpha, b, values) if not singular and rounding < TOLERANCE / 100 else None
