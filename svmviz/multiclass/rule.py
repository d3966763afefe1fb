"""What a strategy is. Each is a subclass of Rule, which needs only these:

    name, title, words   how it is called and described
    splits               the classes on the two sides of each machine
    decide               the class that wins, given the machines' values
    verdict              a sentence on why that class wins

Classes are numbered 0 … K−1 here. `F` has shape (n, M): the value of each of M machines at n places. `f` is one row.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import ClassVar, NamedTuple

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.i18n import N_, _
from svmviz.multiclass.drawing import Drawable
from svmviz.registry import Registry, Setting
from svmviz.scene import Label, Settings
from svmviz.svm.function import TOLERANCE


class Split(NamedTuple):
    """The classes on the two sides of one boundary."""

    positive: tuple[int, ...]
    negative: tuple[int, ...]


class Doubt(IntEnum):
    """Why a place is ambiguous."""

    NONE = 0
    TIE = 1  # several classes have the most votes, or are equally near
    UNCLAIMED = 2  # no one-vs-rest machine is positive
    CONTESTED = 3  # several one-vs-rest machines are positive
    ORDER = 4  # the DDAG's answer depends on the order of its list


class Decision(NamedTuple):
    winner: Ints  # (n,) class numbers
    doubt: Ints  # (n,) values of Doubt


@dataclass(frozen=True)
class Task:
    """The points that a strategy is asked to classify, and the settings to do it with."""

    X: Floats  # (n, d) in the units that the machines are trained in
    y: Ints  # (n,) class numbers
    classes: tuple[Label, ...]  # only those that have points
    settings: Settings
    class_indices: tuple[int, ...] = ()  # where these classes stand among all the user's; empty if none is missing
    tolerance: float = TOLERANCE  # machines' values that are this near count as equal

    @property
    def numbers(self) -> list[int]:
        """The number, from 1, by which each class is known in a machine's name."""
        return [index + 1 for index in self.class_indices or range(len(self.classes))]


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


class Rule(Drawable, ABC):
    """A strategy. The class describes it, and an instance is its decision rule for one task."""

    # What every strategy must give.

    name: ClassVar[str]  # as in strategy="ovr"
    title: ClassVar[str]  # in the menu
    words: ClassVar[str]  # the rule, as an exercise sheet states it
    splits: Sequence[Split]  # one for each machine

    def __init__(self, task: Task) -> None:
        self.K = len(task.classes)
        self.chosen = task.settings  # the settings that the user chose
        self._tolerance = task.tolerance

    @abstractmethod
    def decide(self, F: Floats) -> Decision:
        """Return the class that wins each place, and whether it is ambiguous. Everything else asks this method."""

    @abstractmethod
    def verdict(self, f: Floats, names: Names) -> str:
        """Return one sentence on why the place with the values f gets its class."""

    # What a strategy may change about its training.

    settings: ClassVar[tuple[Setting, ...]] = (SOLVER,)  # beyond those that always apply
    joint: ClassVar[bool] = False  # true for the subclasses of AllAtOnce, whose machines are one programme's scores
    pairwise = False  # true if the splits are all the pairs of classes

    def penalties(self, y: Floats) -> Floats:
        """Return each point's C before its weight, for one machine with the labels y = ±1."""
        return np.full(len(y), self.chosen.C)

    # How equal values are decided: the earlier class wins.

    @property
    def tolerance(self) -> float:
        """Values that are this near count as equal."""
        return self._tolerance

    def thresholds(self) -> Floats:
        """Return the value from which each boundary's function counts as positive. It is a tolerance away from 0."""
        return np.full(len(self.splits), -self.tolerance)

    def tie_break_offsets(self) -> Floats:
        """Return tiny amounts (K,) to add to the classes' scores, so that the earlier of two equal scores is larger.

        "Within the tolerance of the largest" would not do: three scores can each be near the next, with the
        ends far apart, and then no two of them alone say where a border runs.
        """
        return -self.tolerance * np.arange(self.K, dtype=np.float64)

    def first_largest(self, scores: Floats) -> Ints:
        """Return the class with the largest of the scores (n, K); among equal scores, the earliest class."""
        return np.argmax(scores + self.tie_break_offsets(), axis=1)

    # What a strategy may add to menus and explanations. drawing.py has what it may add to the picture.

    rank: ClassVar[int] = 100  # menus list the strategies by rank
    in_sklearn: ClassVar[str | None] = None  # the class of scikit-learn that does the same

    @classmethod
    def trained(cls, K: int) -> int:
        """Return how many problems are solved for K classes, with the default settings."""
        y = np.arange(K)
        X = np.column_stack([y, y]).astype(float)
        return len(cls(Task(X, y, tuple(range(K)), Settings())).splits)

    @classmethod
    def asked(cls, K: int) -> int:
        """Return the most machines that are asked about one place, for K classes."""
        return cls.trained(K)

    def in_words(self, names: Names) -> str:
        """Return the rule with these settings, for someone who is to follow it by hand."""
        return _(self.words)

    def path(self, f: Floats) -> list[int] | None:
        """Return the machines that are asked about one place, in turn. None if all of them always are."""
        return None

    def votes(self, F: Floats) -> Ints | None:
        """Return each class's votes, shape (n, K). None if the strategy takes no vote."""
        return None

    def distances(self, F: Floats) -> Floats | None:
        """Return how far the machines' signs are from each class's code word, shape (n, K). None without a code."""
        return None


def _check_strategy(strategy: type[Rule]) -> None:
    """Raise TypeError if the description of a new strategy is incomplete."""
    for attribute in ("name", "title"):
        if attribute not in vars(strategy):
            raise TypeError(f"{strategy.__name__} needs a `{attribute}` of its own.")
    if not hasattr(strategy, "words"):
        raise TypeError(f"{strategy.__name__} needs `words`, which state its rule.")
    if strategy.joint and not hasattr(strategy, "solve"):
        raise TypeError(
            f"{strategy.__name__} is joint, so it must be a subclass of AllAtOnce whose `solve` trains all the scores."
        )


STRATEGIES: Registry[type[Rule]] = Registry(
    Setting("strategy", N_("Strategy"), N_("How the machines are combined: {choices}."), "choice", "ovo"),
    check=_check_strategy,
)


def against_the_rest(K: int) -> list[Split]:
    """Return a split for each class, with that class positive and all the others negative."""
    return [Split((k,), tuple(other for other in range(K) if other != k)) for k in range(K)]


@cache
def duels(K: int) -> tuple[Split, ...]:
    """Return a split for each pair of classes, in lexical order, with the earlier class positive."""
    return tuple(Split((i,), (j,)) for i, j in combinations(range(K), 2))
