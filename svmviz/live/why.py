"""The words beside the plane: "Why here?", the model's numbers, and a description for those who cannot see it."""

from typing import Any

import numpy as np

from svmviz.analysis.logistic import fit_logistic, why_no_logistic
from svmviz.i18n import _, ngettext
from svmviz.multiclass.explanation import Explanation, Reading
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import fixed, percent, place, short, signed, unsigned
from svmviz.picture.captions.lettering import probe_names
from svmviz.scene import Label, Scene

_MOST_NAMED_CLASSES = 3  # on one side of a machine
_MOST_VISIBLE_ROWS = 10


def why_here(scene: Scene, model: Model, probe: int | None) -> dict[str, Any]:
    """Return a row for each machine. With a probe, also return what each machine says there, and the verdict."""
    if probe is None:
        return {"rows": _rows_without_probe(model), "verdict": _("A probe shows how the machines decide one place.")}
    explanation = model.explain(scene.probes[probe])
    votes = explanation.votes and [[scene.classes.index(label), count] for label, count in explanation.votes.items()]
    return {
        "place": f"{probe_names(scene)[probe]} ({_coordinates(scene, probe)})",
        "winner": scene.classes.index(explanation.label),
        "ambiguous": explanation.ambiguous,
        "verdict": explanation.verdict,
        "votes": votes,
        "rows": [_row(scene, model, reading) for reading in _sorted_readings(model, explanation)],
    }


def _rows_without_probe(model: Model) -> list[dict[str, str]]:
    rows = []
    for machine in model.boundaries:
        says = _("{one} against {other}").format(one=_side(machine.positive), other=_side(machine.negative))
        rows.append({"name": machine.name, "caption": machine.caption, "says": says})
    return rows


def _sorted_readings(model: Model, explanation: Explanation) -> list[Reading]:
    """Return the readings with the probe's path first, in its order. In a long list the winner's machines come next."""
    readings = list(explanation.readings)
    if model.joint:
        scores = np.array([reading.value for reading in readings])
        return readings + list(model.read_boundaries(scores))
    path = explanation.path or ()
    winners = set()
    if len(readings) > _MOST_VISIBLE_ROWS:
        winners = {
            machine.name for machine in model.machines if explanation.label in machine.positive + machine.negative
        }

    def sort_key(reading: Reading) -> tuple[int, bool]:
        step = path.index(reading.name) if reading.name in path else len(path)
        return step, reading.name not in winners

    return sorted(readings, key=sort_key)


def _row(scene: Scene, model: Model, reading: Reading) -> dict[str, Any]:
    """Return one machine's row of the table beside the plane.

    A joint strategy has rows for its scores, such as f1, and for its boundaries, such as d13.
    """
    is_score = reading.name.startswith("f")
    side = _side(reading.favours)
    if is_score:
        says = _("score of {side}").format(side=side)
        distance = ""
    else:
        # A joint boundary is half the difference of two scores, so its value is not the lead.
        says = side if model.joint else _("{side} by {margin}").format(side=side, margin=unsigned(reading.value))
        distance = "–" if reading.distance is None else unsigned(reading.distance)
    return {
        "name": reading.name,
        "caption": reading.caption,
        "says": says,
        "code": scene.classes.index(reading.favours[0]) if len(reading.favours) == 1 else None,
        "value": signed(reading.value),
        "distance": distance,
        "idle": not reading.asked,
        "fixed": is_score,  # A score has no boundary to show alone.
    }


def _side(classes: tuple[Label, ...]) -> str:
    if len(classes) > _MOST_NAMED_CLASSES:
        return _("{count} classes").format(count=len(classes))
    return spoken(*classes)


def _coordinates(scene: Scene, probe: int) -> str:
    """Return the probe's coordinates with as many digits as the view can tell apart."""
    texts = []
    for value, extent in zip(scene.probes[probe], (scene.view.width, scene.view.height), strict=True):
        decimals = max(0, 3 - int(np.floor(np.log10(extent))))
        is_short = abs(value) < 1e9 and decimals < 12
        texts.append(fixed(value, decimals) if is_short else short(value, 4))
    return ", ".join(texts)


def remarks(scene: Scene, model: Model, probe: int | None) -> list[str]:
    """Return the sentences that explain the numbers beside the plane."""
    sentences = []
    if model.joint and probe is not None:
        sentence = _("A boundary is half the difference of two scores, so that its margins lie at ±1: {formula}.")
        first, second = model.machines[:2]
        formula = f"{model.boundaries[0].caption} = ({first.caption} − {second.caption}) / 2"
        sentences.append(sentence.format(formula=formula))
    if "logistic" in scene.layers and not why_no_logistic(scene):
        sentences.append(_logistic_accuracy(scene))
    return sentences


def _logistic_accuracy(scene: Scene) -> str:
    """Return a sentence with the accuracy of logistic regression on the scene's points."""
    logistic = fit_logistic(scene)
    training = percent(logistic.accuracy)
    if logistic.test_accuracy is None:
        return _("Logistic regression's accuracy is {training}.").format(training=training)
    sentence = _("Logistic regression's accuracy is {training} in training, and {test} in the test.")
    return sentence.format(training=training, test=percent(logistic.test_accuracy))


def numbers(model: Model) -> list[tuple[str, str]]:
    """Return the numbers under the side panel, each with its name."""
    if model.test_accuracy is None:
        numbers = [(percent(model.accuracy), _("accuracy"))]
    else:
        numbers = [(percent(model.accuracy), _("training")), (percent(model.test_accuracy), _("test"))]
    machines = 1 if model.joint else len(model.machines)
    support = len(model.support)
    numbers.append((str(machines), ngettext("machine", "machines", machines)))
    numbers.append((str(support), ngettext("support vector", "support vectors", support)))
    return numbers


def accuracies(model: Model) -> str:
    """Return the two accuracies as one line, for a stage without a side panel. It is empty without test points."""
    if model.test_accuracy is None:
        return ""
    sentence = _("Accuracy: training {training}, test {test}")
    return sentence.format(training=percent(model.accuracy), test=percent(model.test_accuracy))


def description(scene: Scene) -> str:
    """Return one sentence for each class that says where its points lie."""
    sentences = []
    for code, label in enumerate(scene.classes):
        points = scene.points[scene.codes == code]
        count = len(points)
        if count:
            x, y = points.mean(axis=0)
            sentence = ngettext("{name}: {count} point at {place}.", "{name}: {count} points around {place}.", count)
            sentences.append(sentence.format(name=spoken(label), count=count, place=place(x, y)))
    return " ".join(sentences)
