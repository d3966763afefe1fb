"""The scene tables of a lesson file. Each starts afresh from a preset or points, or changes the scene before it."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from svmviz.course.lessons.text import Wording
from svmviz.course.presets import Recipe, preset
from svmviz.errors import SvmVizError
from svmviz.files.scene_file import from_version
from svmviz.i18n import _
from svmviz.numerals import exact
from svmviz.scene import LAYERS, Scene, from_dict, to_dict, values
from svmviz.scene.limits import MAX_POINTS
from svmviz.scene.validation import checked

Changes = dict[str, Any]
# TOML has no way to write "none", so these keys take "" for it.
MAY_BE_NONE = ("focus", "coef0", "order", "class_weight", "sample_weight")
_OF_PRESET = (*Recipe._fields, "test_count")
_WORDED = ("title", "x_name", "y_name", "credit")  # each may be given in several languages


def changed(scene: Scene | None, changes: Changes) -> Scene | None:
    """The scene after one table. None as long as no table has named a preset or points."""
    rest = dict(changes)
    if "preset" in rest:
        scene = preset(rest.pop("preset"), **{name: rest.pop(name) for name in _OF_PRESET if name in rest})
    elif "points" in rest:
        scene = Scene()
    if scene is None:
        return None
    edits = {name: rest.pop(name) for name in _EDITS if name in rest}
    if isinstance(rest.get("layers"), Mapping):
        rest["layers"] = {name: name in scene.layers for name in LAYERS} | rest["layers"]
    rest |= {key: checked(Wording, rest[key], key).say() for key in _WORDED if isinstance(rest.get(key), dict)}
    rest = _with_none(rest)
    if isinstance(rest.get("panels"), list):
        rest["panels"] = [_with_none(panel) for panel in rest["panels"]]
    if rest:
        # A lesson's scene tables are those of version 1, in which a scene without an aspect has equal scale.
        scene = from_version(rest, 1) if "points" in rest else from_dict(to_dict(scene) | rest)
    for name, rows in edits.items():
        scene = _EDITS[name](scene, values.items(name, rows, MAX_POINTS))
    return scene


def _with_none(table: Any) -> Any:
    if not isinstance(table, Mapping):
        return table
    return {key: None if key in MAY_BE_NONE and value == "" else value for key, value in table.items()}


def row_at(scene: Scene, place: Any) -> int:
    """The row of the point that lies exactly at [x, y]."""
    rows = np.flatnonzero((scene.points == place).all(axis=1))
    if not len(rows):
        nearest = scene.points[np.hypot(*(scene.points - place).T).argsort(kind="stable")[:3]]
        raise SvmVizError(
            _("There is no point at {place}. Give a point's own place. The nearest are: {options}.").format(
                place=_written(place), options=", ".join(map(_written, nearest))
            )
        )
    return int(rows[0])


def _written(place: Any) -> str:
    """As the file must have it."""
    return f"[{', '.join(exact(part).replace('−', '-') for part in place)}]"


def class_at(scene: Scene, number: object) -> int:
    """The code of the class with this number. Numbers, unlike names, are the same in every language."""
    if (wanted := values.number(number)) not in range(1, len(scene.classes) + 1):
        listed = ", ".join(f"{k} = {values.quoted(label)}" for k, label in enumerate(scene.classes, 1))
        message = _("There is no class number {number}. Choose from: {options}.")
        raise SvmVizError(message.format(number=values.quoted(number), options=listed))
    return int(wanted) - 1


def _erase(scene: Scene, rows: list[Any]) -> Scene:
    kept = np.delete(
        np.arange(len(scene.points)), [row_at(scene, place) for place in values.coordinates("erase", rows)]
    )
    return scene.replace(
        points=scene.points[kept], labels=[scene.labels[row] for row in kept], sample_weight=scene.weights[kept]
    )


def _move(scene: Scene, rows: list[Any]) -> Scene:
    points, moves = scene.points.copy(), values.coordinates("move", rows, 4)
    points[[row_at(scene, move[:2]) for move in moves]] = moves[:, 2:]
    return scene.replace(points=points)


def _add(scene: Scene, rows: list[Any]) -> Scene:
    labels = [scene.classes[class_at(scene, row[2])] for row in rows if isinstance(row, list) and len(row) == 3]
    places = values.coordinates("add", rows, 3)[:, :2]
    weights = [*scene.weights, *[1.0] * len(places)]
    return scene.replace(
        points=np.vstack([scene.points, places]), labels=[*scene.labels, *labels], sample_weight=weights
    )


_EDITS: dict[str, Callable[[Scene, list[Any]], Scene]] = {"erase": _erase, "move": _move, "add": _add}
