"""What every strategy provides: its description, the machines to train, and the rule that combines their values.

Classes are numbered 0 … K−1 here. `F` has shape (n, M): the value of each of M machines at n places.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.i18n import N_, _
from svmviz.registry import Registry, Setting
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


class Contest(NamedTuple):
    """The scores weights @ f + offsets, of which the largest wins."""

    weights: Floats  # (scores, M)
    offsets: Floats  # (scores,)


@dataclass(frozen=True)
class Task:
    """What a strategy is asked to tell apart."""

    X: Floats  # (n, d) in the units that the machines are trained in
    y: Ints  # (n,) class numbers
    classes: tuple[Label, ...]  # only those that have points
    settings: Settings
    places: tuple[int, ...] = ()  # of these classes among all the user's, from 0; empty if none is missing

    @property
    def numbers(self) -> list[int]:
        """The number by which each class is known in a machine's name."""
        return [place + 1 for place in self.places or range(len(self.classes))]


class Names(NamedTuple):
    """How a sentence refers to each class and to each machine."""

    classes: Sequence[str]
    machines: Sequence[str]


SOLVER = Setting(
    "solver",
    N_("Solver"),
    N_("The solver: {choices}."),
    "choice",
    "auto",
    options={"auto": N_("Default"), "smo": N_("SMO"), "chunking": N_("Chunking")},
    advanced=True,
    in_panel=False,
)


class Rule(ABC):
    """A strategy. The class describes it, and an instance is its rule for one task."""

    name: ClassVar[str]
    title: ClassVar[str]
    words: ClassVar[str]  # the rule, as an exercise sheet states it
    settings: ClassVar[tuple[Setting, ...]] = (SOLVER,)  # beyond those that always apply
    rank: ClassVar[int] = 100  # its place in the menu
    joint: ClassVar[bool] = False  # its machines are the scores of one programme
    diagram: ClassVar[Literal["tree", "graph", "matrix"] | None] = None
    layers: ClassVar[tuple[str, ...]] = ()  # those that show something only with this strategy
    in_sklearn: ClassVar[str | None] = None  # the class of scikit-learn that does the same
    # Why nothing is ever ambiguous, for the strategies of which that is true.
    never_ambiguous: ClassVar[str | None] = None
    # The values of a machine at which the weights of `tie_scores` change, other than 0.
    bends: ClassVar[tuple[float, ...]] = ()

    splits: Sequence[Split]  # one for each boundary
    pairwise = False  # the splits are the duels of every pair of classes
    tolerance = TOLERANCE  # values this near are equal; training lowers it for machines that hardly vary

    def __init__(self, task: Task) -> None:
        self.K = len(task.classes)
        self.chosen = task.settings

    @classmethod
    def trained(cls, K: int) -> int:
        """How many problems are solved for K classes, with the default settings."""
        places = np.arange(K)
        return len(cls(Task(np.c_[places, places] * 1.0, places, tuple(range(K)), Settings())).splits)

    @classmethod
    def asked(cls, K: int) -> int:
        """The most machines that are asked about one place."""
        return cls.trained(K)

    @abstractmethod
    def decide(self, F: Floats) -> Decision:
        """The rule itself. Shading, probes, accuracy and exports all ask this."""

    @abstractmethod
    def verdict(self, f: Floats, names: Names) -> str:
        """One sentence on why the place with the values f, shape (M,), gets its class."""

    def in_words(self, names: Names) -> str:
        """The rule with these settings, for someone who is to follow it by hand."""
        return _(self.words)

    def strength(self, F: Floats) -> Floats:
        """(n,): how firmly each place is won. It is zero on the answer's borders, and is no probability."""
        return np.abs(self.boundary_values(F.T)).min(axis=0)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        """Which boundaries might change the decision in which small patches of the plane.

        All shapes are (boundaries, patches). `yes` is true where a boundary's function is positive all over
        a patch, `no` where it is negative all over; with neither, the boundary crosses the patch.
        Saying true too often only costs time.
        """
        return np.ones_like(yes)

    def tie_scores(self, f: Floats) -> Contest | None:
        """What `decide` compares around an ambiguous place. None if the boundaries alone settle the answer."""
        return None

    def handicaps(self) -> Floats:
        """(K,): added to the classes' scores, these give equal ones to the earlier class.

        "Within the tolerance of the largest" would not do: three scores can each be near the next, with the
        ends far apart, and then no two of them alone say where a border runs.
        """
        return -self.tolerance * np.arange(self.K, dtype=np.float64)

    def first_largest(self, scores: Floats) -> Ints:
        """The class with the largest of the scores (n, K); among equal ones, the earliest."""
        return np.argmax(scores + self.handicaps(), axis=1)

    def boundary_values(self, values: Floats) -> Floats:
        """Each boundary's function from the machines' values, with the machines along the first axis."""
        return values

    def thresholds(self) -> Floats:
        """A boundary's function counts as positive from here up: on the line, the earlier class wins."""
        return np.full(len(self.splits), -self.tolerance)

    def penalties(self, y: Floats) -> Floats:
        """Each point's C before its weight, for one machine with labels y = ±1."""
        return np.full(len(y), self.chosen.C)

    def path(self, f: Floats) -> list[int] | None:
        """The machines that are asked, in turn. None if all of them always are."""
        return None

    def votes(self, F: Floats) -> Ints | None:
        """Shape (n, K). None if the strategy takes no vote."""
        return None

    def distances(self, F: Floats) -> Floats | None:
        """Shape (n, K): how far the machines' answers are from each class's. None if the strategy measures none."""
        return None


STRATEGIES: Registry[type[Rule]] = Registry(
    Setting("strategy", N_("Strategy"), N_("How the machines are combined: {choices}."), "choice", "ovo")
)


def against_the_rest(K: int) -> list[Split]:
    return [Split((k,), tuple(other for other in range(K) if other != k)) for k in range(K)]


@cache
def duels(K: int) -> tuple[Split, ...]:
    """Every pair of classes in lexical order, the earlier one positive."""
    return tuple(Split((i,), (j,)) for i, j in combinations(range(K), 2))


@cache
def pairs(K: int) -> Ints:
    """The same pairs as two rows: the earlier classes, and the later ones."""
    return frozen(np.array(np.triu_indices(K, 1)))


def lead(scores: Floats) -> Floats:
    """Each row's largest score less its second largest."""
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T
    return first - second


def sure_results(K: int, yes: Bools, no: Bools) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """How many duels each class wins, and loses, all over each patch. Both have shape (K, patches)."""
    first, second = pairs(K)
    beats = np.zeros((K, K, yes.shape[1]), dtype=bool)
    beats[first, second], beats[second, first] = yes, no
    counts = beats.view(np.uint8)
    return counts.sum(axis=1, dtype=np.uint8), counts.sum(axis=0, dtype=np.uint8)


def between_leaders(K: int, yes: Bools, no: Bools) -> Bools:
    """`Rule.matters` for the differences of K scores: the pairs of which either might be the largest."""
    unbeaten = sure_results(K, yes, no)[1] == 0
    first, second = pairs(K)
    return unbeaten[first] & unbeaten[second]
