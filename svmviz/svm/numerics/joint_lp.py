"""Weston and Watkins' linear programme, solved by HiGHS.

    minimize Σαᵢ + Σ Cᵢξᵢₘ    with f_m = Σ_{j in class m} αⱼK(x, xⱼ) + bₘ,  α ≥ 0

and the constraints of margins.py. Nothing here needs Mercer's condition.
"""

import numpy as np
from scipy import sparse

from svmviz.arrays import Floats
from svmviz.svm.function import Function
from svmviz.svm.kernels import LARGEST_VALUE, Kernel, in_range
from svmviz.svm.margins import MARGIN, JointEstimate, Margins
from svmviz.svm.numerics.checks import MAX_GAP

MAX_STEPS = 10_000


class LinearProgramme:
    def __init__(self, X: Floats, margins: Margins, kernel: Kernel) -> None:
        self._X, self._margins, self._kernel = X, margins, kernel
        gram = in_range(kernel(X, X))
        # The biases can take up what is constant in a column, which far from the origin is nearly all of it.
        self._constant = np.partition(gram, len(X) // 2, axis=0)[len(X) // 2]
        self._varying = gram - self._constant
        self._scales = np.abs(self._varying).max(0)
        self.magnitude = max(float(self._scales.max()), 1 / LARGEST_VALUE)

    def attempt(self, C: Floats, unit: float) -> JointEstimate | None:
        """Solve for the penalties C (N,), with the objective measured in `unit`s. None if there is no answer."""
        from scipy.optimize import linprog  # slow to import, and only this strategy needs it

        margins, n, K = self._margins, len(self._X), self._margins.K
        N = len(margins.point)
        slacks = N if np.isfinite(C).all() else 0
        # The unknowns are α, stretched so that no coefficient passes 1, the biases but the first, and ξ.
        stretch = np.maximum(self._scales, 1 / unit)
        A = (self._varying / stretch)[margins.point] * margins.signs[:, margins.codes]
        costs = np.concatenate([1 / stretch, np.zeros(K - 1), C[:slacks]]) / unit
        answer = linprog(
            costs,
            -sparse.hstack([sparse.csc_array(A), margins.signs[:, 1:], sparse.eye_array(N, slacks)]),
            np.full(N, -MARGIN),
            bounds=[(0, None)] * n + [(None, None)] * (K - 1) + [(0, None)] * slacks,
            method="highs-ds",
            options={"maxiter": MAX_STEPS, "presolve": False, "dual_feasibility_tolerance": 1e-9},
        )
        if answer.status != 0:
            return None
        stretched, prices = answer.x[:n].clip(0), -answer.ineqlin.marginals
        alpha = np.eye(K)[margins.codes] * (stretched / stretch)[:, None]
        biases = np.concatenate([[0.0], answer.x[n : n + K - 1]]) - self._constant @ alpha
        functions = [
            Function(self._kernel, self._X[column > 0], column[column > 0], float(b))
            for column, b in zip(alpha.T, biases, strict=True)
        ]
        # A column that is still worth more than it costs lowers the bound that the prices give.
        bargain = (prices @ A - costs[:n]).max(initial=0.0) * max(1.0, stretched.sum())
        full = prices >= C / unit * (1 - MAX_GAP)
        multipliers, bound = np.where(full, C, prices.clip(0) * unit), (MARGIN * prices.sum() - bargain) * unit
        return JointEstimate(functions, alpha, alpha, multipliers, full, alpha.sum(0), bound)
