"""The layers that mark points: the points themselves, test points, support vectors and mistakes."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.canvas import Canvas
from svmviz.picture.captions.lettering import class_name
from svmviz.picture.shapes import Marks
from svmviz.scene import Label, Scene

_NOWHERE = np.zeros((0, 2))
# A point's area is in proportion to its weight, within these bounds on its width. A weight of 0 is smaller still.
_SCALES, _LEFT_OUT = (0.7, 2.4), 0.5


def weight_scales(scene: Scene) -> Floats | None:
    """A factor on each point's size, which is 1 for a typical weight. None without weights."""
    weights = scene.sample_weight
    if weights is None:
        return None
    # Weights that are all far from 1, such as populations, are shown against their median.
    typical = 1.0 if weights.max() == 0 or (weights == 1).any() else float(np.median(weights[weights > 0]))
    return np.where(weights > 0, np.sqrt(weights / typical).clip(*_SCALES), _LEFT_OUT)


def _around(canvas: Canvas, rows: Any, marks: Marks) -> Marks:
    """These marks at some of the points, each as much larger as its point."""
    scales = weight_scales(canvas.scene)
    if scales is not None:
        scales = 1 + (scales[rows] - 1) * 1.3 * canvas.marker_size / marks.size
    return replace(marks, at=canvas.scene.points[rows], scales=scales)


def _opacity(canvas: Canvas, label: Label) -> float:
    """The classes that the machine shown alone knows nothing of are faded."""
    return 0.18 if canvas.alone and label not in canvas.alone.positive + canvas.alone.negative else 1.0


def draw_points(canvas: Canvas) -> None:
    scene, palette, size, scales = canvas.scene, canvas.palette, canvas.marker_size, weight_scales(canvas.scene)
    for code, (label, look) in enumerate(zip(scene.classes, canvas.looks, strict=True)):
        rows = scene.codes == code
        edge = palette.background if palette.shows_up(look.colour) else palette.muted
        style = look.marker, size, look.colour, edge, size / 11, _opacity(canvas, label), str(label)
        marks = Marks("points", scene.points[rows], *style, None if scales is None else scales[rows])
        present = rows.any() or (canvas.shows("test") and code in scene.test_codes)
        canvas.add(marks, key=class_name(scene, code) if present else None)
    if scales is not None:
        canvas.explain(_("Size shows weight"), Marks("weight", _NOWHERE, "circle", 1.4 * size, palette.muted))


def draw_test_points(canvas: Canvas) -> None:
    """Hollow, and a little smaller than the points that count."""
    scene, palette, size = canvas.scene, canvas.palette, 0.8 * canvas.marker_size
    hollow = Marks("test", _NOWHERE, "circle", size, palette.background, palette.ink, max(0.8, size / 7))
    for code, (label, look) in enumerate(zip(scene.classes, canvas.looks, strict=True)):
        at, edge = scene.test_points[scene.test_codes == code], look.colour
        edge = edge if palette.shows_up(edge) else palette.muted
        canvas.add(
            Marks("test", at, look.marker, size, hollow.fill, edge, hollow.width, _opacity(canvas, label), str(label))
        )
    if len(scene.test_points):
        canvas.explain(_("Test point"), hollow)


def draw_support(canvas: Canvas, model: Model) -> None:
    rows = canvas.alone.indices[canvas.alone.support] if canvas.alone else model.support
    size = 1.55 * canvas.marker_size + 4
    rings = Marks("support", _NOWHERE, "circle", size, None, canvas.palette.ink, size / 17)
    canvas.add(_around(canvas, rows, rings), key=_("Support vector") if len(rows) else None)


def draw_errors(canvas: Canvas, model: Model) -> None:
    """A cross on each point, and each test point, that is given another class than its own."""
    scene = canvas.scene
    cross = Marks("errors", _NOWHERE, "cross", 1.35 * canvas.marker_size + 2, canvas.palette.ink)
    if canvas.alone:
        wrong = _wrong_side(scene, model, canvas.alone, scene.points, scene.codes)
    else:
        wrong = model.predicted != model.y
    if (wrong := wrong & model.used).any():
        canvas.add(_around(canvas, wrong, cross), key=_("Misclassified"))
    if not (canvas.shows("test") and len(scene.test_points)):
        return
    if canvas.alone:
        wrong = _wrong_side(scene, model, canvas.alone, scene.test_points, scene.test_codes)
    else:
        wrong = (tested := model.showing(scene)).test_predicted != tested.test_y
    if wrong.any():
        canvas.explain(_("Misclassified"), cross)
        canvas.add(replace(cross, role="test errors", at=scene.test_points[wrong], size=0.8 * cross.size))


def _wrong_side(scene: Scene, model: Model, machine: Machine, places: Floats, codes: Ints) -> Bools:
    """Which of the places, of these classes, one machine gets wrong. It cannot be wrong about other classes."""
    y = np.array([(label in machine.positive) - (label in machine.negative) for label in scene.classes])[codes]
    positive = machine.f(model.scaling(places)) >= model.rule.thresholds()[model.boundaries.index(machine)]
    return np.where(positive, y < 0, y > 0)


def lost_points(model: Model) -> Ints | None:
    """For each point, the fork of the tree at which it took the wrong branch, or −1. None without a tree."""
    rule: Any = model.rule
    if "lost" not in rule.layers:
        return None
    return np.where(model.used, rule.lost_at(model.decision_function(model.scene.points), model.y), -1)


def draw_lost(canvas: Canvas, model: Model) -> None:
    if (lost := lost_points(model)) is None:
        return
    palette, size = canvas.palette, 1.5 * canvas.marker_size + 5
    for m, machine in enumerate(model.machines):
        if (lost == m).any() and canvas.alone in (None, machine):
            # Up to four forks each get a frame of their own shape; beyond that, pointing at one tells them apart.
            few = len(model.machines) <= 4
            frame = ("diamond", "square", "pentagon", "triangle-down")[m if few else 0]
            key = _("Lost at {machine}").format(machine=machine.caption) if few else _("Lost at a node")
            marks = Marks("lost", _NOWHERE, frame, size, None, palette.accent, 1.6, name=machine.name)
            canvas.add(_around(canvas, lost == m, marks), key=key)
