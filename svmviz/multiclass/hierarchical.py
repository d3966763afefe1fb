"""Hierarchical: a binary tree of class groups, with one machine at each fork.

A tree is a class, or a pair (left, right) of trees. The left group is the positive side of the fork's machine.
"""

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
    """Return the tree that halves the list of classes again and again."""

    def halves(group: range) -> Any:
        middle = len(group) // 2
        return (halves(group[:middle]), halves(group[middle:])) if middle else group[0]

    return halves(range(len(centres)))


def _chain(centres: Floats) -> Any:
    """Return the tree that splits off one class at each fork."""
    tree: Any = len(centres) - 1
    for k in reversed(range(tree)):
        tree = (k, tree)
    return tree


def _nearest(centres: Floats) -> Any:
    """Return the tree made by joining the two nearest groups again and again. The easiest split ends up on top."""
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
    """Return the tree after the classes have changed. A removed class takes its fork along; a new one joins on top."""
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
    """Return each class's mean, shape (K, d). A class with no points sits at the origin."""
    # The values are sorted before they are added, so that the order of the rows cannot change the rounding.
    return np.array([np.sort(X[y == k], axis=0).sum(axis=0) / max(1, (y == k).sum()) for k in range(K)])


def grow_tree(scene: Scene) -> Any:
    """Return the scene's tree as nested pairs of labels, over all its classes, for the user to edit."""
    chosen = scene.settings.tree
    if not isinstance(chosen, str):
        return chosen
    points = scene.points[scene.used]
    X = Scaling.of(points, scene.settings.standardize)(points)
    centres = _centres(X, scene.codes[scene.used], len(scene.classes))
    return map_tree(_SHAPES[chosen](centres), lambda k: scene.classes[k])


def _forks(tree: Any) -> list[Split]:
    """Return the split at every fork, parents before their children."""
    if not isinstance(tree, tuple):
        return []
    left, right = tree
    return [Split(tuple(sorted(leaves(left))), tuple(sorted(leaves(right)))), *_forks(left), *_forks(right)]


@STRATEGIES.register
class Hierarchical(Rule):
    name = "hierarchical"
    title = N_("Hierarchical")
    rank = 3
    words = N_(
        "Start with the first machine, and keep the classes on the side that it favours. "
        "Go on with the machine that parts those classes, until one class is left."
    )
    settings = (TREE, SOLVER)
    diagram = "tree"
    layers = ("lost",)
    never_ambiguous = N_("A tree leaves nothing ambiguous: every path ends at one class.")

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        chosen = task.settings.tree
        if isinstance(chosen, str):
            self.tree = _SHAPES[chosen](_centres(task.X, task.y, self.K))
        else:
            self.tree = map_tree(chosen, {label: k for k, label in enumerate(task.classes)}.get)
        self.splits = _forks(self.tree)

    def decide(self, F: Floats) -> Decision:
        reached = self._walk(F)
        winner = np.argmax([reached[(k,)] for k in range(self.K)], axis=0)
        return Decision(winner, np.full(len(F), Doubt.NONE))

    def _walk(self, F: Floats) -> dict[tuple[int, ...], Bools]:
        """Return, for each group of classes in the tree, which of the n places reach it."""
        goes_left = (F >= self.thresholds()).T
        return self._reached(goes_left, ~goes_left)

    def _reached(self, goes_left: Bools, goes_right: Bools) -> dict[tuple[int, ...], Bools]:
        """Return which of n places reach each group of classes in the tree.

        `goes_left` and `goes_right`, both (M, n), say which places each fork sends to that side.
        """
        reached = {tuple(range(self.K)): np.ones(goes_left.shape[1], dtype=bool)}
        for m, split in enumerate(self.splits):
            at_fork = reached[group_of(split)]
            reached[split.positive] = at_fork & goes_left[m]
            reached[split.negative] = at_fork & goes_right[m]
        return reached

    def thresholds(self) -> Floats:
        """Return the value of f from which each machine counts as positive.

        On a boundary, the side with the earlier class wins, whether that is the positive side or not.
        """
        return self.tolerance * np.array([-1 if split.positive < split.negative else 1 for split in self.splits])

    def path(self, f: Floats) -> list[int]:
        reached = self._walk(f[None])
        return [m for m, split in enumerate(self.splits) if reached[group_of(split)][0]]

    def verdict(self, f: Floats, names: Names) -> str:
        return _("The path through {machines} ends at {winner}; no other machine is asked.").format(
            machines=" → ".join(names.machines[m] for m in self.path(f)),
            winner=names.classes[self.decide(f[None]).winner[0]],
        )

    @classmethod
    def trained(cls, K: int) -> int:
        return K - 1

    @classmethod
    def asked(cls, K: int) -> int:
        return (K - 1).bit_length()  # ⌈log₂ K⌉, the depth of the balanced tree

    # The rest serves the picture: see drawing.py.

    def strength(self, F: Floats) -> Floats:
        """Return the least |f| on each place's path."""
        reached = self._walk(F)
        on_path = [reached[group_of(split)] for split in self.splits]
        return np.where(on_path, np.abs(F.T), np.inf).min(axis=0)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        """Return, for each machine, the cells of the grid in which its boundary might change the answer.

        A fork matters wherever it might be reached.
        """
        reached = self._reached(goes_left=~no, goes_right=~yes)
        return np.array([reached[group_of(split)] for split in self.splits])

    def lost_at(self, F: Floats, y: Ints) -> Ints:
        """Return, for points of the classes y, the machine that sent each down the wrong branch, or −1."""
        reached = self._walk(F)
        lost = np.full(len(y), -1)
        for m, (left, right) in enumerate(self.splits):
            lost[np.isin(y, left) & reached[right]] = m
            lost[np.isin(y, right) & reached[left]] = m
        return lost


def group_of(split: Split) -> tuple[int, ...]:
    """Return the classes that are still possible on arriving at a fork."""
    return tuple(sorted(split.positive + split.negative))
