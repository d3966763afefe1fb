"""Our rules, made to break ties exactly as scikit-learn does: with no tolerance, and in its order of rounding."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import N_
from svmviz.multiclass.all_at_once import AllAtOnce
from svmviz.multiclass.one_vs_one import OneVsOne
from svmviz.multiclass.one_vs_rest import OneVsRest
from svmviz.multiclass.rule import Decision, Task

# For deciding, a tolerance of 0 would do. But two scores may be equal over a whole area, as those of trees are,
# and the border of that area can only be traced at a level just beside 0.
_NEARLY_ZERO = 1e-300


def clear_of_zero(values: Floats) -> Floats:
    """Return the values, with any that are too small for the rules to tell from 0 enlarged. Their signs are kept.

    Far from its points, a narrow RBF kernel gives values such as 1e-307, and scikit-learn goes by their sign.
    """
    smallest = 1e10 * _NEARLY_ZERO
    return np.where(np.abs(values) < smallest, smallest * np.sign(values), values)


class SklearnOneVsOne(OneVsOne):
    """One-vs-one. `later_wins` (M,) says in which machines a value of exactly 0 goes to the later class."""

    tolerance = _NEARLY_ZERO

    def __init__(self, task: Task, ties: str, later_wins: Bools) -> None:
        super().__init__(replace(task, settings=task.settings.replace(ties=ties)))
        self._later_wins = later_wins

    def thresholds(self) -> Floats:
        return np.where(self._later_wins, _NEARLY_ZERO, -_NEARLY_ZERO)

    def decide(self, F: Floats) -> Decision:
        """Return each place's winner by votes. A tie is broken exactly as scikit-learn breaks it."""
        winner, doubt = super().decide(F)
        tied = doubt > 0
        if self.chosen.ties == "sum" and tied.any():
            # scikit-learn maps each sum to between −⅓ and ⅓, and adds it to the votes. Rounding can then make
            # two different sums equal, so we take exactly the same steps.
            sums = sum(np.outer(values, side) for values, side in zip(F[tied].T, self.sides, strict=True))
            winner[tied] = (self.votes(F[tied]) + sums / (3 * (np.abs(sums) + 1))).argmax(axis=1)
        return Decision(winner, doubt)


class SklearnOneVsRest(OneVsRest):
    tolerance = _NEARLY_ZERO


class SklearnOldOneVsRest(SklearnOneVsRest):
    """Before version 1.8, OneVsRestClassifier gave equal values to the later class."""

    def tie_break_offsets(self) -> Floats:
        return -super().tie_break_offsets()

    def first_largest(self, scores: Floats) -> Ints:
        return self.K - 1 - scores[:, ::-1].argmax(axis=1)


class SklearnScores(AllAtOnce):
    """One score for each class. Its boundaries are fᵢ − fⱼ, since LIBLINEAR's Crammer-Singer has a margin of 1."""

    name = "scores"
    title = N_("One score for each class")
    never_ambiguous = N_("Nothing is ambiguous: each class has one score, and the largest wins.")
    tolerance = _NEARLY_ZERO

    def boundary_values(self, values: Floats) -> Floats:
        return 2 * super().boundary_values(values)
