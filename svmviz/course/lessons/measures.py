"""Everything that a lesson can claim about a scene, or set as a goal. A new measure is one row of MEASURES.

Each measure is a function from a Target to a number. It raises SvmVizError if it means nothing for the scene.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from svmviz.analysis.logistic import fit_logistic
from svmviz.course.lessons import generalization
from svmviz.course.lessons.scenes import row_at
from svmviz.course.lessons.target import Target, required
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.output_codes import apart
from svmviz.multiclass.rule import Doubt
from svmviz.picture.layers.points import lost_points
from svmviz.picture.regions.partition import make_partition
from svmviz.scene import values
from svmviz.svm.binary import Inseparable, Role
from svmviz.svm.kernels import spectrum


def _separable(target: Target) -> bool:
    try:
        return target.solve(target.scene.replace(C="inf")).converged
    except Inseparable:
        return False


def _machines(target: Target) -> int:
    """Count the machines. With a class, count only those that were trained on some point of that class."""
    return sum(bool(target.selected[machine.indices].any()) for machine in target.model.machines)


def _errors(target: Target) -> int:
    wrong = target.model.predicted != target.model.y
    return int((wrong & target.selected).sum())


def _support(target: Target) -> float:
    """Count the support vectors of the named machine. Without a name, count those of any machine."""
    if target.machine_name:
        return target.total(target.machine.support)
    return float(target.selected[target.model.support].sum())


def _support_share(target: Target) -> float:
    support_vectors = target.scene.points[target.model.support]
    return 100 * len(support_vectors) / int(target.scene.used.sum())


def _stored(target: Target) -> int:
    """Count the numbers that a trained model must keep.

    A linear machine keeps w and b. Other machines share their support vectors, and each keeps its weights and b.
    """
    machines = target.model.machines
    points = target.scene.points
    if all(machine.f.w is not None for machine in machines):
        return len(machines) * (points.shape[1] + 1)
    weights = sum(int(machine.support.sum()) for machine in machines)
    return points[target.model.support].size + weights + len(machines)


def _lost(target: Target) -> int:
    """Count the points that this machine of a tree sends down the wrong branch."""
    lost_at = required(lost_points(target.model), _("Only a tree loses points at a node. Choose another measure."))
    lost_here = lost_at == target.model.machines.index(target.machine)
    return int((lost_here & target.selected).sum())


def _share_of_view(target: Target, *doubts: int) -> float:
    """Return the per cent of the view that is ambiguous in one of these ways, or in any way if none is given."""
    return 100 * make_partition(target.model, target.scene.view, shared=False).share(*doubts)


def _width(target: Target) -> float:
    f = target.machine.f
    return np.inf if f.flat else 2 / f.norm


def _weight(target: Target, axis: int) -> float:
    w = required(target.machine.f.w, _("Only a linear machine has a w in the plane. Choose another measure."))
    return float(w[axis])


def _dimensions(target: Target) -> float:
    monomials = target.machine.f.kernel.monomials
    return np.inf if monomials is None else len(monomials.sizes)


def _smallest_eigenvalue(target: Target) -> float:
    X = target.solution.X
    gram = target.machine.f.kernel(X, X)
    return float(spectrum(gram).eigenvalues[-1])


def _kernel_value(target: Target) -> float:
    """Return K(x, z), where x is the named point and z is the probe."""
    point = required(target.point, _("This measure needs a point. Give its place."))
    x = target.scene.points[row_at(target.scene, point)]
    pair = target.model.scaling(np.array([x, target.probe]))
    return float(target.machine.f.kernel(pair[:1], pair[1:])[0, 0])


def _distance(target: Target) -> float:
    return required(target.reading.distance, _("This machine has no line to measure a distance from."))


def _votes(target: Target) -> int:
    votes = required(target.explanation.votes, _("Only one-vs-one takes a vote. Choose another measure."))
    return votes.get(target.label, 0)


def _probability(target: Target) -> float:
    """Return the per cent probability that logistic regression gives to the named class at the probe."""
    logistic = fit_logistic(target.scene)
    scores = logistic.scores([target.probe])[0]
    probabilities = np.exp(scores - np.logaddexp.reduce(scores))
    by_class = dict(zip(logistic.classes, probabilities.tolist(), strict=True))
    return float(100 * by_class.get(target.label, 0.0))


def _hamming(target: Target) -> float:
    """Return the Hamming distance at the probe to the named class's row of the code."""
    code = target.code
    distances = code.distances(target.model.decision_function([target.probe]))[0]
    by_class = dict(zip(target.model.classes, distances.tolist(), strict=True))
    return float(by_class.get(target.label, np.inf))


def _line_distance(target: Target) -> float:
    """Return the distance from the scene's own line to the nearest point of the named class."""
    start, end = target.model.scaling(target.line_ends)
    points = target.model.scaling(target.scene.points[target.selected])
    along = end - start
    normal = np.array([-along[1], along[0]])
    if not normal.any() or not len(points):
        raise SvmVizError(_("This measure needs a line with two different handles, and a class that has points."))
    return float(np.abs((points - start) @ normal).min() / np.hypot(*normal))


class Measure(NamedTuple):
    title: str  # untranslated
    of: Callable[[Target], Any]  # returns a number
    percent: bool = False
    of_method: bool = False  # it depends on our folds or our solver's path, which a release may change


MEASURES = {
    # The scene.
    "points": Measure(N_("Points"), lambda t: t.selected.sum()),
    "test_points": Measure(N_("Test points"), lambda t: t.in_class(t.scene.test_codes).sum()),
    "classes": Measure(N_("Classes"), lambda t: len(t.model.classes)),
    "C": Measure("C", lambda t: t.scene.settings.C),
    "gamma": Measure("γ", lambda t: t.scene.settings.gamma),
    "degree": Measure(N_("Degree"), lambda t: t.scene.settings.degree),
    "positive_weight": Measure("C⁺/C⁻", lambda t: values.number(t.scene.settings.positive_weight)),
    # The whole classifier.
    "machines": Measure(N_("Machines"), _machines),
    "separable": Measure(N_("A hard margin fits"), _separable),
    "errors": Measure(N_("Misclassified"), _errors),
    "accuracy": Measure(N_("Accuracy"), lambda t: 100 * t.model.accuracy, percent=True),
    "training_error": Measure(N_("Training error"), lambda t: 100 * (1 - t.model.accuracy), percent=True),
    "test_error": Measure(N_("Test error"), generalization.test_error, percent=True),
    "cross_validated": Measure(
        N_("Cross-validated error"), generalization.cross_validated, percent=True, of_method=True
    ),
    "folds": Measure(N_("Folds"), generalization.folds, of_method=True),
    "validation_points": Measure(N_("Validation points"), generalization.validation_points, of_method=True),
    "validation_error": Measure(N_("Validation error"), generalization.validation_error, percent=True, of_method=True),
    "leave_one_out": Measure(N_("Leave-one-out error"), generalization.leave_one_out, percent=True),
    "support_share": Measure(N_("Share of support vectors"), _support_share, percent=True),
    "variance": Measure(N_("Disagreement between samples"), generalization.variance, percent=True, of_method=True),
    "bayes_error": Measure(N_("Bayes error"), generalization.least_error, percent=True),
    "logistic_test_error": Measure(
        N_("Test error of logistic regression"), generalization.logistic_test_error, percent=True
    ),
    "stored": Measure(N_("Numbers to store"), _stored),
    "support": Measure(N_("Support vectors"), _support),
    "lost": Measure(N_("Lost at a node"), _lost),
    "total_objective": Measure(N_("Objective"), lambda t: t.model.objective),
    "apart": Measure(N_("Least distance between rows"), lambda t: apart(t.code.matrix)),
    "survives": Measure(N_("Wrong machines survived"), lambda t: t.code.survives),
    # Shares of the scene's view.
    "ambiguous": Measure(N_("No-man's-land"), lambda t: _share_of_view(t), percent=True),
    "unclaimed": Measure(N_("Unclaimed"), lambda t: _share_of_view(t, Doubt.UNCLAIMED), percent=True),
    "contested": Measure(N_("Contested"), lambda t: _share_of_view(t, Doubt.CONTESTED), percent=True),
    # One machine.
    "trained_on": Measure(N_("Training points"), lambda t: len(t.machine.indices)),
    "width": Measure(N_("Margin width"), _width),
    "norm": Measure("‖w‖", lambda t: t.machine.f.norm),
    "w1": Measure("w₁", lambda t: _weight(t, 0)),
    "w2": Measure("w₂", lambda t: _weight(t, 1)),
    "bias": Measure("b", lambda t: t.machine.bias),
    "dimensions": Measure(N_("Dimensions of the feature space"), _dimensions),
    "capacity": Measure("R²‖w‖²", generalization.capacity),
    "margin_error": Measure(N_("Margin error"), generalization.margin_error, percent=True),
    "labellings": Measure(N_("Separable labellings"), generalization.labellings),
    "functional_margin": Measure(N_("Functional margin"), lambda t: t.total(t.machine.y * t.solution.values)),
    "alpha": Measure("α", lambda t: t.total(t.machine.alpha)),
    "slack": Measure(N_("Slack"), lambda t: t.total(t.machine.slack)),
    "on_margin": Measure(N_("Points on the margin"), lambda t: t.total(t.solution.roles == Role.ON_MARGIN)),
    "wrong": Measure(N_("On the wrong side"), lambda t: t.total(t.solution.roles == Role.MISCLASSIFIED)),
    "objective": Measure(N_("Objective"), lambda t: t.machine.objective),
    "held_out": Measure(N_("Cross-validated error"), generalization.held_out, percent=True, of_method=True),
    "steps": Measure(N_("Solver steps"), lambda t: t.solution.steps, of_method=True),
    "eigenvalue": Measure(N_("Smallest eigenvalue"), _smallest_eigenvalue),
    # One probe.
    "winner": Measure(N_("Class at the probe"), lambda t: t.scene.classes.index(t.explanation.label) + 1),
    "votes": Measure(N_("Votes"), _votes),
    "value": Measure("f(x)", lambda t: t.reading.value),
    "distance": Measure(N_("Geometric distance"), _distance),
    "kernel": Measure("K(x, z)", _kernel_value),
    "probability": Measure(N_("Logistic probability"), _probability, percent=True),
    "hamming": Measure(N_("Hamming distance"), _hamming),
    "asked": Measure(N_("Machines asked"), lambda t: sum(reading.asked for reading in t.explanation.readings)),
    "positive": Measure(N_("Positive machines"), lambda t: sum(r.value >= 0 for r in t.explanation.readings)),
    # One of the scene's own lines.
    "line_width": Measure(N_("Width of your street"), lambda t: t.line.width),
    "line_distance": Measure(N_("Distance to the nearest point"), _line_distance),
    "line_errors": Measure(N_("On the wrong side"), lambda t: t.line.wrong),
}
