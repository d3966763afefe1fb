"""A Picture as JSON for the browser's painter, in pixels from its top left corner."""

from itertools import accumulate, islice, pairwise
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.picture.shapes import Area, Key, Line, Marks, Picture, Shape, Text

# The stage draws marks of these roles from its own scene, so that they follow a drag without waiting for a reply.
_HELD_BY_THE_STAGE = ("points", "test", "probes", "handles")
_NO_GEOMETRY: dict[str, Any] = {"at": [], "rings": [], "paths": [], "scales": None, "name": ""}
_FARTHEST = 1e6  # pixels; a canvas loses its precision beyond this


def picture_json(picture: Picture, held: tuple[str, ...] = _HELD_BY_THE_STAGE) -> dict[str, Any]:
    """Return the picture as JSON. Marks whose role is in `held` keep their style, but get no positions."""
    arrays_by_shape = [_coordinates(shape, held) for shape in picture.shapes]
    all_arrays = [array for arrays in arrays_by_shape for array in arrays]
    pixels = iter(_to_pixels(picture, all_arrays))
    shapes = []
    for shape, arrays in zip(picture.shapes, arrays_by_shape, strict=True):
        paths = list(islice(pixels, len(arrays)))
        shapes.append(_shape_json(shape, paths))
    return {"view": list(picture.view), "size": picture.size, "shapes": shapes}


def _coordinates(shape: Shape, held: tuple[str, ...]) -> list[Floats]:
    """Return a shape's geometry, as arrays of shape (n, 2) in the data's units."""
    if isinstance(shape, Area):
        return shape.rings
    if isinstance(shape, Line):
        return shape.paths
    if isinstance(shape, Marks):
        return [] if shape.role in held else [shape.at]
    return [np.array([shape.at])]


def _to_pixels(picture: Picture, arrays: list[Floats]) -> list[Floats]:
    """Return each array in pixels, as x, y, x, y, … They are converted together, since there may be hundreds."""
    view = picture.view
    width, height = picture.size
    top_left = view.x0, view.y1
    scale = width / view.width, -height / view.height
    points = np.concatenate([np.zeros((0, 2)), *arrays])
    pixels = ((points - top_left) * scale).ravel().clip(-_FARTHEST, _FARTHEST).round(2)
    bounds = accumulate((array.size for array in arrays), initial=0)
    return [pixels[start:end] for start, end in pairwise(bounds)]


def _shape_json(shape: Shape, paths: list[Floats]) -> dict[str, Any]:
    """Return a shape's fields as the browser takes them, with `paths` in place of its own coordinates."""
    fields = vars(shape) | {"kind": type(shape).__name__}
    if isinstance(shape, Area):
        fields["rings"] = paths
    elif isinstance(shape, Line):
        fields["paths"] = paths
    else:
        fields["at"] = paths[0] if paths else []
    if isinstance(shape, Text):
        fields["box"] = shape.box
    return fields


def key_json(key: Key) -> dict[str, Any]:
    """Return one entry of the legend as JSON. Its samples have a style, but no geometry."""
    samples = [vars(sample) | {"kind": type(sample).__name__} | _NO_GEOMETRY for sample in key.samples]
    return {"text": key.text, "samples": samples}
