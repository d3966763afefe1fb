"""The Gram matrix of one machine's points, and Mercer's condition on it."""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.svm.kernels import MERCER_TOLERANCE, spectrum

# Eigenvalues take n³ steps. A negative one among some of the points is one among all, so a sample can stand in.
MAX_POINTS = 600


class Gram(NamedTuple):
    rows: Ints  # (n,) of the scene: the positive side first, and class by class
    matrix: Floats  # (n, n)
    eigenvalues: Floats  # (n,) largest first; those that are only rounding are exactly 0
    mercer: bool


def gram_of(model: Model, machine: Machine) -> Gram:
    points = model.scene.points[machine.indices]
    order = np.lexsort((points[:, 1], points[:, 0], model.y[machine.indices], -machine.y))
    rows = machine.indices[order][spread(len(order), MAX_POINTS)]
    X = model.scaling(model.scene.points[rows])
    matrix = machine.f.kernel(X, X)
    eigenvalues, mercer = spectrum(matrix)
    rounding = np.abs(eigenvalues) <= MERCER_TOLERANCE * np.abs(eigenvalues).max()
    return Gram(rows, matrix, np.where(rounding, 0.0, eigenvalues), mercer)


def spread(count: int, most: int) -> Ints:
    """At most so many of the numbers 0 … count − 1, evenly spread."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
