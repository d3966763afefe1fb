"""The one kernel whose feature space can be drawn whole.

The homogeneous quadratic kernel is an ordinary dot product in three dimensions:

    (γ x·z)² = φ(x)·φ(z),    φ(x) = γ (x₁², √2 x₁x₂, x₂²).

So a boundary that is curved in the plane is the flat plane w·φ + b = 0 there.
"""

from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.function import Function
from svmviz.svm.kernels import Kernel

# The settings that give this kernel.
QUADRATIC: dict[str, Any] = {"kernel": "poly", "degree": 2, "coef0": 0.0}

_CUBE_CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))
_CUBE_EDGES = [(a, b) for a, b in combinations(_CUBE_CORNERS, 2) if (a != b).sum() == 1]


class Lift(NamedTuple):
    """Points in feature space, and the plane w·φ + bias = 0 that separates them."""

    points: Floats  # (n, 3)
    w: Floats  # (3,)
    bias: float


def is_exact(kernel: Kernel) -> bool:
    """Return whether this is the homogeneous quadratic kernel."""
    return {"kernel": kernel.name, "degree": kernel.degree, "coef0": kernel.coef0} == QUADRATIC


def exact_lift(f: Function, X: Floats) -> Lift | None:
    """Return φ of the points X (n, 2) with f's plane, or None if f has another kernel."""
    if not is_exact(f.kernel):
        return None
    assert f.kernel.monomials is not None and f.expansion is not None
    return Lift(points=f.kernel.monomials(X), w=f.expansion, bias=f.bias)


def plane_in_box(w: Floats, bias: float, low: Floats, high: Floats) -> Floats:
    """Return the corners (k, 3), in order, of the polygon in which the plane w·z + bias = 0 cuts a box.

    `low` and `high` are opposite corners of the box. If the plane misses it, k is 0.
    """
    # Work in the unit cube, where the same plane is slope·z + offset = 0.
    size = high - low
    slope = w * size
    offset = float(w @ low) + bias

    crossings = []
    for start, end in _CUBE_EDGES:
        at_start = slope @ start + offset
        at_end = slope @ end + offset
        if (at_start > 0) != (at_end > 0):
            crossings.append(start + (end - start) * at_start / (at_start - at_end))
    if len(crossings) < 3:
        return np.zeros((0, 3))

    # Look along the axis that the plane faces most, and sort the corners by their angle around the middle.
    corners = np.array(crossings)
    facing_axis = np.abs(slope).argmax()
    x, y = np.delete(corners - corners.mean(axis=0), facing_axis, axis=1).T
    order = np.arctan2(y, x).argsort()
    return low + corners[order] * size
