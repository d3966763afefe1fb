"""The kernel trick where it can be seen whole.

The homogeneous quadratic kernel is an ordinary dot product in three dimensions:

    (γ x·z)² = φ(x)·φ(z),    φ(x) = γ (x₁², √2 x₁x₂, x₂²).

So its curved boundary is the flat plane w·φ + b = 0 there.
"""

from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.function import Function
from svmviz.svm.kernels import Kernel

# The settings under which the lift is exact.
QUADRATIC: dict[str, Any] = {"kernel": "poly", "degree": 2, "coef0": 0.0}


class Lift(NamedTuple):
    points: Floats  # (n, 3)
    w: Floats  # (3,)
    bias: float


def is_exact(kernel: Kernel) -> bool:
    return (kernel.name, kernel.degree, kernel.coef0) == tuple(QUADRATIC.values())


def exact_lift(f: Function, X: Floats) -> Lift | None:
    """The points X (n, 2) and f's plane in feature space, if that has three dimensions."""
    kernel = f.kernel
    if not is_exact(kernel):
        return None
    assert kernel.monomials is not None and f.expansion is not None
    return Lift(kernel.monomials(X), f.expansion, f.bias)


def plane_in_box(w: Floats, bias: float, low: Floats, high: Floats) -> Floats:
    """The corners (k, 3), in order, of the polygon in which w·z + bias = 0 cuts a box. None if it misses: k = 0."""
    slope, offset = w * (high - low), float(w @ low) + bias  # the same plane in the unit cube
    cuts = []
    for a, b in combinations(np.array(list(product((0.0, 1.0), repeat=3))), 2):
        at_a, at_b = slope @ a + offset, slope @ b + offset
        if np.abs(a - b).sum() == 1 and (at_a > 0) != (at_b > 0):
            cuts.append(a + (b - a) * at_a / (at_a - at_b))
    if len(cuts) < 3:
        return np.zeros((0, 3))
    corners = np.array(cuts)
    across, up = np.delete(corners - corners.mean(axis=0), np.abs(slope).argmax(), axis=1).T
    return low + corners[np.arctan2(up, across).argsort()] * (high - low)
