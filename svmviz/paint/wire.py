"""A Picture as JSON for the browser's painter, in pixels from its top left corner."""

from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.picture.shapes import Area, Key, Line, Marks, Picture, Shape, Text

# The stage draws these from its own scene, so that they follow the hand without waiting for a reply.
_HELD_BY_THE_STAGE = ("points", "test", "probes", "handles")
_NOWHERE: dict[str, Any] = {"at": [], "rings": [], "paths": [], "scales": None, "name": ""}  # a legend's sample
_FAR = 1e6  # pixels; a canvas loses its precision beyond


def picture_json(picture: Picture, held: tuple[str, ...] = _HELD_BY_THE_STAGE) -> dict[str, Any]:
    places = [_places(shape, held) for shape in picture.shapes]
    pixels = _pixels(picture, [each for own in places for each in own])

    def shape_json(shape: Shape, count: int) -> dict[str, Any]:
        fields, own = vars(shape) | {"kind": type(shape).__name__}, list(islice(pixels, count))
        if isinstance(shape, Area | Line):
            return fields | {"rings" if isinstance(shape, Area) else "paths": own}
        return fields | {"at": own[0] if own else []} | ({"box": shape.box} if isinstance(shape, Text) else {})

    shapes = list(map(shape_json, picture.shapes, map(len, places)))
    return {"view": list(picture.view), "size": picture.size, "shapes": shapes}


def _places(shape: Shape, held: tuple[str, ...]) -> list[Floats]:
    if isinstance(shape, Area):
        return shape.rings
    if isinstance(shape, Line):
        return shape.paths
    if isinstance(shape, Marks):
        return [] if shape.role in held else [shape.at]
    return [np.array([shape.at])]


def _pixels(picture: Picture, places: list[Floats]) -> Iterator[Floats]:
    """Each array of places as x, y, x, y, … They are worked out together, since there may be hundreds."""
    view, (width, height) = picture.view, picture.size
    origin, scale = (view.x0, view.y1), (width / view.width, -height / view.height)
    flat = ((np.concatenate([np.zeros((0, 2)), *places]) - origin) * scale).ravel().clip(-_FAR, _FAR).round(2)
    return (flat[start:end] for start, end in pairwise(accumulate((each.size for each in places), initial=0)))


def key_json(key: Key) -> dict[str, Any]:
    samples = [vars(sample) | {"kind": type(sample).__name__} | _NOWHERE for sample in key.samples]
    return {"text": key.text, "samples": samples}
