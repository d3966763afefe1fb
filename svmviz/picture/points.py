"""The layers that mark points: the points themselves, support vectors, mistakes, and probes."""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.i18n import _
from svmviz.multiclass.hierarchical import Hierarchical
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import signed
from svmviz.picture.canvas import Canvas
from svmviz.picture.labels import Labels
from svmviz.picture.shapes import Line, Marks
from svmviz.scene import Scene

PROBE_NAMES = "PQRSTUVW"
_MOST_ARROWS = 4


def class_name(scene: Scene, code: int) -> str:
    """A class as a legend shows it: with its number, which the machines' names use, unless that is its name."""
    name = str(scene.classes[code])
    return _("Class {number}").format(number=name) if name == str(code + 1) else f"{name} ({code + 1})"


def draw_points(canvas: Canvas) -> None:
    scene, palette, alone = canvas.scene, canvas.palette, canvas.alone
    for code, (label, look) in enumerate(zip(scene.classes, canvas.looks, strict=True)):
        at = scene.points[scene.codes == code]
        opacity = 0.18 if alone and label not in alone.positive + alone.negative else 1.0
        edge = canvas.marker_size / 11
        style = look.marker, canvas.marker_size, look.colour, palette.background, edge, opacity
        canvas.add(Marks("points", at, *style, name=str(label)), key=class_name(scene, code) if len(at) else None)


def draw_support(canvas: Canvas, model: Model) -> None:
    rows = canvas.alone.indices[canvas.alone.support] if canvas.alone else model.support
    size = 1.55 * canvas.marker_size + 4
    rings = Marks("support", canvas.scene.points[rows], "circle", size, None, canvas.palette.ink, size / 17)
    canvas.add(rings, key=_("Support vector"))


def draw_errors(canvas: Canvas, model: Model) -> None:
    if alone := canvas.alone:
        values = alone.f(model.scaling(model.scene.points[alone.indices]))
        positive = values >= model.rule.thresholds()[model.boundaries.index(alone)]
        rows = alone.indices[positive != (alone.y > 0)]
    else:
        rows = np.flatnonzero(model.predicted != model.y)
    if len(rows):
        size = 1.35 * canvas.marker_size + 2
        marks = Marks("errors", canvas.scene.points[rows], "cross", size, canvas.palette.ink)
        canvas.add(marks, key=_("Misclassified"))


def lost_points(model: Model) -> Ints | None:
    """For each point, the fork of the tree at which it took the wrong branch, or −1. None without a tree."""
    if not isinstance(model.rule, Hierarchical):
        return None
    return model.rule.lost_at(model.decision_function(model.scene.points), model.y)


def draw_lost(canvas: Canvas, model: Model) -> None:
    if (lost := lost_points(model)) is None:
        return
    palette, size = canvas.palette, 1.5 * canvas.marker_size + 5
    for m, machine in enumerate(model.machines):
        at = canvas.scene.points[lost == m]
        if len(at) and canvas.alone in (None, machine):
            # Up to four forks each get a frame of their own shape; beyond that, pointing at one tells them apart.
            few = len(model.machines) <= 4
            frame = ("diamond", "square", "pentagon", "triangle-down")[m if few else 0]
            key = _("Lost at {machine}").format(machine=machine.name) if few else _("Lost at a node")
            canvas.add(Marks("lost", at, frame, size, None, palette.accent, 1.6, name=machine.name), key=key)


def draw_probes(canvas: Canvas, labels: Labels) -> None:
    palette, probes = canvas.palette, canvas.scene.probes
    if not len(probes):
        return
    canvas.add(
        Marks("probes", probes, "circle", 15, palette.background, palette.ink, 2.0),
        Marks("probes", probes, "sight", 25, palette.ink),
        key=_("Probe"),
    )
    for name, place in zip(PROBE_NAMES, probes[:, None], strict=False):
        if canvas.view.contains(place)[0]:
            labels.beside(place, name, palette.ink, name=name)


def draw_arrows(canvas: Canvas, labels: Labels, model: Model) -> None:
    """From each probe to the boundaries that judge it: solid from the positive side, dashed from the negative."""
    palette = canvas.palette
    for probe in canvas.scene.probes:
        for machine, value, positive in _judges(canvas, model, probe):
            foot = canvas.foot(machine, probe)
            if foot is None:
                continue
            start, end = canvas.to_pixels(np.array([probe, foot]))
            length = np.hypot(*(end - start))
            if not 14 < length < 1e5 or not canvas.view.contains(probe[None])[0]:
                continue
            segment = np.array([probe + (foot - probe) * 9 / length, foot])  # clear of the probe's ring
            colour, dash = (palette.positive, ()) if positive else (palette.negative, (5, 3))
            arrow = Line("arrow", [segment], colour, 1.6, dash, 2 if length > 32 else 1, name=machine.name)
            canvas.add(arrow, key=_("Positive margin") if positive else _("Negative margin"))
            if length > 30:
                labels.beside(segment, signed(value), colour, optional=True)


def _judges(canvas: Canvas, model: Model, probe: Floats) -> list[tuple[Machine, float, bool]]:
    """The boundaries that the rule asks; of many, the winner's closest calls."""
    F = model.decision_function(probe[None])
    values = model.rule.boundary_values(F[0])
    asked = model.rule.path(F[0]) or list(range(len(values)))
    if canvas.alone:
        asked = [model.boundaries.index(canvas.alone)]
    elif len(asked) > _MOST_ARROWS:
        winner = model.rule.decide(F).winner[0]
        own = [m for m in asked if winner in sum(model.rule.splits[m], ())]
        asked = sorted(own, key=lambda m: abs(values[m]))[: _MOST_ARROWS - 1]
    positive = values >= model.rule.thresholds()
    return [(model.boundaries[m], float(values[m]), bool(positive[m])) for m in asked]
