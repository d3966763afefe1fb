"""The points in feature space, for a kernel that has finitely many features.

Monomials of real data are nearly parallel, and differ in size by many powers of ten. Moving the origin
and turning the axes changes neither the problem nor α, so the solvers work on

    Z = (φ(X) − centre) · axes,

whose columns are far from parallel and stand in order of size.
"""

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Floats
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range
from svmviz.svm.numerics.evaluation import monomials_of
from svmviz.svm.polynomial import Monomials


class Features:
    def __init__(self, monomials: Monomials, X: Floats) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            phi = monomials(X)
        self._extent = in_range(np.abs(phi).max(0), LARGEST_VALUE**0.5)
        self._centre = phi[len(X) // 2]
        self._axes: Floats | None = None  # until they are turned, the monomials themselves
        self.Z: Floats = phi - self._centre  # (n, r)
        self.scales: Floats = np.abs(self.Z).max(0)  # (r,)

    def turn(self) -> None:
        """Turn the axes, once. A w from before has no meaning after."""
        if self._axes is None:
            self._axes = _axes(self.Z, 4 * EPSILON * len(self.Z) ** 0.5 * self._extent)
            self.Z = self.Z @ self._axes
            self.scales = np.abs(self.Z).max(0)

    def expansion(self, w: Floats) -> tuple[Floats, float]:
        """The weights of the monomials and the constant that together give w·z."""
        # A w that is only rounding becomes 0. Far from the origin it would otherwise show.
        vanishes = self.scales @ np.abs(w) < TOLERANCE / 1000
        expansion = np.zeros(len(self._centre)) if vanishes else self._weights(w)
        return expansion, -float(expansion @ self._centre)

    def _weights(self, w: Floats) -> Floats:
        return w if self._axes is None else self._axes @ w

    def w_of(self, expansion: Floats) -> Floats:
        """The w (r,) that has these weights of the monomials."""
        return expansion if self._axes is None else expansion @ self._axes

    def blur(self, w: Floats) -> float:
        """How far rounding in the monomials themselves can move f."""
        return EPSILON * float(self._extent @ np.abs(self._weights(w)))


def features_of(kernel: Kernel, X: Floats) -> Features | None:
    """None unless the kernel meets Mercer's condition and has few features."""
    monomials = monomials_of(kernel, X)
    return Features(monomials, X) if monomials is not None and kernel.mercer else None


def _axes(centred: Floats, noise: Floats) -> Floats:
    """Orthonormal axes for the rows of `centred`, from two QR factorizations (Stewart's QLP).

    Unlike the SVD, this keeps the digits of small columns. An axis along which the points differ only
    by rounding (collinear points; more monomials than points) is left out.
    """
    packed, pivots = lapack.dgeqp3(centred)[:2]
    order = pivots - 1
    R = np.triu(packed[: centred.shape[1]])
    R = R[(np.abs(R) > noise[order]).any(1)]
    axes = np.zeros((len(order), max(1, len(R))))
    if len(R):
        axes[order] = lapack.dorgqr(*lapack.dgeqrf(R.T)[:2])[0]
    return axes
