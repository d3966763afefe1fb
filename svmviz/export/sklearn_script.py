"""A script that trains a scene's machines with scikit-learn, and says where that may give another answer.

The user's text enters it only through `repr`, and never in a comment.
"""

import math
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.export.code import listed
from svmviz.i18n import N_, _
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.scene import Settings
from svmviz.svm.kernels import KERNELS

_HARD_MARGIN_C = 1e9  # SVC has no hard margin, and this C stands in for one
_TOLERANCE = 1e-6  # at SVC's own 1e-3, a machine with a small C has hardly begun

# For each of one-vs-one's tie rules: SVC's break_ties, and a comment on it.
_TIES = {
    "first": (False, N_("Ties: SVC silently takes the first of the tied classes, as this scene does.")),
    "sum": (True, N_("Ties: break_ties=True takes the largest sum of margins, as this scene does.")),
}
_OTHER_TIES = (
    True,
    N_("Ties differ: SVC lacks this scene's largest-margin rule; break_ties=True takes the largest sum."),
)


class _Training(NamedTuple):
    """The part of the script that trains."""

    lines: list[str]
    prediction: str = "model.predict({})"  # an expression for the classes of the array that is put in the braces
    imports: tuple[str, ...] = ()


def sklearn_script(model: Model) -> str | None:
    """Return the script, which leaves each point's class in `predicted`; None if scikit-learn has no equivalent."""
    scene = model.scene
    settings = scene.settings
    estimator = STRATEGIES[settings.strategy].in_sklearn
    if estimator not in ("SVC", "OneVsRestClassifier") or not KERNELS[settings.kernel].in_sklearn:
        return None
    is_weighted = bool((model.weights[model.used] != 1).any())
    has_test_points = len(scene.test_points) > 0
    training = _one_vs_one(settings, is_weighted) if estimator == "SVC" else _one_vs_rest(settings, is_weighted)

    imports = ["from sklearn.svm import SVC", *training.imports]
    lines = list(_data(model, is_weighted))
    if settings.standardize:
        imports.append("from sklearn.preprocessing import StandardScaler")
        lines += ["scaler = StandardScaler().fit(X)", "X = scaler.transform(X)"]
        if has_test_points:
            lines.append("X_test = scaler.transform(X_test)")
    for warning in _warnings(model):
        lines += _comment(warning)
    lines += training.lines
    lines.append(f"predicted = {training.prediction.format('X')}")
    lines.append("print('accuracy', (predicted == y).mean())")
    if has_test_points:
        lines.append(f"print('test accuracy', ({training.prediction.format('X_test')} == y_test).mean())")

    our_codes = [scene.classes.index(model.classes[k]) for k in model.predicted[model.used]]
    lines += ["", f"by_svmviz = np.array({listed(our_codes)})"]
    lines.append("print('points that svmviz gives another class', (predicted != by_svmviz).sum())")
    return "\n".join(["import numpy as np", *sorted(imports), "", *lines, ""])


def _data(model: Model, is_weighted: bool) -> Iterator[str]:
    """Yield the lines that define the points, their classes and their weights."""
    scene = model.scene
    used = model.used
    if not used.all():
        yield from _comment(_("The points of weight 0 are left out."))
    yield f"X = np.array({listed(scene.points[used].tolist())})"
    yield f"classes = {list(scene.classes)!r}"
    yield f"y = np.array({listed(scene.codes[used].tolist())})"
    if is_weighted:
        yield from _comment(_("Each point's factor on C: its class's weight times its own."))
        yield f"weights = np.array({listed(model.weights[used].tolist())})"
    if len(scene.test_points):
        yield f"X_test = np.array({listed(scene.test_points.tolist())})"
        yield f"y_test = np.array({listed(scene.test_codes.tolist())})"
    yield ""


def _one_vs_one(settings: Settings, is_weighted: bool) -> _Training:
    break_ties, note = _TIES.get(settings.ties, _OTHER_TIES)
    svc = f"SVC({_svc_keywords(settings)}, break_ties={break_ties})"
    return _Training([*_comment(_(note)), f"model = {svc}.fit(X, y{_weight_keyword(is_weighted)})"])


def _one_vs_rest(settings: Settings, is_weighted: bool) -> _Training:
    """OneVsRestClassifier passes on no weights, so with weights each machine is trained on its own."""
    note = _("Ties: the largest value wins, as in this scene, but unclaimed and contested places go unreported.")
    lines = _comment(note)
    if settings.positive_weight == 1 and not is_weighted:
        lines.append(f"model = OneVsRestClassifier(SVC({_svc_keywords(settings)})).fit(X, y)")
        return _Training(lines, imports=("from sklearn.multiclass import OneVsRestClassifier",))
    ratio = "(y != k).sum() / (y == k).sum()" if settings.positive_weight == "balanced" else settings.positive_weight
    svc = f"SVC({_svc_keywords(settings)}, class_weight={{True: {ratio}}})"
    lines.append("present = np.unique(y)")
    lines.append(f"machines = [{svc}.fit(X, y == k{_weight_keyword(is_weighted)}) for k in present]")
    return _Training(lines, "present[np.argmax([machine.decision_function({}) for machine in machines], axis=0)]")


def _weight_keyword(is_weighted: bool) -> str:
    return ", sample_weight=weights" if is_weighted else ""


def _svc_keywords(settings: Settings) -> str:
    """Return the arguments of scikit-learn's SVC for these settings, as source. A hard margin gets a large C."""
    keywords: dict[str, object] = {"kernel": settings.kernel}
    for setting in KERNELS[settings.kernel].settings:
        keywords[setting.name] = settings.in_force(setting.name)
    if math.isinf(settings.C):
        keywords["C"] = _HARD_MARGIN_C
    else:
        keywords |= {"C": settings.C, "tol": _TOLERANCE}
    return ", ".join(f"{name}={value!r}" for name, value in keywords.items())


def _warnings(model: Model) -> Iterator[str]:
    """Yield each reason why scikit-learn may give this model's points other classes."""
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


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 110, initial_indent="# ", subsequent_indent="# ")
