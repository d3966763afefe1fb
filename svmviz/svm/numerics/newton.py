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
from svmviz.progress import pulse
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

_LENGTHS = np.array([0, 1 / 256, 1 / 32, 1 / 8, 1 / 4, 1 / 2, 1])


def guesses(problem: SignedProblem) -> Iterator[tuple[Floats, int]]:
    """Ever better feasible multipliers (n,), each with the number of steps so far."""
    y, low, high, gram = problem.y, problem.low, problem.high, problem.gram
    gram.store()
    c, Kc, f = _start(problem)
    epsilon = max((0.1 if c.any() else 1.0) * gram.magnitude, 0.5 / problem.C.max())
    z, work, promising = (y - f) / epsilon, 0, _PROMISING
    for step in range(1, MAX_STEPS + 1):
        pulse()
        target, b, size = _newton_point(problem, z, f, epsilon)
        work += size**3
        K_target = gram.times(target)
        dc, dKc, df = target - c, K_target - Kc, K_target + (b - f)
        # The slope along the step, at several lengths at once. It rises, and the minimum is at its zero.
        trials = np.minimum(np.maximum(z - _LENGTHS[:, None] * (df / epsilon), low), high)
        t = _zero_of((c.dot(dKc) + _LENGTHS * dc.dot(dKc) - trials.dot(df)).tolist())
        miss = trials[-1] - target
        settled = miss.dot(miss) <= 1e-12 * target.dot(target)  # no point changed sides
        if settled:
            t, a = 1.0, np.minimum(np.maximum(target, low), high)
            if problem.violation(a, y - K_target) < promising:
                yield a, step
                promising = problem.violation(a, y - K_target) / 10
        if work > MAX_WORK:
            break
        c += t * dc
        Kc += t * dKc
        f += t * df
        epsilon *= _SHRINK_SETTLED if settled else _SHRINK**t * _GROW ** (1 - t)
        epsilon = max(epsilon, _SMALLEST_EPSILON * gram.magnitude)
        z = np.minimum(np.maximum(c, low), high) + (y - f) / epsilon
    yield problem.balanced(z.clip(low, high), y - f), step


def _start(problem: SignedProblem) -> tuple[Floats, Floats, Floats]:
    """c, K c and f for a w from one class's mean to the other's; or for w = 0, if the classes overlap along it.

    From w = 0 every point is free, and the first steps are by far the dearest.
    """
    positive = problem.y > 0
    count = np.count_nonzero(positive)
    c = np.where(positive, 1 / count, -1 / (len(positive) - count))
    Kc = problem.gram.times(c)
    above, below = np.sort(Kc[positive]), np.sort(-Kc[~positive])
    top, bottom = above[int(_SHORT * len(above))], -below[int(_SHORT * len(below))]
    scale = 2 / (top - bottom) if top - bottom > 0.01 * problem.gram.magnitude else 0.0
    return scale * c, scale * Kc, scale * (Kc - (top + bottom) / 2)


def _newton_point(problem: SignedProblem, z: Floats, f: Floats, epsilon: float) -> tuple[Floats, float, int]:
    """The c and b at the minimum if no point changed sides, and the number of free points."""
    a = np.minimum(np.maximum(z, problem.low), problem.high)
    F = ((z > problem.low) & (z < problem.high)).nonzero()[0]
    if len(F) == 0:
        F = np.abs(a - z).argmin(0, keepdims=True)  # something must fix b
    H = problem.gram.block(F)
    H.ravel()[:: len(F) + 1] += epsilon
    sides = np.ones((2, len(F)))
    sides[0] = (f - problem.gram.times(a))[F]
    solved, failed = cholesky.solve(H, sides.T)
    if failed:
        return a, 0.0, len(F)
    sums = sides[1].dot(solved)
    b = (sums[0] + a.sum()) / sums[1]
    a[F] += solved.dot((1.0, -b))
    return a, b, len(F)


def _zero_of(slopes: list[float]) -> float:
    for k in range(1, len(slopes)):
        if slopes[k] > 0:
            before = min(slopes[k - 1], 0.0)
            return float(_LENGTHS[k - 1] + (_LENGTHS[k] - _LENGTHS[k - 1]) * before / (before - slopes[k]))
    return 1.0
