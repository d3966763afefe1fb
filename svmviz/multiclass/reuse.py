"""Training again after a small change, with as little work as possible. For each machine, the first that applies:

    1. Its problem has not changed: keep it.
    2. In a gesture, its points have nearly the same roles: follow them (svm/numerics/follow.py).
    3. In a gesture, it had a solution: start the solver from that (a warm start).
    4. Solve it from nothing.

The last digits of 2 and 3 depend on the earlier solution. Such a machine is marked `warm`, and is solved from nothing
when the gesture ends, so that a scene always gives the same result.
"""

from collections.abc import Callable

import numpy as np

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine, PlannedMachine
from svmviz.multiclass.model import Model
from svmviz.multiclass.plan import Plan, Sides
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of
from svmviz.svm.binary import Solution
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics.follow import follow

SolveMachine = Callable[[Plan, PlannedMachine, Floats | None], Solution]


class Retraining:
    """Trains a scene's machines with the help of the `previous` model. `live` says that a gesture is under way."""

    def __init__(self, scene: Scene, previous: Model, live: bool, solve: SolveMachine) -> None:
        """Plan the training, and note what can be taken from `previous`. `solve` solves one machine's problem."""
        self._previous = previous
        self._live = live
        self._solve = solve
        before = previous.scene.settings
        # In a gesture z-scores keep their scale. Otherwise moving one point would change every machine.
        keeps_scale = live and before.standardize == scene.settings.standardize
        self.plan = Plan.of(scene, previous.scaling if keeps_scale else None)
        self._earlier: dict[Sides, Machine] = {}
        self._moved_classes: set[int] | None = None
        if before.solver == scene.settings.solver:
            self._earlier = {(machine.positive, machine.negative): machine for machine in previous.machines}
            self._moved_classes = _moved_classes(scene, self.plan, previous)

    def train_machine(self, plan: Plan, m: int) -> Machine:
        """Return the machine for split number m."""
        split = plan.rule.splits[m]
        untouched = self._moved_classes is not None and self._moved_classes.isdisjoint(split.positive + split.negative)
        if untouched and self._may_use(self._previous.machines[m]):
            return self._previous.machines[m]

        planned = plan.planned_boundary(m)
        earlier = self._earlier.get((planned.positive, planned.negative))
        if earlier is None or earlier.solution is None or not self._may_use(earlier):
            return Machine.of(planned, self._solve(plan, planned, None))
        last = earlier.solution
        X = plan.points_of(planned)
        C = plan.penalties_of(planned)
        if _is_same_problem(last, X, planned.y, C, plan.kernel):
            return Machine.of(planned, last, earlier.warm)
        if not self._live:
            return Machine.of(planned, self._solve(plan, planned, None))

        solution = None
        if plan.task.settings.solver == "auto" and np.array_equal(last.y, planned.y):
            solution = follow(last, X, C, plan.kernel)
        if solution is None:
            solution = self._solve(plan, planned, _alpha_for(last, X, planned.y))
        return Machine.of(planned, solution, warm=True)

    def _may_use(self, earlier: Machine) -> bool:
        return self._live or not earlier.warm


def _moved_classes(scene: Scene, plan: Plan, previous: Model) -> set[int] | None:
    """Return the classes of the points that have moved, or None if anything else has changed too."""
    if problem_of(previous.scene, places=False) != problem_of(scene, places=False):
        return None
    if previous.scaling != plan.scaling or previous.rule.splits != plan.rule.splits:
        return None
    moved_rows = (scene.points != previous.scene.points).nonzero()[0]
    return set(plan.y[moved_rows].tolist())


def _is_same_problem(last: Solution, X: Floats, y: Floats, C: Floats, kernel: Kernel) -> bool:
    """Return whether `last` solves exactly this problem, so that it can be used again."""
    return (
        last.X.tobytes() == X.tobytes()
        and last.y.tobytes() == y.tobytes()
        and last.C.tobytes() == C.tobytes()
        and last.f.kernel == kernel
    )


def _alpha_for(last: Solution, X: Floats, y: Floats) -> Floats:
    """Return the last α for the points X: unchanged if points have only moved, and with 0 for each new point."""
    if np.array_equal(last.y, y):
        return last.alpha
    old_rows = map(tuple, np.column_stack([last.X, last.y]).tolist())
    alpha_of_row = dict(zip(old_rows, last.alpha.tolist(), strict=True))
    return np.array([alpha_of_row.get(tuple(row), 0.0) for row in np.column_stack([X, y]).tolist()])
