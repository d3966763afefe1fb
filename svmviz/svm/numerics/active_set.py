"""The active-set method, which turns a good guess at the multipliers into the exact answer.

It keeps a working set F and repeats: step toward the optimum with only F's multipliers moving; if one
meets a bound on the way, stop there and drop it from F; otherwise add the point that breaks the KKT
conditions most. The objective never gets worse, and the last step solves the KKT equations outright.
The symbols are those of signed.py.
"""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import pulse
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE
from svmviz.svm.numerics.faces import FeatureFaces, KernelFaces
from svmviz.svm.numerics.signed import SignedProblem
from svmviz.svm.problem import Estimate

# The violation at which to stop, unless rounding in g is larger.
EXACT = 1e-12

# A step costs about |F|³. Their sum stops here, which allows a few steps with every one of 5,000 points free.
MAX_WORK = 6e11

# Rounding leaves a multiplier that belongs on its bound this far from it, relative to the largest one.
_ON_BOUND = 2e-14


def finish(problem: SignedProblem, a: Floats, max_steps: int) -> Estimate:
    """Improve the feasible signed multipliers `a` (n,) until they are optimal, or the budget is spent."""
    features = problem.gram.features
    faces = KernelFaces(problem) if features is None else FeatureFaces(problem, features)
    a, w, work = a.copy(), None, 0
    F = problem.free(a)
    if len(F) > 1:
        F = faces.independent(F, np.minimum(a - problem.low, problem.high - a)[F])
    elif len(F) == 0:
        F = np.abs(a).argmax(0, keepdims=True)
    tried: dict[bytes, int] = {}
    for step in range(1, max_steps + 1):
        pulse()
        work += len(F) ** 3
        if work > MAX_WORK:
            return Estimate(np.abs(a), step - 1, False, w)
        move = faces.step(F, a)
        blocked = advance(a, F, move.da, move.length, problem.low[F], problem.high[F])
        if blocked is not None and len(F) > 1:
            F = np.concatenate((F[:blocked], F[blocked + 1 :]))
            continue
        w = move.w
        g = problem.residual(a, w)
        least, greatest = problem.demands(a, g)
        i, j = least.argmax(), greatest.argmin()
        # A face can only come round again through rounding, and then there is nothing more to gain.
        face = np.isinf(least).tobytes() + np.isinf(greatest).tobytes() + F.tobytes()
        tried[face] = tried.get(face, 0) + 1
        if least[i] - greatest[j] <= EXACT + faces.rounding_error(a, w) or tried[face] > 2:
            return Estimate(snapped(np.abs(a), problem.C), step, True, w)
        worst = i if least[i] - g[F[0]] > g[F[0]] - greatest[j] else j
        if worst not in F:
            F = np.concatenate((F, (worst,)))
    return Estimate(np.abs(a), max_steps, False, w)


def advance(a: Floats, F: Ints, da: Floats, reach: float, low: Floats, high: Floats) -> int | None:
    """Add reach × da to a[F], or as much as its bounds allow. Returns the place in F that stopped it."""
    here, rising = a[F], da > 0
    room, speed = np.where(rising, high - here, here - low), np.abs(da)
    # A multiplier may overstep by a rounding error (Harris's rule), or mere noise in `da` could stop the move.
    urgency = speed / (room + (2 * EPSILON * a.dot(a) ** 0.5 + 1 / LARGEST_VALUE))
    first = int(urgency.argmax())
    blocked = urgency[first] > 1 / reach
    length = room[first] / speed[first] if blocked else 1.0
    a[F] = np.minimum(np.maximum(here + length * da, low), high)
    if not blocked:
        return None
    a[F[first]] = high[first] if rising[first] else low[first]
    return first


def snapped(alpha: Floats, C: Floats) -> Floats:
    """α with each one that is a rounding error away from a bound set on it, so that roles are exact."""
    near = np.minimum(_ON_BOUND * alpha[alpha.argmax()], C / 2)
    return np.where(alpha <= near, 0.0, np.where(C - alpha <= near, C, alpha))
