"""The results of `svmviz report`, as JSON values and as text."""

import math
from collections.abc import Iterator
from typing import Any

from svmviz.analysis.advice import advice
from svmviz.analysis.bayes import bayes_error
from svmviz.analysis.equations import equations_of
from svmviz.analysis.logistic import fit_logistic, why_no_logistic
from svmviz.analysis.notation import PLAIN
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.explanation import Explanation
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import percent, short
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.captions.notes import oddities
from svmviz.picture.regions.partition import ambiguous_share, partition_of
from svmviz.registry import SETTINGS
from svmviz.scene import Scene, to_dict


def model_notes(scene: Scene, model: Model) -> list[str]:
    """Return the remarks that the app shows under the plane, with its advice, worded for the command line."""
    try:
        partition = partition_of(model, scene.view, shared=False)
    except SvmVizError:  # Regions that are too intricate need not stop a figure that does not show them.
        partition = None
    notes = oddities(model.showing(scene), partition, "command")
    if suggestion := advice(model):
        notes.append(suggestion.text("command"))
    return notes


def report_values(scene: Scene, model: Model) -> dict[str, Any]:
    """Return the report as strict JSON values. An infinite C is "inf", and a number that does not exist is None."""
    share = float(ambiguous_share(model, scene.view))
    has_test_points = len(scene.test_points) > 0
    report = {
        "points": len(scene.points),
        "classes": list(model.classes),
        "settings": _settings(scene),
        "accuracy": model.accuracy,
        "confusion": model.confusion().tolist(),
        "test_points": len(scene.test_points),
        "test_accuracy": model.test_accuracy,
        "test_confusion": model.confusion(test=True).tolist() if has_test_points else None,
        "bayes_error": bayes_error(scene),
        "weights": model.weights.tolist() if (model.weights != 1).any() else None,
        "view": list(scene.view),
        "ambiguous_area": float(share * scene.view.area),
        "ambiguous_share": share,
        "support_vectors": len(model.support),
        "objective": _finite(model.objective),
        "converged": model.converged,
        "machines": [_machine(machine) for machine in model.machines],
        "probes": [_probe(model.explain(probe)) for probe in scene.probes],
        "notes": model_notes(scene, model),
    }
    if "logistic" in scene.layers:
        report["logistic"] = _logistic(scene)
    return report


def _settings(scene: Scene) -> dict[str, Any]:
    """Return the settings that have an effect, written as in a scene file."""
    saved = to_dict(scene)
    return {
        name: scene.settings.in_force(name) if saved[name] is None else saved[name]
        for name in SETTINGS
        if scene.settings.applies(name)
    }


def _logistic(scene: Scene) -> dict[str, float | None] | None:
    """Return the accuracies of logistic regression. If it cannot be trained, the report's notes say why."""
    if why_no_logistic(scene):
        return None
    logistic = fit_logistic(scene)
    return {"accuracy": logistic.accuracy, "test_accuracy": logistic.test_accuracy}


def _machine(machine: Machine) -> dict[str, Any]:
    """Return one machine's entry in the report, as JSON values."""
    return {
        "name": machine.name,
        "caption": machine.caption,
        "positive": list(machine.positive),
        "negative": list(machine.negative),
        "support_vectors": int(machine.support.sum()),
        "objective": _finite(machine.objective),
    }


def _probe(explanation: Explanation) -> dict[str, Any]:
    """Return what the JSON report says about one probe."""
    return {
        "point": list(explanation.point),
        "values": explanation.values,
        "class": explanation.label,
        "ambiguous": explanation.ambiguous,
    }


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def report_text(scene: Scene, model: Model) -> str:
    """Return the report as lines for a person to read."""
    report = report_values(scene, model)
    lines = [
        *_problem_lines(scene, report),
        *_accuracy_lines(model, report),
        *_weight_lines(model),
        _("Ambiguous area: {area} ({share} of the view)").format(
            area=short(report["ambiguous_area"], 6), share=percent(report["ambiguous_share"])
        ),
        _("Support vectors: {count}").format(count=report["support_vectors"]),
        _("Machines: {count}").format(count=len(model.machines)),
        *_machine_lines(scene, model),
        *_probe_lines(scene, model),
    ]
    if report["notes"]:
        lines += ["", *report["notes"]]
    return "\n".join(lines)


def _problem_lines(scene: Scene, report: dict[str, Any]) -> Iterator[str]:
    """Yield the report's lines on the points, the classes and the settings."""
    yield _("Points: {count}").format(count=report["points"])
    yield _("Classes: {classes}").format(classes=", ".join(map(str, report["classes"])))
    yield _("Strategy: {name}").format(name=_(SETTINGS["strategy"].options[scene.settings.strategy]))
    yield _("Kernel: {name}").format(name=_(SETTINGS["kernel"].options[scene.settings.kernel]))
    settings = [
        f"{name} = {short(value) if isinstance(value, float) else value}"
        for name, value in report["settings"].items()
        if name not in ("strategy", "kernel") and value is not None
    ]
    yield _("Settings: {settings}").format(settings=", ".join(settings))


def _accuracy_lines(model: Model, report: dict[str, Any]) -> Iterator[str]:
    """Yield the report's lines on accuracy: in training, and on any test points, with any baselines to compare."""
    line = _("Accuracy: {share} ({right} of {count} training points)")
    yield line.format(share=percent(model.accuracy), right=model.confusion().trace(), count=model.used.sum())

    if model.test_accuracy is not None:
        line = _("Test accuracy: {share} ({right} of {count} test points)")
        correct = model.confusion(test=True).trace()
        yield line.format(share=percent(model.test_accuracy), right=correct, count=report["test_points"])
    if report["bayes_error"] is not None:
        yield _("Bayes error: {share}").format(share=percent(report["bayes_error"]))
    if logistic := report.get("logistic"):
        yield _("Accuracy of logistic regression: {share}").format(share=percent(logistic["accuracy"]))
        if logistic["test_accuracy"] is not None:
            yield _("Test accuracy of logistic regression: {share}").format(share=percent(logistic["test_accuracy"]))


def _weight_lines(model: Model) -> Iterator[str]:
    if (model.weights != 1).any():
        yield _("Weights on C: from {least} to {most}; points left out with a weight of 0: {count}").format(
            least=short(model.weights.min()), most=short(model.weights.max()), count=(model.weights == 0).sum()
        )


def _machine_lines(scene: Scene, model: Model) -> Iterator[str]:
    """Yield a line for each machine. Its equation follows, unless that is a long sum over support vectors."""
    equations = equations_of(model, scene.probes)
    are_short = equations.kernel is None
    for equation in equations.by_machine:
        machine = equation.machine
        line = _("{name}: {positive} against {negative}; support vectors: {count}; objective: {objective}").format(
            name=machine.name if machine.caption == machine.name else f"{machine.caption} ({machine.name})",
            positive=spoken(*machine.positive),
            negative=spoken(*machine.negative),
            count=machine.support.sum(),
            objective=short(machine.objective, 6),
        )
        yield f"  {line}"
        if are_short:
            yield f"      {machine.caption}(x) = {' '.join(PLAIN.terms(equation, equations))}"
    if are_short:
        for definition in PLAIN.definitions(equations):
            yield f"  {definition}"


def _probe_lines(scene: Scene, model: Model) -> Iterator[str]:
    for name, (x, y) in zip(probe_names(scene), scene.probes.tolist(), strict=False):
        yield ""
        yield _("Probe {name} at ({x}, {y})").format(name=name, x=short(x, 6), y=short(y, 6))
        for line in str(model.explain((x, y))).splitlines():
            yield f"  {line}"
