"""What a strategy may tell the picture, beyond its decision rule. Nothing here changes which class a place gets.

Every part has a default, so a new strategy is drawn correctly before it says anything here. The one exception is a
strategy that settles ambiguous places by comparing values: it must say how, in `tie_scores`.

A boundary is a function whose zeros are drawn. For most strategies, each machine is one. A cell is one small square
of the grid on which the plane is drawn.
"""

from functools import cache
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints, frozen

# The attributes that a rule must have for each kind of diagram and each special layer, and what they hold.
_NEEDS = {
    "tree": {"tree": "nested pairs of class numbers, whose forks are the splits, parents first"},
    "graph": {
        "order": "the class numbers in the order of the list",
        "machine": "machine[head, tail] is the one to ask about order[head] and order[tail]",
    },
    "matrix": {
        "matrix": "a row of −1, 0 and +1 for each class, with a column for each machine",
        "word": "word(F) gives the machines' signs",
    },
    "lost": {"lost_at": "lost_at(F, y) gives the machine that sent each point the wrong way, or −1"},
}


class TieScores(NamedTuple):
    """The scores weights @ f + offsets, of which the largest wins a tie."""

    weights: Floats  # (scores, M)
    offsets: Floats  # (scores,)


class Drawable:
    """The part of a Rule that only the picture uses."""

    diagram: ClassVar[Literal["tree", "graph", "matrix"] | None] = None  # see _NEEDS
    layers: ClassVar[tuple[str, ...]] = ()  # those that show something only with this strategy
    never_ambiguous: ClassVar[str | None] = None  # a sentence on why nothing is ever ambiguous, if that is so
    breakpoints: ClassVar[tuple[float, ...]] = ()  # the values of a machine, except 0, at which `tie_scores` changes

    def boundary_values(self, values: Floats) -> Floats:
        """Return the boundaries' values, given the machines'. Both are along the first axis."""
        return values

    def strength(self, F: Floats) -> Floats:
        """Return how firmly each place is won, shape (n,). It is 0 on the border of a region, and is no probability."""
        return np.abs(self.boundary_values(F.T)).min(axis=0)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        """Return which boundaries might change the decision in which cells. Too many only cost time.

        All three arrays have the shape (boundaries, cells). `yes` is true where a boundary's function is positive all
        over a cell, and `no` where it is negative all over. Where neither is true, the boundary crosses the cell.
        """
        return np.ones_like(yes)

    def tie_scores(self, f: Floats) -> TieScores | None:
        """Return what `decide` compares near an ambiguous place with the values f (M,). None if signs settle it."""
        return None

    def check_drawable(self) -> None:
        """Raise TypeError if this rule lacks something that its diagram or its layers need."""
        for part in (self.diagram, *self.layers):
            for attribute, meaning in _NEEDS.get(part or "", {}).items():
                if not hasattr(self, attribute):
                    raise TypeError(f'{type(self).__name__} asks for "{part}", so it needs `{attribute}`: {meaning}.')


@cache
def pairs(K: int) -> Ints:
    """Return every pair of K classes in lexical order, as two rows: the earlier classes, and the later ones."""
    return frozen(np.array(np.triu_indices(K, 1)))


def lead(scores: Floats) -> Floats:
    """Return each row's largest score less its second largest."""
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T
    return first - second


def certain_results(K: int, yes: Bools, no: Bools) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return how many duels each class wins all over each cell, and how many it loses. Both are (K, cells)."""
    first, second = pairs(K)
    beats = np.zeros((K, K, yes.shape[1]), dtype=bool)
    beats[first, second] = yes
    beats[second, first] = no
    wins = beats.view(np.uint8).sum(axis=1, dtype=np.uint8)
    losses = beats.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return wins, losses


def between_leaders(K: int, yes: Bools, no: Bools) -> Bools:
    """Return `matters` for the differences of K scores: a pair matters where each of the two might be the largest."""
    _wins, losses = certain_results(K, yes, no)
    unbeaten = losses == 0
    first, second = pairs(K)
    return unbeaten[first] & unbeaten[second]
