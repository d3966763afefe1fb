"""A script that trains a scene's machines with scikit-learn, and says where that may give another answer.

The user's text enters it only through `repr`, and never in a comment.
"""

import math
import textwrap
from collections.abc import Iterator

import numpy as np

from svmviz.export.code import listed
from svmviz.i18n import N_, _
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.scene import Settings
from svmviz.svm.kernels import KERNELS

_HARD = 1e9  # SVC has no hard margin, and this C stands in for one
_TOLERANCE = 1e-6  # at SVC's own 1e-3, a machine with a small C has hardly begun

# What SVC makes of each of one-vs-one's tie rules: its break_ties, and a word on it.
_TIES = {
    "first": (False, N_("Ties: SVC silently takes the first of the tied classes, as this scene does.")),
    "sum": (True, N_("Ties: break_ties=True takes the largest sum of margins, as this scene does.")),
}
_OTHER_TIES = (
    True,
    N_("Ties differ: SVC lacks this scene's largest-margin rule; break_ties=True takes the largest sum."),
)


def sklearn_script(model: Model) -> str | None:
    """None where scikit-learn lacks the strategy or the kernel. It leaves each point's class in `predicted`."""
    scene, settings, used = model.scene, model.scene.settings, model.used
    estimator = STRATEGIES[settings.strategy].in_sklearn
    if estimator not in ("SVC", "OneVsRestClassifier") or not KERNELS[settings.kernel].in_sklearn:
        return None
    weighted, tested = bool((model.weights[used] != 1).any()), len(scene.test_points) > 0
    imports, lines = ["from sklearn.svm import SVC"], list(_data(model, weighted))
    if settings.standardize:
        imports.append("from sklearn.preprocessing import StandardScaler")
        lines += ["scaler = StandardScaler().fit(X)", "X = scaler.transform(X)"]
        lines += ["X_test = scaler.transform(X_test)"] * tested
    lines += [line for warning in _warnings(model) for line in _comment(warning)]
    svc, weights = _svc(settings), ", sample_weight=weights" * weighted
    if estimator == "SVC":
        breaking, note = _TIES.get(settings.ties, _OTHER_TIES)
        lines += [*_comment(_(note)), f"model = {svc}, break_ties={breaking}).fit(X, y{weights})"]
        predict = "model.predict({})"
    elif settings.positive_weight == 1 and not weighted:
        imports.append("from sklearn.multiclass import OneVsRestClassifier")
        lines += [*_largest_wins(), f"model = OneVsRestClassifier({svc})).fit(X, y)"]
        predict = "model.predict({})"
    else:
        ratio = (
            "(y != k).sum() / (y == k).sum()" if settings.positive_weight == "balanced" else settings.positive_weight
        )
        lines += [*_largest_wins(), "present = np.unique(y)"]
        lines += [f"machines = [{svc}, class_weight={{True: {ratio}}}).fit(X, y == k{weights}) for k in present]"]
        predict = "present[np.argmax([machine.decision_function({}) for machine in machines], axis=0)]"
    lines += [f"predicted = {predict.format('X')}", "print('accuracy', (predicted == y).mean())"]
    lines += [f"print('test accuracy', ({predict.format('X_test')} == y_test).mean())"] * tested
    ours = [scene.classes.index(model.classes[k]) for k in model.predicted[used]]
    lines += ["", f"by_svmviz = np.array({listed(ours)})"]
    lines += ["print('points that svmviz gives another class', (predicted != by_svmviz).sum())"]
    return "\n".join(["import numpy as np", *sorted(imports), "", *lines, ""])


def _data(model: Model, weighted: bool) -> Iterator[str]:
    scene, used = model.scene, model.used
    if not used.all():
        yield from _comment(_("The points of weight 0 are left out."))
    yield f"X = np.array({listed(scene.points[used].tolist())})"
    yield f"classes = {list(scene.classes)!r}"
    yield f"y = np.array({listed(scene.codes[used].tolist())})"
    if weighted:
        yield from _comment(_("Each point's factor on C: its class's weight times its own."))
        yield f"weights = np.array({listed(model.weights[used].tolist())})"
    if len(scene.test_points):
        yield f"X_test = np.array({listed(scene.test_points.tolist())})"
        yield f"y_test = np.array({listed(scene.test_codes.tolist())})"
    yield ""


def _svc(settings: Settings) -> str:
    """The call, without its closing bracket."""
    keywords = {"kernel": settings.kernel} | {
        own.name: settings.in_force(own.name) for own in KERNELS[settings.kernel].settings
    }
    keywords |= {"C": _HARD} if math.isinf(settings.C) else {"C": settings.C, "tol": _TOLERANCE}
    return "SVC(" + ", ".join(f"{name}={value!r}" for name, value in keywords.items())


def _warnings(model: Model) -> Iterator[str]:
    if math.isinf(model.scene.settings.C):
        yield _("SVC has no hard margin, so a very large C stands in for it.")
    if loose := [machine.name for machine in model.machines if _all_at_bounds(machine)]:
        yield _(
            "Warning: every α of {machines} is at a bound, so a whole interval of b is optimal. svmviz takes its "
            "middle. SVC may take another b from it, and then its boundary and its classes differ."
        ).format(machines=", ".join(loose))
    if any(machine.solution and not machine.solution.convex for machine in model.machines):
        yield _(
            "Warning: this kernel breaks Mercer's condition on these points, so the programme may have several local "
            "optima. SVC may find another one, and then its boundary and its classes differ."
        )
    if any(machine.f.flat for machine in model.machines):
        yield _("Warning: a machine has w = 0. Where values tie, SVC's rounding decides, and its classes may differ.")
    if not model.converged:
        yield _("Warning: svmviz's solver ran out of steps, so SVC's answer will differ.")


def _all_at_bounds(machine: Machine) -> bool:
    assert machine.solution
    return not np.any((machine.alpha > 0) & (machine.alpha < machine.solution.C))


def _largest_wins() -> list[str]:
    return _comment(
        _("Ties: the largest value wins, as in this scene, but unclaimed and contested places go unreported.")
    )


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 110, initial_indent="# ", subsequent_indent="# ")
