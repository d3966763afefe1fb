"""Block pivoting (the primal-dual active-set method), for points with many features.

Guess which points are free, and solve the KKT equations as if that were so. Multipliers that came out beyond a
bound go onto it, the worst violators become free, and the round is repeated. Nothing promises that this settles.
But among many features the points are far from parallel and it mostly does, within ten rounds and having needed
only a few rows of the Gram matrix. The symbols are those of signed.py.
"""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import report_progress
from svmviz.svm.numerics import cholesky
from svmviz.svm.numerics.active_set import EXACT, snapped
from svmviz.svm.numerics.signed import SignedProblem
from svmviz.svm.problem import Estimate

MAX_ROUNDS = 40
_FIRST = 6  # points of each class that start free
_FEWEST_ADDED = 14
_GROWTH = 0.4  # a round frees up to this share more

# Until the free points have settled, a ridge (a share of K's diagonal) damps the swings that too many of them cause.
_RIDGE = 0.1
_FADING = 0.7


def solve(problem: SignedProblem) -> Estimate | None:
    """Return the exact optimum, or None if the rounds do not settle."""
    gram = problem.gram
    F = _first_free_points(problem.y)
    rows = gram.rows(F)  # always the rows of K for F
    held = np.zeros(len(problem.y))  # the multipliers that are on a bound, with 0 for the free points
    g_of_held = problem.y.copy()  # y − K held
    typical_K = float(rows[np.arange(len(F)), F].mean())
    ridge = _RIDGE * typical_K
    for step in range(1, MAX_ROUNDS + 1):
        report_progress()
        solved = _solve_for_free(rows.take(F, 1), g_of_held[F], held.sum(), typical_K, ridge)
        if solved is None:
            return None
        free, b = solved
        errors = g_of_held - free.dot(rows) - b
        violation = np.where(held == problem.high, -errors, errors)
        violation[F] = 0.0
        violators = (violation > EXACT).nonzero()[0]
        clipped = np.minimum(np.maximum(free, problem.low[F]), problem.high[F])
        stays_free = clipped == free
        if len(violators) == 0 and stays_free.all():
            if ridge == 0:
                held[F] = free
                return _if_exact(problem, held, step)
            ridge = 0.0
            continue
        ridge *= _FADING if len(violators) > _FEWEST_ADDED else _FADING**4

        # The multipliers that came out beyond a bound are held on it.
        clipped[stays_free] = 0.0
        held[F] = clipped
        g_of_held -= clipped.dot(rows)
        rows = rows[stays_free]
        # The worst violators become free.
        added = _worst(violators, violation, max(_FEWEST_ADDED, int(_GROWTH * len(F))))
        F = np.concatenate((F[stays_free], added))
        if len(added):
            added_rows = gram.rows(added)
            rows = np.concatenate((rows, added_rows))
            g_of_held += held[added].dot(added_rows)
            held[added] = 0.0
        if len(F) == 0:
            return None
    return None


def _first_free_points(y: Floats) -> Ints:
    """Return a few points from each class, spread evenly over its rows."""
    classes = (np.flatnonzero(y > 0), np.flatnonzero(y < 0))
    return np.concatenate([rows[:: max(1, len(rows) // _FIRST)] for rows in classes])


def _solve_for_free(K: Floats, g: Floats, held_sum: float, shift: float, ridge: float) -> tuple[Floats, float] | None:
    """Return the a and b with (K + ridge) a + b = g and Σa = −held_sum, or None if K is singular.

    Adding the constant `shift` to K changes only b, and keeps a point at the origin from making K singular.
    """
    H = K + shift
    H.ravel()[:: len(H) + 1] += ridge
    right_sides = np.ones((2, len(H)))
    right_sides[0] = g
    solved, failed_at = cholesky.solve(H, right_sides.T)
    if failed_at:
        return None
    sums = solved.sum(axis=0)
    shifted_b = (sums[0] + held_sum) / sums[1]
    return solved.dot((1.0, -shifted_b)), shifted_b - shift * held_sum


def _worst(violators: Ints, violation: Floats, count: int) -> Ints:
    """Return at most `count` of the violators: those with the largest violation."""
    if len(violators) <= count:
        return violators
    return violators[violation[violators].argpartition(-count)[-count:]]


def _if_exact(problem: SignedProblem, a: Floats, steps: int) -> Estimate | None:
    """Return the multipliers as the answer, unless a fresh check shows that rounding errors have piled up."""
    meets_kkt = problem.violation(a, problem.residual(a)) <= 100 * EXACT
    is_balanced = abs(a.sum()) <= EXACT * a.dot(problem.y)
    if meets_kkt and is_balanced:
        return Estimate(snapped(np.abs(a), problem.C), steps, finished=True)
    return None
