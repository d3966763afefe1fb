"""The words beside the plane: "Why here?", the model's numbers, and a description for those who cannot see it."""

from typing import Any

import numpy as np

from svmviz.i18n import _, ngettext
from svmviz.multiclass.explanation import Reading
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import fixed, percent, place, short, signed, unsigned
from svmviz.picture.captions.lettering import probe_names
from svmviz.scene import Label, Scene

_MOST_NAMED = 3  # classes on one side of a machine


def why_here(scene: Scene, model: Model, probe: int | None) -> dict[str, Any]:
    """A row for each machine; with a probe, what each says there, and the verdict."""
    if probe is None:
        says = _("{one} against {other}")
        rows = [
            {"name": m.name, "caption": m.caption, "says": says.format(one=_side(m.positive), other=_side(m.negative))}
            for m in model.boundaries
        ]
        return {"rows": rows, "verdict": _("A probe shows how the machines decide one place.")}
    told = model.explain(scene.probes[probe])
    readings = list(told.readings)
    if model.joint:
        readings += model.read_boundaries(np.array([reading.value for reading in readings]))
    path = told.path or ()
    # The path comes first, in its order. Of very many machines, the winner's come first.
    many = len(readings) > 10 and not model.joint
    involved = {m.name for m in model.machines if many and told.label in m.positive + m.negative}
    readings.sort(key=lambda r: (path.index(r.name) if r.name in path else len(path), r.name not in involved))
    return {
        "place": f"{probe_names(scene)[probe]} ({_coordinates(scene, probe)})",
        "winner": scene.classes.index(told.label),
        "ambiguous": told.ambiguous,
        "verdict": told.verdict,
        "votes": told.votes and [[scene.classes.index(label), count] for label, count in told.votes.items()],
        "rows": [_row(scene, reading) for reading in readings],
    }


def _row(scene: Scene, reading: Reading) -> dict[str, Any]:
    score = reading.name.startswith("f")
    says = _("score of {side}") if score else _("{side} by {margin}")
    return {
        "name": reading.name,
        "caption": reading.caption,
        "says": says.format(side=_side(reading.favours), margin=unsigned(reading.value)),
        "code": scene.classes.index(reading.favours[0]) if len(reading.favours) == 1 else None,
        "value": signed(reading.value),
        "distance": "" if score else "–" if reading.distance is None else unsigned(reading.distance),
        "idle": not reading.asked,
        "fixed": score,  # a score has no boundary to show alone
    }


def _side(classes: tuple[Label, ...]) -> str:
    return spoken(*classes) if len(classes) <= _MOST_NAMED else _("{count} classes").format(count=len(classes))


def _coordinates(scene: Scene, probe: int) -> str:
    """With as many digits as the view can tell apart."""
    digits = np.clip(3 - np.floor(np.log10([scene.view.width, scene.view.height])), 0, 15).astype(int)
    numbers = (
        fixed(value, count) if abs(value) < 1e9 and count < 12 else short(value, 4)
        for value, count in zip(scene.probes[probe], digits, strict=True)
    )
    return ", ".join(numbers)


def numbers(model: Model) -> list[tuple[str, str]]:
    count = 1 if model.joint else len(model.machines)
    tested = model.test_accuracy
    return [
        (percent(model.accuracy), _("accuracy") if tested is None else _("training")),
        *([] if tested is None else [(percent(tested), _("test"))]),
        (str(count), ngettext("machine", "machines", count)),
        (str(len(model.support)), ngettext("support vector", "support vectors", len(model.support))),
    ]


def accuracies(model: Model) -> str:
    """For a stage that has no room for the numbers."""
    if model.test_accuracy is None:
        return ""
    return _("Accuracy: training {training}, test {test}").format(
        training=percent(model.accuracy), test=percent(model.test_accuracy)
    )


def description(scene: Scene) -> str:
    """Where each class lies. The stage reads the state of the model out after it."""
    sentences = []
    for code, label in enumerate(scene.classes):
        points = scene.points[scene.codes == code]
        if len(points):
            x, y = points.mean(axis=0)
            sentence = ngettext(
                "{name}: {count} point at {place}.", "{name}: {count} points around {place}.", len(points)
            )
            sentences.append(sentence.format(name=spoken(label), count=len(points), place=place(x, y)))
    return " ".join(sentences)
