"""Gram matrices: whether their values can be worked with, and Mercer's condition."""

from math import ceil
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.kernels.kernel import Kernel

EPSILON = float(np.finfo(float).eps)

# Rounding alone makes eigenvalues of about −1e-16 times the largest. Far below that, the sign is real.
MERCER_TOLERANCE = 1e-10

# Kernel values are multiplied by each other and by α, and the products must stay below 1e308.
LARGEST_VALUE = 1e150


def in_range(values: Floats, limit: float = LARGEST_VALUE) -> Floats:
    """Return the same values, or refuse them if they have overflowed or are about to."""
    if not np.abs(values).max(initial=0.0) <= limit:
        raise SvmVizError(
            _("The kernel's values are too large to work with; standardize the points, or lower γ or the degree.")
        )
    return values


class Spectrum(NamedTuple):
    eigenvalues: Floats  # (n,), largest first
    mercer: bool  # none is negative, beyond rounding


def spectrum(gram: Floats) -> Spectrum:
    """Return the eigenvalues of a Gram matrix (n, n), and whether they meet Mercer's condition."""
    eigenvalues = np.linalg.eigvalsh(in_range(gram))[::-1].astype(float)
    floor = -MERCER_TOLERANCE * np.abs(eigenvalues).max(initial=0.0)
    return Spectrum(frozen(eigenvalues), bool((eigenvalues >= floor).all()))


def is_mercer(kernel: Kernel, X: Floats) -> bool:
    """Return whether the Gram matrix of the points X (n, d) meets Mercer's condition.

    If the matrix of some of the points has a negative eigenvalue, so has the matrix of all. A small sample usually
    shows that, so one is tried first. At most 600 points are ever tried, spread evenly over the rest.
    """
    if kernel.mercer:
        return True
    X = X[np.lexsort(X.T)]
    samples = (X[:: ceil(len(X) / size)] for size in (24, 600))
    return all(spectrum(kernel(sample, sample)).mercer for sample in samples)
