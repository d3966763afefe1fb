"""What classes, probes and machines are called in a picture."""

import math

from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.naming import numbers_mislead, spoken
from svmviz.picture.shapes import Text
from svmviz.picture.style.palette import Palette
from svmviz.scene import Scene, values

PROBE_LETTERS = "PQRSTUVW"


def class_name(scene: Scene, code: int) -> str:
    """A class as a legend shows it: with its number, if the machines' captions use that and not its name."""
    name = str(scene.classes[code])
    if math.isfinite(values.number(name)):
        return _("Class {number}").format(number=name)
    return name if numbers_mislead(scene.classes) else f"{name} ({code + 1})"


def class_title(scene: Scene, code: int) -> str:
    """A class by its name alone, as its region shows it."""
    return spoken(scene.classes[code])


def probe_names(scene: Scene) -> list[str]:
    """The name that the user gave each probe, or else its letter."""
    return [name or letter for name, letter in zip(scene.probe_names, PROBE_LETTERS, strict=False)]


def symbol_text(symbol: str, palette: Palette, size: float, name: str = "") -> Text:
    """A label such as H1, d12 or d[0|1], yet to be placed: an italic letter, with the rest as its subscript."""
    letter, sub = symbol[0], symbol[1:].replace("-", "−" if "[" in symbol else "–")  # a class's sign, or "against"
    return Text(
        "label", (0, 0), letter, palette.ink, size, sub, "", palette.background, name=name or symbol, italic=True
    )


def machine_text(machine: Machine, palette: Palette, size: float) -> Text:
    return symbol_text(machine.caption, palette, size, machine.name)
