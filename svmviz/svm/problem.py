"""The dual programme of one machine, for points xᵢ with labels yᵢ = ±1 and penalties Cᵢ:

    maximize Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)    with 0 ≤ αᵢ ≤ Cᵢ and Σαᵢyᵢ = 0.

The machine is then f(x) = Σ αᵢyᵢK(xᵢ, x) + b. It is the optimum when the KKT conditions hold at every point:

    αᵢ < Cᵢ  ⇒  yᵢf(xᵢ) ≥ 1        αᵢ > 0  ⇒  yᵢf(xᵢ) ≤ 1.

The programme does not mention b, so the solvers use each point's error with b left out,

    Eᵢ = Σⱼ αⱼyⱼK(xⱼ, xᵢ) − yᵢ.

b = −Eᵢ would put point i exactly on its margin. So each condition sets a lower or an upper limit on b, and α is
optimal when one b lies within all the limits.
"""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics.gram import GramMatrix


class Estimate(NamedTuple):
    """A solver's answer so far."""

    alpha: Floats  # (n,)
    steps: int
    finished: bool  # it stopped of its own accord, not for lack of budget
    w: Floats | None = None  # Σ αᵢyᵢφ(xᵢ) in the axes of `K.features`, from a solver that has more digits of it


class Problem:
    def __init__(self, X: Floats, y: Floats, C: Floats, kernel: Kernel) -> None:
        """Pose the programme for points X (n, d), labels y (n,) of ±1 and penalties C (n,), which may be inf."""
        self.X = X
        self.y = y
        self.kernel = kernel
        self.K = GramMatrix(kernel, X)
        # A hard margin, C = ∞, is solved with the largest C that rounding allows. If no α gets that far,
        # the answers are the same.
        self.given_C = C
        self.C = np.minimum(C, self.K.largest_alpha(hard=bool(np.isinf(C).any())))

    def errors(self, alpha: Floats, w: Floats | None = None) -> Floats:
        """Return each point's error E, shape (n,)."""
        return self.K.times(alpha * self.y, w) - self.y

    def objective(self, alpha: Floats, E: Floats, w: Floats | None = None) -> float:
        """Return the dual objective Σα − ½‖w‖², where ‖w‖² is the double sum."""
        squared_norm = (alpha * self.y) @ (E + self.y) if w is None else w @ w
        return float(alpha.sum() - squared_norm / 2)

    def limits(self, alpha: Floats, E: Floats) -> tuple[Floats, Floats]:
        """Return the lowest and the highest b that each point allows: (n,) and (n,), infinite for no limit."""
        positive = self.y > 0
        below_C = alpha < self.C
        above_0 = alpha > 0
        lowest = np.where(np.where(positive, below_C, above_0), -E, -np.inf)
        highest = np.where(np.where(positive, above_0, below_C), -E, np.inf)
        return lowest, highest

    def violation(self, alpha: Floats, E: Floats) -> float:
        """Return the KKT violation: by how much the limits on b conflict. It is 0 at the optimum."""
        lowest, highest = self.limits(alpha, E)
        return max(0.0, float(lowest.max() - highest.min()))

    def bias(self, alpha: Floats, E: Floats) -> float:
        """Return b from the points with 0 < α < C, which lie on the margin; with none, the middle of its limits."""
        on_margin = E[(alpha > 0) & (alpha < self.C)]
        if len(on_margin):
            return -float(on_margin.sum()) / len(on_margin)
        lowest, highest = self.limits(alpha, E)
        return float(lowest.max() + highest.min()) / 2
