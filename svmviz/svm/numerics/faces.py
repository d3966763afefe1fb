"""The linear algebra of the active-set method: one step on a face of the box low ≤ a ≤ high.

On a face, the multipliers of the working set F move and the rest are held. The step `da` keeps Σa = 0
by letting F's first point p take up the others' change, and aims at the face's optimum, where g is the
same all over F. If the face is flat or curves downward in some direction, it has no optimum, and the
step is that direction, downhill, to be followed as far as the box allows. The symbols are those of signed.py.
"""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.svm import backend
from svmviz.svm.kernels import EPSILON
from svmviz.svm.numerics import cholesky
from svmviz.svm.numerics.features import Features
from svmviz.svm.numerics.signed import SignedProblem

# Up to this many points, dropping the dependent ones a step at a time is as quick as finding them all at once.
_FEW = 12


class FaceStep(NamedTuple):
    da: Floats  # (len(F),)
    length: float  # the multiple of `da` at which the optimum lies: 1, or inf if there is none
    w: Floats | None = None  # w at that optimum


class KernelFaces:
    """Steps from the Gram matrix, by Cholesky's method."""

    def __init__(self, problem: SignedProblem) -> None:
        self._problem = problem

    def rounding_error(self, a: Floats, w: Floats | None) -> float:
        """Return an estimate of the rounding error in g."""
        return 4 * self._problem.gram.rounding_error(a)

    def independent(self, F: Ints, room: Floats) -> Ints:
        """Return as many of the points F as span a face that has an optimum."""
        gram = self._problem.gram
        if len(F) <= _FEW or not gram.kernel.mercer:
            return F
        return F[cholesky.independent_rows(lambda: gram.block(F), gram.magnitude)]

    def step(self, F: Ints, a: Floats) -> FaceStep:
        """Return the step from the multipliers a (n,) toward the optimum of the face F."""
        excess = a.sum()
        if len(F) == 1:
            return FaceStep(np.array([-excess]), 1.0)
        H, row_of_p = self._curvature(F)
        g = self._problem.residual(a)[F] + excess * row_of_p
        slope = g - g[0]
        da, failed_at = cholesky.solve(H, slope)
        if not failed_at:
            return FaceStep(_with_p(da[1:], excess), 1.0)
        del H  # the next line makes another, and two might not fit in memory
        return _downhill(self._flat_direction(F, failed_at - 1)[1:], slope[1:])

    def _flat_direction(self, F: Ints, k: int) -> Floats:
        """Return a direction without upward curvature, given that F[k] is the first point that allows one."""
        direction = np.zeros(len(F))
        direction[k] = 1.0
        if k > 1:
            H, _row_of_p = self._curvature(F[: k + 1])
            column = H[k].copy()
            _leave_out(H, k)
            solved, _failed_at = cholesky.solve(H, column)
            direction[:k] = -solved[:k]
        return direction

    def _curvature(self, F: Ints) -> tuple[Floats, Floats]:
        """Return the Gram matrix H of the differences from p, and p's row of K. H may fill 200 MB: never copy it."""
        H = self._problem.gram.block(F)
        row_of_p = H[0].copy()
        H -= row_of_p
        H -= (row_of_p - row_of_p[0])[:, None]
        _leave_out(H, 0)
        return H, row_of_p


class FeatureFaces:
    """Steps from the features, by QR. The points on the margin fix w directly, so a huge C costs no accuracy."""

    def __init__(self, problem: SignedProblem, features: Features) -> None:
        self._y = problem.y
        self._Z = features.Z
        self._absolute_Z = np.abs(features.Z)
        self._scales = features.scales

    def rounding_error(self, a: Floats, w: Floats | None) -> float:
        """Return an estimate of the rounding error in g."""
        return 0.0 if w is None else 16 * EPSILON * float(self._scales.dot(np.abs(w)))

    def independent(self, F: Ints, room: Floats) -> Ints:
        """Return as many of the points F as are affinely independent, preferring those with much room to move."""
        rows = np.ones((len(F), len(self._scales) + 1))
        np.divide(self._Z[F], self._scales, out=rows[:, :-1], where=self._scales > 0)
        rows *= np.maximum(room / room.max(), 1e-3)[:, None]
        R, order = backend.linalg.pivoted_qr(rows.T)
        rank = np.count_nonzero(np.abs(R.diagonal()) > 1e-11)
        return F[order[:rank]]

    def step(self, F: Ints, a: Floats) -> FaceStep:
        """Return the step from the multipliers a (n,) toward the optimum of the face F."""
        Z = self._Z
        k = len(F) - 1
        excess = a.sum()
        # The k differences zᵢ − z_p are Q R. The first k columns of Q span them, and the rest are at right angles.
        if k:
            Q, R = backend.linalg.qr((Z[F[1:]] - Z[F[0]]).T, Z.shape[1])
        else:
            Q = np.eye(Z.shape[1])
            R = np.zeros((0, 0))
        absolute_Q = np.abs(Q)
        label_differences = self._y[F[1:]] - self._y[F[0]]

        rank = _count_leading(np.abs(R.diagonal()) > 1e-13 * self._scales.dot(absolute_Q)[:k])
        if rank < k:
            direction = np.zeros(k)
            direction[rank] = 1.0
            if rank:
                direction[:rank] = -backend.linalg.solve_upper(R[:rank, :rank], R[:rank, rank])
            return _downhill(direction, label_differences)

        # This is w = Σ aᵢzᵢ in Q's axes. Its first k coordinates must put all of F on their margins.
        w = (a.dot(Z) - excess * Z[F[0]]).dot(Q)
        da = np.zeros(0)
        if k:
            on_margins = backend.linalg.solve_lower(R.T, label_differences)
            da = backend.linalg.solve_upper(R, on_margins - w[:k])
            w[:k] = on_margins
        # Any other coordinate stays, unless it is nothing but rounding error.
        rounding_error = 2 * EPSILON * np.abs(a).dot(self._absolute_Z).dot(absolute_Q)
        w[k:] *= np.abs(w[k:]) > rounding_error[k:]
        return FaceStep(_with_p(da, excess), 1.0, Q.dot(w))


def _leave_out(H: Floats, k: int) -> None:
    """Give H the identity's row and column k, so that unknown k has no effect on the others."""
    H[k] = 0.0
    H[:, k] = 0.0
    H[k, k] = 1.0


def _count_leading(flags: Bools) -> int:
    """Return how many of the flags are true before the first false one."""
    return len(flags) if flags.all() else int(flags.argmin())


def _with_p(da: Floats, excess: float) -> Floats:
    """Return the whole step: first the change in p that makes Σa zero, and then the others' changes."""
    whole = np.empty(len(da) + 1)
    whole[0] = -excess - da.sum()
    whole[1:] = da
    return whole


def _downhill(direction: Floats, slope: Floats) -> FaceStep:
    """Return an endless step along the direction or against it, whichever improves the objective."""
    if direction.dot(slope) < 0:
        direction = -direction
    return FaceStep(_with_p(direction, 0.0), np.inf)
