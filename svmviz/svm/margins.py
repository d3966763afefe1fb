"""The constraints that the joint programmes share.

There is one for each point i and each class m other than its own, yᵢ, which makes N = n (K − 1):

    margin = f_yᵢ(xᵢ) − f_m(xᵢ) ≥ 2 − ξ,    ξ ≥ 0,

and each unit of ξ costs Cᵢ. Weston and Watkins give every constraint its own ξᵢₘ, so 0 ≤ αᵢₘ ≤ Cᵢ. Crammer and
Singer give a point one ξᵢ for all its rivals, so it pays only for the worst, and Σₘαᵢₘ ≤ Cᵢ.

The constraints that share a ξ are called a group here, and there are G groups. A group is full when its multipliers
add up to its C. Only then may its ξ be above 0.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints
from svmviz.svm.function import Function

MARGIN = 2.0


class Margins:
    """The N constraints of a joint programme, each of which says that a point must beat one rival class."""

    def __init__(self, codes: Ints, K: int, C: Floats, one_slack: bool) -> None:
        """List the constraints of n points in K classes.

        `codes` (n,) gives each point's class, and C (n,) its penalty. `one_slack` is Crammer and Singer's way.
        """
        self.codes = codes
        self.K = K
        self.one_slack = one_slack
        self.point_C = C
        # For each of the N constraints: its point, the rival class, the point's own class, and its group.
        self.point, self.rival = np.nonzero(codes[:, None] != np.arange(K))
        self.own_class = codes[self.point]
        self.group = self.point if one_slack else np.arange(len(self.point))
        # Each score's sign in each margin, shape (N, K).
        self.signs: Floats = np.eye(K)[self.own_class] - np.eye(K)[self.rival]
        self.C = C if one_slack else C[self.point]  # (G,) each group's penalty

    def shortfall(self, scores: Floats) -> Floats:
        """Return how far each margin falls short of 2, shape (N,), given the scores (n, K)."""
        return MARGIN - (scores[self.point, self.own_class] - scores[self.point, self.rival])

    def grouped(self, values: NDArray[Any]) -> NDArray[Any]:
        """Lay out one value for each constraint with a row for each group."""
        return values.reshape(len(self.C), -1)

    def table(self, values: Floats) -> Floats:
        """Lay out one value for each constraint as (n, K), with 0 in each point's own column."""
        table = np.zeros((len(self.codes), self.K))
        table[self.point, self.rival] = values
        return table

    def within_C(self, multipliers: Floats, full: Bools) -> bool:
        """Return whether the multipliers of every group that is not full add up to at most its C."""
        return bool((full | (self.grouped(multipliers).sum(axis=1) <= self.C)).all())

    def violation(self, shortfall: Floats, multipliers: Floats, full: Bools) -> float:
        """Return by how much the KKT conditions are broken.

        They say that no margin is below 2 − ξ, and that a margin whose multiplier is above 0 is exactly 2 − ξ.
        """
        slack = np.where(full, self.grouped(shortfall).max(axis=1).clip(0), 0.0)
        beyond_slack = shortfall - slack[self.group]
        return float(max(beyond_slack.max(), -beyond_slack[multipliers > 0].min(initial=0.0)))

    def centring(self, shortfall: Floats, multipliers: Floats, full: Bools) -> Floats:
        """Return the change (K,) that moves the biases to the middle of the range that the KKT conditions allow.

        Each condition limits the difference of two biases. With two classes this is the binary machine's rule for b.

        `shortfall` and `multipliers` have an entry for each constraint, and `full` has one for each group.
        """
        room = np.full((self.K, self.K), np.inf)  # how far b[column] − b[row] may rise
        # A constraint whose group is not full must stay met.
        met = ~full[self.group]
        np.minimum.at(room, (self.own_class[met], self.rival[met]), (-shortfall[met]).clip(0))
        # A constraint whose multiplier is above 0 must stay tight or broken, and the worst of its group.
        used = multipliers > 0
        np.minimum.at(room, (self.rival[used], self.own_class[used]), shortfall[used].clip(0))
        if self.one_slack:
            worse_by = shortfall[used, None] - self.table(shortfall)[self.point[used]]
            np.minimum.at(room, self.rival[used], worse_by.clip(0))
        # Limits add up along a chain of classes, as the lengths of paths do (the Floyd-Warshall algorithm).
        np.fill_diagonal(room, 0.0)
        for via in range(self.K):
            room = np.minimum(room, room[:, [via]] + room[via])
        if not np.isfinite(room).all():
            return np.zeros(self.K)
        return (room - room.T).mean(axis=0) / 2


class JointEstimate(NamedTuple):
    """A solver's answer to one of the programmes, not yet checked."""

    functions: list[Function]  # K scores
    coefficients: Floats  # (n, K)
    alpha: Floats  # (n, K)
    multipliers: Floats  # (N,), exactly 0 or C at a bound
    full: Bools  # (G,)
    regularizers: Floats  # (K,) each score's ½‖w‖², or its Σα in the LP
    bound: float  # the dual objective, which no answer can beat
