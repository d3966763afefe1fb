"""Weston and Watkins' quadratic programme, solved by Clarabel.

    minimize ½ Σₘ‖wₘ‖² + C Σξᵢₘ    with f_m = wₘ·z + bₘ and the constraints of margins.py

z holds a point's features: the monomials, or its row of a factor of the Gram matrix. The primal in these
is much smaller than the dual. The constraints' multipliers αᵢₘ then give wₘ = Σᵢ βᵢₘ zᵢ, where
βᵢₘ = [yᵢ = m] Σₖαᵢₖ − αᵢₘ.
"""

import clarabel
import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from svmviz.arrays import Floats
from svmviz.svm.features import Features
from svmviz.svm.function import TOLERANCE, Function
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range
from svmviz.svm.margins import Attempt, Margins

MAX_STEPS = 80
_POLISHING_ROUNDS = 6


class QuadraticProgramme:
    def __init__(self, X: Floats, margins: Margins, kernel: Kernel) -> None:
        self._X, self._margins, self._kernel = X, margins, kernel
        monomials = kernel.monomials
        self._features = Features(monomials, X) if monomials is not None and kernel.mercer else None
        self._Z = _factor(in_range(kernel(X, X))) if self._features is None else self._features.Z
        self._scales = np.abs(self._Z).max(0)
        self.magnitude = max(float(self._scales.max()) ** 2, 1 / LARGEST_VALUE)

    def attempt(self, C: float, unit: float) -> Attempt | None:
        """Solve with the objective measured in `unit`s. None if the constraints cannot be met."""
        margins, K, r = self._margins, self._margins.K, len(self._scales)
        # The unknowns v are each wₘ, stretched so that no coefficient passes 1, and the biases but the first.
        stretch = np.maximum(self._scales, unit**-0.5)
        rows = (margins.signs[:, :, None] * (self._Z / stretch)[margins.point, None]).reshape(-1, K * r)
        A = np.hstack([rows, margins.signs[:, 1:]])
        P = np.concatenate([np.tile(1 / (unit * stretch**2), K), np.zeros(K - 1)])
        answer = _solve(P, A, C / unit)
        if answer is None:
            return None
        v, multipliers = answer
        W, biases = v[: K * r].reshape(K, r) / stretch, np.concatenate([[0.0], v[K * r :]])
        multipliers = np.where(multipliers == C / unit, C, multipliers * unit)
        alpha = margins.table(multipliers)
        beta = np.eye(K)[margins.codes] * alpha.sum(1, keepdims=True) - alpha
        sizes = (W**2).sum(1) / 2
        functions = [self._function(beta[:, m], W[m], float(biases[m])) for m in range(K)]
        return Attempt(functions, beta, alpha, multipliers, sizes, float(2 * multipliers.sum() - sizes.sum()))

    def _function(self, beta: Floats, w: Floats, b: float) -> Function:
        expansion, shift = (None, 0.0) if self._features is None else self._features.expansion(w)
        return Function(self._kernel, self._X[beta != 0], beta[beta != 0], b + shift, expansion)


def _factor(gram: Floats) -> Floats:
    """Z (n, r) with Z Zᵀ equal to the Gram matrix, to rounding."""
    packed, pivots, rank = lapack.dpstrf(gram, 16 * EPSILON * np.abs(gram).max(), lower=1)[:3]
    Z = np.zeros((len(gram), max(1, rank)))
    Z[pivots - 1, :rank] = np.tril(packed)[:, :rank]
    return np.where(np.abs(Z) > EPSILON**1.5 * np.abs(Z).max(), Z, 0.0)  # a narrow RBF leaves it sparse


def _solve(P: Floats, A: Floats, C: float) -> tuple[Floats, Floats] | None:
    """v and the multipliers for: minimize ½ Σ P v² + C Σξ with A v + ξ ≥ 2, ξ ≥ 0."""
    N, size = A.shape
    slacks = N if np.isfinite(C) else 0
    constraints = sparse.block_array(
        [[sparse.csc_array(A), sparse.eye_array(N, slacks)], [None, sparse.eye_array(slacks)]], format="csc"
    )
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, MAX_STEPS, 1
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10
    settings.direct_solve_method = "faer"
    answer = clarabel.DefaultSolver(
        sparse.diags_array(np.concatenate([P, np.zeros(slacks)]), format="csc"),
        np.concatenate([np.zeros(size), np.full(slacks, C)]),
        -constraints,
        np.concatenate([np.full(N, -2.0), np.zeros(slacks)]),
        [clarabel.NonnegativeConeT(N + slacks)],
        settings,
    ).solve()
    v, alpha = np.array(answer.x[:size]), np.array(answer.z[:N])
    if "Infeasible" in str(answer.status) or not np.isfinite(v.sum() + alpha.sum()):
        return None
    return _polished(P, A, C, v, alpha)


def _polished(P: Floats, A: Floats, C: float, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """An interior point only nears the answer. Decide which constraints are tight, and solve those exactly."""
    typical = float(alpha @ alpha / max(alpha.sum(), 1 / LARGEST_VALUE))
    leaning = alpha + typical * (2 - A @ v)
    alpha = np.where(leaning <= 0, 0.0, np.where(leaning >= C, C, alpha.clip(0, C)))
    rough, tight = (v, alpha), (alpha > 0) & (alpha < C)
    for _ in range(_POLISHING_ROUNDS):
        v, alpha = _on_face(P, A, np.flatnonzero(tight), v, alpha)
        shortfall, near = 2 - A @ v, 1e-13 * np.abs(alpha).max()
        escaped = (alpha < -near) | (alpha > C + near)
        alpha = np.where(alpha <= near, 0.0, np.where(alpha >= C - near, C, alpha))
        wrong = ((shortfall > TOLERANCE / 10) & (alpha < C)) | ((shortfall < -TOLERANCE / 10) & (alpha > 0))
        if not escaped.any() and not wrong.any():
            balanced = np.abs(P * v - alpha @ A).max() <= TOLERANCE * alpha.sum()
            return (v, alpha) if balanced else rough
        tight = (tight | wrong) & ~escaped
    return rough


def _on_face(P: Floats, A: Floats, tight: np.ndarray, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """The nearest solution of P v = Aᵀα with A v = 2 on the tight rows, the other α held."""
    rows, alpha = A[tight], alpha.copy()
    # The ridge makes a singular system solvable, and repeating the solve removes its effect.
    ridge = 1e-12
    system = np.block([[np.diag(P + ridge), -rows.T], [rows, ridge * np.eye(len(tight))]])
    factor, pivots = lapack.dgetrf(system, overwrite_a=1)[:2]
    for _ in range(4):
        change = lapack.dgetrs(factor, pivots, np.concatenate([alpha @ A - P * v, 2 - rows @ v]))[0]
        v = v + change[: len(v)]
        alpha[tight] += change[len(v) :]
    return v, alpha
