"""Weston and Watkins' linear programme (see joint.py), scaled for a back end and read back from it."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm import backend
from svmviz.svm.function import Function
from svmviz.svm.kernels import LARGEST_VALUE, Kernel, in_range
from svmviz.svm.margins import MARGIN, JointEstimate, Margins
from svmviz.svm.numerics.checks import MAX_GAP
from svmviz.svm.numerics.joint_form import LinearForm


class LinearProgramme:
    def __init__(self, X: Floats, margins: Margins, kernel: Kernel) -> None:
        """Compute the Gram matrix of the points X (n, d), and `magnitude`, the most by which a column varies."""
        self._X = X
        self._margins = margins
        self._kernel = kernel
        gram = in_range(kernel(X, X))
        # The biases can take up what is constant in a column, which far from the origin is nearly all of it.
        self._constant = np.partition(gram, len(X) // 2, axis=0)[len(X) // 2]
        self._varying = gram - self._constant
        self._scales = np.abs(self._varying).max(axis=0)
        self.magnitude = max(float(self._scales.max()), 1 / LARGEST_VALUE)

    def attempt(self, C: Floats, unit: float) -> JointEstimate | None:
        """Solve for the penalties C (N,), with the objective measured in `unit`s. Return None if there is no answer."""
        margins = self._margins
        n = len(self._X)
        # Each α is stretched, so that none of its coefficients is above 1.
        stretch = np.maximum(self._scales, 1 / unit)
        A = (self._varying / stretch)[margins.point] * margins.signs[:, margins.codes]
        alpha_costs = 1 / stretch / unit
        answer = backend.lp.solve(self._form(A, alpha_costs, C / unit))
        if answer is None:
            return None
        x, multipliers = answer

        stretched_alpha = x[:n].clip(0)
        alpha = np.eye(margins.K)[margins.codes] * (stretched_alpha / stretch)[:, None]
        biases = np.concatenate([[0.0], x[n : n + margins.K - 1]]) - self._constant @ alpha
        # Where the multipliers break a constraint of the dual, the bound that they give must be lowered.
        dual_infeasibility = (multipliers @ A - alpha_costs).max(initial=0.0)
        bound = MARGIN * multipliers.sum() - dual_infeasibility * max(1.0, stretched_alpha.sum())
        full = multipliers >= C / unit * (1 - MAX_GAP)
        return JointEstimate(
            functions=[self._function(alpha[:, m], float(biases[m])) for m in range(margins.K)],
            coefficients=alpha,
            alpha=alpha,
            multipliers=np.where(full, C, multipliers.clip(0) * unit),
            full=full,
            regularizers=alpha.sum(axis=0),
            bound=float(bound * unit),
        )

    def _form(self, A: Floats, alpha_costs: Floats, slack_costs: Floats) -> LinearForm:
        """Return the programme in the back end's form. A (N, n) holds each α's coefficient in each constraint.

        The unknowns are the α, then the biases except the first, and then the ξ unless the margin is hard.
        """
        N, n = A.shape
        bias_count = self._margins.K - 1
        slack_count = N if np.isfinite(slack_costs).all() else 0
        dense_columns = np.vstack([A.T, self._margins.signs[:, 1:].T])
        columns, rows = dense_columns.nonzero()
        # The column of a ξ holds a single 1.
        lengths = np.concatenate([np.count_nonzero(dense_columns, axis=1), np.ones(slack_count, np.intp)])
        return LinearForm(
            costs=np.concatenate([alpha_costs, np.zeros(bias_count), slack_costs[:slack_count]]),
            free=np.repeat([False, True, False], [n, bias_count, slack_count]),
            row_minimum=np.full(N, MARGIN),
            column_starts=np.concatenate([[0], lengths.cumsum()]),
            rows=np.concatenate([rows, np.arange(slack_count)]),
            entries=np.concatenate([dense_columns[columns, rows], np.ones(slack_count)]),
        )

    def _function(self, alpha: Floats, b: float) -> Function:
        return Function(self._kernel, self._X[alpha > 0], alpha[alpha > 0], b)
