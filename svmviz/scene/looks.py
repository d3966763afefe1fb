"""Each class's colour and marker: a place in the palette or style, or one that the user chose."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.classes import Label, find
from svmviz.scene.limits import MAX_CLASSES

Look = int | str

# One for each of the 20 classes, the most distinct first.
MARKERS = (
    *("circle", "triangle", "square", "diamond", "triangle-down", "star", "plus", "pentagon", "triangle-left"),
    *("hourglass", "triangle-right", "sparkle", "bar", "bowtie", "dome", "pillar", "burst", "bowl", "slant", "dart"),
)
# Matplotlib's letters. Some stand for markers that are never given out unasked.
SPELLINGS = {
    "o": "circle", "^": "triangle", "s": "square", "D": "diamond", "v": "triangle-down", "*": "star", "P": "plus",
    "p": "pentagon", "<": "triangle-left", ">": "triangle-right", "X": "times", "x": "thin-times", "+": "thin-plus",
    "d": "thin-diamond", "h": "hexagon", "H": "hexagon-flat", "8": "octagon", ".": "dot", "_": "bar", "|": "pillar",
}  # fmt: skip
ALL_MARKERS = tuple(dict.fromkeys((*MARKERS, *SPELLINGS.values())))


def read_colour(value: Any) -> str:
    """Any of Matplotlib's spellings of a colour, as #rrggbb."""
    if isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value):
        return value.lower()
    from matplotlib.colors import is_color_like, to_hex, to_rgba

    if not is_color_like(value) or to_rgba(value)[3] < 1:
        message = _('{value} is not an opaque colour. Write it as "#1f77b4", or by a name such as "teal".')
        raise SvmVizError(message.format(value=values.quoted(value)))
    return to_hex(value)


def read_marker(value: object) -> str:
    """A marker's name, from that name or from Matplotlib's letter for it."""
    return values.choice("marker", SPELLINGS.get(value, value) if isinstance(value, str) else value, ALL_MARKERS)


def read_looks(name: str, given: Any, classes: Sequence[Label], read: Callable[[object], str]) -> tuple[Look, ...]:
    """One look for each class, from a list in class order or a mapping. The rest take the first free places."""
    if isinstance(given, Mapping):
        by_class = {find(label, classes): look for label, look in given.items()}
    else:
        by_class = dict(zip(classes, values.items(name, () if given is None else given, 1000), strict=False))
    chosen = {label: _read_look(look, read) for label, look in by_class.items() if look is not None}
    # A chosen look uses up its class's own place, so that choosing one leaves the others as they were.
    taken = {look if isinstance(look, int) else classes.index(label) for label, look in chosen.items()}
    free = (place for place in count() if place not in taken)
    return tuple(chosen[label] if label in chosen else next(free) for label in classes)


def _read_look(look: object, read: Callable[[object], str]) -> Look:
    if isinstance(look, (int, np.integer)) and not isinstance(look, bool) and 0 <= int(look) < MAX_CLASSES:
        return int(look)
    return read(look)
