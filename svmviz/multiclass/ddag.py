"""The decision DAG: keep a list of classes, test the first against the last, and drop the loser."""

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import N_, _
from svmviz.multiclass.one_vs_one import Pairwise
from svmviz.multiclass.rule import SOLVER, STRATEGIES, Decision, Doubt, Names, Task, sure_results
from svmviz.registry import Setting
from svmviz.scene.classes import read_order

ORDER = Setting(
    "order",
    N_("Order"),
    N_("The DDAG's list of classes, such as dog,cat,rabbit."),
    "order",
    None,  # class order
    in_panel=False,
    read=read_order,
    follow=lambda order, becomes, added: [*(becomes[k] for k in order if becomes[k] is not None), *added],
)


@STRATEGIES.register
class Ddag(Pairwise):
    name, title, rank = "ddag", N_("DDAG"), 4
    words = N_(
        "Start with the list of classes {order}. Ask the machine for the first and the last of the list, "
        "and drop the loser. Repeat until one class is left."
    )
    settings = (ORDER, SOLVER)
    diagram = "graph"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        listed = task.settings.order or task.classes
        self.order = np.array([task.classes.index(label) for label in listed if label in task.classes])
        between = np.zeros((self.K, self.K), dtype=np.intp)
        between[self.first, self.second] = between[self.second, self.first] = range(len(self.splits))
        # machine[head, tail] is the one to ask when the list has shrunk to order[head … tail].
        self.machine = between[np.ix_(self.order, self.order)]

    @classmethod
    def asked(cls, K: int) -> int:
        return K - 1

    def in_words(self, names: Names) -> str:
        return _(self.words).format(order=", ".join(names.classes[k] for k in self.order))

    def _eliminate(self, F: Floats) -> tuple[Ints, Ints]:
        """The last class standing (n,), and the machines asked on the way (K−1, n)."""
        winners, rows = self.duel_winners(F), np.arange(len(F))
        head, tail = np.zeros(len(F), dtype=np.intp), np.full(len(F), self.K - 1)
        asked: list[Ints] = []
        while len(asked) < self.K - 1:
            asked.append(self.machine[head, tail])
            head_wins = winners[rows, asked[-1]] == self.order[head]
            head, tail = head + ~head_wins, tail - head_wins
        return self.order[head], np.array(asked)

    def decide(self, F: Floats) -> Decision:
        # A class that wins all its duels survives in any order. Without one, some order drops any given class.
        settled = self.wins(F).max(axis=1) == self.K - 1
        return Decision(self._eliminate(F)[0], np.where(settled, Doubt.NONE, Doubt.ORDER))

    def path(self, f: Floats) -> list[int]:
        return self._eliminate(f[None])[1][:, 0].tolist()

    def matters(self, yes: Bools, no: Bools) -> Bools:
        wins, losses = sure_results(self.K, yes, no)
        unbeaten = losses == 0
        matters = unbeaten[self.first] | unbeaten[self.second]
        reached = {(0, self.K - 1): wins.max(axis=0) < self.K - 1}
        for gap in range(self.K - 1, 0, -1):
            for head in range(self.K - gap):
                tail = head + gap
                m, here = self.machine[head, tail], reached[head, tail]
                matters[m] |= here
                head_wins, tail_wins = (yes[m], no[m]) if self.order[head] < self.order[tail] else (no[m], yes[m])
                reached[head, tail - 1] = reached.get((head, tail - 1), False) | (here & ~tail_wins)
                reached[head + 1, tail] = here & ~head_wins
        return matters

    def verdict(self, f: Floats, names: Names) -> str:
        (winner,), (doubt,) = self.decide(f[None])
        sentence = (
            _("After {machines}, {winner} is left, but no class wins all its duels: the order decided.")
            if doubt
            else _("After {machines}, {winner} is left; it wins all its duels, so any order would agree.")
        )
        path = [names.machines[m] for m in self.path(f)]
        shown = path if len(path) <= 5 else [*path[:2], "…", path[-1]]
        return sentence.format(machines=" → ".join(shown), winner=names.classes[winner])
