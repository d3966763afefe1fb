"""What every strategy provides: the machines to train, and the rule that combines their values.

Classes are numbered 0 … K−1 here. `F` has shape (n, M): the value of each of M machines at n places.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.scene import Label, Settings
from svmviz.svm.function import TOLERANCE


class Doubt(IntEnum):
    """Why a place is ambiguous."""

    NONE = 0
    TIE = 1
    UNCLAIMED = 2
    CONTESTED = 3
    ORDER = 4


class Split(NamedTuple):
    """The classes on the two sides of one boundary."""

    positive: tuple[int, ...]
    negative: tuple[int, ...]


class Decision(NamedTuple):
    winner: Ints  # (n,)
    doubt: Ints  # (n,) values of Doubt


@dataclass(frozen=True)
class Problem:
    X: Floats  # (n, 2) in the units that the machines are trained in
    y: Ints  # (n,) class numbers
    classes: tuple[Label, ...]  # only those that have points
    settings: Settings


class Names(NamedTuple):
    """How a sentence refers to each class and to each machine."""

    classes: Sequence[str]
    machines: Sequence[str]


class Rule(ABC):
    splits: list[Split]  # one for each boundary
    pairwise: ClassVar[bool] = False  # every split is one class against one other
    # Why nothing is ever ambiguous, for the strategies of which that is true.
    never_ambiguous: ClassVar[str | None] = None

    def __init__(self, problem: Problem) -> None:
        self.K = len(problem.classes)
        self.settings = problem.settings

    @abstractmethod
    def decide(self, F: Floats) -> Decision:
        """The rule itself. Shading, probes, accuracy and exports all ask this."""

    @abstractmethod
    def verdict(self, f: Floats, names: Names) -> str:
        """One sentence on why the place with the values f, shape (M,), gets its class."""

    @abstractmethod
    def matters(self, yes: Bools, no: Bools) -> Bools:
        """Which boundaries might change the decision in which small patches of the plane.

        All shapes are (boundaries, patches). `yes` is true where a boundary's function is positive all over
        a patch, `no` where it is negative all over; with neither, the boundary crosses the patch.
        Saying true too often only costs time.
        """

    def contest(self, f: Floats) -> Floats | None:
        """Around an ambiguous place, the scores whose largest wins, each as weights on the machines.

        Shape (scores, M). None if the boundaries alone settle the answer.
        """
        return None

    def boundary_values(self, values: Floats) -> Floats:
        """Each boundary's function from the machines' values, with the machines along the first axis."""
        return values

    def thresholds(self) -> Floats:
        """A boundary's function counts as positive from here up: on the line, the earlier class wins."""
        return np.full(len(self.splits), -TOLERANCE)

    def penalties(self, y: Floats) -> Floats:
        """Each point's C, for one machine with labels y = ±1."""
        return np.full(len(y), self.settings.C)

    def path(self, f: Floats) -> list[int] | None:
        """The machines that are asked, in turn. None if all of them always are."""
        return None

    def votes(self, F: Floats) -> Ints | None:
        """Shape (n, K). None if the strategy takes no vote."""
        return None


def duels(K: int) -> list[Split]:
    """Every pair of classes in lexical order, the earlier one positive."""
    return [Split((i,), (j,)) for i, j in combinations(range(K), 2)]


@cache
def pairs(K: int) -> Ints:
    """The same pairs as two rows: the earlier classes, and the later ones."""
    return frozen(np.array(np.triu_indices(K, 1)))


def first_largest(scores: Floats) -> Ints:
    """Each row's largest column; among equal scores, the earliest."""
    return np.argmax(scores >= scores.max(axis=1, keepdims=True) - TOLERANCE, axis=1)


def sure_results(K: int, yes: Bools, no: Bools) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """How many duels each class wins, and loses, all over each patch. Both have shape (K, patches)."""
    wins, losses = np.zeros((2, K, yes.shape[1]), dtype=np.uint8)
    for (i, j), first_wins, second_wins in zip(combinations(range(K), 2), yes, no, strict=True):
        wins[i] += first_wins
        losses[j] += first_wins
        wins[j] += second_wins
        losses[i] += second_wins
    return wins, losses


def between_leaders(K: int, yes: Bools, no: Bools) -> Bools:
    """`Rule.matters` for the differences of K scores: the pairs of which either might be the largest."""
    unbeaten = sure_results(K, yes, no)[1] == 0
    first, second = pairs(K)
    return unbeaten[first] & unbeaten[second]
