"""The joint quadratic programmes (see joint.py), scaled for a back end and read back from it."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm import backend
from svmviz.svm.function import Function
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range, is_mercer
from svmviz.svm.margins import MARGIN, JointEstimate, Margins
from svmviz.svm.numerics.features import features_of
from svmviz.svm.numerics.joint_form import JointForm
from svmviz.svm.numerics.polish import polished

# A has K columns for each feature, so with more features than this the Gram matrix is the smaller.
_MAX_FEATURES = 100


class QuadraticProgramme:
    """It works either on the points' features Z or on their Gram matrix. In the second case Z has no columns."""

    def __init__(self, X: Floats, margins: Margins, kernel: Kernel) -> None:
        """Compute the features or the Gram matrix of X (n, d), and `magnitude`, about the largest kernel value."""
        if not is_mercer(kernel, X):
            raise SvmVizError(
                _(
                    "This kernel breaks Mercer's condition on these points (its Gram matrix has a negative "
                    "eigenvalue), so the joint QP is not convex; use another kernel, or the LP."
                )
            )
        self._X = X
        self._margins = margins
        self._kernel = kernel
        self._gram: Floats | None = None
        self._features = features_of(kernel, X)
        if self._features is not None:
            self._features.rotate()
        if self._features is not None and self._features.Z.shape[1] <= _MAX_FEATURES:
            self._Z = self._features.Z
            largest = np.abs(self._Z).max() ** 2
        else:
            self._features = None
            self._Z = np.zeros((len(X), 0))
            self._gram = in_range(kernel(X, X))
            largest = np.abs(self._gram).max()
            self._gram[np.abs(self._gram) < EPSILON**2 * largest] = 0.0  # a narrow RBF kernel gives a sparse matrix
        self.magnitude = max(float(largest), 1 / LARGEST_VALUE)

    def attempt(self, C: Floats, unit: float) -> JointEstimate | None:
        """Solve for the penalties C (G,), with α measured in `unit`s. Return None if there is no answer."""
        # Each feature's weight is stretched, so that no entry of A or P is above 1.
        stretch = np.maximum(np.abs(self._Z).max(axis=0), unit**-0.5)
        form = self._form(C, unit, stretch)
        answer = backend.qp.solve(form)
        if answer is None:
            return None
        v, multipliers = answer
        if not 0 < multipliers.sum() + np.abs(v).sum() < LARGEST_VALUE:
            return None
        v, multipliers, full = polished(form, v, multipliers)
        multipliers = np.where(multipliers == form.C[form.group], C[form.group], multipliers * unit)

        K = self._margins.K
        r = len(stretch)
        W = v[: K * r].reshape(K, r) / stretch
        biases = np.concatenate([[0.0], v[K * r :]])
        alpha = self._margins.table(multipliers)
        beta = np.eye(K)[self._margins.codes] * alpha.sum(axis=1, keepdims=True) - alpha
        squared_norms = (W**2).sum(axis=1) if self._gram is None else (beta * (self._gram @ beta)).sum(axis=0)
        return JointEstimate(
            functions=[self._function(beta[:, m], W[m], float(biases[m])) for m in range(K)],
            coefficients=beta,
            alpha=alpha,
            multipliers=multipliers,
            full=full,
            regularizers=squared_norms / 2,
            bound=float(MARGIN * multipliers.sum() - squared_norms.sum() / 2),
        )

    def _form(self, C: Floats, unit: float, stretch: Floats) -> JointForm:
        """v holds the weights of each class in turn, and then the biases except the first, which is 0."""
        margins = self._margins
        features = (self._Z / stretch)[margins.point]
        weight_columns = (margins.signs[:, :, None] * features[:, None, :]).reshape(len(features), -1)
        bias_columns = margins.signs[:, 1:]
        return JointForm(
            margins=margins,
            gram=None if self._gram is None else unit * self._gram,
            A=np.hstack([weight_columns, bias_columns]),
            P=np.concatenate([np.tile(1 / (unit * stretch**2), margins.K), np.zeros(margins.K - 1)]),
            C=C / unit,
        )

    def _function(self, beta: Floats, w: Floats, b: float) -> Function:
        support = beta != 0
        if self._features is None:
            return Function(self._kernel, self._X[support], beta[support], b)
        expansion, shift = self._features.expansion(w)
        return Function(self._kernel, self._X[support], beta[support], b + shift, expansion)
