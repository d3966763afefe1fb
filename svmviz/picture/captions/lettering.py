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


def symbol_text(symbol: str, palette: Palette, size: float, name: str = "") -> Text:
    """Return a label such as H1, d12 or d[0|1], yet to be placed: an italic letter with the rest as its subscript."""
    # In d[-1|1] a hyphen is a class's minus sign. In d1-23 it is a dash that means "against".
    subscript = symbol[1:].replace("-", "−" if "[" in symbol else "–")
    return Text(
        role="label",
        at=(0, 0),
        text=symbol[0],
        colour=palette.ink,
        size=size,
        sub=subscript,
        background=palette.background,
        name=name or symbol,
        italic=True,
    )


def machine_text(machine: Machine, palette: Palette, size: float) -> Text:
    return symbol_text(machine.caption, palette, size, machine.name)
