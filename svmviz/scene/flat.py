"""A scene's arguments as plain JSON values, and back. Files, links and the browser hold a scene in this form."""

import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import limits, values
from svmviz.scene.layers import LAYERS
from svmviz.scene.validation import Document


def flattened(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Return a Scene's arguments as JSON values, in which points and test points are rows of [x, y, class]."""
    flat = {name: _plain(value) for name, value in arguments.items()}
    flat["points"] = [[x, y, label] for (x, y), label in zip(flat["points"], flat.pop("labels"), strict=True)]
    flat["test"] = [[x, y, label] for (x, y), label in zip(*flat["test"], strict=True)]
    return flat


def arguments_of(flat: Any, keys: Collection[str]) -> dict[str, Any]:
    """Return the Scene's arguments that `flattened` made this from. Only these keys are allowed."""
    if not isinstance(flat, Mapping):
        raise SvmVizError(_("A scene must be a JSON object, with its points under the key points."))
    for name in flat:
        if name not in keys:
            values.choice(_("A scene's key"), name, keys)
    points, labels = _columns("points", flat.get("points", ()))
    return {**flat, "points": points, "labels": labels, "test": _columns("test", flat.get("test", ()))}


def _columns(name: str, value: Any) -> tuple[Floats, list[Any]]:
    """Return the coordinates and the labels of rows of [x, y, class]."""
    rows = values.items(name, () if value is None and name == "test" else value, limits.MAX_POINTS)
    all_well_formed = set(map(type, rows)) <= {list, tuple} and set(map(len, rows)) <= {3}
    if not all_well_formed:
        for number, row in enumerate(rows, 1):
            if not isinstance(row, (list, tuple)) or len(row) != 3:
                raise SvmVizError(_("Point {number} must be written as [x, y, class].").format(number=number))
    x, y, labels = ([row[column] for row in rows] for column in range(3))
    try:
        coordinates = np.array([x, y]).T  # two long columns are read far more quickly than many short rows
    except ValueError:  # a cell holds a list
        coordinates = np.array(None)
    return values.coordinates(name, coordinates), labels


def _plain(value: Any) -> Any:
    """Return a field's value as JSON holds it. JSON has no infinity, so that becomes "inf"."""
    if isinstance(value, (str, int)):  # most values are labels
        return value
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, frozenset):
        return [name for name in LAYERS if name in value]
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, Document):
        return value.model_dump(mode="json", by_alias=True)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return "inf" if value == math.inf else value
