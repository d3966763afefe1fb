"""One-vs-rest: a machine for each class against all the others, and the largest value wins."""

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Decision, Doubt, Names, Problem, Rule, Split, first_largest
from svmviz.numerals import signed

_VERDICTS = {
    Doubt.NONE: N_("Only {machine} is positive, at {value}, so the answer is {winner}."),
    Doubt.UNCLAIMED: N_("No machine claims this place; {machine} is the least negative, at {value}: {winner}."),
    Doubt.CONTESTED: N_("{count} machines claim this place; {machine} is the largest, at {value}: {winner}."),
}


def against_the_rest(K: int) -> list[Split]:
    return [Split((k,), tuple(other for other in range(K) if other != k)) for k in range(K)]


class OneVsRest(Rule):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.splits = against_the_rest(self.K)

    def penalties(self, y: Floats) -> Floats:
        """C⁻ = C for the rest, and C⁺ = positive_weight × C for the one class."""
        weight = self.settings.positive_weight
        ratio = float((y < 0).sum() / (y > 0).sum()) if isinstance(weight, str) else weight
        return np.where(y > 0, ratio * self.settings.C, self.settings.C)

    def _claims(self, F: Floats) -> Bools:
        return F >= self.thresholds()

    def decide(self, F: Floats) -> Decision:
        claims = self._claims(F).sum(axis=1)
        doubt = np.select([claims == 0, claims > 1], [Doubt.UNCLAIMED, Doubt.CONTESTED], Doubt.NONE)
        return Decision(first_largest(F), doubt)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        return np.ones_like(yes)

    def contest(self, f: Floats) -> Floats:
        claims = self._claims(f)
        return np.eye(self.K)[claims] if claims.any() else np.eye(self.K)

    def verdict(self, f: Floats, names: Names) -> str:
        (winner,), (doubt,) = self.decide(f[None])
        return _(_VERDICTS[doubt]).format(
            machine=names.machines[winner],
            value=signed(f[winner]),
            winner=names.classes[winner],
            count=self._claims(f).sum(),
        )
