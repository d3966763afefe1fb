"""All at once (Weston and Watkins): K scores from one joint programme, and the largest wins."""

from collections.abc import Callable

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Decision, Doubt, Names, Problem, Rule, between_leaders, duels, first_largest, pairs
from svmviz.numerals import signed, unsigned
from svmviz.svm import joint


class AllAtOnce(Rule):
    """Its machines are the K scores. Its boundaries are (fᵢ − fⱼ)/2, whose margins lie at ±1."""

    pairwise = True
    never_ambiguous = N_("Nothing is ambiguous: the scores were trained together, and the largest wins.")
    solve: Callable[..., joint.JointSolution]

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.splits = duels(self.K)

    def decide(self, F: Floats) -> Decision:
        return Decision(first_largest(F), np.full(len(F), Doubt.NONE))

    def boundary_values(self, values: Floats) -> Floats:
        first, second = pairs(self.K)
        return (values[first] - values[second]) / 2

    def thresholds(self) -> Floats:
        return super().thresholds() / 2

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


class JointQp(AllAtOnce):
    solve = staticmethod(joint.solve_qp)


class JointLp(AllAtOnce):
    solve = staticmethod(joint.solve_lp)
