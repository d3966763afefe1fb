"""A quick way to find which multipliers are free, for a Mercer kernel.

The active-set method moves one point at a time; this moves many. Adding ½ε‖a − centre‖² to the dual of
signed.py rounds the corner of the hinge loss, so that the primal becomes smooth:

    minimize ½ cᵀK c + Σ lossᵢ(fᵢ),   f = K c + b,   −lossᵢ′ = aᵢ = clip(zᵢ),   z = centre + (y − f)/ε.

Each round takes one Newton step on it with a line search, moves the centre to the result, and
shrinks ε. The added term then vanishes, and a tends to the true optimum (the proximal point method).
"""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats
from svmviz.progress import report_progress
from svmviz.svm.numerics import cholesky
from svmviz.svm.numerics.signed import SignedProblem

MAX_STEPS = 80
MAX_WORK = 1.5e12  # the sum of |F|³ over the steps

# ε falls by this factor after a full step. Faster, and the steps get short; slower, and there are more.
_SHRINK = 0.45
_GROW = 1.2  # after a step of no length
_SHRINK_SETTLED = 0.15  # after a step in which no point changed sides
_SMALLEST_EPSILON = 1e-13  # of K's values: K + εI must still have a Cholesky factor

# A guess is offered once its KKT violation is below this, and again each time that has fallen tenfold.
_PROMISING = 0.1

# The share of each class that the starting point leaves short of its margin.
_SHORT = 0.05

# The line search looks at these shares of a full step.
_LENGTHS = np.array([0, 1 / 256, 1 / 32, 1 / 8, 1 / 4, 1 / 2, 1])


def guesses(problem: SignedProblem) -> Iterator[tuple[Floats, int]]:
    """Yield ever better feasible multipliers (n,), each with the number of steps so far."""
    y = problem.y
    gram = problem.gram
    gram.store()
    c, Kc, f = _start(problem)
    epsilon = max((0.1 if c.any() else 1.0) * gram.magnitude, 0.5 / problem.C.max())
    z = (y - f) / epsilon
    work = 0
    promising = _PROMISING
    for step in range(1, MAX_STEPS + 1):
        report_progress()
        target, b, free_count = _newton_point(problem, z, f, epsilon)
        work += free_count**3
        K_target = gram.times(target)
        dc = target - c
        dKc = K_target - Kc
        df = K_target + (b - f)

        # The objective's slope along the step, at several lengths at once. It rises, and the minimum is at its zero.
        a_at_lengths = problem.clipped(z - _LENGTHS[:, None] * (df / epsilon))
        slopes = c.dot(dKc) + _LENGTHS * dc.dot(dKc) - a_at_lengths.dot(df)
        length = _zero_of(slopes.tolist())
        miss = a_at_lengths[-1] - target
        settled = miss.dot(miss) <= 1e-12 * target.dot(target)  # no point changed sides
        if settled:
            length = 1.0
            a = problem.clipped(target)
            violation = problem.violation(a, y - K_target)
            if violation < promising:
                yield a, step
                promising = violation / 10
        if work > MAX_WORK:
            break

        c += length * dc
        Kc += length * dKc
        f += length * df
        epsilon *= _SHRINK_SETTLED if settled else _SHRINK**length * _GROW ** (1 - length)
        epsilon = max(epsilon, _SMALLEST_EPSILON * gram.magnitude)
        z = problem.clipped(c) + (y - f) / epsilon
    yield problem.balanced(problem.clipped(z), y - f), step


def _start(problem: SignedProblem) -> tuple[Floats, Floats, Floats]:
    """Return c, K c and f for a w from one class's mean to the other's; or for w = 0, if the classes overlap along it.

    From w = 0 every point is free, and the first steps are by far the slowest.
    """
    positive = problem.y > 0
    count = np.count_nonzero(positive)
    c = np.where(positive, 1 / count, -1 / (len(positive) - count))
    Kc = problem.gram.times(c)
    # The margins are put at each class's edge, apart from the few points that lie nearest to the other class.
    positive_edge = np.sort(Kc[positive])[int(_SHORT * count)]
    negative_edge = -np.sort(-Kc[~positive])[int(_SHORT * (len(positive) - count))]
    gap = positive_edge - negative_edge
    scale = 2 / gap if gap > 0.01 * problem.gram.magnitude else 0.0
    return scale * c, scale * Kc, scale * (Kc - (positive_edge + negative_edge) / 2)


def _newton_point(problem: SignedProblem, z: Floats, f: Floats, epsilon: float) -> tuple[Floats, float, int]:
    """Return the c and b at the minimum if no point changed sides, and the number of free points."""
    a = problem.clipped(z)
    F = problem.free(z)
    if len(F) == 0:
        F = np.abs(a - z).argmin(0, keepdims=True)  # some point must fix b
    H = problem.gram.block(F)
    H.ravel()[:: len(F) + 1] += epsilon
    # The change in a[F] is H⁻¹(f − K a) − b H⁻¹1, and b is chosen to make Σa = 0.
    right_sides = np.ones((2, len(F)))
    right_sides[0] = (f - problem.gram.times(a))[F]
    solved, failed_at = cholesky.solve(H, right_sides.T)
    if failed_at:
        return a, 0.0, len(F)
    sums = right_sides[1].dot(solved)
    b = (sums[0] + a.sum()) / sums[1]
    a[F] += solved.dot((1.0, -b))
    return a, b, len(F)


def _zero_of(slopes: list[float]) -> float:
    """Return the length at which the slope passes 0, by linear interpolation between the _LENGTHS; at most 1."""
    for k in range(1, len(slopes)):
        if slopes[k] > 0:
            before = min(slopes[k - 1], 0.0)
            return float(_LENGTHS[k - 1] + (_LENGTHS[k] - _LENGTHS[k - 1]) * before / (before - slopes[k]))
    return 1.0
