"""One-vs-rest: a machine for each class against all the others, and the largest value wins."""

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import (
    SOLVER,
    STRATEGIES,
    Contest,
    Decision,
    Doubt,
    Names,
    Rule,
    Task,
    against_the_rest,
    lead,
)
from svmviz.numerals import signed
from svmviz.registry import POSITIVE, Setting

POSITIVE_WEIGHT = Setting(
    "positive_weight",
    N_("Positive class's weight (C⁺/C⁻)"),
    N_("One-vs-rest's C+/C-: a positive number, or balanced."),
    "number",
    1.0,
    options={"balanced": N_("balanced")},
    range=POSITIVE,
    slider=(1e-2, 1e2),
    symbol="C⁺/C⁻",
    refusal=N_('positive_weight must be a positive number or "balanced", not {value}.'),
)
_VERDICTS = {
    Doubt.NONE: N_("Only {machine} is positive, at {value}, so the answer is {winner}."),
    Doubt.UNCLAIMED: N_("No machine claims this place; {machine} is the least negative, at {value}: {winner}."),
    Doubt.CONTESTED: N_("{count} machines claim this place; {machine} is the largest, at {value}: {winner}."),
}


@STRATEGIES.register
class OneVsRest(Rule):
    name, title, rank = "ovr", N_("One-vs-rest"), 2
    words = N_("The class whose machine has the largest value wins, even if that value is negative.")
    settings = (POSITIVE_WEIGHT, SOLVER)
    in_sklearn = "OneVsRestClassifier"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.splits = against_the_rest(self.K)

    @classmethod
    def trained(cls, K: int) -> int:
        return K

    def penalties(self, y: Floats) -> Floats:
        """C⁻ = C for the rest, and C⁺ = positive_weight × C for the one class."""
        weight = self.chosen.positive_weight
        ratio = float((y < 0).sum() / (y > 0).sum()) if isinstance(weight, str) else weight
        return np.where(y > 0, ratio * self.chosen.C, self.chosen.C)

    def _claims(self, F: Floats) -> Bools:
        return F >= self.thresholds()

    def _rivals(self, F: Floats) -> Bools:
        """The largest value is among the positive ones, if there are any."""
        claims = self._claims(F)
        return claims | ~claims.any(axis=-1, keepdims=True)

    def decide(self, F: Floats) -> Decision:
        claims = self._claims(F).sum(axis=1)
        doubt = np.select([claims == 0, claims > 1], [Doubt.UNCLAIMED, Doubt.CONTESTED], Doubt.NONE)
        return Decision(self.first_largest(np.where(self._rivals(F), F, -np.inf)), doubt)

    def strength(self, F: Floats) -> Floats:
        return lead(F)

    def tie_scores(self, f: Floats) -> Contest:
        rivals = self._rivals(f)
        return Contest(np.eye(self.K)[rivals], self.handicaps()[rivals])

    def verdict(self, f: Floats, names: Names) -> str:
        (winner,), (doubt,) = self.decide(f[None])
        return _(_VERDICTS[doubt]).format(
            machine=names.machines[winner],
            value=signed(f[winner]),
            winner=names.classes[winner],
            count=self._claims(f).sum(),
        )
