"""The decision DAG: keep a list of classes, test the first against the last, and drop the loser."""

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import N_, _
from svmviz.multiclass.drawing import certain_results
from svmviz.multiclass.one_vs_one import Pairwise
from svmviz.multiclass.rule import SOLVER, STRATEGIES, Decision, Doubt, Names, Task
from svmviz.registry import Setting

ORDER = Setting(
    "order",
    N_("Order"),
    N_("The DDAG's list of classes, such as dog,cat,rabbit."),
    "order",
    None,  # class order
    in_panel=False,
)


@STRATEGIES.register
class Ddag(Pairwise):
    name = "ddag"
    title = N_("DDAG")
    rank = 4
    words = N_(
        "Start with the list of classes {order}. Ask the machine for the first and the last of the list, "
        "and drop the loser. Repeat until one class is left."
    )
    settings = (ORDER, SOLVER)
    diagram = "graph"

    def __init__(self, task: Task) -> None:
        """Fix the order of the list, and find the machine to ask for each pair of its two ends."""
        super().__init__(task)
        listed = task.settings.order or task.classes
        self.order = np.array([task.classes.index(label) for label in listed if label in task.classes])
        machine_of_pair = np.zeros((self.K, self.K), dtype=np.intp)
        machine_of_pair[self.first, self.second] = range(len(self.splits))
        machine_of_pair[self.second, self.first] = range(len(self.splits))
        # machine[head, tail] is the one to ask when the list has shrunk to order[head … tail].
        self.machine = machine_of_pair[np.ix_(self.order, self.order)]

    def decide(self, F: Floats) -> Decision:
        winner, _asked = self._eliminate(F)
        # A class that wins all its duels survives in any order. Without one, some order drops any given class.
        has_unbeaten_class = self.wins(F).max(axis=1) == self.K - 1
        return Decision(winner, np.where(has_unbeaten_class, Doubt.NONE, Doubt.ORDER))

    def _eliminate(self, F: Floats) -> tuple[Ints, Ints]:
        """Return the class that is left at each place (n,), and the machines that were asked on the way (K−1, n)."""
        duel_winners = self.duel_winners(F)
        rows = np.arange(len(F))
        head = np.zeros(len(F), dtype=np.intp)
        tail = np.full(len(F), self.K - 1)
        asked = []
        for _duel in range(self.K - 1):
            machine = self.machine[head, tail]
            asked.append(machine)
            head_wins = duel_winners[rows, machine] == self.order[head]
            tail -= head_wins  # the loser is dropped; true counts as 1
            head += ~head_wins
        return self.order[head], np.array(asked)

    def path(self, f: Floats) -> list[int]:
        _winner, asked = self._eliminate(f[None])
        return asked[:, 0].tolist()

    def verdict(self, f: Floats, names: Names) -> str:
        """Return a sentence that names the machines asked and the class left, and says if the order mattered."""
        decision = self.decide(f[None])
        if decision.doubt[0]:
            sentence = _("After {machines}, {winner} is left, but no class wins all its duels: the order decided.")
        else:
            sentence = _("After {machines}, {winner} is left; it wins all its duels, so any order would agree.")
        path = [names.machines[m] for m in self.path(f)]
        shown = path if len(path) <= 5 else [*path[:2], "…", path[-1]]
        return sentence.format(machines=" → ".join(shown), winner=names.classes[decision.winner[0]])

    def in_words(self, names: Names) -> str:
        return _(self.words).format(order=", ".join(names.classes[k] for k in self.order))

    @classmethod
    def asked(cls, K: int) -> int:
        return K - 1

    # The rest serves the picture: see drawing.py.

    def matters(self, yes: Bools, no: Bools) -> Bools:
        """Return which duels might change the decision in which cells, given where each is sure to say yes or no.

        A duel matters where one of its classes might win all its duels, or where the elimination might reach it.
        """
        wins, losses = certain_results(self.K, yes, no)
        unbeaten = losses == 0
        matters = unbeaten[self.first] | unbeaten[self.second]
        # reached[head, tail] marks the cells in which the list might shrink to order[head … tail].
        # A cell in which one class is sure to win all its duels needs no path.
        reached = {(0, self.K - 1): wins.max(axis=0) < self.K - 1}
        for gap in range(self.K - 1, 0, -1):
            for head in range(self.K - gap):
                tail = head + gap
                m = self.machine[head, tail]
                here = reached[head, tail]
                matters[m] |= here
                head_is_positive = self.order[head] < self.order[tail]
                head_wins = yes[m] if head_is_positive else no[m]
                tail_wins = no[m] if head_is_positive else yes[m]
                reached[head, tail - 1] = reached.get((head, tail - 1), False) | (here & ~tail_wins)
                reached[head + 1, tail] = here & ~head_wins
        return matters
