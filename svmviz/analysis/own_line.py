"""A separating line that somebody draws: its rival, where it starts, and how good it is."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.scene import Scene
from svmviz.scene.limits import MAX_NAME_LENGTH

_TILT = math.radians(25)  # of the first line, away from the optimum, so that there is something to do


class Judgement(NamedTuple):
    wrong: int  # points on the wrong side of the line or on it, whichever way round suits it better
    width: float  # twice the distance to the nearest point, to set beside 2/‖w‖; 0 if any point is wrong
    reach: Floats  # (2,) the step from the line to the edge of that street, in the user's units


def judge_line(model: Model, machine: Machine, ends: Floats) -> Judgement:
    """Judge the line through the two places `ends`, shape (2, 2), on one machine's points."""
    start, end = model.scaling(ends)
    along = end - start
    normal = np.array([-along[1], along[0]]) / (np.hypot(*along) or 1.0)
    distances = machine.y * ((model.scaling(model.scene.points[machine.indices]) - start) @ normal)
    wrong = int(min((distances <= 0).sum(), (distances >= 0).sum()))
    nearest = 0.0 if wrong else float(np.abs(distances).min())
    return Judgement(wrong, 2 * nearest, nearest * normal * model.scaling.spread)


def two_sides(scene: Scene, machine: Machine) -> Scene:
    """The machine's points alone, for a straight line and a hard margin. Each side looks like its first class."""
    sides = machine.positive, machine.negative
    plus, minus = (side[0] if len(side) == 1 else _together(scene, side) for side in sides)
    renamed = {machine.positive[0]: plus, machine.negative[0]: minus}
    return Scene(
        scene.points[machine.indices],
        [plus if y > 0 else minus for y in machine.y],
        classes=[renamed.get(label, label) for label in scene.classes],
        C=math.inf,
        standardize=scene.settings.standardize,
        **{name: getattr(scene, name) for name in ("colours", "markers", "aspect", "x_name", "y_name", "math")},
    )


def _together(scene: Scene, side: tuple[object, ...]) -> str:
    """A name for several classes that none of the scene's has."""
    name = " + ".join(map(str, side))[: MAX_NAME_LENGTH // 2]
    while name in map(str, scene.classes):
        name += "…"
    return name


def first_line(model: Model) -> Floats:
    """The two handles, shape (2, 2), of a line that is somewhat worse than the model's."""
    solution = model.machines[0].solution
    assert solution is not None and solution.f.w is not None
    middle = solution.alpha @ solution.X / solution.alpha.sum()  # half-way across the street, where it is narrowest
    angle = math.atan2(solution.f.w[1], solution.f.w[0]) + math.pi / 2 + _TILT
    view = model.scene.view
    reach = 0.25 * min(np.divide((view.width, view.height), model.scaling.spread))
    ends = middle + np.outer((-reach, reach), (math.cos(angle), math.sin(angle)))
    return model.scaling.undo(ends)
