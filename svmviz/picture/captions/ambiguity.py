"""The state of the no-man's-land in words: how large it is, where to find it, or why there is none."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.numerals import percent
from svmviz.picture import geometry
from svmviz.picture.regions.grid import is_straight, to_data, to_unit
from svmviz.picture.regions.partition import Partition, make_partition, partition_of
from svmviz.picture.style.doubts import DOUBTS
from svmviz.scene import View
from svmviz.scene.view import read_view, view_around

_TINY = 0.005  # of the view: from the back of a room, nobody sees less
# How much wider than the points we look for a no-man's-land. Straight lines may meet very far away.
_ZOOMS_FOR_LINES = (1, 4, 16, 100, 1e3, 1e5)
_ZOOMS_FOR_CURVES = (1.5, 5)


class Ambiguity(NamedTuple):
    sentence: str
    visit: View | None = None  # where to go to see it, if it is tiny or out of view
    share: float = 0.0  # of the view


def ambiguity(model: Model, view: View, shown: Partition, search: bool = True) -> Ambiguity:
    """Describe the no-man's-land in the scene's own `view`, so that the figure is the same in any window.

    `shown` is the partition on screen, whose view is this one or a wider one.
    `search` allows work that takes too long for the middle of a gesture: an exact figure, and a look beyond the view.
    """
    if model.rule.never_ambiguous:
        return Ambiguity(_(model.rule.never_ambiguous))
    if len(model.classes) == 2 and model.rule.pairwise:
        return Ambiguity(_("Two classes cannot tie: their one duel always has a winner."))
    partition = partition_of(model, view, shared=False) if search else shown
    shares = _shares_within(partition, view)
    if shares:
        total = sum(shares.values())
        return Ambiguity(_listed(shares), _close_up(model, partition) if total < _TINY else None, total)
    if shown.share():
        return Ambiguity(_("The no-man's-land lies at the edge of this view."), _close_up(model, shown))
    if not search:
        return Ambiguity(_("Nothing in this view is ambiguous."))
    for wider_view in _wider_views(model):
        try:
            wider = make_partition(model, read_view(wider_view), shared=False)
        except SvmVizError:  # too far out to draw
            continue
        if wider.share():
            return Ambiguity(_("The no-man's-land lies outside this view."), _close_up(model, wider))
    return Ambiguity(_why_none(model))


def _shares_within(partition: Partition, view: View) -> dict[int, float]:
    """Return the share of `view` that has each kind of doubt, from a partition of this view or of a wider one."""
    if partition.view == view or not partition.share():
        return {doubt: partition.share(doubt) for doubt in DOUBTS if partition.share(doubt)}
    corners = np.array([(view.x0, view.y0), (view.x1, view.y0), (view.x1, view.y1), (view.x0, view.y1)])
    frame = geometry.lines([to_unit(partition.view, corners[[0, 1, 2, 3, 0]])])
    box, _owner = geometry.polygonize(frame[None])
    pieces = [piece for piece in partition.pieces if piece.doubt]
    inside = geometry.intersections([piece.shape for piece in pieces], box.repeat(len(pieces)))
    shares = geometry.areas(inside) / geometry.areas(box)
    by_doubt = np.bincount([piece.doubt for piece in pieces], shares, minlength=max(DOUBTS) + 1)
    return {doubt: float(by_doubt[doubt]) for doubt in DOUBTS if by_doubt[doubt]}


def _listed(shares: dict[int, float]) -> str:
    parts = [
        _("{kind}: {share}").format(kind=_(DOUBTS[doubt].name), share=percent(share)) for doubt, share in shares.items()
    ]
    return _("{shares} of the view").format(shares="  ·  ".join(parts))


def _close_up(model: Model, partition: Partition) -> View | None:
    """Return a view around the largest ambiguous patch."""
    largest = partition.largest_ambiguous_patch()
    if largest is None:
        return None
    patch, _doubt = largest
    corners = to_data(partition.view, geometry.bounds([patch]).reshape(2, 2))
    view = view_around(corners, model.scene.aspect)
    return view.resized(1.6 * view.width, 1.6 * view.height)


def _wider_views(model: Model) -> Iterator[View]:
    around = view_around(model.scene.points, model.scene.aspect)
    for zoom in _ZOOMS_FOR_LINES if is_straight(model) else _ZOOMS_FOR_CURVES:
        yield around.resized(zoom * around.width, zoom * around.height)


def _why_none(model: Model) -> str:
    """Return a sentence on why this model has no no-man's-land."""
    if not model.rule.pairwise:
        return _("Nothing is ambiguous: wherever we looked, exactly one machine says yes.")
    functions = [machine.f for machine in model.machines]
    normals = [f.w / f.norm for f in functions if f.w is not None and not f.flat]
    if len(normals) == len(functions) == 3:
        if np.linalg.matrix_rank(np.array(normals), tol=1e-4) == 1:
            return _("There is no no-man's-land: the three lines are parallel. Move a point to tilt one.")
        return _("There is no no-man's-land: the three lines meet in one point. Add points to part them.")
    return _("There is no no-man's-land: wherever we looked, one class comes out ahead of all the others.")
