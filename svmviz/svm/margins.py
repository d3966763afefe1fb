"""The constraints that the joint programmes share.

There is one for each point i and each class m other than its own, yᵢ, which makes N = n (K − 1):

    margin = f_yᵢ(xᵢ) − f_m(xᵢ) ≥ 2 − ξ,    ξ ≥ 0,

and each unit of ξ costs Cᵢ. Weston and Watkins give every constraint its own ξᵢₘ, so 0 ≤ αᵢₘ ≤ Cᵢ. Crammer and
Singer give a point one ξᵢ for all its rivals, so it pays only for the worst, and Σₘαᵢₘ ≤ Cᵢ. The constraints that
share a ξ are a group here. A group is full when its multipliers add up to its C, and only then may its ξ pass 0.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints
from svmviz.svm.function import Function

MARGIN = 2.0


class Margins:
    def __init__(self, codes: Ints, K: int, C: Floats, one_slack: bool) -> None:
        self.codes, self.K, self.one_slack = codes, K, one_slack
        self.point, self.rival = np.nonzero(codes[:, None] != np.arange(K))  # (N,) each
        self.own = codes[self.point]
        self.signs: Floats = np.eye(K)[self.own] - np.eye(K)[self.rival]  # (N, K): each score's part in each
        self.group = self.point if one_slack else np.arange(len(self.point))  # (N,)
        self.C = C if one_slack else C[self.point]  # (G,) for each group

    def shortfall(self, scores: Floats) -> Floats:
        """How far each margin (N,) falls short of 2, from the scores (n, K)."""
        return MARGIN - (scores[self.point, self.own] - scores[self.point, self.rival])

    def grouped(self, values: NDArray[Any]) -> NDArray[Any]:
        """One value for each constraint, laid out with a row for each group."""
        return values.reshape(len(self.C), -1)

    def table(self, values: Floats) -> Floats:
        """One value for each constraint, laid out as (n, K) with 0 in each point's own column."""
        table = np.zeros((len(self.codes), self.K))
        table[self.point, self.rival] = values
        return table

    def slack(self, shortfall: Floats, full: Bools) -> Floats:
        """Each group's ξ (G,)."""
        return np.where(full, self.grouped(shortfall).max(1).clip(0), 0.0)

    def violation(self, shortfall: Floats, multipliers: Floats, full: Bools) -> float:
        """Of the KKT conditions: no margin is below 2 − ξ, and one with a multiplier above 0 is exactly that."""
        beyond = shortfall - self.slack(shortfall, full)[self.group]
        return float(max(beyond.max(), -beyond[multipliers > 0].min(initial=0.0)))

    def centring(self, shortfall: Floats, multipliers: Floats, full: Bools) -> Floats:
        """The change (K,) that moves the biases to the middle of the range that the KKT conditions allow.

        A constraint whose group is not full must stay met. One with a multiplier above 0 must stay tight or
        broken, and the worst of its group. Each limits the difference of two biases, and chains of limits add
        up as paths do. With two classes this is the binary machine's rule.
        """
        room = np.full((self.K, self.K), np.inf)  # how far b[column] − b[row] may rise
        met, used = ~full[self.group], multipliers > 0
        np.minimum.at(room, (self.own[met], self.rival[met]), (-shortfall[met]).clip(0))
        np.minimum.at(room, (self.rival[used], self.own[used]), shortfall[used].clip(0))
        if self.one_slack:
            lead = shortfall[used, None] - self.table(shortfall)[self.point[used]]
            np.minimum.at(room, self.rival[used], lead.clip(0))
        np.fill_diagonal(room, 0.0)
        for via in range(self.K):
            room = np.minimum(room, room[:, [via]] + room[via])
        return (room - room.T).mean(0) / 2 if np.isfinite(room).all() else np.zeros(self.K)


class JointEstimate(NamedTuple):
    """A library solver's answer to one of the programmes, not yet checked."""

    functions: list[Function]  # K scores
    coefficients: Floats  # (n, K)
    alpha: Floats  # (n, K)
    multipliers: Floats  # (N,), exactly 0 or C at a bound
    full: Bools  # (G,)
    sizes: Floats  # (K,) each score's part of the objective, slack aside
    bound: float  # the dual objective, which no answer can beat
