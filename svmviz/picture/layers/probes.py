"""Probes, and the arrows from them to the boundaries that judge them."""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import signed
from svmviz.picture.canvas import Canvas
from svmviz.picture.captions.lettering import PROBE_LETTERS, probe_names
from svmviz.picture.layers.labels import Labels
from svmviz.picture.shapes import Line, Marks

_MOST_ARROWS = 4
# Lengths are in pixels.
_GAP = 9.0  # between a probe's centre and the start of an arrow
_ROOM_FOR_ONE_HEAD = 14.0
_ROOM_FOR_TWO_HEADS = 32.0
_SMALL_PICTURE = 300.0
_VERY_SMALL_PICTURE = 240.0
_LONGEST = 1e5  # a line that is farther off gets no arrow


class Arrow(NamedTuple):
    """From a probe to the nearest point of one boundary."""

    probe: int  # an index into scene.probes
    machine: Machine
    value: float  # f at the probe, which is not the arrow's length
    positive: bool
    segment: Floats  # (2, 2) in data coordinates
    length: float  # in pixels, from the probe's centre

    @property
    def key(self) -> str:
        return f"arrow {self.probe} {self.machine.name}"


def arrows_of(canvas: Canvas) -> list[Arrow]:
    """Return the arrows of all the probes in view, or none if their layers are off."""
    if not (canvas.model and canvas.shows("probes") and canvas.shows("arrows")):
        return []
    in_view = np.flatnonzero(canvas.view.contains(canvas.scene.probes)).tolist()
    return [arrow for number in in_view for arrow in _arrows_at(canvas, canvas.model, number)]


def _arrows_at(canvas: Canvas, model: Model, number: int) -> list[Arrow]:
    """Return the arrows from the probe with this index to the nearest place on each boundary that is shown."""
    probe = canvas.scene.probes[number]
    F = model.decision_function(probe[None])
    values = model.rule.boundary_values(F[0])
    positive = values >= model.rule.thresholds()
    chosen = _boundaries_to_show(canvas, model, F)
    curved = [model.boundaries[index] for index in chosen if model.boundaries[index].f.w is None]
    canvas.levels(curved)  # tracing them together is quicker than one by one in `foot`
    arrows = []
    for index in chosen:
        machine = model.boundaries[index]
        foot = canvas.foot(machine, probe)
        if foot is None:
            continue
        length = float(np.hypot(*(canvas.to_pixels(foot) - canvas.to_pixels(probe))))
        if length < _LONGEST:
            start = probe + (foot - probe) * _GAP / max(length, _GAP)
            segment = np.array([start, foot])
            arrows.append(Arrow(number, machine, float(values[index]), bool(positive[index]), segment, length))
    return arrows


def _boundaries_to_show(canvas: Canvas, model: Model, F: Floats) -> list[int]:
    """Return the boundaries that the rule asks at a probe. Of many, only the winner's with the smallest |f|."""
    if canvas.alone:
        return [model.boundaries.index(canvas.alone)]
    values = model.rule.boundary_values(F[0])
    asked = model.rule.path(F[0]) or list(range(len(values)))
    if len(asked) <= _MOST_ARROWS:
        return asked
    winner = int(model.rule.decide(F).winner[0])
    splits = model.rule.splits
    of_the_winner = [index for index in asked if winner in splits[index].positive + splits[index].negative]
    return sorted(of_the_winner, key=lambda index: abs(values[index]))[: _MOST_ARROWS - 1]


def arrowheads(canvas: Canvas, arrows: list[Arrow]) -> list[Floats]:
    """Return the tips of the arrows' heads, in pixels."""
    tips = [arrow.segment[1] for arrow in arrows if arrow.length > _ROOM_FOR_ONE_HEAD]
    tips += [arrow.segment[0] for arrow in arrows if arrow.length > _ROOM_FOR_TWO_HEADS]
    return [canvas.to_pixels(tip) for tip in tips]


def draw_probes(canvas: Canvas, labels: Labels, arrows: list[Arrow]) -> None:
    """Draw the arrows, then the probes with their names, and then the arrows' values, so that each avoids the last."""
    if not (canvas.shows("probes") and len(canvas.scene.probes)):
        return
    prefix = _prefix(canvas, arrows)
    for arrow in arrows:
        _draw_arrow(canvas, arrow)
    # The stage lists every value beside the plane. In print there is nowhere else to read them.
    labelled = [arrow for arrow in arrows if arrow.length > _ROOM_FOR_TWO_HEADS or not canvas.on_stage]
    labelled.sort(key=lambda arrow: arrow.length)  # the shortest have the least choice
    segments = [_part_in_view(canvas, arrow.segment) for arrow in labelled]
    for arrow, segment in zip(labelled, segments, strict=True):
        labels.keep_off(arrow.key, [segment])
    _draw_markers(canvas, labels)
    for arrow, segment in zip(labelled, segments, strict=True):
        label = labels.note(prefix + signed(arrow.value), _colour(canvas, arrow))
        labels.beside(label, segment, arrow.key, optional=canvas.on_stage or canvas.is_thumbnail)


def _prefix(canvas: Canvas, arrows: list[Arrow]) -> str:
    """Return what stands before each arrow's number. Long labels among many arrows would stray from their own."""
    many = len(arrows) > _MOST_ARROWS
    small = min(canvas.size) < _SMALL_PICTURE
    if (many and small) or min(canvas.size) < _VERY_SMALL_PICTURE:
        return ""
    return "f = " if many or small else "f(x) = "


def _draw_markers(canvas: Canvas, labels: Labels) -> None:
    """Draw each probe as a ring with cross-hairs, and write its name beside it."""
    palette = canvas.palette
    probes = canvas.scene.probes
    ring = Marks("probes", probes, "circle", size=15, fill=palette.background, stroke=palette.ink, width=2.0)
    cross_hairs = Marks("probes", probes, "sight", size=25, fill=palette.ink)
    canvas.add(ring, cross_hairs, key=_("Probe"))
    for letter, name, probe in zip(PROBE_LETTERS, probe_names(canvas.scene), probes, strict=False):
        if canvas.view.contains(probe):
            labels.around(labels.note(name, palette.ink, letter, typed_by_user=True), probe, f"probe {letter}")


def _draw_arrow(canvas: Canvas, arrow: Arrow) -> None:
    """Draw an arrow: solid from the positive side of its boundary, and dashed from the negative side."""
    if arrow.length <= _ROOM_FOR_ONE_HEAD:
        return
    heads = 2 if arrow.length > _ROOM_FOR_TWO_HEADS else 1
    dash = () if arrow.positive else (5, 3)
    line = Line(
        "arrow", [arrow.segment], _colour(canvas, arrow), width=1.6, dash=dash, heads=heads, name=arrow.machine.name
    )
    canvas.add(line, key=_("Positive f(x)") if arrow.positive else _("Negative f(x)"))


def _colour(canvas: Canvas, arrow: Arrow) -> str:
    return canvas.palette.positive if arrow.positive else canvas.palette.negative


def _part_in_view(canvas: Canvas, segment: Floats) -> Floats:
    """Return a segment that starts in the view, cut short where it leaves it."""
    start, end = canvas.to_pixels(segment)
    share_outside = np.abs(end - np.clip(end, 0, canvas.size)) / np.maximum(np.abs(end - start), 1e-9)
    return np.array([segment[0], segment[1] + (segment[0] - segment[1]) * min(1.0, share_outside.max())])
