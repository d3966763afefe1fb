"""One-vs-rest: a machine for each class against all the others, and the largest value wins."""

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.i18n import N_, _
from svmviz.multiclass.drawing import TieScores, lead
from svmviz.multiclass.rule import SOLVER, STRATEGIES, Decision, Doubt, Names, Rule, Task, against_the_rest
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
    """Machine k has class k positive. It claims a place where its value is positive."""

    name = "ovr"
    title = N_("One-vs-rest")
    rank = 2
    words = N_("The class whose machine has the largest value wins, even if that value is negative.")
    settings = (POSITIVE_WEIGHT, SOLVER)
    in_sklearn = "OneVsRestClassifier"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.splits = against_the_rest(self.K)

    def penalties(self, y: Floats) -> Floats:
        """Return C⁻ = C for the points of the rest, and C⁺ = positive_weight × C for those of the one class."""
        ratio = self.chosen.positive_weight
        if ratio == "balanced":
            ratio = float((y < 0).sum() / (y > 0).sum())
        return np.where(y > 0, ratio * self.chosen.C, self.chosen.C)

    def decide(self, F: Floats) -> Decision:
        winner = self.first_largest(np.where(self._candidates(F), F, -np.inf))
        claims = self._claims(F).sum(axis=1)
        doubt = np.select([claims == 0, claims > 1], [Doubt.UNCLAIMED, Doubt.CONTESTED], Doubt.NONE)
        return Decision(winner, doubt)

    def _claims(self, F: Floats) -> Bools:
        return F >= self.thresholds()

    def _candidates(self, F: Floats) -> Bools:
        """Return which classes may win: those whose machines claim the place, or all if no machine does."""
        claims = self._claims(F)
        return claims | ~claims.any(axis=-1, keepdims=True)

    def verdict(self, f: Floats, names: Names) -> str:
        """Return a sentence on how many machines claim the place with the values f, and on which is largest."""
        decision = self.decide(f[None])
        winner = decision.winner[0]
        return _(_VERDICTS[decision.doubt[0]]).format(
            machine=names.machines[winner],
            value=signed(f[winner]),
            winner=names.classes[winner],
            count=self._claims(f).sum(),
        )

    @classmethod
    def trained(cls, K: int) -> int:
        return K

    # The rest serves the picture: see drawing.py.

    def strength(self, F: Floats) -> Floats:
        return lead(F)

    def tie_scores(self, f: Floats) -> TieScores:
        candidates = self._candidates(f)
        return TieScores(np.eye(self.K)[candidates], self.tie_break_offsets()[candidates])
