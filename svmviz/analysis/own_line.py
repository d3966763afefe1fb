"""How good a separating line that somebody drew is."""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model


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
