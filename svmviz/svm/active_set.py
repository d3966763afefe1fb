"""The active-set method, which turns a good guess at the multipliers into the exact answer.

It keeps a working set F and repeats: step toward the optimum with only F's multipliers moving; if one
meets a bound on the way, stop there and drop it from F; otherwise add the point that breaks the KKT
conditions most. The objective never gets worse, and the last step solves the KKT equations outright.
The symbols are those of problem.py.
"""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.faces import FeatureFaces, KernelFaces, Move
from svmviz.svm.kernels import EPSILON
from svmviz.svm.problem import Estimate, Problem

# The violation at which to stop, unless rounding in g is larger.
EXACT = 1e-12

# A step costs about |F|³. Their sum stops here, which allows a few steps with every one of 5,000 points free.
MAX_WORK = 6e11

# Rounding leaves a multiplier that belongs on its bound this far from it, relative to the largest one.
_ON_BOUND = 2e-14

_TINY = 1e-150  # keeps a divisor from being 0


def finish(problem: Problem, a: Floats, max_steps: int) -> Estimate:
    """Improve the feasible multipliers `a` (n,) until they are optimal, or the budget is spent."""
    faces = KernelFaces(problem) if problem.features is None else FeatureFaces(problem, problem.features)
    a, w, work = a.copy(), None, 0
    F = problem.free(a)
    if len(F) > 1:
        F = faces.independent(F, np.minimum(a - problem.low, problem.high - a)[F])
    elif len(F) == 0:
        F = np.abs(a).argmax(keepdims=True)
    tried: dict[bytes, int] = {}
    for step in range(1, max_steps + 1):
        work += len(F) ** 3
        if work > MAX_WORK:
            return Estimate(a, step - 1, False, w)
        move = faces.move(F, a)
        blocked = _advance(problem, a, F, move)
        if blocked is not None:
            F = np.concatenate((F[:blocked], F[blocked + 1 :]))
            continue
        w = move.w
        g = problem.residual(a, w)
        least, greatest = problem.demands(a, g)
        i, j = least.argmax(), greatest.argmin()
        # A face can only come round again through rounding, and then there is nothing more to gain.
        face = np.isinf(least).tobytes() + np.isinf(greatest).tobytes() + F.tobytes()
        tried[face] = tried.get(face, 0) + 1
        if least[i] - greatest[j] <= EXACT + faces.noise(a, w) or tried[face] > 2:
            return Estimate(_snapped(problem, a), step, True, w)
        worst = i if least[i] - g[F[0]] > g[F[0]] - greatest[j] else j
        if worst not in F:
            F = np.concatenate((F, (worst,)))
    return Estimate(a, max_steps, False, w)


def _advance(problem: Problem, a: Floats, F: Ints, move: Move) -> int | None:
    """Take as much of the move as the box allows. Returns the place in F of the point that stopped it."""
    here, low, high = a[F], problem.low[F], problem.high[F]
    rising = move.da > 0
    room, speed = np.where(rising, high - here, here - low), np.abs(move.da)
    # A multiplier may overstep by a rounding error (Harris's rule), or mere noise in `da` could stop the move.
    urgency = speed / (room + (2 * EPSILON * a.dot(a) ** 0.5 + _TINY))
    first = int(urgency.argmax())
    blocked = len(F) > 1 and urgency[first] > 1 / move.reach
    length = room[first] / speed[first] if blocked else 1.0
    a[F] = np.minimum(np.maximum(here + length * move.da, low), high)
    if not blocked:
        return None
    a[F[first]] = high[first] if rising[first] else low[first]
    return first


def _snapped(problem: Problem, a: Floats) -> Floats:
    """`a` with each multiplier that is a rounding error away from a bound set on it, so that roles are exact."""
    alpha = np.abs(a)
    near = _ON_BOUND * alpha[alpha.argmax()]
    a[alpha <= np.minimum(near, problem.ceiling / 2)] = 0.0
    full = problem.ceiling - alpha <= np.minimum(near, problem.ceiling / 2)
    a[full] = (problem.y * problem.ceiling)[full]
    return a
