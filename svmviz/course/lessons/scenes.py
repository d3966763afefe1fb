"""The scene tables of a lesson file. Each starts afresh from a preset or points, or changes the scene before it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from svmviz.course.lessons.text import Wording
from svmviz.course.presets import Recipe, preset
from svmviz.errors import SvmVizError
from svmviz.files.scene_file import from_version
from svmviz.i18n import _
from svmviz.numerals import exact
from svmviz.scene import LAYERS, Scene, from_dict, to_dict, values
from svmviz.scene.layers import SAVED_DEFAULT_LAYERS
from svmviz.scene.limits import MAX_POINTS
from svmviz.scene.validation import checked

Changes = dict[str, Any]  # one scene table of a lesson file
# TOML has no way to write "none", so these keys take "" for it.
MAY_BE_NONE = ("focus", "coef0", "order", "class_weight", "sample_weight")
_PRESET_KEYS = (*Recipe._fields, "test_count")
_TEXT_KEYS = ("title", "x_name", "y_name", "credit")  # each may be given in several languages


def changed(scene: Scene | None, changes: Changes) -> Scene | None:
    """Return the scene after one table. The result is None as long as no table has named a preset or points."""
    keys = dict(changes)
    if "preset" in keys:
        scene = preset(keys.pop("preset"), **_take(keys, _PRESET_KEYS))
        # In a lesson file, the dots of disagreement are on unless a table switches them off.
        scene = scene.replace(layers=scene.layers | {"disagreement"})
    elif "points" in keys:
        scene = Scene(layers=SAVED_DEFAULT_LAYERS)
        keys.setdefault("layers", {})
    if scene is None:
        return None
    edits = _take(keys, _EDITS)
    keys = _as_in_a_scene_file(keys, scene)
    if "points" in keys:
        # A lesson's scene tables are those of version 1, in which a scene without an aspect has equal scale.
        scene = from_version(keys, 1)
    elif keys:
        scene = from_dict(to_dict(scene) | keys)
    for name, rows in edits.items():
        scene = _EDITS[name](scene, values.items(name, rows, MAX_POINTS))
    return scene


def _take(table: Changes, names: Iterable[str]) -> Changes:
    """Remove these keys from the table, and return those that it had."""
    return {name: table.pop(name) for name in names if name in table}


def _as_in_a_scene_file(table: Changes, scene: Scene) -> Changes:
    """Return the table without the short forms that only a lesson file has. `scene` is the one that it changes."""
    keys: Changes = _with_none(table)
    if isinstance(keys.get("layers"), Mapping):
        keys["layers"] = {name: name in scene.layers for name in LAYERS} | keys["layers"]
    for key in _TEXT_KEYS:
        if isinstance(keys.get(key), dict):
            keys[key] = checked(Wording, keys[key], key).say()
    if isinstance(keys.get("panels"), list):
        keys["panels"] = [_with_none(panel) for panel in keys["panels"]]
    return keys


def _with_none(table: Any) -> Any:
    if not isinstance(table, Mapping):
        return table
    return {key: None if key in MAY_BE_NONE and value == "" else value for key, value in table.items()}


def row_at(scene: Scene, position: Any) -> int:
    """Return the row of the point that lies exactly at `position`, [x, y]."""
    rows = np.flatnonzero((scene.points == position).all(axis=1))
    if len(rows):
        return int(rows[0])
    distances = np.hypot(*(scene.points - position).T)
    nearest = scene.points[distances.argsort(kind="stable")[:3]]
    message = _("There is no point at {place}. Give a point's own place. The nearest are: {options}.")
    raise SvmVizError(message.format(place=_as_toml(position), options=", ".join(map(_as_toml, nearest))))


def _as_toml(position: Any) -> str:
    return "[" + ", ".join(exact(coordinate).replace("−", "-") for coordinate in position) + "]"


def class_at(scene: Scene, number: object) -> int:
    """Return the code of the class with this number, from 1. Numbers, unlike names, are the same in every language."""
    wanted = values.number(number)
    if wanted not in range(1, len(scene.classes) + 1):
        listed = ", ".join(f"{k} = {values.quoted(label)}" for k, label in enumerate(scene.classes, 1))
        message = _("There is no class number {number}. Choose from: {options}.")
        raise SvmVizError(message.format(number=values.quoted(number), options=listed))
    return int(wanted) - 1


def _erase(scene: Scene, rows: list[Any]) -> Scene:
    """Return the scene without the points at these coordinates. Each row is [x, y]."""
    erased = [row_at(scene, position) for position in values.coordinates("erase", rows)]
    kept = np.delete(np.arange(len(scene.points)), erased)
    labels = [scene.labels[row] for row in kept]
    return scene.replace(points=scene.points[kept], labels=labels, sample_weight=scene.weights[kept])


def _move(scene: Scene, rows: list[Any]) -> Scene:
    """Return the scene with some of its points moved. Each row is [x, y, new x, new y]."""
    points = scene.points.copy()
    for move in values.coordinates("move", rows, width=4):
        points[row_at(scene, move[:2])] = move[2:]
    return scene.replace(points=points)


def _add(scene: Scene, rows: list[Any]) -> Scene:
    """Return the scene with more points. Each row is [x, y, class number]."""
    # The classes are read first, so that a class given by its name gets the message that lists the numbers.
    labels = [scene.classes[class_at(scene, row[2])] for row in rows if isinstance(row, list) and len(row) == 3]
    positions = values.coordinates("add", rows, width=3)[:, :2]
    return scene.replace(
        points=np.vstack([scene.points, positions]),
        labels=[*scene.labels, *labels],
        sample_weight=np.append(scene.weights, np.ones(len(positions))),
    )


_EDITS: dict[str, Callable[[Scene, list[Any]], Scene]] = {"erase": _erase, "move": _move, "add": _add}
