"""One-vs-one: a machine for every pair of classes, and the most votes win."""

from functools import cache

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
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
    duels,
    pairs,
    sure_results,
)
from svmviz.numerals import signed, unsigned
from svmviz.registry import Setting

TIES = Setting(
    "ties",
    N_("Tie rule"),
    N_("One-vs-one's tie rule: {choices}."),
    "choice",
    "margin",
    options={"margin": N_("Largest margin"), "sum": N_("Largest sum"), "first": N_("First class")},
)
_TIE_RULES = {
    "margin": N_("In a tie, take the duel between tied classes that has the largest absolute value: its winner wins."),
    "sum": N_(
        "In a tie, add up each tied class's values, with the sign turned where it is the negative class: "
        "the largest sum wins."
    ),
    "first": N_("In a tie, the tied class with the lowest number wins."),
}
_TIE_VERDICTS = {
    "margin": N_("The votes tie {tally}, so the largest margin decides: {machine} picks {winner} by {margin}."),
    "sum": N_("The votes tie {tally}, so the largest sum of margins decides: {winner}, with {total}."),
    "first": N_("The votes tie {tally}, so the first of the tied classes is taken: {winner}."),
}


@cache
def _sides(K: int) -> Floats:
    """(M, K): +1 for each machine's positive class and −1 for its negative one."""
    first, second = np.eye(K)[pairs(K)]
    return frozen(first - second)


class Pairwise(Rule):
    """What one-vs-one and the DDAG share: the same K(K−1)/2 machines."""

    pairwise = True

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.splits = duels(self.K)
        self.first, self.second = pairs(self.K)
        self.sides = _sides(self.K)

    @classmethod
    def trained(cls, K: int) -> int:
        return K * (K - 1) // 2

    def duel_winners(self, F: Floats) -> Ints:
        return np.where(F >= self.thresholds(), self.first, self.second)

    def wins(self, F: Floats) -> Ints:
        """(n, K): class k starts with the k duels in which it is negative, and the positive values shift them."""
        shifts = self.sides.T @ (F >= self.thresholds()).T  # class by class, which makes a row's largest quick to find
        return np.arange(self.K) + shifts.T.astype(np.intp)

    def strength(self, F: Floats) -> Floats:
        """The winner's weakest duel, or 0 if it lost one."""
        side = self.sides.T[self.decide(F).winner]
        return np.where(side != 0, side * F, np.inf).min(axis=1).clip(min=0)


@STRATEGIES.register
class OneVsOne(Pairwise):
    name, title, rank = "ovo", N_("One-vs-one"), 1
    words = N_("Each machine votes for one of its two classes, and the class with most votes wins.")
    settings = (TIES, SOLVER)
    in_sklearn = "SVC"

    def in_words(self, names: Names) -> str:
        return _(self.words) if self.K == 2 else f"{_(self.words)} {_(_TIE_RULES[self.chosen.ties])}"

    def votes(self, F: Floats) -> Ints:
        return self.wins(F)

    def decide(self, F: Floats) -> Decision:
        leaders = self._leaders(F)
        winner = leaders.argmax(axis=1)  # which is already the tie rule "first"
        tied = leaders.sum(axis=1) > 1
        if tied.any() and self.chosen.ties == "sum":
            winner[tied] = self.first_largest(np.where(leaders[tied], F[tied] @ self.sides, -np.inf))
        elif tied.any() and self.chosen.ties == "margin":
            widest = self._widest_duel(F[tied], leaders[tied])
            winner[tied] = self.duel_winners(F[tied])[np.arange(len(widest)), widest]
        return Decision(winner, np.where(tied, Doubt.TIE, Doubt.NONE))

    def _leaders(self, F: Floats) -> Bools:
        votes = self.votes(F)
        return votes == votes.max(axis=1, keepdims=True)

    def _widest_duel(self, F: Floats, leaders: Bools) -> Ints:
        """Among the duels between tied classes, the one with the largest |f|."""
        margins = np.where(F >= self.thresholds(), F, -F) + self.handicaps()[self.duel_winners(F)]
        return np.where(leaders[:, self.first] & leaders[:, self.second], margins, -np.inf).argmax(axis=1)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        wins, losses = sure_results(self.K, yes, no)
        hopeful = self.K - 1 - losses >= wins.max(axis=0)
        hopeful &= hopeful.sum(axis=0, dtype=np.uint8) > 1
        return hopeful[self.first] | hopeful[self.second]

    def tie_scores(self, f: Floats) -> Contest | None:
        leaders = self._leaders(f[None])[0]
        if self.chosen.ties == "sum":
            return Contest(self.sides.T[leaders], self.handicaps()[leaders])
        if self.chosen.ties == "margin":
            among = np.flatnonzero(leaders[self.first] & leaders[self.second])
            margins = np.zeros((len(among), len(f)))
            margins[np.arange(len(among)), among] = np.where(f >= self.thresholds(), 1, -1)[among]
            return Contest(margins, self.handicaps()[self.duel_winners(f)[among]])
        return None

    def verdict(self, f: Floats, names: Names) -> str:
        F = f[None]
        votes, leaders, winner = self.votes(F)[0], self._leaders(F), self.decide(F).winner[0]
        name = names.classes[winner]
        if self.K == 2:
            return _("The one machine gives {value}, so the answer is {winner}.").format(
                value=signed(f[0]), winner=name
            )
        if leaders.sum() == 1:
            return _("The most votes go to {winner}, which wins {count} of its {duels} duels.").format(
                winner=name, count=votes[winner], duels=self.K - 1
            )
        duel = int(self._widest_duel(F, leaders)[0])
        return _(_TIE_VERDICTS[self.chosen.ties]).format(
            tally="–".join(map(str, votes[leaders[0]])),
            winner=name,
            machine=names.machines[duel],
            margin=unsigned(f[duel]),
            total=signed(float(f @ self.sides[:, winner])),
        )
