"""What classes and probes are called in a picture."""

import math

from svmviz.i18n import _
from svmviz.multiclass.naming import numbers_mislead, spoken
from svmviz.scene import Scene, values

PROBE_LETTERS = "PQRSTUVW"


def class_name(scene: Scene, code: int) -> str:
    """Return a class's name for a legend: with its number, if the machines' captions use the number."""
    name = str(scene.classes[code])
    if math.isfinite(values.number(name)):
        return _("Class {number}").format(number=name)
    return name if numbers_mislead(scene.classes) else f"{name} ({code + 1})"


def class_title(scene: Scene, code: int) -> str:
    """Return a class's name without its number, as its region shows it."""
    return spoken(scene.classes[code])


def probe_names(scene: Scene) -> list[str]:
    """Return the name that the user gave each probe, or else its letter."""
    return [name or letter for name, letter in zip(scene.probe_names, PROBE_LETTERS, strict=False)]
