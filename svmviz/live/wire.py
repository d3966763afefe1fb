"""A Picture as JSON for the browser's painter, in pixels from its top left corner."""

from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.picture.shapes import Area, Key, Line, Marks, Picture, Shape

# The stage draws these from its own scene, so that they follow the hand without waiting for a reply.
_HELD_BY_THE_STAGE = ("points", "test", "probes", "handles")
_NOWHERE: dict[str, Any] = {"at": [], "rings": [], "paths": [], "scales": None, "name": ""}  # a legend's sample
_FAR = 1e6  # pixels; a canvas loses its precision beyond


def picture_json(picture: Picture, held: tuple[str, ...] = _HELD_BY_THE_STAGE) -> dict[str, Any]:
    view, (width, height) = picture.view, picture.size
    origin, scale = np.array([view.x0, view.y1]), np.array([width / view.width, -height / view.height])

    def pixels(places: Floats) -> Floats:
        return np.clip((places - origin) * scale, -_FAR, _FAR).round(2).ravel()

    def shape_json(shape: Shape) -> dict[str, Any]:
        fields = vars(shape) | {"kind": type(shape).__name__}
        if isinstance(shape, Area):
            return fields | {"rings": [pixels(ring) for ring in shape.rings]}
        if isinstance(shape, Line):
            return fields | {"paths": [pixels(path) for path in shape.paths]}
        if isinstance(shape, Marks):
            return fields | {"at": [] if shape.role in held else pixels(shape.at)}
        return fields | {"at": pixels(np.array(shape.at)), "box": shape.box}

    return {"view": list(view), "size": picture.size, "shapes": [shape_json(shape) for shape in picture.shapes]}


def key_json(key: Key) -> dict[str, Any]:
    samples = [vars(sample) | {"kind": type(sample).__name__} | _NOWHERE for sample in key.samples]
    return {"text": key.text, "samples": samples}
