"""The constraints that Weston and Watkins' two programmes share.

There is one for each point i and each class m other than its own, yᵢ:

    margin = f_yᵢ(xᵢ) − f_m(xᵢ) ≥ 2 − ξᵢₘ,    ξᵢₘ ≥ 0,

with a multiplier between 0 and C. That makes N = n (K − 1) constraints.
"""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.function import Function


class Margins:
    def __init__(self, codes: Ints, K: int) -> None:
        self.codes, self.K = codes, K
        self.point, self.rival = np.nonzero(codes[:, None] != np.arange(K))  # (N,) each
        self.own = codes[self.point]
        self.signs: Floats = np.eye(K)[self.own] - np.eye(K)[self.rival]  # (N, K): each score's part in each

    def of(self, scores: Floats) -> Floats:
        """The margins (N,), from the scores (n, K)."""
        return scores[self.point, self.own] - scores[self.point, self.rival]

    def table(self, values: Floats) -> Floats:
        """One value for each constraint, laid out as (n, K) with 0 in each point's own column."""
        table = np.zeros((len(self.codes), self.K))
        table[self.point, self.rival] = values
        return table

    def centring(self, margins: Floats, multipliers: Floats, C: float) -> Floats:
        """The change (K,) that moves the biases to the middle of the range that the KKT conditions allow.

        A constraint with a multiplier below C must stay met, and one with a multiplier above 0 must stay
        tight or broken. Each limits the difference of two biases, and chains of limits add up as paths do.
        With two classes this is the binary machine's rule.
        """
        room = np.full((self.K, self.K), np.inf)  # how far b[column] − b[row] may rise
        below, above = multipliers < C, multipliers > 0
        np.minimum.at(room, (self.own[below], self.rival[below]), (margins[below] - 2).clip(0))
        np.minimum.at(room, (self.rival[above], self.own[above]), (2 - margins[above]).clip(0))
        np.fill_diagonal(room, 0.0)
        for via in range(self.K):
            room = np.minimum(room, room[:, [via]] + room[via])
        return (room - room.T).mean(0) / 2 if np.isfinite(room).all() else np.zeros(self.K)


class Attempt(NamedTuple):
    """A library solver's answer to either programme, not yet checked."""

    functions: list[Function]  # K scores
    coefficients: Floats  # (n, K)
    alpha: Floats  # (n, K)
    multipliers: Floats  # (N,), exactly 0 or C at a bound
    sizes: Floats  # (K,) each score's part of the objective, slack aside
    bound: float  # the dual objective, which no answer can beat
