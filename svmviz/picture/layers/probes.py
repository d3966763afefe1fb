"""Probes, and the arrows from them to the boundaries that judge them."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import signed
from svmviz.picture.canvas import Canvas, length_of
from svmviz.picture.captions.lettering import PROBE_LETTERS, probe_names
from svmviz.picture.layers.labels import Labels
from svmviz.picture.shapes import Line, Marks, Text

_MOST_ARROWS = 4
_RING = 9.0  # an arrow starts this many pixels from its probe
# The pixels that an arrow needs for one head, and for two.
_ONE_HEAD, _TWO_HEADS = 14.0, 32.0
_LONGEST = 1e5  # pixels: a line that is farther off gets no arrow


def draw_probes(canvas: Canvas, labels: Labels) -> None:
    palette, probes = canvas.palette, canvas.scene.probes
    if not len(probes):
        return
    canvas.add(
        Marks("probes", probes, "circle", 15, palette.background, palette.ink, 2.0),
        Marks("probes", probes, "sight", 25, palette.ink),
        key=_("Probe"),
    )
    for letter, name, place in zip(PROBE_LETTERS, probe_names(canvas.scene), probes, strict=False):
        if canvas.view.contains(place):
            labels.around(labels.note(name, palette.ink, letter, own=True), place)


def draw_arrows(canvas: Canvas, labels: Labels, model: Model) -> list[tuple[Text, Floats]]:
    """Solid from the positive side, dashed from the negative. Returns each value, with the segment that it labels."""
    palette, probes, values = canvas.palette, canvas.scene.probes, []
    for probe in probes[canvas.view.contains(probes)]:
        judges = _judges(canvas, model, probe)
        canvas.levels([machine for machine, *_said in judges if machine.f.w is None])  # traced together, for `foot`
        for machine, value, positive in judges:
            if (foot := canvas.foot(machine, probe)) is None:
                continue
            start, end = canvas.to_pixels(np.array([probe, foot]))
            if not (length := np.hypot(*(end - start))) < _LONGEST:
                continue
            colour, dash = (palette.positive, ()) if positive else (palette.negative, (5, 3))
            segment = np.array([probe + (foot - probe) * _RING / max(length, _RING), foot])
            if length > _ONE_HEAD:
                arrow = Line("arrow", [segment], colour, 1.6, dash, 1 + int(length > _TWO_HEADS), name=machine.name)
                canvas.add(arrow, key=_("Positive margin") if positive else _("Negative margin"))
            # The stage lists every value beside the plane. In print there is nowhere else to read them.
            if length > _TWO_HEADS or not canvas.on_stage:
                values.append((labels.note(signed(value), colour), _in_view(canvas, segment)))
    for number, (_value, segment) in enumerate(values):
        labels.keep_off(f"arrow {number}", [segment])
    return values


def label_arrows(canvas: Canvas, labels: Labels, values: list[tuple[Text, Floats]]) -> None:
    """The shortest first, as they have the least choice."""
    for number in np.argsort([length_of([canvas.to_pixels(segment)]) for _value, segment in values]):
        value, segment = values[number]
        labels.beside(value, segment, optional=canvas.on_stage, line=f"arrow {number}")


def _in_view(canvas: Canvas, segment: Floats) -> Floats:
    """As much of a segment that starts in the view as stays there."""
    start, end = canvas.to_pixels(segment)
    beyond = np.abs(end - np.clip(end, 0, canvas.size)) / np.maximum(np.abs(end - start), 1e-9)
    return np.array([segment[0], segment[1] + (segment[0] - segment[1]) * min(1.0, beyond.max())])


def _judges(canvas: Canvas, model: Model, probe: Floats) -> list[tuple[Machine, float, bool]]:
    """The boundaries that the rule asks; of many, the winner's closest calls."""
    F = model.decision_function(probe[None])
    values = model.rule.boundary_values(F[0])
    asked = model.rule.path(F[0]) or list(range(len(values)))
    if canvas.alone:
        asked = [model.boundaries.index(canvas.alone)]
    elif len(asked) > _MOST_ARROWS:
        winner, splits = int(model.rule.decide(F).winner[0]), model.rule.splits
        own = [m for m in asked if winner in splits[m].positive or winner in splits[m].negative]
        asked = sorted(own, key=lambda m: abs(values[m]))[: _MOST_ARROWS - 1]
    positive = values >= model.rule.thresholds()
    return [(model.boundaries[m], float(values[m]), bool(positive[m])) for m in asked]
