"""The quadratic programmes of Weston and Watkins and of Crammer and Singer, solved by Clarabel.

    primal   minimize ½ Σₘ‖wₘ‖² + Σ Cᵢξ       with f_m = wₘ·φ(x) + bₘ and the constraints of margins.py
    dual     maximize 2Σαᵢₘ − ½ Σₘ βₘᵀK βₘ    with βᵢₘ = [yᵢ = m] Σₖαᵢₖ − αᵢₘ,  Σᵢβᵢₘ = 0,  α ≥ 0

and at most Cᵢ for the α of each group. wₘ = Σᵢ βᵢₘ φ(xᵢ).

Both kinds of kernel are put in one form, in which the margins are H α + A v and the
optimum has P v = Aᵀα. v holds the biases, for which P is 0. A kernel with few features has its wₘ in v
too, and no H; any other has its Gram matrix in H.
"""

from typing import NamedTuple

import clarabel
import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.active_set import EXACT, snapped
from svmviz.svm.features import Features
from svmviz.svm.function import Function
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range, is_mercer
from svmviz.svm.margins import MARGIN, JointEstimate, Margins

MAX_STEPS = 60
MAX_POLISHING_STEPS = 200
MAX_POLISHING_WORK = 4e10  # the sum of the cubes of the systems' sizes


class _Form(NamedTuple):
    H: sparse.csr_array  # (N, N)
    A: Floats  # (N, len(v))
    P: Floats  # (len(v),) a diagonal
    C: Floats  # (G,)
    group: Ints  # (N,)


class QuadraticProgramme:
    def __init__(self, X: Floats, margins: Margins, kernel: Kernel) -> None:
        if not is_mercer(kernel, X):
            raise SvmVizError(
                _(
                    "This kernel breaks Mercer's condition on these points (its Gram matrix has a negative "
                    "eigenvalue), so the joint QP is not convex; use another kernel, or the LP."
                )
            )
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

    def attempt(self, C: Floats, unit: float) -> JointEstimate | None:
        """Solve for the penalties C (G,), with the multipliers measured in `unit`s. None if there is no answer."""
        margins, K, r = self._margins, self._margins.K, self._Z.shape[1]
        signs, point = margins.signs, margins.point
        stretch = np.maximum(np.abs(self._Z).max(0), unit**-0.5)  # so that no entry of A or P passes 1
        form = _Form(
            sparse.csr_array(unit * self._gram[point][:, point] * (signs @ signs.T)),
            np.hstack([(signs[:, :, None] * (self._Z / stretch)[point, None]).reshape(len(point), -1), signs[:, 1:]]),
            np.concatenate([np.tile(1 / (unit * stretch**2), K), np.zeros(K - 1)]),
            C / unit,
            margins.group,
        )
        answer = _interior_point(form)
        if answer is None:
            return None
        v, multipliers, full = _polished(form, *answer)
        W, biases = v[: K * r].reshape(K, r) / stretch, np.concatenate([[0.0], v[K * r :]])
        multipliers = np.where(multipliers == form.C[form.group], C[form.group], multipliers * unit)
        alpha = margins.table(multipliers)
        beta = np.eye(K)[margins.codes] * alpha.sum(1, keepdims=True) - alpha
        sizes = ((W**2).sum(1) + (beta * (self._gram @ beta)).sum(0)) / 2
        functions = [self._function(beta[:, m], W[m], float(biases[m])) for m in range(K)]
        bound = float(MARGIN * multipliers.sum() - sizes.sum())
        return JointEstimate(functions, beta, alpha, multipliers, full, sizes, bound)

    def _function(self, beta: Floats, w: Floats, b: float) -> Function:
        expansion, shift = (None, 0.0) if self._features is None else self._features.expansion(w)
        return Function(self._kernel, self._X[beta != 0], beta[beta != 0], b + shift, expansion)


def _interior_point(form: _Form) -> tuple[Floats, Floats] | None:
    """v and α from: minimize ½ αᵀH α + ½‖u‖² − 2Σα with Aᵀα = √P u. That equation's multipliers are v."""
    H, A, P, C, group = form
    N, size = A.shape
    limits = C[np.isfinite(C)]
    box = [-sparse.eye_array(N), sparse.eye_array(len(C), format="csr")[np.isfinite(C)][:, group]]
    rows = [[sparse.csc_array(A.T), sparse.diags_array(-np.sqrt(P))], *([side, None] for side in box)]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, MAX_STEPS, 1
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10
    settings.direct_solve_method = "faer"
    answer = clarabel.DefaultSolver(
        sparse.block_diag([sparse.triu(H), sparse.eye_array(size)], format="csc"),
        np.concatenate([np.full(N, -MARGIN), np.zeros(size)]),
        sparse.block_array(rows, format="csc"),
        np.concatenate([np.zeros(size + N), limits]),
        [clarabel.ZeroConeT(size), clarabel.NonnegativeConeT(N + len(limits))],
        settings,
    ).solve()
    v, alpha = np.array(answer.z[:size]), np.array(answer.x[:N])
    if "Infeasible" in str(answer.status) or not 0 < alpha.sum() + np.abs(v).sum() < LARGEST_VALUE:
        return None
    return v, alpha


def _polished(form: _Form, v: Floats, alpha: Floats) -> tuple[Floats, Floats, Bools]:
    """v, α and the full groups. An interior point only nears them, so finish as active_set.py does, or else round."""
    H, A, P, C, group = form
    alpha, full = _rounded(form, v, alpha)
    rounded, used, work = (v, alpha.copy(), full.copy()), alpha > 0, 0
    for _step_count in range(MAX_POLISHING_STEPS):
        # The only multiplier of a full group is held at C. Several may still trade with each other.
        members = np.bincount(group, used)
        F, trading = np.flatnonzero(used & ~(full & (members == 1))[group]), np.flatnonzero(full & (members > 1))
        work += (len(F) + len(v) + len(trading)) ** 3
        if work > MAX_POLISHING_WORK:
            break
        dv, change = _step(form, F, trading, v, alpha)
        # What a group has left of its C is one more number that may not fall below 0.
        amounts = np.concatenate([alpha[F], np.where(full, np.inf, C - np.bincount(group, alpha)).clip(0)])
        rates = np.concatenate([change, -np.bincount(group[F], change, len(C))])
        urgency = -rates / (amounts + 2 * EPSILON * np.linalg.norm(alpha) + 1 / LARGEST_VALUE)
        first = int(urgency.argmax())
        if urgency[first] > 1:
            alpha[F] = (alpha[F] - amounts[first] / rates[first] * change).clip(0)
            if first < len(F):
                alpha[F[first]], used[F[first]] = 0.0, False
            else:
                full[first - len(F)] = True
            alpha = _filled(form, alpha, full)
            continue
        v, alpha[F] = v + dv, (alpha[F] + change).clip(0)
        shortfall = MARGIN - H @ alpha - A @ v
        slack = np.where(full, np.where(used, shortfall, -np.inf).reshape(len(C), -1).max(1), 0.0)
        beyond = shortfall - slack[group]
        violation = np.concatenate([np.where(used, np.abs(beyond), beyond), -slack])
        worst = int(violation.argmax())
        if violation[worst] <= EXACT + 8 * EPSILON * (abs(H) @ alpha + np.abs(A) @ np.abs(v)).max():
            if np.abs(P * v - alpha @ A).max() <= EXACT * alpha.sum():
                alpha = snapped(alpha, C[group])
                full |= snapped(np.bincount(group, alpha), C) == C
                return v, _filled(form, alpha, full), full
        elif worst < len(alpha):
            used[worst] = True
        else:
            full[worst - len(alpha)] = False
    return rounded


def _rounded(form: _Form, v: Floats, alpha: Floats) -> tuple[Floats, Bools]:
    """α with each multiplier or group on the bound that it leans toward, and which groups are then full."""
    H, A, C, group = form.H, form.A, form.C, form.group
    alpha = alpha.clip(1 / LARGEST_VALUE)
    pull = np.linalg.norm(alpha) / len(alpha) ** 0.5 * (MARGIN - H @ alpha - A @ v)
    worst = pull.reshape(len(C), -1).max(1).clip(0)
    alpha = np.where(alpha + pull - worst[group] <= 0, 0.0, alpha)
    full = np.bincount(group, alpha) + worst >= C
    return _filled(form, alpha, full), full


def _filled(form: _Form, alpha: Floats, full: Bools) -> Floats:
    """α with the multipliers of each full group stretched to add up to its C."""
    totals, alpha = np.bincount(form.group, alpha), alpha.copy()
    rows = np.flatnonzero((full & (totals > 0))[form.group])
    alpha[rows] = alpha[rows] / totals[form.group[rows]] * form.C[form.group[rows]]
    return alpha


def _step(form: _Form, F: Ints, trading: Ints, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """The changes in v and in α[F] that give P v = Aᵀα, and margins of 2 − ξ on F.

    The ξ of the `trading` groups are unknowns too, and their multipliers keep their sums.
    """
    H, A = form.H[F], np.hstack([form.A[F], form.group[F, None] == trading])
    held = np.zeros(len(trading))
    system = np.block([[np.diag(np.concatenate([form.P, held])), -A.T], [A, H[:, F].toarray()]])
    wanted = np.concatenate([alpha @ form.A - form.P * v, held, MARGIN - H @ alpha - form.A[F] @ v])
    # A slight ridge makes a singular system solvable, and solving again for what is left removes its effect.
    ridge = np.diag(1e-13 * (system.diagonal() + 1e-1))
    factor, pivots = lapack.dgetrf(system + ridge, overwrite_a=1)[:2]
    change = np.zeros(len(wanted))
    for _refinement in range(3):
        change += lapack.dgetrs(factor, pivots, wanted - system @ change)[0]
    return change[: len(v)], change[A.shape[1] :]
