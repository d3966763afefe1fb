"""Everything that a lesson can claim about a scene, or set as a goal. A new measure is one row of MEASURES."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from svmviz.analysis.cross_validation import model_accuracy
from svmviz.analysis.own_line import Judgement, judge_line
from svmviz.analysis.radius import squared_radius
from svmviz.analysis.sweep import Sweep
from svmviz.arrays import Bools, Ints
from svmviz.course.lessons.scenes import class_at, row_at
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.explanation import Explanation, Reading
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.output_codes import OutputCodes, apart
from svmviz.multiclass.rule import Doubt
from svmviz.picture.layers.points import lost_points
from svmviz.picture.regions.partition import make_partition
from svmviz.scene import Label, Scene, values
from svmviz.svm.binary import Inseparable, Role, Solution
from svmviz.svm.kernels import spectrum

Solve = Callable[[Scene], Model]


@dataclass
class Target:
    """A scene, and the part of it that is measured. Classes, probes and lines count from 1."""

    scene: Scene
    solve: Solve
    machine_name: str | None = None
    class_number: int | None = None
    probe_number: int = 1
    line_number: int = 1
    place: list[float] | None = None

    @cached_property
    def model(self) -> Model:
        return self.solve(self.scene).showing(self.scene)

    @property
    def machine(self) -> Machine:
        """The named machine, or else the first."""
        machines = {machine.name: machine for machine in self.model.machines}
        return machines[values.choice("machine", self.machine_name or next(iter(machines)), machines)]

    @property
    def solution(self) -> Solution:
        return _needed(self.machine.solution, _("This measure needs a two-class machine. Choose another strategy."))

    @property
    def chosen(self) -> Bools:
        """The points of the given class, or else all of them."""
        return self.among(self.scene.codes)

    def among(self, codes: Ints) -> Bools:
        if self.class_number is None:
            return np.ones(len(codes), dtype=bool)
        return codes == class_at(self.scene, self.class_number)

    def total(self, numbers: Any) -> float:
        """One number for each of the machine's points, summed over those of the given class or at the given place."""
        rows = self.machine.indices
        return float(numbers[rows == row_at(self.scene, self.place) if self.place else self.chosen[rows]].sum())

    @property
    def explanation(self) -> Explanation:
        return self.model.explain(_numbered(self.scene.probes, self.probe_number, "probes"))

    @property
    def reading(self) -> Reading:
        return self.explanation.readings[self.model.machines.index(self.machine)]

    @property
    def code(self) -> OutputCodes:
        if not isinstance(self.model.rule, OutputCodes):
            raise SvmVizError(_("Only output codes have a matrix. Choose another measure."))
        return self.model.rule

    @property
    def label(self) -> Label:
        number = _needed(self.class_number, _("This measure needs a class. Give its number."))
        return self.scene.classes[class_at(self.scene, number)]

    @property
    def line(self) -> Judgement:
        ends = _numbered(self.scene.lines, self.line_number, "lines").reshape(2, 2)
        return judge_line(self.model, self.machine, ends)

    def share(self, *doubts: int) -> float:
        return 100 * make_partition(self.model, self.scene.view, shared=False).share(*doubts)


def _needed(value: Any, message: str) -> Any:
    if value is None:
        raise SvmVizError(message)
    return value


def _numbered(rows: Any, number: int, key: str) -> Any:
    if number > len(rows):
        raise SvmVizError(_("The scene's {key} have no number {number}. Add one.").format(key=key, number=number))
    return rows[number - 1]


def _separable(s: Target) -> bool:
    try:
        return s.solve(s.scene.replace(C="inf")).converged
    except Inseparable:
        return False


def _support(s: Target) -> float:
    return s.total(s.machine.support) if s.machine_name else s.chosen[s.model.support].sum()


def _width(s: Target) -> float:
    return np.inf if s.machine.f.flat else 2 / s.machine.f.norm


def _distance(s: Target) -> float:
    return _needed(s.reading.distance, _("This machine has no line to measure a distance from."))


def _votes(s: Target) -> int:
    votes = _needed(s.explanation.votes, _("Only one-vs-one takes a vote. Choose another measure."))
    return votes.get(s.label, 0)


def _hamming(s: Target) -> float:
    distances = s.code.distances(s.model.decision_function([s.explanation.point]))[0]
    return dict(zip(s.model.classes, distances.tolist(), strict=True)).get(s.label, np.inf)


def _lost(s: Target) -> int:
    lost = _needed(lost_points(s.model), _("Only a tree loses points at a node. Choose another measure."))
    return (s.chosen & (lost == s.model.machines.index(s.machine))).sum()


def _held_out(s: Target) -> float:
    """As the sweep's chart shows it."""
    return 100 * (1 - Sweep(s.model, s.machine).accuracy(s.scene.settings.C, s.solution.f.kernel.gamma))


def _eigenvalue(s: Target) -> float:
    X = s.solution.X
    return spectrum(s.machine.f.kernel(X, X)).eigenvalues[-1]


def _test_error(s: Target) -> float:
    wrong = (s.model.test_predicted != s.model.test_y)[s.among(s.scene.test_codes)]
    if not len(wrong):
        raise SvmVizError(_("This measure needs test points. Give the scene a test or a test_count."))
    return float(100 * wrong.mean())


def _stored(s: Target) -> int:
    """A linear machine is its w and b. Others share their support vectors, and each has its weights and b."""
    functions = [machine.f for machine in s.model.machines]
    if all(f.w is not None for f in functions):
        return len(functions) * (s.scene.points.shape[1] + 1)
    weights = sum(int(machine.support.sum()) for machine in s.model.machines)
    return s.scene.points[s.model.support].size + weights + len(functions)


def _w(s: Target, axis: int) -> float:
    return float(_needed(s.machine.f.w, _("Only a linear machine has a w in the plane. Choose another measure."))[axis])


def _dimensions(s: Target) -> float:
    features = s.machine.f.kernel.monomials
    return np.inf if features is None else len(features.sizes)


def _capacity(s: Target) -> float:
    return squared_radius(s.machine.f.kernel, s.solution.X) * s.machine.f.norm**2


class Measure(NamedTuple):
    title: str  # untranslated
    of: Callable[[Target], Any]
    percent: bool = False
    of_method: bool = False  # it depends on our folds or our solver's path, which a release may change


MEASURES = {
    "points": Measure(N_("Points"), lambda s: s.chosen.sum()),
    "test_points": Measure(N_("Test points"), lambda s: s.among(s.scene.test_codes).sum()),
    "classes": Measure(N_("Classes"), lambda s: len(s.model.classes)),
    "C": Measure("C", lambda s: s.scene.settings.C),
    "gamma": Measure("γ", lambda s: s.scene.settings.gamma),
    "positive_weight": Measure("C⁺/C⁻", lambda s: values.number(s.scene.settings.positive_weight)),
    "machines": Measure(N_("Machines"), lambda s: len(s.model.machines)),
    "separable": Measure(N_("A hard margin fits"), _separable),
    "errors": Measure(N_("Misclassified"), lambda s: (s.chosen & (s.model.predicted != s.model.y)).sum()),
    "accuracy": Measure(N_("Accuracy"), lambda s: 100 * s.model.accuracy, percent=True),
    "training_error": Measure(N_("Training error"), lambda s: 100 * (1 - s.model.accuracy), percent=True),
    "test_error": Measure(N_("Test error"), _test_error, percent=True),
    "cross_validated": Measure(
        N_("Cross-validated error"), lambda s: 100 * (1 - model_accuracy(s.scene)), percent=True, of_method=True
    ),
    "stored": Measure(N_("Numbers to store"), _stored),
    "support": Measure(N_("Support vectors"), _support),
    "lost": Measure(N_("Lost at a node"), _lost),
    "total_objective": Measure(N_("Objective"), lambda s: s.model.objective),
    "apart": Measure(N_("Least distance between rows"), lambda s: apart(s.code.matrix)),
    "survives": Measure(N_("Wrong machines survived"), lambda s: s.code.survives),
    # Shares of the scene's view.
    "ambiguous": Measure(N_("No-man's-land"), lambda s: s.share(), percent=True),
    "unclaimed": Measure(N_("Unclaimed"), lambda s: s.share(Doubt.UNCLAIMED), percent=True),
    "contested": Measure(N_("Contested"), lambda s: s.share(Doubt.CONTESTED), percent=True),
    # One machine.
    "trained_on": Measure(N_("Training points"), lambda s: len(s.machine.indices)),
    "width": Measure(N_("Margin width"), _width),
    "norm": Measure("‖w‖", lambda s: s.machine.f.norm),
    "w1": Measure("w₁", lambda s: _w(s, 0)),
    "w2": Measure("w₂", lambda s: _w(s, 1)),
    "bias": Measure("b", lambda s: s.machine.bias),
    "dimensions": Measure(N_("Dimensions of the feature space"), _dimensions),
    "capacity": Measure("R²‖w‖²", _capacity),
    "functional_margin": Measure(N_("Functional margin"), lambda s: s.total(s.machine.y * s.solution.values)),
    "alpha": Measure("α", lambda s: s.total(s.machine.alpha)),
    "slack": Measure(N_("Slack"), lambda s: s.total(s.machine.slack)),
    "on_margin": Measure(N_("Points on the margin"), lambda s: s.total(s.solution.roles == Role.ON_MARGIN)),
    "wrong": Measure(N_("On the wrong side"), lambda s: s.total(s.solution.roles == Role.MISCLASSIFIED)),
    "objective": Measure(N_("Objective"), lambda s: s.machine.objective),
    "held_out": Measure(N_("Cross-validated error"), _held_out, percent=True, of_method=True),
    "steps": Measure(N_("Solver steps"), lambda s: s.solution.steps, of_method=True),
    "eigenvalue": Measure(N_("Smallest eigenvalue"), _eigenvalue),
    # One probe.
    "winner": Measure(N_("Class at the probe"), lambda s: s.scene.classes.index(s.explanation.label) + 1),
    "votes": Measure(N_("Votes"), _votes),
    "value": Measure(N_("Signed functional margin"), lambda s: s.reading.value),
    "distance": Measure(N_("Geometric distance"), _distance),
    "hamming": Measure(N_("Hamming distance"), _hamming),
    "asked": Measure(N_("Machines asked"), lambda s: sum(reading.asked for reading in s.explanation.readings)),
    "positive": Measure(N_("Positive machines"), lambda s: sum(r.value >= 0 for r in s.explanation.readings)),
    # One of the scene's own lines.
    "line_width": Measure(N_("Width of your street"), lambda s: s.line.width),
    "line_errors": Measure(N_("On the wrong side"), lambda s: s.line.wrong),
}
