"""Each class's colour and marker: either an index into the palette or style, or one that the user chose."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from svmviz.scene import values
from svmviz.scene.classes import Label, find
from svmviz.scene.colours import read_colour as read_colour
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


def read_marker(value: object) -> str:
    """Return a marker's name, given that name or Matplotlib's letter for it."""
    name = SPELLINGS.get(value, value) if isinstance(value, str) else value
    return values.choice("marker", name, ALL_MARKERS)


def read_looks(name: str, looks: Any, classes: Sequence[Label], read: Callable[[object], str]) -> tuple[Look, ...]:
    """Return one look for each class, given a list in class order or a mapping. The rest get the first free indices.

    `read` checks one colour or one marker, and `name` is what a message calls the list.
    """
    if isinstance(looks, Mapping):
        by_class = {find(label, classes): look for label, look in looks.items()}
    else:
        listed = values.items(name, () if looks is None else looks, most=1000)
        by_class = dict(zip(classes, listed, strict=False))
    chosen = {label: _read_look(look, read) for label, look in by_class.items() if look is not None}
    # A chosen look uses up its class's own index, so that choosing one leaves the others as they were.
    taken = {look if isinstance(look, int) else classes.index(label) for label, look in chosen.items()}
    free = (index for index in count() if index not in taken)
    return tuple(chosen[label] if label in chosen else next(free) for label in classes)


def _read_look(look: object, read: Callable[[object], str]) -> Look:
    if isinstance(look, (int, np.integer)) and not isinstance(look, bool) and 0 <= int(look) < MAX_CLASSES:
        return int(look)
    return read(look)
