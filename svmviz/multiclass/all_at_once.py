"""The joint strategies: one programme trains K scores, and the largest wins. svm/joint.py states the programmes."""

from collections.abc import Callable
from typing import cast

import numpy as np

from svmviz.arrays import Bools, Floats, frozen
from svmviz.i18n import N_, _
from svmviz.multiclass.drawing import between_leaders, lead, pairs
from svmviz.multiclass.machine import Machine, PlannedMachine
from svmviz.multiclass.plan import Plan
from svmviz.multiclass.rule import STRATEGIES, Decision, Doubt, Names, Rule, Split, Task, duels
from svmviz.numerals import signed, unsigned
from svmviz.svm.function import Function
from svmviz.svm.joint import JointSolution, solve_crammer_singer, solve_lp, solve_qp


class AllAtOnce(Rule):
    """Its machines are the K scores. Its boundaries are (fᵢ − fⱼ)/2, whose margins lie at ±1."""

    words = N_("The class with the largest score wins.")
    settings = ()
    joint = True
    pairwise = True
    never_ambiguous = N_("Nothing is ambiguous: the scores were trained together, and the largest wins.")
    solve: Callable[..., JointSolution]  # takes X, the class numbers, each point's C, and the kernel

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.splits = duels(self.K)

    def decide(self, F: Floats) -> Decision:
        return Decision(self.first_largest(F), np.full(len(F), Doubt.NONE))

    def verdict(self, f: Floats, names: Names) -> str:
        """Return a sentence that explains the class of one point. `f` holds each class's score there."""
        winner = self.decide(f[None]).winner[0]
        return _("The largest score is {machine} = {value}, ahead by {lead}, so the answer is {winner}.").format(
            machine=names.machines[winner],
            value=signed(f[winner]),
            lead=unsigned(f[winner] - np.delete(f, winner).max()),
            winner=names.classes[winner],
        )

    @classmethod
    def trained(cls, K: int) -> int:
        return 1

    @classmethod
    def asked(cls, K: int) -> int:
        return K

    def thresholds(self) -> Floats:
        return -self.boundary_values(self.tie_break_offsets())

    # The rest serves the picture: see drawing.py.

    def boundary_values(self, values: Floats) -> Floats:
        first, second = pairs(self.K)
        return (values[first] - values[second]) / 2

    def strength(self, F: Floats) -> Floats:
        return lead(F)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        return between_leaders(self.K, yes, no)


@STRATEGIES.register
class JointQp(AllAtOnce):
    """Weston and Watkins' QP: minimize ½ Σₘ‖wₘ‖² + C Σξᵢₘ. A point pays for every rival that comes too close."""

    name = "ww-qp"
    title = N_("All at once (QP)")
    rank = 5
    solve = staticmethod(solve_qp)


@STRATEGIES.register
class JointLp(AllAtOnce):
    """Weston and Watkins' LP: minimize Σαᵢ + C Σξᵢₘ, where each score is built from its own class's points."""

    name = "ww-lp"
    title = N_("All at once (LP)")
    rank = 6
    solve = staticmethod(solve_lp)


@STRATEGIES.register
class CrammerSinger(AllAtOnce):
    """Crammer and Singer's QP: minimize ½ Σₘ‖wₘ‖² + C Σξᵢ. A point pays only for its worst rival."""

    name = "crammer-singer"
    title = N_("Crammer-Singer")
    rank = 7
    solve = staticmethod(solve_crammer_singer)


def train_jointly(plan: Plan) -> tuple[JointSolution, list[Machine], list[Machine]]:
    """Solve the plan's joint programme. Return its solution, the K scores, and the boundary of each pair of classes."""
    with np.errstate(over="ignore"):  # a C near the largest double becomes a hard margin
        C = plan.task.settings.C * plan.weights[plan.rows]
    solution = cast(AllAtOnce, plan.rule).solve(plan.task.X, plan.task.y, C, plan.kernel)
    scores = [_score(solution, planned, k) for k, planned in enumerate(plan.planned_scores())]
    boundaries = [
        _boundary(plan, solution, plan.planned_boundary(m), split) for m, split in enumerate(plan.rule.splits)
    ]
    return solution, scores, boundaries


def _score(solution: JointSolution, planned: PlannedMachine, k: int) -> Machine:
    """Return the score of class k as a machine. A point's α there is the size of its weight in that score."""
    weights = solution.coefficients[:, k]
    return Machine(
        **vars(planned),
        objective=float(solution.objectives[k]),
        alpha=frozen(np.abs(weights)),
        slack=solution.slack[:, k],
        support=frozen(solution.support & (weights != 0)),
        f=solution.functions[k],
    )


def _boundary(plan: Plan, solution: JointSolution, planned: PlannedMachine, split: Split) -> Machine:
    """Return (fᵢ − fⱼ)/2 for the split's two classes, as a two-class machine on their points."""
    i = split.positive[0]
    j = split.negative[0]
    weights = (solution.coefficients[:, i] - solution.coefficients[:, j]) / 2
    bias = (solution.functions[i].bias - solution.functions[j].bias) / 2
    used = weights != 0
    rows = np.searchsorted(plan.rows, planned.indices)  # its points, among the rows of the programme
    rival = np.where(planned.y > 0, j, i)
    return Machine(
        **vars(planned),
        objective=0.0,
        alpha=frozen(np.abs(weights[rows])),
        slack=frozen(solution.slack[rows, rival] / 2),
        support=frozen(solution.support[rows] & used[rows]),
        f=Function(plan.kernel, plan.task.X[used], weights[used], bias),
    )
