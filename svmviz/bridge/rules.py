"""Our rules, made to break ties exactly as scikit-learn does: with no tolerance, and in its order of rounding."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import N_
from svmviz.multiclass.all_at_once import AllAtOnce
from svmviz.multiclass.one_vs_one import OneVsOne
from svmviz.multiclass.one_vs_rest import OneVsRest
from svmviz.multiclass.rule import Decision, Task

# No tolerance at all would do for deciding. But where two scores are equal over a whole area, as those of trees are,
# its border can only be traced at a level just beside 0.
_HAIR = 1e-300


class SklearnVotes(OneVsOne):
    """One-vs-one. `later_wins` (M,) says in which duels a value of exactly 0 goes to the later class."""

    tolerance = _HAIR

    def __init__(self, task: Task, ties: str, later_wins: Bools) -> None:
        super().__init__(replace(task, settings=task.settings.replace(ties=ties)))
        self._later_wins = later_wins

    def thresholds(self) -> Floats:
        return np.where(self._later_wins, _HAIR, -_HAIR)

    def decide(self, F: Floats) -> Decision:
        winner, doubt = super().decide(F)
        if self.chosen.ties == "sum" and (tied := doubt > 0).any():
            # The sums are squeezed to within ⅓ and added to the votes, so that some which differ come out equal.
            sums = sum(np.outer(values, side) for values, side in zip(F[tied].T, self.sides, strict=True))
            winner[tied] = (self.votes(F[tied]) + sums / (3 * (np.abs(sums) + 1))).argmax(axis=1)
        return Decision(winner, doubt)


class SklearnClaims(OneVsRest):
    tolerance = _HAIR


class SklearnLaterClaims(SklearnClaims):
    """Equal values go to the later class."""

    def handicaps(self) -> Floats:
        return -super().handicaps()

    def first_largest(self, scores: Floats) -> Ints:
        return self.K - 1 - scores[:, ::-1].argmax(axis=1)


class SklearnScores(AllAtOnce):
    """One score for each class. Its boundaries are fᵢ − fⱼ, since LIBLINEAR's Crammer-Singer has a margin of 1."""

    name, title = "scores", N_("One score for each class")
    never_ambiguous = N_("Nothing is ambiguous: each class has one score, and the largest wins.")
    tolerance = _HAIR

    def boundary_values(self, values: Floats) -> Floats:
        return 2 * super().boundary_values(values)
