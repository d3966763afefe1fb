"""The dual problem of one machine, in the form that every solver here uses.

With the signed multipliers aᵢ = αᵢ yᵢ, the dual is

    minimize ½ aᵀK a − yᵀa    with  Σaᵢ = 0  and  lowᵢ ≤ aᵢ ≤ highᵢ,

where [low, high] is [0, Cᵢ] for a positive point and [−Cᵢ, 0] for a negative one. The residual
gᵢ = yᵢ − w·φ(xᵢ) is the bias that would put point i exactly on its margin. The KKT conditions say that one
b fits all:

    gᵢ ≤ b wherever aᵢ can rise,    gᵢ ≥ b wherever aᵢ can fall.

A point is free when aᵢ can do both, and then gᵢ = b.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.features import Features
from svmviz.svm.function import Function
from svmviz.svm.gram import Gram
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range

# A sum of kernel values with multipliers this large has only a few correct digits left.
_LARGEST_MULTIPLIER = 1e12

# With w itself at hand a margin can be as thin as 1e-11 of the points' spread, and α is about 1/margin².
_LARGEST_FEATURE_MULTIPLIER = 1e22


class Estimate(NamedTuple):
    """Where a solver stands."""

    a: Floats  # (n,)
    steps: int
    finished: bool  # it stopped of its own accord, not for lack of budget
    w: Floats | None = None  # in the axes of Features, from a solver that knows it better than Σ aᵢ zᵢ


class Problem:
    def __init__(self, X: Floats, y: Floats, C: Floats, kernel: Kernel) -> None:
        self.X, self.y, self.C, self.kernel = X, y, C, kernel
        monomials = kernel.monomials
        self.features = Features(monomials, X) if monomials is not None and kernel.mercer else None
        # A hard margin is solved as a soft one with the largest C that doubles can bear. If no α reaches
        # that ceiling, the answers are the same.
        self.ceiling = np.minimum(C, self._largest_alpha())
        self.high = np.where(y > 0, self.ceiling, 0.0)
        self.low = self.high - self.ceiling

    @cached_property
    def gram(self) -> Gram:
        if self.features is not None:
            return Gram(lambda A, B: A @ B.T, self.features.Z)
        return Gram(self.kernel, self.X)

    @cached_property
    def magnitude(self) -> float:
        """About the largest |K| among the points."""
        if self.features is not None:
            return max(float(self.features.scales @ self.features.scales), 1 / LARGEST_VALUE)
        if self.kernel.monomials is None:
            return 1.0
        farthest = self.X[[np.hypot(*self.X.T).argmax()]]
        extremes = self.kernel(farthest, np.vstack([farthest, -farthest, 0 * farthest]))
        return max(float(np.abs(in_range(extremes)).max()), 1 / LARGEST_VALUE)

    def _largest_alpha(self) -> float:
        if self.features is None:
            return _LARGEST_MULTIPLIER / (self.magnitude if np.isinf(self.C).any() else min(1, self.magnitude))
        largest = 1e100 / max(1.0, self.magnitude)
        if np.isinf(self.C).any():
            thinnest = max(float(self.features.scales.min()) ** 2, 1 / LARGEST_VALUE)
            return min(_LARGEST_FEATURE_MULTIPLIER / thinnest, largest)
        return largest

    def part(self, rows: Ints) -> "Problem":
        """The same problem on some of the points."""
        return Problem(self.X[rows], self.y[rows], self.ceiling[rows], self.kernel)

    def residual(self, a: Floats, w: Floats | None = None) -> Floats:
        """g (n,)."""
        if self.features is None:
            return self.y - self.gram.times(a)
        Z = self.features.Z
        return self.y - Z.dot(a.dot(Z) if w is None else w)

    def blur(self, a: Floats, w: Floats | None = None) -> float:
        """About how far rounding in the kernel's own values can move f."""
        if self.features is None:
            return EPSILON * self.magnitude * float(a.dot(a)) ** 0.5
        return self.features.blur(a.dot(self.features.Z) if w is None else w)

    def free(self, a: Floats) -> Ints:
        return ((a > self.low) & (a < self.high)).nonzero()[0]

    def demands(self, a: Floats, g: Floats) -> tuple[Floats, Floats]:
        """The least and the greatest b that each point allows: (n,) and (n,), infinite for no limit."""
        return np.where(a < self.high, g, -np.inf), np.where(a > self.low, g, np.inf)

    def violation(self, a: Floats, g: Floats) -> float:
        """By how much the points' demands on b conflict: 0 at a KKT point."""
        least, greatest = self.demands(a, g)
        return max(0.0, float(least.max() - greatest.min()))

    def bias(self, a: Floats, g: Floats) -> float:
        """b from the free points or, with none, the middle of the interval that the others allow."""
        free = self.free(a)
        if len(free):
            return float(g[free].sum()) / len(free)
        least, greatest = self.demands(a, g)
        return float(least.max() + greatest.min()) / 2

    def objective(self, a: Floats, g: Floats, w: Floats | None = None) -> float:
        """Σα − ½‖w‖², which the textbook's dual maximizes."""
        return float(a @ self.y - (a @ (self.y - g) if w is None else w @ w) / 2)

    def function(self, a: Floats, b: float, w: Floats | None = None) -> Function:
        support = a.nonzero()[0]
        expansion = None
        if self.features is not None:
            w = a @ self.features.Z if w is None else w
            expansion, shift = self.features.expansion(w)
            b += shift
        return Function(self.kernel, self.X[support], a[support], b, expansion)

    def balanced(self, a: Floats, g: Floats) -> Floats:
        """`a` with Σa = 0 restored: by the free points if they can, then by those whose g asks for it."""
        excess = a.sum()
        bound, wish = (self.low, g) if excess > 0 else (self.high, -g)
        room = np.abs(a - bound)
        a, free = a.copy(), self.free(a)
        spare = room[free].sum()
        if spare > abs(excess):
            a[free] += (bound[free] - a[free]) * (abs(excess) / spare)
            return a
        a[free], room[free] = bound[free], 0.0
        order = wish.argsort(kind="stable")
        wanted = (abs(excess) - spare - room[order].cumsum() + room[order]).clip(0)
        a[order] -= np.copysign(wanted, excess)
        return a.clip(self.low, self.high)
