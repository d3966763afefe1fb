"""Mehrotra's interior-point method, for points with few features. Its step count hardly depends on C.

With v = (w, b), the rows Aᵢ = yᵢ (zᵢ, 1), and t = C − α, the KKT conditions are

    A v + ξ − s = 1,    (w, 0) = Aᵀα,    α s = 0,    t ξ = 0,    α, t, s, ξ ≥ 0,

where s is how far a point lies beyond its margin. Newton's method follows α s = t ξ = μ as μ falls to 0.
Each step solves one system of the size of v, so its cost is only linear in the number of points.

The four positive vectors are kept in one array u = [[α, t], [s, ξ]], so that u[0] * u[1] holds the products.
"""

import numpy as np

from svmviz.arrays import Floats
from svmviz.progress import report_progress
from svmviz.svm import backend
from svmviz.svm.numerics.signed import SignedProblem

MAX_STEPS = 120

# At this relative duality gap nearly every point's role is plain, and the active-set method is quicker.
_GAP = 1e-7

# A step goes at most this share of the way to where some entry of u would be 0.
_SHARE_TO_BOUNDARY = 0.995


def guess(problem: SignedProblem, Z: Floats) -> tuple[Floats, int]:
    """Return nearly optimal feasible multipliers (n,) for the features Z (n, r), and the number of steps taken."""
    y = problem.y
    n = len(Z)
    A = np.asfortranarray(np.column_stack([Z, np.ones(n)]) * y[:, None])
    v = np.zeros(A.shape[1])
    u = np.array([[problem.C / 2, problem.C / 2], [np.ones(n), np.full(n, 2.0)]])
    previous_u = u
    steps = 0
    while steps < MAX_STEPS and np.vdot(u[0], u[1]) > _GAP * u[0, 0].sum():
        report_progress()
        step = _step(A, v, u)
        if step is None:
            break
        dv, du = step
        previous_u = u
        u = u + du
        v = v + dv
        steps += 1
    # Of two numbers whose product goes to 0, the one that is falling faster is the one that gets there.
    ratios = u / previous_u
    at_zero, at_C = (ratios[0] < ratios[1]) & (u[0] < u[0, ::-1])
    alpha = np.where(at_zero, 0.0, np.where(at_C, problem.C, np.minimum(u[0, 0], problem.C)))
    return problem.balanced(alpha * y, y - Z @ v[:-1]), steps


def _step(A: Floats, v: Floats, u: Floats) -> tuple[Floats, Floats] | None:
    """Return the changes in v and u, or None once rounding has spoilt the system."""
    x, z = u  # x = [α, t] and z = [s, ξ]
    ratios = z / x
    d = 1 / (ratios[0] + ratios[1])
    weighted_A = A * np.sqrt(d)[:, None]
    system = backend.linalg.product(weighted_A.T, weighted_A)
    diagonal = system.ravel("K")[:: len(v) + 1]
    diagonal[:-1] += 1.0
    diagonal *= 1 + 1e-14
    factor, failed_at = backend.linalg.cholesky(system)
    if failed_at:
        return None
    shortfall = 1 - A.dot(v)
    imbalance = x[0].dot(A)  # Aᵀα − (w, 0)
    imbalance[:-1] -= v[:-1]

    def newton_step(target: Floats) -> tuple[Floats, Floats, float]:
        """Return the step toward the products x * target, and the length at which an entry of u would reach 0."""
        weighted_shortfall = d * (shortfall + target[0] - target[1])
        dv = backend.linalg.cholesky_solve(factor, imbalance + weighted_shortfall.dot(A))
        du = np.empty_like(u)
        du[0, 0] = weighted_shortfall - d * A.dot(dv)
        du[0, 1] = -du[0, 0]
        du[1] = target - z - ratios * du[0]
        return dv, du, 1 / max(-float((du / u).min()), 1e-9)

    # The predictor aims at μ = 0. How far it gets tells which μ the corrector should aim at.
    _dv, du, length = newton_step(np.zeros_like(x))
    length = min(1.0, length)
    predicted = u + length * du
    gap = np.vdot(x, z)
    mu = (np.vdot(predicted[0], predicted[1]) / gap) ** 3 * gap / x.size
    dv, du, length = newton_step((mu - length * du[0] * du[1]) / x)
    length = min(1.0, _SHARE_TO_BOUNDARY * length)
    return (length * dv, length * du) if length > 1e-8 else None
