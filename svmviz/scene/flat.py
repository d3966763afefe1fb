"""A scene's arguments as plain JSON values, and back. Files, links and the browser hold a scene in this form."""

import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import limits, values
from svmviz.scene.display import Annotation
from svmviz.scene.layers import LAYERS


def flattened(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Points and test points become rows of [x, y, class]."""
    flat = {name: _plain(value) for name, value in arguments.items()}
    flat["points"] = [[x, y, label] for (x, y), label in zip(flat["points"], flat.pop("labels"), strict=True)]
    flat["test"] = [[x, y, label] for (x, y), label in zip(*flat["test"], strict=True)]
    return flat


def arguments_of(flat: Any, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(flat, Mapping):
        raise SvmVizError(_("A scene must be a JSON object, with its points under the key points."))
    for name in flat:
        if name not in keys:
            values.choice(_("A scene's key"), name, keys)
    points, labels = _columns("points", flat.get("points", ()))
    return {**flat, "points": points, "labels": labels, "test": _columns("test", flat.get("test", ()))}


def _columns(name: str, given: Any) -> tuple[Floats, list[Any]]:
    rows = values.items(name, () if given is None and name == "test" else given, limits.MAX_POINTS)
    if not (set(map(type, rows)) <= {list, tuple} and set(map(len, rows)) <= {3}):
        for number, row in enumerate(rows, 1):
            if not isinstance(row, (list, tuple)) or len(row) != 3:
                raise SvmVizError(_("Point {number} must be written as [x, y, class].").format(number=number))
    x, y, labels = ([row[column] for row in rows] for column in range(3))
    try:
        places = np.array([x, y]).T  # two long columns are read far sooner than many short rows
    except ValueError:  # a cell holds a list
        places = np.array(None)
    return values.coordinates(name, places), labels


def _plain(value: Any) -> Any:
    if isinstance(value, (str, int)):  # most values are labels
        return value
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, frozenset):
        return [name for name in LAYERS if name in value]
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, Annotation):
        return value.model_dump(mode="json")
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return "inf" if value == math.inf else value
