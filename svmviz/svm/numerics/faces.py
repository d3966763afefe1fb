"""The linear algebra of the active-set method: one step on a face of the box.

On a face, the multipliers of the working set F move and the rest are held. The step `da` keeps Σa = 0
by letting F's first point p take up the others' change, and aims at the face's optimum, where g is the
same all over F. If the face is flat or curves downward in some direction, it has no optimum, and the
step is that direction, downhill, to be followed as far as the box allows.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Floats, Ints
from svmviz.svm.kernels import EPSILON
from svmviz.svm.numerics import cholesky
from svmviz.svm.numerics.features import Features
from svmviz.svm.numerics.signed import SignedProblem


class Move(NamedTuple):
    da: Floats  # (len(F),)
    reach: float  # the multiple of `da` at which the optimum lies: 1, or inf
    w: Floats | None = None  # w at that optimum


class KernelFaces:
    """Steps from the Gram matrix, by Cholesky's method."""

    def __init__(self, problem: SignedProblem) -> None:
        self._problem = problem

    def noise(self, a: Floats, w: Floats | None) -> float:
        """About the rounding error in g."""
        return 4 * self._problem.gram.blur(a)

    def independent(self, F: Ints, room: Floats) -> Ints:
        """As many of the points F as span a face that has an optimum."""
        if len(F) <= 12 or not self._problem.gram.kernel.mercer:
            return F  # shedding a few, a step at a time, is as quick
        gram = self._problem.gram
        return F[cholesky.independent_rows(lambda: gram.block(F), gram.magnitude)]

    def move(self, F: Ints, a: Floats) -> Move:
        excess = a.sum()
        if len(F) == 1:
            return Move(np.array([-excess]), 1.0)
        H, first = self._curvature(F)
        g = self._problem.residual(a)[F] + excess * first
        slope = g - g[0]
        da, failed = cholesky.solve(H, slope)
        if not failed:
            return Move(_with_first(da[1:], excess), 1.0)
        del H
        k, ray = failed - 1, np.zeros(len(F))
        ray[k] = 1.0
        if k > 1:
            H = self._curvature(F[: k + 1])[0]
            column = H[k].copy()
            H[k], H[:, k], H[k, k] = 0.0, 0.0, 1.0
            ray[:k] = -cholesky.solve(H, column)[0][:k]
        return _downhill(ray[1:], slope[1:])

    def _curvature(self, F: Ints) -> tuple[Floats, Floats]:
        """The Gram matrix of the differences from p, and p's own row of K. H may fill 200 MB, so it is never copied."""
        H = self._problem.gram.block(F)
        first = H[0].copy()
        H -= first
        H -= (first - first[0])[:, None]
        H[:, 0], H[0], H[0, 0] = 0.0, 0.0, 1.0  # p itself stays out of the solution
        return H, first


class FeatureFaces:
    """Steps from the features, by QR. The points on the margin fix w directly, so a huge C costs no digits."""

    def __init__(self, problem: SignedProblem, features: Features) -> None:
        self._y, self._Z, self._scales = problem.y, features.Z, features.scales
        self._sizes = np.abs(features.Z)

    def noise(self, a: Floats, w: Floats | None) -> float:
        return 0.0 if w is None else 16 * EPSILON * float(self._scales.dot(np.abs(w)))

    def independent(self, F: Ints, room: Floats) -> Ints:
        """As many of the points F as are affinely independent, preferring those with room to move."""
        columns = np.ones((len(F), len(self._scales) + 1))
        np.divide(self._Z[F], self._scales, out=columns[:, :-1], where=self._scales > 0)
        columns *= np.maximum(room / room.max(), 1e-3)[:, None]
        R, pivots = lapack.dgeqp3(columns.T)[:2]
        return F[pivots[: np.count_nonzero(np.abs(R.diagonal()) > 1e-11)] - 1]

    def move(self, F: Ints, a: Floats) -> Move:
        Z, r, k = self._Z, self._Z.shape[1], len(F) - 1
        excess = a.sum()
        if k == 0:
            Q = np.eye(r)
        else:
            # The differences zᵢ − z_p are Q R. Q's first k columns span them, and the rest lie across them.
            R, tau = lapack.dgeqrf((Z[F[1:]] - Z[F[0]]).T)[:2]
            square = np.zeros((r, r), order="F")
            square[:, :k] = R[:, :r]
            Q = lapack.dorgqr(square, tau, overwrite_a=1)[0]
        gaps = self._y[F[1:]] - self._y[F[0]]
        spread = np.abs(Q)
        rank = k and _leading(np.abs(R.diagonal()) > 1e-13 * self._scales.dot(spread)[:k])
        if rank < k:
            ray = np.zeros(k)
            ray[rank] = 1.0
            if rank:
                ray[:rank] = -lapack.dtrtrs(R[:rank, :rank], R[:rank, rank])[0]
            return _downhill(ray, gaps)
        # w in Q's axes. Across the differences it is Σ aᵢ zᵢ, unless that sum is nothing but rounding.
        w = (a.dot(Z) - excess * Z[F[0]]).dot(Q)
        rounding = 2 * EPSILON * np.abs(a).dot(self._sizes).dot(spread)
        da = np.zeros(0)
        if k:
            along = lapack.dtrtrs(R[:k], gaps, trans=1)[0]
            da = lapack.dtrtrs(R[:k], along - w[:k])[0]
            w[:k] = along
        w[k:] *= np.abs(w[k:]) > rounding[k:]
        return Move(_with_first(da, excess), 1.0, Q.dot(w))


def _leading(flags: np.ndarray) -> int:
    """How many of the flags are true before the first false one."""
    return len(flags) if flags.all() else int(flags.argmin())


def _with_first(da: Floats, excess: float) -> Floats:
    """The whole step, with the change in p that makes Σa zero."""
    whole = np.empty(len(da) + 1)
    whole[0], whole[1:] = -excess - da.sum(), da
    return whole


def _downhill(ray: Floats, slope: Floats) -> Move:
    return Move(_with_first(ray if ray.dot(slope) >= 0 else -ray, 0.0), np.inf)
