"""What the joint strategies share: K scores from one programme, and the largest wins."""

from collections.abc import Callable

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Decision, Doubt, Names, Rule, Task, between_leaders, duels, lead, pairs
from svmviz.numerals import signed, unsigned
from svmviz.svm.joint import JointSolution


class AllAtOnce(Rule):
    """Its machines are the K scores. Its boundaries are (fᵢ − fⱼ)/2, whose margins lie at ±1."""

    words = N_("The class with the largest score wins.")
    settings = ()
    joint = pairwise = True
    never_ambiguous = N_("Nothing is ambiguous: the scores were trained together, and the largest wins.")
    solve: Callable[..., JointSolution]  # (X, y, each point's C, kernel)

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.splits = duels(self.K)

    @classmethod
    def trained(cls, K: int) -> int:
        return 1

    @classmethod
    def asked(cls, K: int) -> int:
        return K

    def decide(self, F: Floats) -> Decision:
        return Decision(self.first_largest(F), np.full(len(F), Doubt.NONE))

    def strength(self, F: Floats) -> Floats:
        return lead(F)

    def boundary_values(self, values: Floats) -> Floats:
        first, second = pairs(self.K)
        return (values[first] - values[second]) / 2

    def thresholds(self) -> Floats:
        return -self.boundary_values(self.handicaps())

    def matters(self, yes: Bools, no: Bools) -> Bools:
        return between_leaders(self.K, yes, no)

    def verdict(self, f: Floats, names: Names) -> str:
        winner = self.decide(f[None]).winner[0]
        return _("The largest score is {machine} = {value}, ahead by {lead}, so the answer is {winner}.").format(
            machine=names.machines[winner],
            value=signed(f[winner]),
            lead=unsigned(f[winner] - np.delete(f, winner).max()),
            winner=names.classes[winner],
        )
