"""A separating line that the user draws: the machine that it competes with, where it starts, and how good it is."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.analysis.subject import solution_of
from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.scene import Label, Scene
from svmviz.scene.limits import MAX_NAME_LENGTH

_TILT = math.radians(25)  # The first line is turned so far from the optimum, so that there is something to improve.


class Judgement(NamedTuple):
    """How well a line separates a machine's points."""

    wrong: int  # the points on the line or on its wrong side, with the sides chosen to make this smallest
    width: float  # twice the distance to the nearest point, to compare with 2/‖w‖; 0 if any point is wrong
    reach: Floats  # (2,) the step from the line to the edge of its margin, in the user's units


def judge_line(model: Model, machine: Machine, ends: Floats) -> Judgement:
    """Judge the line through the two points `ends`, shape (2, 2), on one machine's training points."""
    start, end = model.scaling(ends)
    along = end - start
    length = np.hypot(*along) or 1.0
    normal = np.array([-along[1], along[0]]) / length

    X = model.scaling(model.scene.points[machine.indices])
    distances = machine.y * ((X - start) @ normal)
    wrong = int(min((distances <= 0).sum(), (distances >= 0).sum()))
    nearest = 0.0 if wrong else float(np.abs(distances).min())
    return Judgement(wrong=wrong, width=2 * nearest, reach=nearest * normal * model.scaling.spread)


def two_sides(scene: Scene, machine: Machine) -> Scene:
    """Return a scene of the machine's points in two classes, with a linear kernel and a hard margin.

    Each side keeps the colour and the marker of its first class.
    """
    positive = _side_name(scene, machine.positive)
    negative = _side_name(scene, machine.negative)
    codes = [scene.classes.index(side[0]) for side in (machine.positive, machine.negative)]
    return Scene(
        scene.points[machine.indices],
        [positive if y > 0 else negative for y in machine.y],
        classes=[positive, negative],
        colours=[scene.colours[code] for code in codes],
        markers=[scene.markers[code] for code in codes],
        C=math.inf,
        standardize=scene.settings.standardize,
        aspect=scene.aspect,
        x_name=scene.x_name,
        y_name=scene.y_name,
        math=scene.math,
    )


def _side_name(scene: Scene, side: tuple[Label, ...]) -> Label:
    """Return the name of a side's only class, or a name for its classes together that no class of the scene has."""
    if len(side) == 1:
        return side[0]
    name = " + ".join(map(str, side))[: MAX_NAME_LENGTH // 2]
    while name in map(str, scene.classes):
        name += "…"
    return name


def first_line(model: Model) -> Floats:
    """Return two points, shape (2, 2), on a line that is somewhat worse than that of a linear model's first machine."""
    solution = solution_of(model.machines[0])
    w = solution.f.w
    assert w is not None
    # The mean of the support vectors, weighted by α, is in the middle of the gap where the classes are nearest.
    middle = solution.alpha @ solution.X / solution.alpha.sum()
    angle = math.atan2(w[1], w[0]) + math.pi / 2 + _TILT

    view = model.scene.view
    half_length = 0.25 * min(np.divide((view.width, view.height), model.scaling.spread))
    ends = middle + np.outer((-half_length, half_length), (math.cos(angle), math.sin(angle)))
    return model.scaling.undo(ends)
