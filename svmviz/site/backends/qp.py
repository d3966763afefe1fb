"""The joint quadratic programmes, solved by Mehrotra's interior-point method in NumPy.

The symbols are those of svm/numerics/joint_form.py. With t for what each group has left of its C, and s for how far
each margin exceeds 2 − ξ, the KKT conditions are

    H α + A v + ξ − s = 2,    P v = Aᵀα,    (a group's Σα) + t = C,    α s = 0,    t ξ = 0,    α, t, s, ξ ≥ 0.

Newton's method follows α s = t ξ = μ as μ falls to 0. The positive unknowns are kept as x = (α, t) and z = (s, ξ).
A hard margin has no t and no ξ. The answer need only be near: svm/numerics/polish.py makes it exact.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.progress import report_progress
from svmviz.svm import backend
from svmviz.svm.margins import MARGIN
from svmviz.svm.numerics import cholesky
from svmviz.svm.numerics.joint_form import JointForm

MAX_STEPS = 80
TOLERANCE = 1e-11

# Once the error is this small, rounding is the only reason why it might stop falling. So many more steps are tried.
_NEAR = 1e-6
_PATIENCE = 4

# A step goes at most this share of the way to where some entry of x or z would be 0.
_SHARE_TO_BOUNDARY = 0.99

# The multipliers are scaled to be near 1. With a hard margin that cannot be met, they grow past any limit.
_UNBOUNDED = 1e14

# The shares of its diagonal that are added to a matrix, in turn, until it has a Cholesky factor.
_RIDGES = (1e-15, 1e-13, 1e-11, 1e-8)

_Solver = Callable[[Floats], Floats]


class _Point(NamedTuple):
    """The unknowns, or a change in them."""

    v: Floats
    x: Floats
    z: Floats

    def moved(self, step: "_Point", length: float) -> "_Point":
        return _Point(self.v + length * step.v, self.x + length * step.x, self.z + length * step.z)


def solve(form: JointForm) -> tuple[Floats, Floats] | None:
    """Return v and α near the optimum, or None if there is no optimum."""
    N = len(form.A)
    H = None if form.gram is None else form.block(np.arange(N))
    point = _start(form)
    best = point
    least_error = np.inf
    steps_without_gain = 0
    with np.errstate(all="ignore"):  # a step that overflows is not taken
        for _step in range(MAX_STEPS):
            report_progress()
            if len(point.x) == N and point.x.max() > _UNBOUNDED:
                return None
            error = _error(form, point)
            steps_without_gain += 1
            if error < least_error:
                best = point
                least_error = error
                steps_without_gain = 0
            if error < TOLERANCE or (least_error < _NEAR and steps_without_gain >= _PATIENCE):
                break
            try:
                point = _next_point(_NewtonSystem(form, H, point), point)
            except np.linalg.LinAlgError:
                break
    return best.v, best.x[:N]


def _start(form: JointForm) -> _Point:
    """Return a point within the bounds, at which all the products α s and t ξ are about equal."""
    v = np.zeros(form.A.shape[1])
    if np.isinf(form.C).any():
        alpha = np.ones(len(form.A))
        return _Point(v, alpha, np.full(len(alpha), MARGIN))
    group_size = len(form.A) // len(form.C)
    alpha = np.minimum(form.C / (group_size + 1), 1.0)
    x = np.concatenate([alpha[form.group], form.C - group_size * alpha])
    return _Point(v, x, MARGIN * alpha.mean() / x)


def _margin_errors(form: JointForm, point: _Point) -> Floats:
    """Return 2 − (H α + A v + ξ − s), which is 0 at the optimum."""
    N = len(form.A)
    errors = form.shortfall(point.v, point.x[:N]) + point.z[:N]
    if len(point.x) > N:
        errors -= point.z[N:][form.group]
    return errors


def _error(form: JointForm, point: _Point) -> float:
    """Return the largest relative error in the KKT conditions."""
    alpha = point.x[: len(form.A)]
    gap = point.x @ point.z / alpha.sum()
    margin_error = np.abs(_margin_errors(form, point)).max()
    imbalance = np.abs(alpha @ form.A - form.P * point.v).max() / alpha.sum()
    return float(np.max([gap, margin_error, imbalance]))


def _next_point(system: "_NewtonSystem", point: _Point) -> _Point:
    """Return the point after one step of Mehrotra's predictor and corrector.

    The predictor aims at μ = 0. How far it gets tells which μ the corrector should aim at.
    """
    predictor = system.step(np.zeros(len(point.x)))
    length = min(1.0, _length_to_boundary(point, predictor))
    predicted = point.moved(predictor, length)
    gap = point.x @ point.z
    mu = min(1.0, float(predicted.x @ predicted.z / gap)) ** 3 * gap / len(point.x)
    corrector = system.step(mu - length * predictor.x * predictor.z)
    length = min(1.0, _SHARE_TO_BOUNDARY * _length_to_boundary(point, corrector))
    moved = point.moved(corrector, length)
    if not all(np.isfinite(part).all() for part in moved):
        raise np.linalg.LinAlgError("the step overflows")
    return moved


def _length_to_boundary(point: _Point, step: _Point) -> float:
    fastest_fall = -min((step.x / point.x).min(), (step.z / point.z).min())
    return 1 / max(float(fastest_fall), 1e-9)


class _NewtonSystem:
    """Newton's equations at one point. With s, t and ξ eliminated, they are

        M dα + A dv = (something),    P dv − Aᵀdα = Aᵀα − P v,

    where M is H, plus s/α on the diagonal, plus ξ/t in every entry of each group's block.
    """

    def __init__(self, form: JointForm, H: Floats | None, point: _Point) -> None:
        """Factor the equations of a Newton step from this point. H is None where the programme's H is 0."""
        N = len(form.A)
        self._form = form
        self._point = point
        self._soft = len(point.x) > N
        self._ratios = point.z / point.x
        on_diagonal = self._ratios[:N]
        in_blocks = self._ratios[N:] if self._soft else np.zeros(len(form.C))
        if H is None:
            self._solve_M = _block_solver(form.margins.grouped(on_diagonal), in_blocks)
        else:
            M = H + np.where(form.group[:, None] == form.group, in_blocks[form.group], 0.0)
            M[np.diag_indices(N)] += on_diagonal
            self._solve_M = _cholesky_solver(M)
        self._solved_A = self._solve_M(form.A)
        self._solve_for_v = _cholesky_solver(np.diag(form.P) + backend.linalg.product(form.A.T, self._solved_A))
        self._margin_errors = _margin_errors(form, point)
        self._imbalance = point.x[:N] @ form.A - form.P * point.v

    def step(self, products: Floats) -> _Point:
        """Return Newton's step toward x z = products."""
        form = self._form
        N = len(form.A)
        # dz = dz_if_x_stays − ratios × dx
        dz_if_x_stays = products / self._point.x - self._point.z
        right_side = self._margin_errors + dz_if_x_stays[:N]
        if self._soft:
            right_side -= dz_if_x_stays[N:][form.group]
        dalpha = self._solve_M(right_side)
        dv = self._solve_for_v(self._imbalance + dalpha @ form.A)
        dalpha -= self._solved_A @ dv
        dx: Floats = np.concatenate([dalpha, -np.bincount(form.group, dalpha)]) if self._soft else dalpha
        return _Point(dv, dx, dz_if_x_stays - self._ratios * dx)


def _cholesky_solver(M: Floats) -> _Solver:
    """Return a function that solves M x = right_side, for an M that is positive definite but for rounding."""
    for ridge in _RIDGES:
        factor = M.copy()
        factor[np.diag_indices(len(M))] *= 1 + ridge
        if not cholesky.factor_in_place(factor):
            return lambda right_side: backend.linalg.cholesky_solve(factor, right_side)
    raise np.linalg.LinAlgError("the matrix is not positive definite")


def _block_solver(on_diagonal: Floats, in_blocks: Floats) -> _Solver:
    """Return a function that solves M x = right_side, for the M of a programme whose H is 0.

    M then has one block diag(on_diagonal[g]) + in_blocks[g] for each group g.
    The Sherman-Morrison formula inverts each block. It is arranged so that no large numbers cancel.
    """
    u = 1 / on_diagonal  # (G, size of a group)
    identity = np.eye(u.shape[1])
    weighted = in_blocks[:, None] * u
    others = weighted @ (1 - identity)
    numerators = np.where(identity, 1 + others[:, :, None], -weighted[:, None, :])
    inverses = numerators * (u / (1 + weighted.sum(axis=1, keepdims=True)))[:, :, None]

    def solve_blocks(right_side: Floats) -> Floats:
        grouped = right_side.reshape(*u.shape, -1)
        return np.einsum("gij,gjk->gik", inverses, grouped).reshape(right_side.shape)

    return solve_blocks
