"""The quadratic programmes of Weston and Watkins and of Crammer and Singer, solved by Clarabel.

    primal   minimize ½ Σₘ‖wₘ‖² + Σ Cᵢξ       with f_m = wₘ·φ(x) + bₘ and the constraints of margins.py
    dual     maximize 2Σαᵢₘ − ½ Σₘ βₘᵀK βₘ    with βᵢₘ = [yᵢ = m] Σₖαᵢₖ − αᵢₘ,  Σᵢβᵢₘ = 0,  α ≥ 0

and at most Cᵢ for the α of each group. wₘ = Σᵢ βᵢₘ φ(xᵢ).

Both kinds of kernel are put in one form, in which the margins are H α + A v and the
optimum has P v = Aᵀα. v holds the biases, for which P is 0. A kernel with few features has its wₘ in v
too, and no H; any other has its Gram matrix in H.
"""

import clarabel
import numpy as np
from scipy import sparse

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.function import Function
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range, is_mercer
from svmviz.svm.margins import MARGIN, JointEstimate, Margins
from svmviz.svm.numerics.features import features_of
from svmviz.svm.numerics.polish import JointForm, polished

MAX_STEPS = 60

# A has K columns for each feature, so with more than this the Gram matrix is the smaller.
_MOST_FEATURES = 100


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
        if features := features_of(kernel, X):
            features.turn()
        self._features = features if features is None or features.Z.shape[1] <= _MOST_FEATURES else None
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
        form = JointForm(
            sparse.csr_array(unit * self._gram[point][:, point] * (signs @ signs.T)),
            np.hstack([(signs[:, :, None] * (self._Z / stretch)[point, None]).reshape(len(point), -1), signs[:, 1:]]),
            np.concatenate([np.tile(1 / (unit * stretch**2), K), np.zeros(K - 1)]),
            C / unit,
            margins.group,
        )
        answer = _interior_point(form)
        if answer is None:
            return None
        v, multipliers, full = polished(form, *answer)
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


def _interior_point(form: JointForm) -> tuple[Floats, Floats] | None:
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
