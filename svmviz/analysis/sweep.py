"""One machine, trained again under other values of C and γ."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmviz.analysis.cross_validation import machine_accuracy, on_own_side, too_few
from svmviz.analysis.radius import squared_radius
from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Problem
from svmviz.progress import pulse
from svmviz.scene.scaling import scale_gamma
from svmviz.svm import binary, smo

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
    held_out_error: float
    support: int
    capacity: float  # R²‖w‖²
    smo_steps: int
    smo_finished: bool
    converged: bool


class Sweep:
    """Each value is measured by a call of its own, so that the caller can stop between any two."""

    def __init__(self, model: Model, machine: Machine) -> None:
        if len(machine.y) > MAX_POINTS:
            message = _("A sweep can take up to {limit} points, and this machine has {count}. Use fewer points.")
            raise SvmVizError(message.format(limit=MAX_POINTS, count=len(machine.y)))
        points = model.scaling(model.scene.points)
        self.X, self.y, self.kernel = points[machine.indices], machine.y, machine.f.kernel
        problem = Problem(points, model.y, model.classes, replace(model.scene.settings, C=1.0))
        self._weights = type(model.rule)(problem).penalties  # keeps one-vs-rest's C⁺/C⁻
        # The RBF kernel sees only distances, wherever the points lie; the others see them from the origin.
        origin = points.mean(axis=0) if self.kernel.name == "rbf" else 0.0
        self._usual_gamma = scale_gamma(points - origin, standardize=False)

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
        penalties = self._penalties(C)
        solution = binary.train(self.X, self.y, penalties(self.y), self.kernel)
        norm = 0.0 if solution.f.flat else solution.f.norm
        problem, _order = binary.pose(self.X, self.y, solution.C, self.kernel)
        by_smo = smo.last(islice(smo.rounds(problem), SMO_BUDGET + 1))
        held_out = math.nan if too_few(self.y) else machine_accuracy(self.X, self.y, penalties, self.kernel)
        return Measures(
            C=C,
            width=2 / norm if norm > 0 else math.nan,
            training_error=float(np.mean(~on_own_side(solution.values, self.y))),
            held_out_error=1 - held_out,
            support=int(solution.support.sum()),
            capacity=self.squared_radius * norm * norm,
            smo_steps=by_smo.steps,
            smo_finished=by_smo.finished,
            converged=solution.converged,
        )

    def accuracy(self, C: float, gamma: float) -> float:
        """One cell of the C × γ map: the cross-validated accuracy."""
        return machine_accuracy(self.X, self.y, self._penalties(C), replace(self.kernel, gamma=gamma))

    def _penalties(self, C: float) -> Callable[[Floats], Floats]:
        return lambda y: C * self._weights(y)
