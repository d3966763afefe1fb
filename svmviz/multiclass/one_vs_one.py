"""One-vs-one: a machine for every pair of classes, and the most votes win."""

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Decision, Doubt, Names, Problem, Rule, duels, first_largest, pairs, sure_results
from svmviz.numerals import signed, unsigned
from svmviz.svm.function import TOLERANCE

_TIE_VERDICTS = {
    "margin": N_("The votes tie {tally}, so the largest margin decides: {machine} picks {winner} by {margin}."),
    "sum": N_("The votes tie {tally}, so the largest sum of margins decides: {winner}, with {total}."),
    "first": N_("The votes tie {tally}, so the first of the tied classes is taken: {winner}."),
}


class Pairwise(Rule):
    """What one-vs-one and the DDAG share: the same K(K−1)/2 machines."""

    pairwise = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.splits = duels(self.K)
        self.first, self.second = pairs(self.K)
        # (M, K): +1 for each machine's positive class and −1 for its negative one.
        self.sides = np.eye(self.K)[self.first] - np.eye(self.K)[self.second]

    def duel_winners(self, F: Floats) -> Ints:
        return np.where(F >= self.thresholds(), self.first, self.second)

    def wins(self, F: Floats) -> Ints:
        """(n, K): class k starts with the k duels in which it is negative, and the positive values shift them."""
        return np.arange(self.K) + ((F >= self.thresholds()) @ self.sides).astype(np.intp)


class OneVsOne(Pairwise):
    def votes(self, F: Floats) -> Ints:
        return self.wins(F)

    def decide(self, F: Floats) -> Decision:
        leaders = self._leaders(F)
        winner = leaders.argmax(axis=1)  # which is already the tie rule "first"
        tied = leaders.sum(axis=1) > 1
        if tied.any() and self.settings.ties == "sum":
            winner[tied] = first_largest(np.where(leaders[tied], F[tied] @ self.sides, -np.inf))
        elif tied.any() and self.settings.ties == "margin":
            widest = self._widest_duels(F[tied], leaders[tied])
            winner[tied] = np.where(widest, self.duel_winners(F[tied]), self.K).min(axis=1)
        return Decision(winner, np.where(tied, Doubt.TIE, Doubt.NONE))

    def _leaders(self, F: Floats) -> Bools:
        votes = self.votes(F)
        return votes == votes.max(axis=1, keepdims=True)

    def _widest_duels(self, F: Floats, leaders: Bools) -> Bools:
        """Among the duels between tied classes, those with the largest |f|."""
        margins = np.where(leaders[:, self.first] & leaders[:, self.second], np.abs(F), -np.inf)
        return margins >= margins.max(axis=1, keepdims=True) - TOLERANCE

    def matters(self, yes: Bools, no: Bools) -> Bools:
        wins, losses = sure_results(self.K, yes, no)
        hopeful = self.K - 1 - losses >= wins.max(axis=0)
        hopeful &= hopeful.sum(axis=0, dtype=np.uint8) > 1
        return hopeful[self.first] | hopeful[self.second]

    def contest(self, f: Floats) -> Floats | None:
        leaders = self._leaders(f[None])[0]
        if self.settings.ties == "sum":
            return self.sides.T[leaders]
        if self.settings.ties == "margin":
            among = np.flatnonzero(leaders[self.first] & leaders[self.second])
            margins = np.zeros((len(among), len(f)))
            margins[np.arange(len(among)), among] = np.sign(f[among])
            return margins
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
        duel = int(np.argmax(self._widest_duels(F, leaders) & (self.duel_winners(F) == winner)))
        return _(_TIE_VERDICTS[self.settings.ties]).format(
            tally="–".join(map(str, votes[leaders[0]])),
            winner=name,
            machine=names.machines[duel],
            margin=unsigned(f[duel]),
            total=signed(float(f @ self.sides[:, winner])),
        )
