"""The active-set method, which turns a good guess at the multipliers into the exact answer.

It keeps a working set F and repeats: step toward the optimum with only F's multipliers moving; if one
meets a bound on the way, stop there and drop it from F; otherwise add the point that breaks the KKT
conditions most. The objective never gets worse, and the last step solves the KKT equations outright.
The symbols are those of signed.py.
"""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import report_progress
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE
from svmviz.svm.numerics.faces import FaceStep, FeatureFaces, KernelFaces
from svmviz.svm.numerics.signed import SignedProblem
from svmviz.svm.problem import Estimate

# The violation at which to stop, unless rounding in g is larger.
EXACT = 1e-12

# A step costs about |F|³. This limit on the sum allows a few steps with every one of 5,000 points free.
MAX_WORK = 6e11

# Rounding leaves a multiplier that belongs on its bound this far from it, relative to the largest one.
_ON_BOUND = 2e-14


def finish(problem: SignedProblem, a: Floats, max_steps: int) -> Estimate:
    """Improve the feasible signed multipliers `a` (n,) until they are optimal, or the budget is spent."""
    features = problem.gram.features
    faces = KernelFaces(problem) if features is None else FeatureFaces(problem, features)
    a = a.copy()
    F = _first_working_set(problem, faces, a)
    w = None
    work = 0
    visits: dict[bytes, int] = {}
    for count in range(1, max_steps + 1):
        report_progress()
        work += len(F) ** 3
        if work > MAX_WORK:
            return Estimate(np.abs(a), count - 1, finished=False, w=w)
        step = faces.step(F, a)
        blocker = _advance(a, F, step, problem.low[F], problem.high[F])
        if blocker is not None and len(F) > 1:
            F = np.concatenate((F[:blocker], F[blocker + 1 :]))
            continue

        # This is the optimum of the face. It is the answer unless two points' limits on b conflict.
        w = step.w
        g = problem.residual(a, w)
        lowest, highest = problem.limits(a, g)
        i = lowest.argmax()
        j = highest.argmin()
        # Only rounding can lead back to a face, and then there is nothing more to gain.
        face = np.isinf(lowest).tobytes() + np.isinf(highest).tobytes() + F.tobytes()
        visits[face] = visits.get(face, 0) + 1
        if lowest[i] - highest[j] <= EXACT + faces.rounding_error(a, w) or visits[face] > 2:
            return Estimate(snapped(np.abs(a), problem.C), count, finished=True, w=w)
        b = g[F[0]]
        worst = i if lowest[i] - b > b - highest[j] else j
        if worst not in F:
            F = np.concatenate((F, (worst,)))
    return Estimate(np.abs(a), max_steps, finished=False, w=w)


def _first_working_set(problem: SignedProblem, faces: KernelFaces | FeatureFaces, a: Floats) -> Ints:
    """Return the free points, without those that depend on the others. If none is free, return any one point."""
    F = problem.free(a)
    if len(F) == 0:
        return np.abs(a).argmax(0, keepdims=True)
    if len(F) == 1:
        return F
    room = np.minimum(a - problem.low, problem.high - a)
    return faces.independent(F, room[F])


def _advance(a: Floats, F: Ints, step: FaceStep, low: Floats, high: Floats) -> int | None:
    """Change a[F] by the step, or by as much as the bounds allow. Return the index into F that blocked it, or None."""
    before = a[F]
    rising = step.da > 0
    room = np.where(rising, high - before, before - low)
    speed = np.abs(step.da)
    # A multiplier may overstep by a rounding error (Harris's rule). Otherwise mere noise in `da` could block the step.
    rounding_error = 2 * EPSILON * a.dot(a) ** 0.5 + 1 / LARGEST_VALUE
    share_of_room = speed / (room + rounding_error)
    blocker = int(share_of_room.argmax())
    blocked = share_of_room[blocker] > 1 / step.length
    length = room[blocker] / speed[blocker] if blocked else 1.0
    a[F] = np.minimum(np.maximum(before + length * step.da, low), high)
    if not blocked:
        return None
    a[F[blocker]] = high[blocker] if rising[blocker] else low[blocker]
    return blocker


def snapped(alpha: Floats, C: Floats) -> Floats:
    """Return α with each entry that misses 0 or C only by rounding set on that bound, so that roles are exact."""
    near = np.minimum(_ON_BOUND * alpha[alpha.argmax()], C / 2)
    return np.where(alpha <= near, 0.0, np.where(C - alpha <= near, C, alpha))
