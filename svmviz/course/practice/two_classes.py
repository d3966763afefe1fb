"""What the questions on one two-class machine share: their scenes, and how their numbers are written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import contourpy
import numpy as np

from svmviz.arrays import Floats
from svmviz.course.practice.answers import EXACT, Number
from svmviz.course.practice.scenes import REACH, scene_of
from svmviz.numerals import exact, fraction, place
from svmviz.scene import Scene
from svmviz.svm.numerics import distances

SIGNS = ("+1", "−1")  # of the first class and of the second
_CLASSES = ("+1", "-1")
_BESIDE = 0.5 * np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])


def two_sides(positive: Sequence[Any], negative: Sequence[Any], **settings: Any) -> Scene:
    """Return a scene with these points in the classes +1 and -1."""
    scene = scene_of([positive, negative], view=(-REACH, REACH) * 2, **settings)
    return scene.replace(labels=[_CLASSES[code] for code in scene.codes], classes=_CLASSES)


def signed_points(points: Sequence[Any], y: Sequence[int]) -> Scene:
    """Return a scene whose point i has the label y[i], which is +1 or -1. The points keep their order."""
    labels = [_CLASSES[sign < 0] for sign in y]
    return Scene(list(points), labels, classes=_CLASSES, aspect=1, view=(-REACH, REACH) * 2)


def free_places(scene: Scene, i: int) -> Floats:
    """Return where a letter could stand beside point i, and be taken for no other point's."""
    places = scene.points[i] + _BESIDE
    others = np.delete(scene.points, i, axis=0)
    return places[distances.squared(places, others).min(axis=1) > 1]


def has_room_for_names(scene: Scene) -> bool:
    distinct = len(np.unique(scene.points, axis=0)) == len(scene.points)
    return distinct and all(len(free_places(scene, i)) for i in range(len(scene.points)))


def lettered(scene: Scene, letters: Mapping[int, str]) -> Scene:
    """Return the scene with a name beside each of these points."""
    return scene.replace(annotations=[{"text": text, "at": free_places(scene, i)[0]} for i, text in letters.items()])


def numbered(scene: Scene) -> Scene:
    """Return the points alone, each with its number."""
    numbers = {i: str(i + 1) for i in range(len(scene.points))}
    return lettered(scene, numbers).replace(layers=["points", "legend"])


def point_table(points: Floats, y: Floats, alpha: Sequence[str] = ()) -> list[list[str]]:
    """Return a row of headings and a row for each point. `alpha` adds a column, with each multiplier as written."""
    headings = ["i", "xᵢ", "yᵢ"]
    rows = [[str(i + 1), place(*point), SIGNS[int(y[i] < 0)]] for i, point in enumerate(points)]
    if alpha:
        headings.append("αᵢ")
        rows = [[*row, value] for row, value in zip(rows, alpha, strict=True)]
    return [headings, *rows]


def level_lines(function: Callable[[Floats], Floats], *levels: float) -> list[Floats]:
    """Return the curves on which a function of the plane's places has these values."""
    steps = np.linspace(-REACH, REACH, 121)
    places = np.array(np.meshgrid(steps, steps)).reshape(2, -1).T
    contours = contourpy.contour_generator(steps, steps, function(places).reshape(len(steps), -1))
    return [np.asarray(path) for level in levels for path in contours.lines(level)]


def is_simple(value: float, largest_denominator: int) -> bool:
    return abs(Fraction(value).limit_denominator(largest_denominator) - value) < EXACT


def fraction_blank(label: str, value: float) -> Number:
    return Number(label, float(value), fraction(value))


def pair(values: Iterable[float]) -> str:
    return f"({', '.join(map(fraction, values))})"


def bracketed(value: float, write: Callable[[float], str] = exact) -> str:
    """Write a number so that it can follow a sign: a negative one in brackets."""
    return f"({write(value)})" if value < -EXACT else write(value)
