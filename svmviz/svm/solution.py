"""One trained machine: its multipliers α, its function f, and what follows from them for each point."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.svm.function import TOLERANCE, Function
from svmviz.svm.kernels import is_mercer


class Role(IntEnum):
    OUTSIDE = 0  # α = 0: not a support vector
    ON_MARGIN = 1  # 0 < α < C
    INSIDE = 2  # α = C and ξ ≤ 1: inside the margin, but not misclassified
    MISCLASSIFIED = 3  # α = C and ξ > 1


@dataclass(frozen=True, eq=False)
class Solution:
    """Every array is read-only, and has one entry for each point, in the caller's order."""

    X: Floats
    y: Floats
    C: Floats
    f: Function
    alpha: Floats  # exactly 0 or exactly C at a bound
    values: Floats  # f at the points
    slack: Floats  # ξ = max(0, 1 − y f), and exactly 0 on the margin
    objective: float  # the dual's: Σα − ½‖w‖²
    primal: float  # ½‖w‖² + ΣCξ
    converged: bool  # the KKT conditions were checked, and hold
    steps: int

    @property
    def bias(self) -> float:
        return self.f.bias

    @property
    def gap(self) -> float:
        """The duality gap, which is zero at the optimum."""
        return max(0.0, self.primal - self.objective)

    @cached_property
    def convex(self) -> bool:
        """Whether the Gram matrix meets Mercer's condition. If not, a better KKT point may exist."""
        return is_mercer(self.f.kernel, self.X)

    @cached_property
    def support(self) -> Bools:
        return frozen(self.alpha > 0)

    @cached_property
    def roles(self) -> Ints:
        """Each point's Role."""
        tests = [~self.support, self.alpha < self.C, self.slack <= 1 + TOLERANCE]
        roles = np.select(tests, [Role.OUTSIDE, Role.ON_MARGIN, Role.INSIDE], Role.MISCLASSIFIED)
        return frozen(roles.astype(np.intp))
