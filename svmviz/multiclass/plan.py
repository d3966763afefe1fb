"""What is settled before any solving: which rows count, the rule, and each machine's name, classes and rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import PlannedMachine
from svmviz.multiclass.naming import MachineName, names_of, score_names, spoken
from svmviz.multiclass.rule import STRATEGIES, Rule, Split, Task, against_the_rest
from svmviz.scene import Label, Scaling, Scene, Settings
from svmviz.scene.weights import point_weights
from svmviz.svm.kernels import KERNELS, Kernel

Sides = tuple[tuple[Label, ...], tuple[Label, ...]]  # a machine's positive classes, and its negative ones


class Plan:
    """The plan for points X (n, d), whose classes are `classes[codes]`. A point of weight 0 is left out."""

    def __init__(
        self,
        X: Floats,
        codes: Ints,
        classes: Sequence[Label],
        settings: Settings,
        sample_weight: Floats | None = None,
        scaling: Scaling | None = None,
        rule: Callable[[Task], Rule] | None = None,
    ) -> None:
        """Choose the rows and the classes to train on, scale the points, and make the rule.

        `scaling` and `rule`, if given, replace those that the settings would give.
        """
        self.weights = point_weights(codes, classes, settings.class_weight, sample_weight)
        self.rows = np.flatnonzero(self.weights)  # those that are trained on
        self._weighted = settings.class_weight is not None or sample_weight is not None

        # The classes that have such rows are numbered again from 0. Any other class gets −1.
        present = np.flatnonzero(np.bincount(codes[self.rows])).tolist()
        if len(present) < 2:
            raise _too_few_classes(classes, np.unique(codes).tolist(), present)
        new_numbers = np.full(len(classes), -1)
        new_numbers[present] = range(len(present))
        self.y = frozen(new_numbers[codes])

        self.scaling = scaling or Scaling.of(X.take(self.rows, axis=0), settings.standardize)
        self.X = self.scaling(X)
        self.task = Task(
            X=self.X.take(self.rows, axis=0),
            y=self.y[self.rows],
            classes=tuple(classes[k] for k in present),
            settings=settings,
            class_indices=tuple(present),
        )
        self._make_rule = rule or STRATEGIES[settings.strategy]
        self.rule = self._make_rule(self.task)
        self.rule.check_drawable()
        self._names = names_of(self.rule.splits, self.task, self.rule.pairwise)

    @classmethod
    def of(cls, scene: Scene, scaling: Scaling | None = None, rule: Callable[[Task], Rule] | None = None) -> "Plan":
        """Return the plan for a scene."""
        return cls(scene.points, scene.codes, scene.classes, scene.settings, scene.sample_weight, scaling, rule)

    @cached_property
    def kernel(self) -> Kernel:
        return kernel_of(self.task.settings)

    def planned_boundary(self, m: int) -> PlannedMachine:
        """Return the machine for the rule's split number m, not yet trained."""
        return self._planned(self.rule.splits[m], self._names[m])

    def planned_boundaries(self) -> list[PlannedMachine]:
        """Return the machine for each of the rule's splits."""
        return [self.planned_boundary(m) for m in range(len(self.rule.splits))]

    def planned_scores(self) -> list[PlannedMachine]:
        """Return the K scores of a joint programme. Each counts its own class as positive."""
        return list(map(self._planned, against_the_rest(self.rule.K), score_names(self.task)))

    def _planned(self, split: Split, named: MachineName) -> PlannedMachine:
        """Return the untrained machine for one split: the points of its classes, labelled +1 and −1."""
        sign_of_class = np.zeros(self.rule.K)
        sign_of_class.put(split.positive, 1.0)
        sign_of_class.put(split.negative, -1.0)
        y = sign_of_class[self.task.y]
        taking_part = (y != 0).nonzero()[0]
        return PlannedMachine(
            name=named.name,
            caption=named.caption,
            positive=tuple(self.task.classes[k] for k in split.positive),
            negative=tuple(self.task.classes[k] for k in split.negative),
            indices=frozen(self.rows[taking_part]),
            y=frozen(y[taking_part]),
            scaling=self.scaling,
        )

    def points_of(self, machine: PlannedMachine) -> Floats:
        """Return the machine's points, in the units that it is trained in."""
        return self.X.take(machine.indices, axis=0)

    def penalties_of(self, machine: PlannedMachine) -> Floats:
        """Return the penalty Cᵢ of each of the machine's points, with its weight included."""
        C = self.rule.penalties(machine.y)
        if not self._weighted:
            return C
        with np.errstate(over="ignore"):  # a C near the largest double becomes a hard margin
            return C * self.weights[machine.indices]

    def rule_with(self, tolerance: float) -> Rule:
        """Return the same rule, but with this tolerance for equal values."""
        if tolerance == self.task.tolerance:
            return self.rule
        return self._make_rule(replace(self.task, tolerance=tolerance))


def kernel_of(settings: Settings) -> Kernel:
    """Return the chosen kernel. Parameters that it ignores are left out, so that changing them solves nothing again."""
    parameters = {setting.name: settings.in_force(setting.name) for setting in KERNELS[settings.kernel].settings}
    return Kernel.of(settings.kernel, parameters)


def _too_few_classes(classes: Sequence[Label], with_points: list[int], with_weight: list[int]) -> SvmVizError:
    """Return the error that says why fewer than two classes are left to train on.

    The two lists hold indices into `classes`: those that have any points, and those that have a point of weight above
    0.
    """
    if not with_points:
        return SvmVizError(_("There are no points yet. Add points of at least two classes."))
    if len(with_points) < 2:
        return SvmVizError(_("Only one class has points. Pick another class and add some of its points."))
    weightless = [classes[k] for k in with_points if k not in with_weight]
    message = _(
        "Every point of {classes} has the weight 0, which leaves fewer than two classes. "
        "Give some points a weight above zero."
    )
    return SvmVizError(message.format(classes=spoken(*weightless)))


def machine_names(scene: Scene) -> dict[Sides, str]:
    """Return the name of each boundary that training would give, by its classes. Empty if there is nothing to train."""
    try:
        plan = Plan.of(scene)
    except SvmVizError:
        return {}
    names: dict[Sides, str] = {}
    for machine in plan.planned_boundaries():
        names.setdefault((machine.positive, machine.negative), machine.name)
    return names
