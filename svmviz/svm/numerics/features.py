"""The points in feature space, for a kernel that has finitely many features.

Monomials of real data are nearly parallel, and differ in size by many powers of ten. Moving the origin
and rotating the axes changes neither the problem nor α, so the solvers work on

    Z = (φ(X) − centre) · axes,

whose columns are far from parallel and stand in order of size.
"""

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm import backend
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range
from svmviz.svm.numerics.evaluation import monomials_of
from svmviz.svm.polynomial import Monomials


class Features:
    def __init__(self, monomials: Monomials, X: Floats) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            phi = monomials(X)
        self._extent = in_range(np.abs(phi).max(axis=0), LARGEST_VALUE**0.5)
        self._centre = phi[len(X) // 2]
        self._axes: Floats | None = None  # until `rotate` is called, the axes are the monomials themselves
        self.Z: Floats = phi - self._centre  # (n, r)
        self.scales: Floats = np.abs(self.Z).max(axis=0)  # (r,)

    def rotate(self) -> None:
        """Rotate the axes, unless that has been done. A w from before the rotation has no meaning after it."""
        if self._axes is None:
            self._axes = _principal_axes(self.Z, 4 * EPSILON * len(self.Z) ** 0.5 * self._extent)
            self.Z = self.Z @ self._axes
            self.scales = np.abs(self.Z).max(axis=0)

    def expansion(self, w: Floats) -> tuple[Floats, float]:
        """Return the weights of the monomials and the constant that together give w·z."""
        # A w that is only rounding error becomes 0. Far from the origin it would otherwise show.
        vanishes = self.scales @ np.abs(w) < TOLERANCE / 1000
        expansion = np.zeros(len(self._centre)) if vanishes else self._monomial_weights(w)
        return expansion, -float(expansion @ self._centre)

    def _monomial_weights(self, w: Floats) -> Floats:
        return w if self._axes is None else self._axes @ w

    def w_of(self, expansion: Floats) -> Floats:
        """Return the w (r,) that has these weights of the monomials."""
        return expansion if self._axes is None else expansion @ self._axes

    def rounding_error(self, w: Floats) -> float:
        """Return how far rounding in the monomials themselves can move f."""
        return EPSILON * float(self._extent @ np.abs(self._monomial_weights(w)))


def features_of(kernel: Kernel, X: Floats) -> Features | None:
    """Return the features of the points X, or None unless the kernel meets Mercer's condition and has few."""
    monomials = monomials_of(kernel, X)
    return Features(monomials, X) if monomials is not None and kernel.mercer else None


def _principal_axes(centred: Floats, rounding_errors: Floats) -> Floats:
    """Return orthonormal axes for the rows of `centred`, from two QR factorizations (Stewart's QLP).

    Unlike the SVD, this keeps small columns accurate. An axis along which the points differ only
    by rounding (collinear points; more monomials than points) is left out.
    """
    R, order = backend.linalg.pivoted_qr(centred)
    R = np.triu(R)
    R = R[(np.abs(R) > rounding_errors[order]).any(axis=1)]
    axes = np.zeros((len(order), max(1, len(R))))
    if len(R):
        axes[order] = backend.linalg.qr(R.T, len(R))[0]
    return axes
