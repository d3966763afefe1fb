"""R: the radius of the smallest ball that holds the points in feature space.

Its centre is c = Σ βᵢ φ(xᵢ), where β solves

    maximize Σ βᵢ Kᵢᵢ − ΣΣ βᵢβⱼKᵢⱼ    with β ≥ 0,  Σβ = 1,

and that maximum is R². As in SMO, each step changes two multipliers. It raises the β of the point that is farthest
from c, and lowers the β of the nearest point that has β > 0.
"""

import math

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.kernels import Kernel, in_range, is_mercer

_PRECISION = 1e-7
_MAX_STEPS = 20_000


def squared_radius(kernel: Kernel, X: Floats) -> float:
    """Return R² for the points X (n, 2). It is nan if Mercer's condition fails, as there is no feature space then.

    The ball always holds every point. So if the steps run out, the result is too large and never too small.
    """
    if not is_mercer(kernel, X):
        return math.nan
    if kernel.linear:
        X = X - X.mean(axis=0)  # This does not change R, and it saves digits for points far from the origin.
    K = in_range(kernel(X, X))

    beta = np.zeros(len(X))
    beta[0] = 1.0
    K_beta = K[0].copy()
    for _step in range(_MAX_STEPS):
        squared_distances = K.diagonal() - 2 * K_beta + beta @ K_beta  # ‖φ(xᵢ) − c‖²
        far = squared_distances.argmax()
        near = np.where(beta > 0, squared_distances, np.inf).argmin()

        # R² lies between the objective and the largest squared distance.
        gap = squared_distances[far] - beta @ squared_distances
        curvature = K[far, far] + K[near, near] - 2 * K[far, near]
        if gap <= _PRECISION * squared_distances[far] or curvature <= 0:
            break

        best_change = (squared_distances[far] - squared_distances[near]) / (2 * curvature)
        change = min(best_change, beta[near])
        beta[far] += change
        beta[near] -= change
        K_beta += change * (K[far] - K[near])
    return max(0.0, float(squared_distances.max()))
