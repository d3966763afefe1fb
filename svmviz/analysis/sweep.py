"""What changes when C and γ change: for one machine (`Sweep`), or for the whole classifier (`ClassifierSweep`).

Each value is measured by a call of its own, so that the caller can stop between any two.
"""

import math
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmviz.analysis.cross_validation import fold_scenes, model_accuracy, why_no_cross_validation
from svmviz.analysis.radius import squared_radius
from svmviz.analysis.tuning import trial_scene
from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.plan import Plan
from svmviz.multiclass.training import train
from svmviz.progress import report_progress
from svmviz.svm import binary, smo
from svmviz.svm.function import TOLERANCE

# A sweep solves each machine a hundred times, and a map nearly three hundred. Larger machines would take minutes.
MAX_POINTS = 1000
# SMO is stopped after this many steps. The chart then already shows that it is slow.
SMO_BUDGET = 10_000


class Measures(NamedTuple):
    """The numbers at one value of C. A number that does not exist is nan. Errors are shares, from 0 to 1."""

    C: float
    # These are of the whole classifier, or of one machine.
    training_error: float = math.nan
    test_error: float = math.nan
    held_out_error: float = math.nan  # by cross-validation
    support: float = math.nan  # the number of support vectors
    converged: bool = True
    # These are always of one two-class machine.
    width: float = math.nan  # 2/‖w‖
    capacity: float = math.nan  # R²‖w‖²
    margin_errors: float = math.nan  # the share of its points with y·f < 1
    points: float = math.nan  # the number of its points, n
    smo_steps: float = math.nan
    smo_finished: bool = True


class _Fold(NamedTuple):
    """Some of the machine's points to train on, and the others to validate with."""

    X: Floats
    y: Floats
    weights: Floats  # each point's penalty when C = 1
    held_out_X: Floats
    held_out_y: Floats


class Sweep:
    """Trains one two-class machine again, with other values of C and γ."""

    def __init__(self, model: Model, machine: Machine) -> None:
        """Collect the training points and the test points of one of the model's machines."""
        _require_small(machine)
        self.machine = machine
        self.kernel = machine.f.kernel
        self.scene = model.scene.replace(C=1.0)

        nothing_held_out = machine.indices[:0]
        self._all_points = self._fold(Plan.of(self.scene), nothing_held_out)
        self.X = self._all_points.X
        self.y = machine.y

        # Only the test points of the machine's own classes count.
        sign_of = dict.fromkeys(machine.positive, 1.0) | dict.fromkeys(machine.negative, -1.0)
        signs = np.array([sign_of.get(label, 0.0) for label in model.scene.test_labels])
        self._test_X = model.scaling(model.scene.test_points[signs != 0])
        self._test_y = signs[signs != 0]

    @cached_property
    def squared_radius(self) -> float:
        """R², where R is the radius of the smallest ball around the machine's points in feature space."""
        return squared_radius(self.kernel, self.X)

    def measure(self, C: float) -> Measures:
        """Return all the machine's numbers at this C."""
        measures = self.measure_without_folds(C)
        if why_no_cross_validation(self.y):
            return measures
        return measures._replace(held_out_error=1 - self.accuracy(C, self.kernel.gamma))

    def measure_without_folds(self, C: float) -> Measures:
        """Return the machine's numbers at this C, except for the cross-validated error."""
        report_progress()
        solution = binary.train(self.X, self.y, C * self._all_points.weights, self.kernel)
        norm = 0.0 if solution.f.flat else solution.f.norm

        problem, _order = binary.pose(self.X, self.y, solution.C, self.kernel)
        by_smo = smo.last(islice(smo.rounds(problem), SMO_BUDGET + 1))

        test_error = math.nan
        if len(self._test_y):
            test_error = _count_errors(solution.f(self._test_X), self._test_y) / len(self._test_y)
        return Measures(
            C=C,
            training_error=_count_errors(solution.values, self.y) / len(self.y),
            test_error=test_error,
            support=int(solution.support.sum()),
            converged=solution.converged,
            width=2 / norm if norm > 0 else math.nan,
            capacity=self.squared_radius * norm * norm,
            margin_errors=float((solution.slack > 0).mean()),
            points=len(self.y),
            smo_steps=by_smo.steps,
            smo_finished=by_smo.finished,
        )

    def accuracy(self, C: float, gamma: float) -> float:
        """Return the machine's cross-validated accuracy at this C and γ."""
        kernel = replace(self.kernel, gamma=gamma)
        errors = 0
        for fold in self._folds:
            report_progress()
            if len(fold.held_out_y):
                f = binary.train(fold.X, fold.y, C * fold.weights, kernel).f
                errors += _count_errors(f(fold.held_out_X), fold.held_out_y)
        return 1 - errors / len(self.y)

    @cached_property
    def _folds(self) -> list[_Fold]:
        """Z-scores and balanced weights are worked out again in each fold, as they are for the whole classifier."""
        return [self._fold(Plan.of(scene), held_out) for scene, held_out in fold_scenes(self.scene)]

    def _fold(self, plan: Plan, held_out: Ints) -> _Fold:
        """Split the machine's points into those that are among the scene's rows `held_out`, and the others."""
        rows = self.machine.indices
        y = self.machine.y
        is_held_out = np.isin(rows, held_out)
        training_rows = rows[~is_held_out]
        training_y = y[~is_held_out]
        return _Fold(
            X=plan.X[training_rows],
            y=training_y,
            weights=plan.rule.penalties(training_y) * plan.weights[training_rows],
            held_out_X=plan.X[rows[is_held_out]],
            held_out_y=y[is_held_out],
        )


class ClassifierSweep:
    """Trains the whole classifier again, with other values of C and γ.

    Only a two-class machine has a margin, a capacity and SMO steps. Those numbers are taken from `machine`.
    """

    def __init__(self, model: Model, machine: Machine) -> None:
        _require_small(max(model.machines, key=lambda other: len(other.y)))
        self.scene = model.scene
        self.y = self.scene.codes[self.scene.used]
        self._machine_sweep = None if model.joint else Sweep(model, machine)

    @property
    def squared_radius(self) -> float:
        """R² for the machine. It is nan for a joint strategy."""
        return self._machine_sweep.squared_radius if self._machine_sweep else math.nan

    def measure(self, C: float) -> Measures:
        """Return the classifier's numbers at this C."""
        of_the_machine = self._machine_sweep.measure_without_folds(C) if self._machine_sweep else Measures(C)
        return self._with_errors(of_the_machine)

    def measure_errors(self, C: float) -> Measures:
        """Return only the errors and the number of support vectors. That spares a run of SMO, which is slow."""
        return self._with_errors(Measures(C))

    def _with_errors(self, measures: Measures) -> Measures:
        """Train the classifier at the C of `measures`, and return them with its errors and its count of support
        vectors.
        """
        C = measures.C
        gamma = self.scene.settings.gamma
        model = train(trial_scene(self.scene, C, gamma))
        return measures._replace(
            training_error=1 - model.accuracy,
            test_error=math.nan if model.test_accuracy is None else 1 - model.test_accuracy,
            held_out_error=math.nan if why_no_cross_validation(self.y) else 1 - self.accuracy(C, gamma),
            support=len(model.support),
            converged=model.converged,
        )

    def accuracy(self, C: float, gamma: float) -> float:
        """Return the classifier's cross-validated accuracy at this C and γ."""
        return model_accuracy(trial_scene(self.scene, C, gamma))


def _require_small(machine: Machine) -> None:
    if len(machine.y) > MAX_POINTS:
        message = _("A sweep can take up to {limit} points, and this machine has {count}. Use fewer points.")
        raise SvmVizError(message.format(limit=MAX_POINTS, count=len(machine.y)))


def _count_errors(values: Floats, y: Floats) -> int:
    """Count the points whose value of f has the wrong sign. A point on the boundary counts as positive."""
    return int(((values >= -TOLERANCE) != (y > 0)).sum())
