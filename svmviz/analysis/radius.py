"""R: the radius of the smallest ball that holds the points in feature space.

Its centre is c = Σ βᵢ φ(xᵢ), where β solves

    maximize Σ βᵢ Kᵢᵢ − ΣΣ βᵢβⱼKᵢⱼ    with β ≥ 0,  Σβ = 1,

and that maximum is R². As in SMO, each step changes two multipliers: it moves weight to the point farthest
from c, from the nearest one that has some.
"""

import math

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.kernels import Kernel, in_range, is_mercer

_PRECISION = 1e-7
_MAX_STEPS = 20_000


def squared_radius(kernel: Kernel, X: Floats) -> float:
    """R² for the points X (n, 2). It is nan where Mercer's condition fails: there is no feature space then.

    The ball always holds every point, so if the steps run out the result errs on the large side.
    """
    if not is_mercer(kernel, X):
        return math.nan
    if kernel.linear:
        X = X - X.mean(axis=0)  # R stays, and far from the origin the digits do too
    K = in_range(kernel(X, X))
    beta = np.full(len(X), 0.0)
    beta[0] = 1.0
    pull = K[0].copy()  # Kβ
    for _step in range(_MAX_STEPS):
        distances = K.diagonal() - 2 * pull + beta @ pull  # ‖φ(xᵢ) − c‖²
        i, j = distances.argmax(), np.where(beta > 0, distances, np.inf).argmin()
        apart = K[i, i] + K[j, j] - 2 * K[i, j]
        if distances[i] - beta @ distances <= _PRECISION * distances[i] or apart <= 0:
            break
        t = min((distances[i] - distances[j]) / (2 * apart), beta[j])
        beta[i], beta[j] = beta[i] + t, beta[j] - t
        pull += t * (K[i] - K[j])
    return max(0.0, float(distances.max()))
