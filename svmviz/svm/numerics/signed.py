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
        self.gram = gram
        self.y = y
        self.C = C
        self.high = np.where(y > 0, C, 0.0)
        self.low = self.high - C

    def residual(self, a: Floats, w: Floats | None = None) -> Floats:
        """Return g = y − K a, shape (n,)."""
        return self.y - self.gram.times(a, w)

    def free(self, a: Floats) -> Ints:
        """Return the points whose multipliers lie strictly between their bounds."""
        return ((a > self.low) & (a < self.high)).nonzero()[0]

    def clipped(self, a: Floats) -> Floats:
        """Return the multipliers moved to within their bounds. On short arrays this is quicker than np.clip."""
        return np.minimum(np.maximum(a, self.low), self.high)

    def limits(self, a: Floats, g: Floats) -> tuple[Floats, Floats]:
        """Return the lowest and the highest b that each point allows, as `Problem.limits` does."""
        return np.where(a < self.high, g, -np.inf), np.where(a > self.low, g, np.inf)

    def violation(self, a: Floats, g: Floats) -> float:
        """Return by how much the limits on b conflict. It is 0 at the optimum."""
        lowest, highest = self.limits(a, g)
        return max(0.0, float(lowest.max() - highest.min()))

    def balanced(self, a: Floats, g: Floats) -> Floats:
        """Return `a` changed so that Σa = 0. The free points move first, and then those whose g most asks for it."""
        a = a.copy()
        excess = a.sum()
        bound = self.low if excess > 0 else self.high
        room = np.abs(a - bound)
        free = self.free(a)
        free_room = room[free].sum()
        if free_room > abs(excess):
            a[free] += (bound[free] - a[free]) * (abs(excess) / free_room)
            return a
        a[free] = bound[free]
        room[free] = 0.0
        sort_key = g if excess > 0 else -g
        order = sort_key.argsort(kind="stable")
        # Each point is asked for all that the points before it could not give, and then clipped to its bounds.
        still_needed = (abs(excess) - free_room - room[order].cumsum() + room[order]).clip(0)
        a[order] -= np.copysign(still_needed, excess)
        return self.clipped(a)
