"""The layers that fill the plane: class regions, the no-man's-land, and where two models disagree."""

from collections import defaultdict
from typing import Any

import numpy as np
import shapely

from svmviz.arrays import Ints
from svmviz.i18n import N_, _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt
from svmviz.picture.budget import CALL, VERTEX, budget, spend
from svmviz.picture.canvas import Canvas
from svmviz.picture.regions.faces import faces_between, welded
from svmviz.picture.regions.partition import UNSHARED, Partition, Piece, partition_of
from svmviz.picture.shapes import Area, Line
from svmviz.picture.style.palette import blend
from svmviz.scene import Label, View

# The Shapely shapes, in unit coordinates, of each class or each side of a machine.
Regions = dict[tuple[Label, ...], list[Any]]

# Each kind of ambiguity: its name, its hatching, and how far its yellow is deepened.
DOUBTS: dict[int, tuple[str, str, float]] = {
    Doubt.TIE: (N_("No-man's-land"), "/", 0.0),
    Doubt.UNCLAIMED: (N_("Unclaimed"), "/", 0.0),
    Doubt.CONTESTED: (N_("Contested"), "/\\", 0.22),
    Doubt.ORDER: (N_("Depends on the order"), "/", 0.0),
}
# Two models that differ by less than this share of the view's width agree: the rest is rounding.
_AGREEMENT = 1e-7


def regions_in(model: Model, partition: Partition) -> Regions:
    regions: Regions = defaultdict(list)
    for piece in sorted(partition.pieces, key=lambda piece: piece.winner):
        if piece.winner != UNSHARED:
            regions[model.classes[piece.winner],].append(piece.shape)
    return dict(regions)


def sides_of(canvas: Canvas, model: Model, machine: Machine) -> Regions:
    """The two sides of one machine, as if there were no other."""
    faces, inside = faces_between([] if machine.f.flat else canvas.unit_levels((machine,), 0.0)[0])
    values = canvas.grid.interpolate(canvas.surface(machine)[None], inside)[:, 0]
    positive = values >= model.rule.thresholds()[model.boundaries.index(machine)]
    sides = (machine.positive, positive), (machine.negative, ~positive)
    return {classes: list(faces[side]) for classes, side in sides if side.any()}


def draw_regions(canvas: Canvas, regions: Regions) -> None:
    palette = canvas.palette
    for classes, rings in zip(regions, canvas.rings_of_each(list(regions.values())), strict=True):
        if len(classes) > 1:
            canvas.add(Area("region", rings, palette.neutral))
        else:
            look, name = canvas.looks[canvas.scene.classes.index(classes[0])], str(classes[0])
            canvas.add(Area("region", rings, look.tint, look.pattern, palette.faint, name=name))


def draw_ambiguity(canvas: Canvas, partition: Partition, shared: bool) -> None:
    """Hatched yellow; once it is shared out, the hatching alone stays, over the winners' tints."""
    palette = canvas.palette
    for doubt, (name, hatch, depth) in DOUBTS.items():
        shapes = [piece.shape for piece in partition.pieces if piece.doubt == doubt]
        if not shapes:
            continue
        fill = None if shared else blend(palette.ambiguous, palette.ambiguous_hatch, depth)
        opacity = 0.5 if shared else 1.0
        area = Area("ambiguity", canvas.rings(shapes), fill, hatch, palette.ambiguous_hatch, opacity, Doubt(doubt).name)
        canvas.add(area, key=_("{name}, shared out").format(name=_(name)) if shared else _(name))
        if shared:
            canvas.add(Line("share", area.rings, palette.muted, 0.9))


def disagreement(first: Model, second: Model, view: View) -> list[Any]:
    """Polygons, in unit coordinates, in which two models of the same points give different classes."""
    ours, theirs = (partition_of(model, view, shared=True).pieces for model in (first, second))
    (A, a_wins), (B, b_wins) = map(_polygons, (ours, theirs))
    a, b = shapely.STRtree(B).query(A)  # those whose boxes overlap
    A, B = A[a[a_wins[a] != b_wins[b]]], B[b[a_wins[a] != b_wins[b]]]
    with budget(second):
        spend(CALL * len(A) + VERTEX / 10 * shapely.get_num_coordinates([A, B]).sum())
    parts = shapely.get_parts(shapely.intersection(A, B))
    return list(parts[shapely.area(parts) > _AGREEMENT * shapely.length(parts)])


def _polygons(pieces: list[Piece]) -> tuple[Any, Ints]:
    """The pieces' single polygons, and the winner of each."""
    polygons, owner = shapely.get_parts([piece.shape for piece in pieces], return_index=True)
    return polygons, np.array([piece.winner for piece in pieces])[owner]


def draw_disagreement(canvas: Canvas, model: Model, other: Model) -> None:
    """Dots on a thin veil, in a fine outline, so that the regions show through."""
    if shapes := disagreement(other, model, canvas.view):
        accent, rings = canvas.palette.accent, canvas.rings([welded(shapes, _AGREEMENT)])
        veil, dots = (
            Area("disagreement", rings, accent, opacity=0.06),
            Area("disagreement", rings, None, ".", accent, 0.7),
        )
        canvas.add(veil, dots, key=_("Differs from the first panel"))
        canvas.add(Line("disagreement edge", rings, accent, 0.9, opacity=0.8))
