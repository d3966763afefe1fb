"""The target of a measure: a scene, and the machine, class, point, probe or line that a claim names in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from svmviz.analysis.own_line import Judgement, judge_line
from svmviz.arrays import Bools, Floats, Ints
from svmviz.course.lessons.scenes import class_at, row_at
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.explanation import Explanation, Reading
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.output_codes import OutputCodes
from svmviz.scene import Label, Scene, values
from svmviz.svm.binary import Solution

Solve = Callable[[Scene], Model]  # trains a scene, perhaps from a cache
_Value = TypeVar("_Value")


@dataclass
class Target:
    """Classes, probes and lines count from 1. A property raises SvmVizError if the scene has no such thing."""

    scene: Scene
    solve: Solve
    machine_name: str | None = None
    class_number: int | None = None
    probe_number: int = 1
    line_number: int = 1
    point: list[float] | None = None  # [x, y] of one training point

    @cached_property
    def model(self) -> Model:
        return self.solve(self.scene).showing(self.scene)

    @property
    def machine(self) -> Machine:
        """The named machine, or else the first."""
        machines = {machine.name: machine for machine in self.model.machines}
        name = self.machine_name or self.model.machines[0].name
        return machines[values.choice("machine", name, machines)]

    @property
    def solution(self) -> Solution:
        """The solution of the machine, which must be a two-class one."""
        return required(self.machine.solution, _("This measure needs a two-class machine. Choose another strategy."))

    @property
    def label(self) -> Label:
        """The named class."""
        number = required(self.class_number, _("This measure needs a class. Give its number."))
        return self.scene.classes[class_at(self.scene, number)]

    @property
    def probe(self) -> Floats:
        """The probe's coordinates, of shape (2,)."""
        return _numbered(self.scene.probes, self.probe_number, "probes")

    @property
    def explanation(self) -> Explanation:
        """How the model decides at the probe."""
        return self.model.explain(self.probe)

    @property
    def reading(self) -> Reading:
        """What the machine says at the probe."""
        return self.explanation.readings[self.model.machines.index(self.machine)]

    @property
    def code(self) -> OutputCodes:
        """The model's rule, which must be an output code."""
        if not isinstance(self.model.rule, OutputCodes):
            raise SvmVizError(_("Only output codes have a matrix. Choose another measure."))
        return self.model.rule

    @property
    def line_ends(self) -> Floats:
        """The two points that the scene's own line passes through, of shape (2, 2)."""
        return _numbered(self.scene.lines, self.line_number, "lines").reshape(2, 2)

    @property
    def line(self) -> Judgement:
        """How well the scene's own line separates the machine's points."""
        return judge_line(self.model, self.machine, self.line_ends)

    @property
    def selected(self) -> Bools:
        """Which training points are in the named class. Without a class, all of them are."""
        return self.in_class(self.scene.codes)

    def in_class(self, codes: Ints) -> Bools:
        """Return which of these class codes are the named class's. Without a class, all of them are."""
        if self.class_number is None:
            return np.ones(len(codes), dtype=bool)
        return codes == class_at(self.scene, self.class_number)

    def total(self, numbers: Floats | Bools) -> float:
        """Sum one number for each of the machine's points: over the named point, or else over the named class."""
        rows = self.machine.indices
        counted = rows == row_at(self.scene, self.point) if self.point else self.selected[rows]
        return float(numbers[counted].sum())


def required(value: _Value | None, message: str) -> _Value:
    """Return the value, or raise SvmVizError with this message if it is None."""
    if value is None:
        raise SvmVizError(message)
    return value


def _numbered(rows: Floats, number: int, key: str) -> Floats:
    """Return the row with this number, counted from 1. `key` names the rows in the error message."""
    if number > len(rows):
        raise SvmVizError(_("The scene's {key} have no number {number}. Add one.").format(key=key, number=number))
    return np.asarray(rows[number - 1])
