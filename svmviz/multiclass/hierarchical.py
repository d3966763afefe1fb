"""Hierarchical: a binary tree of class groups, with one machine at each fork."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import SOLVER, STRATEGIES, Decision, Doubt, Names, Rule, Split, Task
from svmviz.registry import Setting
from svmviz.scene import Label, Scaling, Scene
from svmviz.scene.classes import leaves, map_tree, read_tree


def _balanced(centres: Floats) -> Any:
    def halves(group: range) -> Any:
        middle = len(group) // 2
        return (halves(group[:middle]), halves(group[middle:])) if middle else group[0]

    return halves(range(len(centres)))


def _chain(centres: Floats) -> Any:
    tree: Any = len(centres) - 1
    for k in reversed(range(tree)):
        tree = (k, tree)
    return tree


def _nearest(centres: Floats) -> Any:
    """Join the two groups with the closest centres, again and again: the easiest split ends up on top."""
    groups: list[Any] = list(range(len(centres)))
    while len(groups) > 1:
        middles = [centres[leaves(group)].mean(axis=0) for group in groups]
        gaps = {(i, j): math.dist(middles[i], middles[j]) for i, j in combinations(range(len(groups)), 2)}
        i, j = min(gaps, key=gaps.__getitem__)
        groups[i] = (groups[i], groups.pop(j))
    return groups[0]


# Each makes a tree of class numbers from the classes' centres, shape (K, d).
_SHAPES: dict[str, Callable[[Floats], Any]] = {"balanced": _balanced, "nearest": _nearest, "chain": _chain}


def _follow(tree: Any, becomes: Mapping[Label, Label | None], added: Sequence[Label]) -> Any:
    """A class that goes is cut off with its fork, and a new one joins at the top."""
    tree = map_tree(tree, becomes.get)
    for label in added:
        tree = (tree, label)
    return tree if isinstance(tree, tuple) else "balanced"


TREE = Setting(
    "tree",
    N_("Tree"),
    N_('The tree: {choices}, or nested pairs such as "[[cat,dog],rabbit]".'),
    "tree",
    "balanced",
    options={"balanced": N_("Balanced"), "nearest": N_("Nearest classes"), "chain": N_("Chain")},
    in_panel=False,
    read=read_tree,
    follow=_follow,
)


def _centres(X: Floats, y: Ints, K: int) -> Floats:
    """Sorting first keeps the order of rows out of the rounding. A class with no points sits at the origin."""
    return np.array([np.sort(X[y == k], axis=0).sum(axis=0) / max(1, (y == k).sum()) for k in range(K)])


def grow_tree(scene: Scene) -> Any:
    """The scene's tree as nested pairs of labels, over all its classes, for the user to edit."""
    chosen = scene.settings.tree
    if not isinstance(chosen, str):
        return chosen
    points, codes = scene.points[scene.used], scene.codes[scene.used]
    X = Scaling.of(points, scene.settings.standardize)(points)
    return map_tree(_SHAPES[chosen](_centres(X, codes, len(scene.classes))), scene.classes.__getitem__)


def _forks(tree: Any) -> list[Split]:
    """Every fork, parents before their children."""
    if not isinstance(tree, tuple):
        return []
    left, right = tree
    return [Split(tuple(sorted(leaves(left))), tuple(sorted(leaves(right)))), *_forks(left), *_forks(right)]


@STRATEGIES.register
class Hierarchical(Rule):
    name, title, rank = "hierarchical", N_("Hierarchical"), 3
    words = N_(
        "Start with the first machine, and keep the classes on the side that it favours. "
        "Go on with the machine that parts those classes, until one class is left."
    )
    settings = (TREE, SOLVER)
    diagram, layers = "tree", ("lost",)
    never_ambiguous = N_("A tree leaves nothing ambiguous: every path ends at one class.")

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        chosen = task.settings.tree
        if isinstance(chosen, str):
            self.tree = _SHAPES[chosen](_centres(task.X, task.y, self.K))
        else:
            self.tree = map_tree(chosen, {label: k for k, label in enumerate(task.classes)}.get)
        self.splits = _forks(self.tree)

    @classmethod
    def trained(cls, K: int) -> int:
        return K - 1

    @classmethod
    def asked(cls, K: int) -> int:
        return (K - 1).bit_length()  # ⌈log₂ K⌉, the depth of the balanced tree

    def thresholds(self) -> Floats:
        return self.tolerance * np.array([-1 if left < right else 1 for left, right in self.splits])

    def _reached(self, left: Bools, right: Bools) -> dict[tuple[int, ...], Bools]:
        """Where each group of classes is reached, given where each fork (M, n) goes left, and right."""
        reached = {tuple(range(self.K)): np.ones(left.shape[1], dtype=bool)}
        for split, goes_left, goes_right in zip(self.splits, left, right, strict=True):
            here = reached[group_of(split)]
            reached[split.positive], reached[split.negative] = here & goes_left, here & goes_right
        return reached

    def _walk(self, F: Floats) -> dict[tuple[int, ...], Bools]:
        left = (F >= self.thresholds()).T
        return self._reached(left, ~left)

    def decide(self, F: Floats) -> Decision:
        reached = self._walk(F)
        return Decision(np.argmax([reached[(k,)] for k in range(self.K)], axis=0), np.full(len(F), Doubt.NONE))

    def strength(self, F: Floats) -> Floats:
        """The least |f| on the path."""
        reached = self._walk(F)
        return np.where([reached[group_of(split)] for split in self.splits], np.abs(F.T), np.inf).min(axis=0)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        reached = self._reached(~no, ~yes)
        return np.array([reached[group_of(split)] for split in self.splits])

    def path(self, f: Floats) -> list[int]:
        reached = self._walk(f[None])
        return [m for m, split in enumerate(self.splits) if reached[group_of(split)][0]]

    def lost_at(self, F: Floats, y: Ints) -> Ints:
        """For points of the classes y, the machine that sent each down the wrong branch, or −1."""
        reached = self._walk(F)
        lost = np.full(len(y), -1)
        for m, (left, right) in enumerate(self.splits):
            lost[(np.isin(y, left) & reached[right]) | (np.isin(y, right) & reached[left])] = m
        return lost

    def verdict(self, f: Floats, names: Names) -> str:
        return _("The path through {machines} ends at {winner}; no other machine is asked.").format(
            machines=" → ".join(names.machines[m] for m in self.path(f)),
            winner=names.classes[self.decide(f[None]).winner[0]],
        )


def group_of(split: Split) -> tuple[int, ...]:
    """The classes that are still possible on arriving at a fork."""
    return tuple(sorted(split.positive + split.negative))
