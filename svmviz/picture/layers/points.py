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
from svmviz.picture.layers.labels import Labels
from svmviz.picture.layers.room import NO_POINTS
from svmviz.picture.layers.stacks import draw_stacks
from svmviz.picture.shapes import Marks
from svmviz.scene import Label, Scene

# A point's area is in proportion to its weight, within these bounds on its width. A weight of 0 is smaller still.
_SMALLEST_SCALE = 0.7
_LARGEST_SCALE = 2.4
_SCALE_OF_NO_WEIGHT = 0.5
# Up to four nodes of a tree each frame their lost points in a shape of their own.
_FRAMES = ("diamond", "square", "pentagon", "triangle-down")


def weight_scales(scene: Scene) -> Floats | None:
    """Return a factor on each point's size, which is 1 for a typical weight. None without weights."""
    weights = scene.sample_weight
    if weights is None:
        return None
    # Weights that are all far from 1, such as populations, are shown against their median.
    typical = 1.0 if weights.max() == 0 or (weights == 1).any() else float(np.median(weights[weights > 0]))
    return np.where(weights > 0, np.sqrt(weights / typical).clip(_SMALLEST_SCALE, _LARGEST_SCALE), _SCALE_OF_NO_WEIGHT)


def _at_points(canvas: Canvas, rows: Any, marks: Marks) -> Marks:
    """Return these marks at some of the scene's points. A mark grows by as many pixels as its point does."""
    scales = weight_scales(canvas.scene)
    if scales is not None:
        scales = 1 + (scales[rows] - 1) * 1.3 * canvas.marker_size / marks.size
    return replace(marks, at=canvas.scene.points[rows], scales=scales)


def _opacity(canvas: Canvas, label: Label) -> float:
    """While one machine is shown alone, the classes that it was not trained on are faded."""
    return 0.18 if canvas.alone and label not in canvas.alone.positive + canvas.alone.negative else 1.0


def draw_points(canvas: Canvas, labels: Labels) -> None:
    """Draw each class's training points, sized by their weights, and the counts where points coincide."""
    scene = canvas.scene
    palette = canvas.palette
    scales = weight_scales(scene)
    styles = []
    for code, (label, look) in enumerate(zip(scene.classes, canvas.looks, strict=True)):
        rows = scene.codes == code
        marks = Marks(
            role="points",
            at=scene.points[rows],
            marker=look.marker,
            size=canvas.marker_size,
            fill=look.colour,
            stroke=palette.background if palette.shows_up(look.colour) else palette.muted,
            width=canvas.marker_size / 11,
            opacity=_opacity(canvas, label),
            name=str(label),
            scales=None if scales is None else scales[rows],
        )
        has_points = len(marks.at) or (canvas.shows("test") and code in scene.test_codes)
        # A model from scikit-learn may have a region for a class whose points were not given.
        has_region = canvas.model is not None and label in canvas.model.classes
        canvas.add(marks, key=class_name(scene, code) if has_points or has_region else None)
        styles.append(marks)
    if scales is not None:
        sample = Marks("weight", NO_POINTS, "circle", 1.4 * canvas.marker_size, palette.muted)
        canvas.explain(_("Size shows weight"), sample)
    draw_stacks(canvas, labels, scene.points, scene.codes, styles)


def draw_test_points(canvas: Canvas, labels: Labels) -> None:
    """Draw the test points hollow, and a little smaller than the training points."""
    scene = canvas.scene
    palette = canvas.palette
    size = 0.8 * canvas.marker_size
    outline_width = max(0.8, size / 7)
    styles = [
        Marks(
            role="test",
            at=scene.test_points[scene.test_codes == code],
            marker=look.marker,
            size=size,
            fill=palette.background,
            stroke=look.colour if palette.shows_up(look.colour) else palette.muted,
            width=outline_width,
            opacity=_opacity(canvas, label),
            name=str(label),
        )
        for code, (label, look) in enumerate(zip(scene.classes, canvas.looks, strict=True))
    ]
    canvas.add(*styles)
    if len(scene.test_points):
        sample = Marks("test", NO_POINTS, "circle", size, palette.background, palette.ink, outline_width)
        canvas.explain(_("Test point"), sample)
        draw_stacks(canvas, labels, scene.test_points, scene.test_codes, styles)


def draw_support(canvas: Canvas, model: Model) -> None:
    """Draw a ring around each support vector."""
    rows = canvas.alone.indices[canvas.alone.support] if canvas.alone else model.support
    size = 1.55 * canvas.marker_size + 4
    ring = Marks("support", NO_POINTS, "circle", size, None, canvas.palette.ink, size / 17)
    canvas.add(_at_points(canvas, rows, ring), key=_("Support vector") if len(rows) else None)


def draw_errors(canvas: Canvas, model: Model) -> None:
    """Draw a cross on each point, and each test point, that is given another class than its own."""
    scene = canvas.scene
    cross = Marks("errors", NO_POINTS, "cross", 1.35 * canvas.marker_size + 2, canvas.palette.ink)
    if canvas.alone:
        wrong = _on_wrong_side(scene, model, canvas.alone, scene.points, scene.codes)
    else:
        wrong = model.predicted != model.y
    wrong &= model.used
    if wrong.any():
        canvas.add(_at_points(canvas, wrong, cross), key=_("Misclassified"))
    if canvas.shows("test") and len(scene.test_points):
        _draw_test_errors(canvas, model, cross)


def _draw_test_errors(canvas: Canvas, model: Model, cross: Marks) -> None:
    """Put a smaller copy of `cross` on each test point that the model, or the machine shown alone, gets wrong."""
    scene = canvas.scene
    if canvas.alone:
        wrong = _on_wrong_side(scene, model, canvas.alone, scene.test_points, scene.test_codes)
    else:
        tested = model.showing(scene)
        wrong = tested.test_predicted != tested.test_y
    if wrong.any():
        canvas.explain(_("Misclassified"), cross)
        canvas.add(replace(cross, role="test errors", at=scene.test_points[wrong], size=0.8 * cross.size))


def _on_wrong_side(scene: Scene, model: Model, machine: Machine, points: Floats, codes: Ints) -> Bools:
    """Return which of the points, of these classes, one machine gets wrong. It cannot be wrong about other classes."""
    should_be_positive = np.array([label in machine.positive for label in scene.classes])[codes]
    should_be_negative = np.array([label in machine.negative for label in scene.classes])[codes]
    positive = machine.f(model.scaling(points)) >= model.rule.thresholds()[model.boundaries.index(machine)]
    return np.where(positive, should_be_negative, should_be_positive)


def lost_points(model: Model) -> Ints | None:
    """Return, for each point, the node of the tree at which it took the wrong branch, or −1. None without a tree."""
    rule: Any = model.rule
    if "lost" not in rule.layers:
        return None
    return np.where(model.used, rule.lost_at(model.decision_function(model.scene.points), model.y), -1)


def draw_lost(canvas: Canvas, model: Model) -> None:
    """Draw a frame around each point that took the wrong branch of a tree."""
    lost_at = lost_points(model)
    if lost_at is None:
        return
    size = 1.5 * canvas.marker_size + 5
    for index, machine in enumerate(model.machines):
        lost = lost_at == index
        if not lost.any() or canvas.alone not in (None, machine):
            continue
        if len(model.machines) <= len(_FRAMES):
            frame = _FRAMES[index]
            key = _("Lost at {machine}").format(machine=machine.caption)
        else:
            frame = _FRAMES[0]
            key = _("Lost at a node")
        marks = Marks("lost", NO_POINTS, frame, size, None, canvas.palette.accent, width=1.6, name=machine.name)
        canvas.add(_at_points(canvas, lost, marks), key=key)
