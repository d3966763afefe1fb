"""Block pivoting (the primal-dual active-set method), for points with many features.

Guess which points are free, and solve the KKT equations as if that were so. Multipliers that came out beyond a
bound go onto it, the worst violators become free, and the round is repeated. Nothing promises that this settles.
But among many features the points are far from parallel and it mostly does, within ten rounds and having needed
only a few rows of the Gram matrix. The symbols are those of signed.py.
"""

import numpy as np

from svmviz.progress import pulse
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
    """The exact optimum, or None if it does not settle."""
    y, low, high, gram = problem.y, problem.low, problem.high, problem.gram
    F = np.concatenate(
        [rows[:: max(1, len(rows) // _FIRST)] for rows in (np.flatnonzero(y > 0), np.flatnonzero(y < 0))]
    )
    a, pull = np.zeros(len(y)), y.copy()  # pull is y − K a, for the multipliers that are not free
    rows = gram.rows(F)
    usual = float(rows[np.arange(len(F)), F].mean())
    ridge = _RIDGE * usual
    for step in range(1, MAX_ROUNDS + 1):
        pulse()
        # A constant added to K only shifts b, and keeps a point at the origin from making H singular.
        H, sides = rows.take(F, 1) + usual, np.ones((2, len(F)))
        H.ravel()[:: len(F) + 1] += ridge
        sides[0] = pull[F]
        solved, failed = cholesky.solve(H, sides.T)
        if failed:
            return None
        first, second = solved.sum(0)
        held = a.sum()
        b = (first + held) / second
        free = solved.dot((1.0, -b))
        g = pull - free.dot(rows) - (b - usual * held)
        violation = np.where(a == high, -g, g)
        violation[F] = 0.0
        added = (violation > EXACT).nonzero()[0]
        bounded = np.minimum(np.maximum(free, low[F]), high[F])
        stays = bounded == free
        if len(added) == 0 and stays.all():
            if ridge == 0:
                a[F] = free
                exact = problem.violation(a, problem.residual(a)) <= 100 * EXACT and abs(a.sum()) <= EXACT * a.dot(y)
                return Estimate(snapped(np.abs(a), problem.C), step, True) if exact else None
            ridge = 0.0
            continue
        ridge *= _FADING if len(added) > _FEWEST_ADDED else _FADING**4
        most = max(_FEWEST_ADDED, int(_GROWTH * len(F)))
        if len(added) > most:
            added = added[violation[added].argpartition(-most)[-most:]]
        bounded[stays] = 0.0
        a[F] = bounded
        pull -= bounded.dot(rows)
        F, rows = np.concatenate((F[stays], added)), rows[stays]
        if len(added):
            rows = np.concatenate((rows, new := gram.rows(added)))
            pull += a[added].dot(new)
            a[added] = 0.0
        if len(F) == 0:
            return None
    return None
