"""Three ways to charge a point for its functional margin m = y·f(x). All three curves pass through (0, 1)."""

import math

import numpy as np

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.svm.function import TOLERANCE


def functional_margins(model: Model, machine: Machine) -> Floats:
    """Return m = y·f(x) for each of the machine's training points."""
    X = model.scaling(model.scene.points[machine.indices])
    margins = machine.y * machine.f(X)
    # Rounding error must not move a point off the boundary, m = 0, or off the margin, m = 1.
    for level in (0.0, 1.0):
        margins[np.abs(margins - level) <= TOLERANCE] = level
    return margins


def zero_one_loss(m: Floats) -> Floats:
    """Return 1 for each point on the boundary or on its wrong side, and 0 for the others."""
    return np.where(m <= 0, 1.0, 0.0)


def hinge_loss(m: Floats) -> Floats:
    """Return max(0, 1 − m), which the SVM minimizes. At the optimum it equals the slack ξ."""
    return np.maximum(0.0, 1 - m)


def logistic_loss(m: Floats) -> Floats:
    """Return log₂(1 + e⁻ᵐ), which logistic regression minimizes. It is never exactly 0."""
    return np.logaddexp(0.0, -m) / math.log(2)
