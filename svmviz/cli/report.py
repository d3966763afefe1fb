"""What a trained scene comes to, as JSON values and as text."""

import math
from collections.abc import Iterator
from typing import Any

from svmviz.analysis.equations import equations_of
from svmviz.analysis.notation import PLAIN
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import percent, short
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.captions.notes import oddities
from svmviz.picture.regions.partition import partition_of
from svmviz.registry import SETTINGS
from svmviz.scene import Scene, to_dict


def model_notes(scene: Scene, model: Model) -> list[str]:
    """What the app says under the plane, in words for the command line."""
    try:
        partition = partition_of(model, scene.view, shared=False)
    except SvmVizError:  # too intricate, which need not stop a figure that shows no regions
        partition = None
    return oddities(model.showing(scene), partition, "command")


def report_values(scene: Scene, model: Model) -> dict[str, Any]:
    """Strict JSON: an infinite C is "inf", as in a scene file, and a number that does not exist is null."""
    partition, fields = partition_of(model, scene.view, shared=False), to_dict(scene)
    fields |= {name: scene.settings.in_force(name) for name in SETTINGS if fields[name] is None}
    tested = len(scene.test_points) > 0
    return {
        "points": len(scene.points),
        "classes": list(model.classes),
        "settings": {name: fields[name] for name in SETTINGS if scene.settings.applies(name)},
        "accuracy": model.accuracy,
        "confusion": model.confusion().tolist(),
        "test_points": len(scene.test_points),
        "test_accuracy": model.test_accuracy,
        "test_confusion": model.confusion(test=True).tolist() if tested else None,
        "weights": model.weights.tolist() if (model.weights != 1).any() else None,
        "view": list(scene.view),
        "ambiguous_area": float(partition.share() * scene.view.area),
        "ambiguous_share": float(partition.share()),
        "support_vectors": len(model.support),
        "objective": _finite(model.objective),
        "converged": model.converged,
        "machines": [_machine(machine) for machine in model.machines],
        "probes": [
            {"point": list(each.point), "values": each.values, "class": each.label, "ambiguous": each.ambiguous}
            for each in map(model.explain, scene.probes)
        ],
        "notes": model_notes(scene, model),
    }


def _machine(machine: Machine) -> dict[str, Any]:
    return {
        "name": machine.name,
        "caption": machine.caption,
        "positive": list(machine.positive),
        "negative": list(machine.negative),
        "support_vectors": int(machine.support.sum()),
        "objective": _finite(machine.objective),
    }


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def report_text(scene: Scene, model: Model) -> str:
    facts = report_values(scene, model)
    settings = [
        f"{name} = {short(value) if isinstance(value, float) else value}"
        for name, value in facts["settings"].items()
        if name not in ("strategy", "kernel") and value is not None
    ]
    right = int(model.confusion().trace())
    lines = [
        _("Points: {count}").format(count=facts["points"]),
        _("Classes: {classes}").format(classes=", ".join(map(str, model.classes))),
        _("Strategy: {name}").format(name=_(SETTINGS["strategy"].options[scene.settings.strategy])),
        _("Kernel: {name}").format(name=_(SETTINGS["kernel"].options[scene.settings.kernel])),
        _("Settings: {settings}").format(settings=", ".join(settings)),
        _("Accuracy: {share} ({right} of {count} training points)").format(
            share=percent(model.accuracy), right=right, count=int(model.used.sum())
        ),
        *_tests_and_weights(scene, model),
        _("Ambiguous area: {area} ({share} of the view)").format(
            area=short(facts["ambiguous_area"], 6), share=percent(facts["ambiguous_share"])
        ),
        _("Support vectors: {count}").format(count=facts["support_vectors"]),
        _("Machines: {count}").format(count=len(model.machines)),
        *_machine_lines(scene, model),
    ]
    for name, place in zip(probe_names(scene), scene.probes.tolist(), strict=False):
        lines += ["", _("Probe {name} at ({x}, {y})").format(name=name, x=short(place[0], 6), y=short(place[1], 6))]
        lines += [f"  {line}" for line in str(model.explain(place)).splitlines()]
    return "\n".join([*lines, *([""] if facts["notes"] else []), *facts["notes"]])


def _tests_and_weights(scene: Scene, model: Model) -> Iterator[str]:
    if (share := model.test_accuracy) is not None:
        count = len(scene.test_points)
        line = _("Test accuracy: {share} ({right} of {count} test points)")
        yield line.format(share=percent(share), right=round(share * count), count=count)
    if (model.weights != 1).any():
        yield _("Weights on C: from {least} to {most}; points left out with a weight of 0: {count}").format(
            least=short(model.weights.min()), most=short(model.weights.max()), count=(model.weights == 0).sum()
        )


def _machine_lines(scene: Scene, model: Model) -> Iterator[str]:
    """Each machine, with its equation where that is short."""
    equations = equations_of(model, scene.probes)
    for equation in equations.each:
        machine = equation.machine
        yield "  " + _(
            "{name}: {positive} against {negative}; support vectors: {count}; objective: {objective}"
        ).format(
            name=machine.name if machine.caption == machine.name else f"{machine.caption} ({machine.name})",
            positive=spoken(*machine.positive),
            negative=spoken(*machine.negative),
            count=machine.support.sum(),
            objective=short(machine.objective, 6),
        )
        if not equations.kernel:
            yield f"      {machine.caption}(x) = {' '.join(PLAIN.terms(equation, equations))}"
    if not equations.kernel:
        yield from (f"  {line}" for line in PLAIN.definitions(equations))
