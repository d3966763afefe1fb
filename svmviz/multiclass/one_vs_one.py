"""One-vs-one: a machine for every pair of classes, and the most votes win.

The contest between two classes, which one machine decides, is called a duel here.
"""

from functools import cache

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.i18n import N_, _
from svmviz.multiclass.drawing import TieScores, certain_results, pairs
from svmviz.multiclass.rule import SOLVER, STRATEGIES, Decision, Doubt, Names, Rule, Task, duels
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
    """Return a row for each machine, shape (M, K), with +1 for its positive class and −1 for its negative one."""
    first, second = np.eye(K)[pairs(K)]
    return frozen(first - second)


class Pairwise(Rule):
    """What one-vs-one and the DDAG share: the same K(K−1)/2 machines."""

    pairwise = True

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.splits = duels(self.K)
        self.first, self.second = pairs(self.K)  # each machine's positive class, and its negative one
        self.sides = _sides(self.K)

    @classmethod
    def trained(cls, K: int) -> int:
        return K * (K - 1) // 2

    def duel_winners(self, F: Floats) -> Ints:
        """Return the class that each machine chooses at each place, in the shape of F."""
        return np.where(F >= self.thresholds(), self.first, self.second)

    def wins(self, F: Floats) -> Ints:
        """Return how many duels each class wins at each place, shape (n, K)."""
        # If every machine were negative, class k would win its k duels against earlier classes.
        # Each positive machine moves one win from its negative class to its positive one.
        positive = F >= self.thresholds()
        moved_wins = self.sides.T @ positive.T  # (K, n); in this layout a place's largest count is quick to find
        return np.arange(self.K) + moved_wins.T.astype(np.intp)

    def strength(self, F: Floats) -> Floats:
        """Return the winner's smallest margin in its duels, or 0 if it lost one."""
        side = self.sides.T[self.decide(F).winner]
        return np.where(side != 0, side * F, np.inf).min(axis=1).clip(min=0)


@STRATEGIES.register
class OneVsOne(Pairwise):
    name = "ovo"
    title = N_("One-vs-one")
    rank = 1
    words = N_("Each machine votes for one of its two classes, and the class with most votes wins.")
    settings = (TIES, SOLVER)
    in_sklearn = "SVC"

    def votes(self, F: Floats) -> Ints:
        return self.wins(F)

    def decide(self, F: Floats) -> Decision:
        """Return the class with the most votes for each row of F. Where votes tie, the tie rule chooses."""
        leaders = self._leaders(F)
        winner = leaders.argmax(axis=1)
        tied = leaders.sum(axis=1) > 1
        if tied.any():
            winner[tied] = self._break_ties(F[tied], leaders[tied])
        return Decision(winner, np.where(tied, Doubt.TIE, Doubt.NONE))

    def _leaders(self, F: Floats) -> Bools:
        """Return which classes have the most votes at each place, shape (n, K)."""
        votes = self.votes(F)
        return votes == votes.max(axis=1, keepdims=True)

    def _break_ties(self, F: Floats, leaders: Bools) -> Ints:
        """Return the leader that the chosen tie rule picks at each place."""
        if self.chosen.ties == "sum":
            sums = F @ self.sides
            return self.first_largest(np.where(leaders, sums, -np.inf))
        if self.chosen.ties == "margin":
            duel = self._clearest_duel(F, leaders)
            return self.duel_winners(F)[np.arange(len(F)), duel]
        return leaders.argmax(axis=1)

    def _clearest_duel(self, F: Floats, leaders: Bools) -> Ints:
        """Return the machine with the largest |f| at each place, among those whose two classes are both leaders."""
        margins = np.where(F >= self.thresholds(), F, -F) + self.tie_break_offsets()[self.duel_winners(F)]
        between_leaders = leaders[:, self.first] & leaders[:, self.second]
        return np.where(between_leaders, margins, -np.inf).argmax(axis=1)

    def in_words(self, names: Names) -> str:
        return _(self.words) if self.K == 2 else f"{_(self.words)} {_(_TIE_RULES[self.chosen.ties])}"

    def verdict(self, f: Floats, names: Names) -> str:
        """Return a sentence on how the votes fell at the place with the values f, and on how any tie was broken."""
        F = f[None]
        votes = self.votes(F)[0]
        leaders = self._leaders(F)
        winner = self.decide(F).winner[0]
        name = names.classes[winner]
        if self.K == 2:
            return _("The one machine gives {value}, so the answer is {winner}.").format(
                value=signed(f[0]), winner=name
            )
        if leaders.sum() == 1:
            return _("The most votes go to {winner}, which wins {count} of its {duels} duels.").format(
                winner=name, count=votes[winner], duels=self.K - 1
            )
        duel = int(self._clearest_duel(F, leaders)[0])
        return _(_TIE_VERDICTS[self.chosen.ties]).format(
            tally="–".join(map(str, votes[leaders[0]])),
            winner=name,
            machine=names.machines[duel],
            margin=unsigned(f[duel]),
            total=signed(float(f @ self.sides[:, winner])),
        )

    # The rest serves the picture: see drawing.py.

    def matters(self, yes: Bools, no: Bools) -> Bools:
        """Return, for each machine, the cells of the grid in which its boundary might change the answer.

        A duel matters where several classes might have the most votes, and one of its two is among them.
        """
        wins, losses = certain_results(self.K, yes, no)
        might_lead = self.K - 1 - losses >= wins.max(axis=0)
        might_lead &= might_lead.sum(axis=0, dtype=np.uint8) > 1
        return might_lead[self.first] | might_lead[self.second]

    def tie_scores(self, f: Floats) -> TieScores | None:
        """Return what the tie rule compares at the place with the values f. The rule "first" compares nothing."""
        leaders = self._leaders(f[None])[0]
        if self.chosen.ties == "sum":
            return TieScores(self.sides.T[leaders], self.tie_break_offsets()[leaders])
        if self.chosen.ties == "margin":
            machines = np.flatnonzero(leaders[self.first] & leaders[self.second])
            signs = np.where(f >= self.thresholds(), 1, -1)
            weights = np.zeros((len(machines), len(f)))
            weights[np.arange(len(machines)), machines] = signs[machines]
            return TieScores(weights, self.tie_break_offsets()[self.duel_winners(f)[machines]])
        return None
