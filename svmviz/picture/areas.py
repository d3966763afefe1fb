"""The layers that fill the plane: class regions, the no-man's-land, and where two models disagree."""

from collections import defaultdict
from typing import Any

import numpy as np
import shapely

from svmviz.i18n import N_, _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt
from svmviz.picture.canvas import Canvas
from svmviz.picture.palette import blend
from svmviz.picture.partition import UNSHARED, Partition, faces_between, partition_of
from svmviz.picture.shapes import Area, Line
from svmviz.scene import Label, View

# Each kind of ambiguity: its name, its hatching, and how far its yellow is deepened.
DOUBTS = {
    Doubt.TIE: (N_("No-man's-land"), "/", 0.0),
    Doubt.UNCLAIMED: (N_("Unclaimed"), "/", 0.0),
    Doubt.CONTESTED: (N_("Contested"), "/\\", 0.22),
    Doubt.ORDER: (N_("Depends on the order"), "/", 0.0),
}
# Two models that differ by less than this share of the view's width agree: the rest is rounding.
_AGREEMENT = 1e-7


def draw_regions(canvas: Canvas, model: Model, partition: Partition) -> None:
    shapes = defaultdict(list)
    for piece in partition.pieces:
        if piece.winner != UNSHARED:
            shapes[piece.winner].append(piece.shape)
    for winner in sorted(shapes):
        canvas.add(_tinted(canvas, shapes[winner], (model.classes[winner],)))


def draw_ambiguity(canvas: Canvas, partition: Partition, shared: bool) -> None:
    """Hatched yellow; once it is shared out, the hatching alone stays, over the winners' tints."""
    palette = canvas.palette
    for doubt, (name, hatch, depth) in DOUBTS.items():
        shapes = [piece.shape for piece in partition.pieces if piece.doubt == doubt]
        if not shapes:
            continue
        fill = None if shared else blend(palette.ambiguous, palette.ambiguous_hatch, depth)
        opacity = 0.5 if shared else 1.0
        area = Area("ambiguity", canvas.rings(shapes), fill, hatch, palette.ambiguous_hatch, opacity, doubt.name)
        canvas.add(area, key=_("{name}, shared out").format(name=_(name)) if shared else _(name))
        if shared:
            canvas.add(Line("share", area.rings, palette.muted, 0.9))


def draw_sides(canvas: Canvas, model: Model, machine: Machine) -> None:
    """The two sides of one machine, as if there were no other."""
    faces, inside = faces_between(canvas.unit_level(machine, 0.0))
    values = canvas.grid.interpolate(canvas.grid.sample(model, (machine,)), inside)[:, 0]
    positive = values >= model.rule.thresholds()[model.boundaries.index(machine)]
    for side, classes in ((positive, machine.positive), (~positive, machine.negative)):
        if side.any():
            canvas.add(_tinted(canvas, list(faces[side]), classes))


def _tinted(canvas: Canvas, shapes: list[Any], classes: tuple[Label, ...]) -> Area:
    palette, rings = canvas.palette, canvas.rings(shapes)
    if len(classes) > 1:
        return Area("region", rings, palette.neutral)
    look = canvas.looks[canvas.scene.classes.index(classes[0])]
    return Area("region", rings, look.tint, look.pattern, palette.faint, name=str(classes[0]))


def disagreement(first: Model, second: Model, view: View) -> list[Any]:
    """Polygons, in unit coordinates, in which two models of the same points give different classes."""
    ours, theirs = (partition_of(model, view, shared=True).pieces for model in (first, second))
    pairs = [(a.shape, b.shape) for a in ours for b in theirs if a.winner != b.winner]
    if not pairs:
        return []
    parts = shapely.get_parts(shapely.intersection(*np.array(pairs, dtype=object).T))
    return list(parts[shapely.area(parts) > _AGREEMENT * shapely.length(parts)])


def draw_disagreement(canvas: Canvas, model: Model, other: Model) -> None:
    if shapes := disagreement(other, model, canvas.view):
        accent, rings = canvas.palette.accent, canvas.rings(shapes)
        canvas.add(
            Area("disagreement", rings, blend(accent, canvas.palette.background, 0.6), ".", accent, 0.65),
            key=_("Differs from the first panel"),
        )
