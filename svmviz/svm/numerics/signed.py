"""The dual of problem.py in the form that the default solver uses.

With the signed multipliers aᵢ = αᵢyᵢ, the labels drop out of the quadratic term:

    minimize ½ aᵀK a − yᵀa    with  Σaᵢ = 0  and  lowᵢ ≤ aᵢ ≤ highᵢ,

where [low, high] is [0, Cᵢ] for a positive point and [−Cᵢ, 0] for a negative one. The residual g = −E is the
bias that would put each point exactly on its margin. The KKT conditions say that one b fits all:

    gᵢ ≤ b wherever aᵢ can rise,    gᵢ ≥ b wherever aᵢ can fall.

A point is free when aᵢ can do both, and then gᵢ = b.
"""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.numerics.gram import GramMatrix


class SignedProblem:
    def __init__(self, gram: GramMatrix, y: Floats, C: Floats) -> None:
        self.gram, self.y, self.C = gram, y, C
        self.high = np.where(y > 0, C, 0.0)
        self.low = self.high - C

    def residual(self, a: Floats, w: Floats | None = None) -> Floats:
        """g (n,)."""
        return self.y - self.gram.times(a, w)

    def free(self, a: Floats) -> Ints:
        return ((a > self.low) & (a < self.high)).nonzero()[0]

    def demands(self, a: Floats, g: Floats) -> tuple[Floats, Floats]:
        """`Problem.limits`, which is quicker in these symbols."""
        return np.where(a < self.high, g, -np.inf), np.where(a > self.low, g, np.inf)

    def violation(self, a: Floats, g: Floats) -> float:
        least, greatest = self.demands(a, g)
        return max(0.0, float(least.max() - greatest.min()))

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
