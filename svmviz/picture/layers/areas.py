"""The layers that fill the plane: class regions, the no-man's-land, and where two models disagree."""

from collections import defaultdict

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt
from svmviz.picture import geometry
from svmviz.picture.budget import CALL, VALUE, VERTEX, budget, spend
from svmviz.picture.canvas import Canvas
from svmviz.picture.geometry import Shape, Shapes
from svmviz.picture.regions.faces import faces_between, welded
from svmviz.picture.regions.partition import UNSHARED, Partition, partition_of
from svmviz.picture.shapes import Area, Line
from svmviz.picture.style.doubts import DOUBTS
from svmviz.picture.style.palette import blend
from svmviz.scene import Label, View

# The polygons, in unit coordinates, of each class or of each side of a machine.
Regions = dict[tuple[Label, ...], list[Shape]]


# Two models that differ by less than this share of the view's width agree: the rest is rounding.
_AGREEMENT = 1e-7


def regions_in(model: Model, partition: Partition) -> Regions:
    """Return the polygons that each class wins in the partition."""
    regions: Regions = defaultdict(list)
    for piece in sorted(partition.pieces, key=lambda piece: piece.winner):
        if piece.winner != UNSHARED:
            side = (model.classes[piece.winner],)
            regions[side].append(piece.shape)
    return dict(regions)


def sides_of(canvas: Canvas, model: Model, machine: Machine) -> Regions:
    """Return the two sides of one machine, as if there were no other."""
    faces = faces_between([] if machine.f.flat else canvas.unit_levels((machine,), 0.0)[0])
    values = canvas.grid.interpolate(canvas.surface(machine)[None], faces.inside)[:, 0]
    positive = values >= model.rule.thresholds()[model.boundaries.index(machine)]
    sides = {machine.positive: positive, machine.negative: ~positive}
    return {classes: list(faces.polygons[chosen]) for classes, chosen in sides.items() if chosen.any()}


def draw_regions(canvas: Canvas, regions: Regions) -> None:
    """Tint each region in its class's colour. A side that holds several classes is grey."""
    palette = canvas.palette
    for classes, rings in zip(regions, canvas.rings_of_each(list(regions.values())), strict=True):
        if len(classes) > 1:
            canvas.add(Area("region", rings, palette.neutral))
        else:
            look = canvas.looks[canvas.scene.classes.index(classes[0])]
            canvas.add(Area("region", rings, look.tint, look.pattern, palette.faint, name=str(classes[0])))


def draw_ambiguity(canvas: Canvas, partition: Partition, shared: bool) -> None:
    """Draw the no-man's-land in hatched yellow. Once it is shared out, only the hatching stays, over the tints."""
    palette = canvas.palette
    for doubt, style in DOUBTS.items():
        shapes = [piece.shape for piece in partition.pieces if piece.doubt == doubt]
        if not shapes:
            continue
        rings = canvas.rings(shapes)
        name = Doubt(doubt).name
        if shared:
            hatching = Area("ambiguity", rings, None, style.hatch, palette.ambiguous_hatch, opacity=0.5, name=name)
            canvas.add(hatching, key=_("{name}, shared out").format(name=_(style.name)))
            canvas.add(Line("share", rings, palette.muted, width=0.9))
        else:
            fill = blend(palette.ambiguous, palette.ambiguous_hatch, style.darkening)
            area = Area("ambiguity", rings, fill, style.hatch, palette.ambiguous_hatch, name=name)
            canvas.add(area, key=_(style.name))


def disagreement(first: Model, second: Model, view: View) -> list[Shape]:
    """Return the polygons, in unit coordinates, in which two models of the same points give different classes."""
    first_polygons, first_winners = _polygons_and_winners(first, view)
    second_polygons, second_winners = _polygons_and_winners(second, view)
    with budget(second):
        spend(VALUE * len(first_polygons) * len(second_polygons))
        may_overlap = _boxes_overlap(geometry.bounds(first_polygons), geometry.bounds(second_polygons))
        in_first, in_second = np.nonzero(may_overlap & (first_winners[:, None] != second_winners))
        left = first_polygons[in_first]
        right = second_polygons[in_second]
        spend(CALL * len(left) + VERTEX / 10 * (geometry.count_vertices(left) + geometry.count_vertices(right)))
    parts, _owner = geometry.parts(geometry.intersections(left, right))
    return list(parts[geometry.areas(parts) > _AGREEMENT * geometry.lengths(parts)])


def disagreement_share(first: Model, second: Model, view: View) -> float:
    """Return the share of the view in which two models of the same points give different classes."""
    return float(geometry.areas(disagreement(first, second, view)).sum())


def _polygons_and_winners(model: Model, view: View) -> tuple[Shapes, Ints]:
    pieces = partition_of(model, view, shared=True).pieces
    polygons, owner = geometry.parts([piece.shape for piece in pieces])
    return polygons, np.array([piece.winner for piece in pieces])[owner]


def _boxes_overlap(first: Floats, second: Floats) -> Bools:
    """Return whether each of the first boxes (x0, y0, x1, y1) meets each of the second, in a matrix."""
    left, bottom, right, top = first.T[:, :, None]
    return (left <= second[:, 2]) & (second[:, 0] <= right) & (bottom <= second[:, 3]) & (second[:, 1] <= top)


def draw_disagreement(canvas: Canvas, model: Model, other: Model) -> None:
    """Mark where the two models disagree, with dots on a very pale fill, so that the regions show through."""
    shapes = disagreement(other, model, canvas.view)
    if not shapes:
        return
    accent = canvas.palette.accent
    rings = canvas.rings([welded(shapes, _AGREEMENT)])
    fill = Area("disagreement", rings, accent, opacity=0.06)
    dots = Area("disagreement", rings, None, ".", accent, opacity=0.7)
    canvas.add(fill, dots, key=_("Differs from the first panel"))
    canvas.add(Line("disagreement edge", rings, accent, width=0.9, opacity=0.8))
