"""The Gram matrix of one machine's points, and Mercer's condition on it."""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.svm.kernels import MERCER_TOLERANCE, spectrum

# Eigenvalues take n³ steps, so a sample stands in for more points than this.
# If the sample's matrix has a negative eigenvalue, so has the whole matrix.
MAX_POINTS = 600


class Gram(NamedTuple):
    """The kernel's value for each pair of points."""

    rows: Ints  # (n,) the points' rows in the scene: the positive side first, and class by class
    matrix: Floats  # (n, n)
    eigenvalues: Floats  # (n,) largest first; those that are only rounding error are exactly 0
    mercer: bool  # whether no eigenvalue is negative


def gram_of(model: Model, machine: Machine) -> Gram:
    """Return the Gram matrix of the machine's training points, with its eigenvalues."""
    x, y = model.scene.points[machine.indices].T
    classes = model.y[machine.indices]
    order = np.lexsort((y, x, classes, -machine.y))  # The last key sorts first.
    rows = machine.indices[order][even_sample(len(order), MAX_POINTS)]

    X = model.scaling(model.scene.points[rows])
    matrix = machine.f.kernel(X, X)
    eigenvalues, mercer = spectrum(matrix)
    is_rounding_error = np.abs(eigenvalues) <= MERCER_TOLERANCE * np.abs(eigenvalues).max()
    return Gram(rows=rows, matrix=matrix, eigenvalues=np.where(is_rounding_error, 0.0, eigenvalues), mercer=mercer)


def even_sample(count: int, limit: int) -> Ints:
    """Return at most `limit` of the numbers 0 … count − 1, evenly spread."""
    return np.linspace(0, count - 1, min(count, limit)).round().astype(np.intp)
