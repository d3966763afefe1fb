"""The scene tables of a lesson file. Each starts afresh from a preset or points, or changes the scene before it."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from svmviz.course.presets import Recipe, preset
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import LAYERS, Scene, from_dict, to_dict, values
from svmviz.scene.limits import MAX_POINTS

Changes = dict[str, Any]


def changed(scene: Scene | None, changes: Changes) -> Scene | None:
    """The scene after one table. None as long as no table has named a preset or points."""
    rest = dict(changes)
    if "preset" in rest:
        scene = preset(rest.pop("preset"), **{name: rest.pop(name) for name in Recipe._fields if name in rest})
    elif "points" in rest:
        scene = Scene()
    if scene is None:
        return None
    edits = {name: rest.pop(name) for name in _EDITS if name in rest}
    if isinstance(rest.get("layers"), Mapping):
        rest["layers"] = {name: name in scene.layers for name in LAYERS} | rest["layers"]
    if rest.get("focus") == "":  # TOML has no way to write "none"
        rest["focus"] = None
    if rest:
        scene = from_dict(rest if "points" in rest else to_dict(scene) | rest)
    for name, rows in edits.items():
        width, edit = _EDITS[name]
        scene = edit(scene, values.coordinates(name, values.items(name, rows, MAX_POINTS), width))
    return scene


def row_at(scene: Scene, place: Any) -> int:
    """The row of the point that lies exactly at [x, y]."""
    rows = np.flatnonzero((scene.points == place).all(axis=1))
    if not len(rows):
        raise SvmVizError(
            _("There is no point at [{x:g}, {y:g}]. Give a point's own place.").format(x=place[0], y=place[1])
        )
    return int(rows[0])


def class_at(scene: Scene, number: float) -> int:
    """The code of the class with this number. Numbers, unlike names, are the same in every language."""
    if number not in range(1, len(scene.classes) + 1):
        raise SvmVizError(
            _("There is no class number {number:g}. Count the classes from 1 to {count}.").format(
                number=number, count=len(scene.classes)
            )
        )
    return int(number) - 1


def _erase(scene: Scene, places: Any) -> Scene:
    kept = np.delete(np.arange(len(scene.points)), [row_at(scene, place) for place in places])
    return scene.replace(points=scene.points[kept], labels=[scene.labels[row] for row in kept])


def _move(scene: Scene, moves: Any) -> Scene:
    points = scene.points.copy()
    points[[row_at(scene, move[:2]) for move in moves]] = moves[:, 2:]
    return scene.replace(points=points)


def _add(scene: Scene, rows: Any) -> Scene:
    labels = [scene.classes[class_at(scene, number)] for number in rows[:, 2].tolist()]
    return scene.replace(points=np.vstack([scene.points, rows[:, :2]]), labels=[*scene.labels, *labels])


# Each edit of the points: how many numbers its rows have, and what it does.
_EDITS: dict[str, tuple[int, Callable[[Scene, Any], Scene]]] = {
    "erase": (2, _erase),
    "move": (4, _move),
    "add": (3, _add),
}
