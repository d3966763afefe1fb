"""Mehrotra's interior-point method, for points with few features. Its step count hardly depends on C.

With v = (w, b), the rows Aᵢ = yᵢ (zᵢ, 1), and t = C − α, the KKT conditions are

    A v + ξ − s = 1,    (w, 0) = Aᵀα,    α s = 0,    t ξ = 0,    α, t, s, ξ ≥ 0,

where s is how far a point lies beyond its margin. Newton's method follows α s = t ξ = μ as μ falls to 0.
Each step solves one system of the size of v, so its cost is only linear in the number of points.
"""

import numpy as np
from scipy.linalg import blas, lapack

from svmviz.arrays import Floats
from svmviz.progress import pulse
from svmviz.svm.numerics.signed import SignedProblem

MAX_STEPS = 120

# At this relative duality gap nearly every point's role is plain, and the active-set method is quicker.
_GAP = 1e-7

_SHORT_OF_THE_WALL = 0.995


def guess(problem: SignedProblem, Z: Floats) -> tuple[Floats, int]:
    """Nearly optimal feasible multipliers (n,) for the features Z (n, r), and the number of steps taken."""
    y, n = problem.y, len(Z)
    A = np.asfortranarray(np.column_stack([Z, np.ones(n)]) * y[:, None])
    v = np.zeros(A.shape[1])
    u = before = np.array([[problem.C / 2] * 2, [np.ones(n), np.full(n, 2.0)]])  # [[α, t], [s, ξ]]
    steps = 0
    while steps < MAX_STEPS and np.vdot(u[0], u[1]) > _GAP * u[0, 0].sum():
        pulse()
        step = _step(A, v, u)
        if step is None:
            break
        before, u, v, steps = u, u + step[1], v + step[0], steps + 1
    # Of each pair whose product goes to 0, the one that is falling faster is the one that gets there.
    fall = u / before
    at_zero, at_ceiling = (fall[0] < fall[1]) & (u[0] < u[0, ::-1])
    alpha = np.where(at_zero, 0.0, np.where(at_ceiling, problem.C, np.minimum(u[0, 0], problem.C)))
    return problem.balanced(alpha * y, y - Z @ v[:-1]), steps


def _step(A: Floats, v: Floats, u: Floats) -> tuple[Floats, Floats] | None:
    """The changes in v and u, or None once rounding has spoilt the system."""
    x, z = u[0], u[1]
    ratios = z / x
    d = 1 / (ratios[0] + ratios[1])
    system = blas.dsyrk(1.0, A * np.sqrt(d)[:, None], trans=1, lower=1)
    diagonal = system.ravel("F")[:: len(v) + 1]
    diagonal[:-1] += 1.0
    diagonal *= 1 + 1e-14
    factor, failed = lapack.dpotrf(system, lower=1, overwrite_a=1)
    if failed:
        return None
    shortfall, imbalance = 1 - A.dot(v), x[0].dot(A)
    imbalance[:-1] -= v[:-1]

    def toward(aim: Floats) -> tuple[Floats, Floats, float]:
        """Newton's step toward x z = x·aim, and the length at which it would meet a wall."""
        pull = d * (shortfall + aim[0] - aim[1])
        dv = lapack.dpotrs(factor, imbalance + pull.dot(A), lower=1)[0]
        du = np.empty_like(u)
        du[0, 0] = pull - d * A.dot(dv)
        du[0, 1] = -du[0, 0]
        du[1] = aim - z - ratios * du[0]
        return dv, du, 1 / max(-float((du / u).min()), 1e-9)

    # First aim at μ = 0. How far that gets tells which μ to aim at instead, and the second-order error.
    du, length = toward(np.zeros_like(x))[1:]
    trial, gap = u + min(1.0, length) * du, np.vdot(x, z)
    mu = (np.vdot(trial[0], trial[1]) / gap) ** 3 * gap / x.size
    dv, du, length = toward((mu - min(1.0, length) * du[0] * du[1]) / x)
    length = min(1.0, _SHORT_OF_THE_WALL * length)
    return (length * dv, length * du) if length > 1e-8 else None
