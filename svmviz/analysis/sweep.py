"""One machine, trained again under other values of C and γ."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmviz.analysis.cross_validation import fold_scenes, too_few
from svmviz.analysis.radius import squared_radius
from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.plan import Plan
from svmviz.progress import pulse
from svmviz.scene.scaling import scale_gamma
from svmviz.svm import binary, smo
from svmviz.svm.function import TOLERANCE

SWEPT_C = tuple(10 ** (half / 2) for half in range(-8, 9))
MAPPED_C = tuple(10.0**power for power in range(-2, 5))
_MAPPED_GAMMAS = 8

# A sweep is a hundred solves and a map nearly three hundred: beyond this size they would take minutes.
MAX_POINTS = 1000
# Where SMO needs more steps than this, that is the lesson, and counting on only makes the user wait.
SMO_BUDGET = 10_000


class Measures(NamedTuple):
    """The machine at one value of C. A figure that does not exist is nan."""

    C: float
    width: float  # 2/‖w‖
    training_error: float
    test_error: float  # on the scene's test points of the machine's classes
    held_out_error: float
    support: int
    capacity: float  # R²‖w‖²
    smo_steps: int
    smo_finished: bool
    converged: bool


class _Fold(NamedTuple):
    """Some of the machine's points to train on, and the others to test with."""

    X: Floats
    y: Floats
    weights: Floats  # each point's penalty when C = 1
    held_X: Floats
    held_y: Floats


class Sweep:
    """Each value is measured by a call of its own, so that the caller can stop between any two."""

    def __init__(self, model: Model, machine: Machine) -> None:
        if len(machine.y) > MAX_POINTS:
            message = _("A sweep can take up to {limit} points, and this machine has {count}. Use fewer points.")
            raise SvmVizError(message.format(limit=MAX_POINTS, count=len(machine.y)))
        self.machine, self.kernel = machine, machine.f.kernel
        self.scene = model.scene.replace(C=1.0)
        plan = Plan.of(self.scene)
        self._whole = self._fold(plan, machine.indices[:0])
        self.X, self.y = self._whole.X, machine.y
        sides = dict.fromkeys(machine.positive, 1.0) | dict.fromkeys(machine.negative, -1.0)
        truth = np.array([sides.get(label, 0.0) for label in model.scene.test_labels])
        self._test = model.scaling(model.scene.test_points[truth != 0]), truth[truth != 0]
        # A stationary kernel sees only distances, wherever the points lie; the others see them from the origin.
        origin = plan.task.X.mean(axis=0) if self.kernel.family.stationary else 0.0
        self._usual_gamma = scale_gamma(plan.task.X - origin, standardize=False)

    def _fold(self, plan: Plan, held: Ints) -> _Fold:
        rows, y = self.machine.indices, self.machine.y
        out = np.isin(rows, held)
        weights = plan.rule.penalties(y[~out]) * plan.weights[rows[~out]]
        return _Fold(plan.X[rows[~out]], y[~out], weights, plan.X[rows[out]], y[out])

    @cached_property
    def _folds(self) -> list[_Fold]:
        """Z-scores and balanced weights are worked out afresh in each, as they are for the whole strategy."""
        return [self._fold(Plan.of(rest), held) for rest, held in fold_scenes(self.scene)]

    @cached_property
    def squared_radius(self) -> float:
        return squared_radius(self.kernel, self.X)

    @property
    def gammas(self) -> tuple[float, ...]:
        """Round values of γ (1, 3, 10, 30, …) around the one that suits the spread of the points."""
        first = round(2 * math.log10(self._usual_gamma)) - 3
        return tuple(float(f"{(1, 3)[half % 2]}e{half // 2}") for half in range(first, first + _MAPPED_GAMMAS))

    def measure(self, C: float) -> Measures:
        pulse()
        solution = binary.train(self.X, self.y, C * self._whole.weights, self.kernel)
        norm = 0.0 if solution.f.flat else solution.f.norm
        problem, _order = binary.pose(self.X, self.y, solution.C, self.kernel)
        by_smo = smo.last(islice(smo.rounds(problem), SMO_BUDGET + 1))
        held_out = math.nan if too_few(self.y) else self.accuracy(C, self.kernel.gamma)
        Q, truth = self._test
        return Measures(
            C=C,
            width=2 / norm if norm > 0 else math.nan,
            training_error=_wrong(solution.values, self.y) / len(self.y),
            test_error=_wrong(solution.f(Q), truth) / len(Q) if len(Q) else math.nan,
            held_out_error=1 - held_out,
            support=int(solution.support.sum()),
            capacity=self.squared_radius * norm * norm,
            smo_steps=by_smo.steps,
            smo_finished=by_smo.finished,
            converged=solution.converged,
        )

    def accuracy(self, C: float, gamma: float) -> float:
        """One cell of the C × γ map: the cross-validated accuracy."""
        wrong = 0
        for fold in self._folds:
            pulse()
            if len(fold.held_y):
                f = binary.train(fold.X, fold.y, C * fold.weights, replace(self.kernel, gamma=gamma)).f
                wrong += _wrong(f(fold.held_X), fold.held_y)
        return 1 - wrong / len(self.y)


def _wrong(values: Floats, y: Floats) -> int:
    """A point on the boundary counts as positive."""
    return int(((values >= -TOLERANCE) != (y > 0)).sum())
