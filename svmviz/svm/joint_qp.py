"""Weston and Watkins' quadratic programme, solved by Clarabel.

    primal   minimize ½ Σₘ‖wₘ‖² + C Σξᵢₘ      with f_m = wₘ·φ(x) + bₘ and the constraints of margins.py
    dual     maximize 2Σαᵢₘ − ½ Σₘ βₘᵀK βₘ    with βᵢₘ = [yᵢ = m] Σₖαᵢₖ − αᵢₘ,  Σᵢβᵢₘ = 0,  0 ≤ α ≤ C

and wₘ = Σᵢ βᵢₘ φ(xᵢ). Both kinds of kernel are put in one form, in which the margins are H α + A v and the
optimum has P v = Aᵀα. v holds the biases, for which P is 0. A kernel with few features has its wₘ in v
too, and no H; any other has its Gram matrix in H.
"""

from typing import NamedTuple

import clarabel
import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from svmviz.arrays import Floats, Ints
from svmviz.svm.active_set import EXACT, advance, snapped
from svmviz.svm.features import Features
from svmviz.svm.function import Function
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range
from svmviz.svm.margins import Attempt, Margins

MAX_STEPS = 60
MAX_POLISHING_STEPS = 200
MAX_POLISHING_WORK = 4e10  # the sum of the cubes of the systems' sizes


class _Form(NamedTuple):
    H: sparse.csr_array  # (N, N)
    A: Floats  # (N, len(v))
    P: Floats  # (len(v),) a diagonal
    C: float


class QuadraticProgramme:
    def __init__(self, X: Floats, margins: Margins, kernel: Kernel) -> None:
        self._X, self._margins, self._kernel = X, margins, kernel
        monomials = kernel.monomials
        self._features = Features(monomials, X) if monomials is not None and kernel.mercer else None
        if self._features is None:
            self._Z, self._gram = np.zeros((len(X), 0)), in_range(kernel(X, X))
            self._gram[np.abs(self._gram) < EPSILON**2 * np.abs(self._gram).max()] = 0.0  # a narrow RBF is sparse
        else:
            self._Z, self._gram = self._features.Z, np.zeros((len(X), len(X)))
        largest = max(np.abs(self._Z).max(initial=0.0) ** 2, np.abs(self._gram).max())
        self.magnitude = max(float(largest), 1 / LARGEST_VALUE)

    def attempt(self, C: float, unit: float) -> Attempt | None:
        """Solve with the multipliers measured in `unit`s. None if the constraints cannot be met."""
        margins, K, r = self._margins, self._margins.K, self._Z.shape[1]
        signs, point = margins.signs, margins.point
        stretch = np.maximum(np.abs(self._Z).max(0), unit**-0.5)  # so that no entry of A or P passes 1
        form = _Form(
            sparse.csr_array(unit * self._gram[point][:, point] * (signs @ signs.T)),
            np.hstack([(signs[:, :, None] * (self._Z / stretch)[point, None]).reshape(len(point), -1), signs[:, 1:]]),
            np.concatenate([np.tile(1 / (unit * stretch**2), K), np.zeros(K - 1)]),
            C / unit,
        )
        answer = _interior_point(form)
        if answer is None:
            return None
        v, multipliers = _polished(form, *answer)
        W, biases = v[: K * r].reshape(K, r) / stretch, np.concatenate([[0.0], v[K * r :]])
        multipliers = np.where(multipliers == form.C, C, multipliers * unit)
        alpha = margins.table(multipliers)
        beta = np.eye(K)[margins.codes] * alpha.sum(1, keepdims=True) - alpha
        sizes = ((W**2).sum(1) + (beta * (self._gram @ beta)).sum(0)) / 2
        functions = [self._function(beta[:, m], W[m], float(biases[m])) for m in range(K)]
        return Attempt(functions, beta, alpha, multipliers, sizes, float(2 * multipliers.sum() - sizes.sum()))

    def _function(self, beta: Floats, w: Floats, b: float) -> Function:
        expansion, shift = (None, 0.0) if self._features is None else self._features.expansion(w)
        return Function(self._kernel, self._X[beta != 0], beta[beta != 0], b + shift, expansion)


def _interior_point(form: _Form) -> tuple[Floats, Floats] | None:
    """v and α from: minimize ½ αᵀH α + ½‖u‖² − 2Σα with Aᵀα = √P u. That equation's multipliers are v."""
    H, A, P, C = form
    N, size = A.shape
    box = [-sparse.eye_array(N), sparse.eye_array(N)] if np.isfinite(C) else [-sparse.eye_array(N)]
    rows = [[sparse.csc_array(A.T), sparse.diags_array(-np.sqrt(P))], *([side, None] for side in box)]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, MAX_STEPS, 1
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10
    settings.direct_solve_method = "faer"
    answer = clarabel.DefaultSolver(
        sparse.block_diag([sparse.triu(H), sparse.eye_array(size)], format="csc"),
        np.concatenate([np.full(N, -2.0), np.zeros(size)]),
        sparse.block_array(rows, format="csc"),
        np.concatenate([np.zeros(size + N), np.full(N * (len(box) - 1), C)]),
        [clarabel.ZeroConeT(size), clarabel.NonnegativeConeT(N * len(box))],
        settings,
    ).solve()
    v, alpha = np.array(answer.z[:size]), np.array(answer.x[:N])
    if "Infeasible" in str(answer.status) or not 0 < alpha.sum() + np.abs(v).sum() < LARGEST_VALUE:
        return None
    return v, alpha


def _polished(form: _Form, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """An interior point only nears the answer, so finish as active_set.py does. Failing that, round it."""
    H, A, P, C = form
    leaning = alpha + np.linalg.norm(alpha) / len(alpha) ** 0.5 * (2 - H @ alpha - A @ v)
    alpha = np.where(leaning <= 0, 0.0, np.where(leaning >= C, C, alpha.clip(0, C)))
    rounded, F, work = (v, alpha.copy()), np.flatnonzero((alpha > 0) & (alpha < C)), 0
    low, high = np.zeros(len(alpha)), np.full(len(alpha), C)
    for _ in range(MAX_POLISHING_STEPS):
        work += (len(F) + len(v)) ** 3
        if work > MAX_POLISHING_WORK:
            break
        dv, change = _step(form, F, v, alpha)
        blocked = advance(alpha, F, change, 1.0, low[F], high[F]) if len(F) else None
        if blocked is not None:
            F = np.delete(F, blocked)
            continue
        v = v + dv
        shortfall = 2 - H @ alpha - A @ v
        violation = np.maximum(shortfall * (alpha < C), -shortfall * (alpha > 0))
        noise = 8 * EPSILON * (abs(H) @ alpha + np.abs(A) @ np.abs(v)).max()
        if violation.max() > EXACT + noise:
            F = np.union1d(F, violation.argmax())
        elif np.abs(P * v - alpha @ A).max() <= EXACT * alpha.sum():
            return v, snapped(alpha, high)
    return rounded


def _step(form: _Form, F: Ints, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """The changes in v and in α[F] that give P v = Aᵀα, and margins of 2 on F."""
    H, A, P = form.H[F], form.A[F], form.P
    system = np.block([[np.diag(P), -A.T], [A, H[:, F].toarray()]])
    wanted = np.concatenate([alpha @ form.A - P * v, 2 - H @ alpha - A @ v])
    # A slight ridge makes a singular system solvable, and solving again for what is left removes its effect.
    ridge = np.diag(1e-13 * (system.diagonal() + 1e-1))
    factor, pivots = lapack.dgetrf(system + ridge, overwrite_a=1)[:2]
    change = np.zeros(len(wanted))
    for _ in range(3):
        change += lapack.dgetrs(factor, pivots, wanted - system @ change)[0]
    return change[: len(v)], change[len(v) :]
