"""The state of the no-man's-land in words: how large it is, where to find it, or why there is none."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt
from svmviz.numerals import percent
from svmviz.picture.layers.areas import DOUBTS
from svmviz.picture.regions.grid import is_straight, to_data
from svmviz.picture.regions.partition import Partition, make_partition
from svmviz.scene import View
from svmviz.scene.view import read_view, view_around

_TINY = 0.005  # of the view: from the back of a room, nobody sees less


class Ambiguity(NamedTuple):
    sentence: str
    visit: View | None = None  # where to go to see it, if it is tiny or out of view


def ambiguity(model: Model, partition: Partition, search: bool = True) -> Ambiguity:
    """`search` allows a look beyond the view, which takes too long for the middle of a gesture."""
    if model.rule.never_ambiguous:
        return Ambiguity(_(model.rule.never_ambiguous))
    if len(model.classes) == 2 and model.rule.pairwise:
        return Ambiguity(_("Two classes cannot tie: their one duel always has a winner."))
    if share := partition.share():
        shares = "  ·  ".join(
            _("{kind}: {share}").format(kind=_(DOUBTS[doubt][0]), share=percent(partition.share(doubt)))
            for doubt in DOUBTS
            if partition.share(doubt)
        )
        sentence = _("{shares} of the view").format(shares=shares)
        return Ambiguity(sentence, _close_up(model, partition) if share < _TINY else None)
    if not search:
        return Ambiguity(_("Nothing in this view is ambiguous."))
    for view in _wider_views(model):
        try:
            wider = make_partition(model, read_view(view), shared=False)
        except SvmVizError:  # too far out to draw
            continue
        if wider.share():
            return Ambiguity(_("The no-man's-land lies outside this view."), _close_up(model, wider))
    return Ambiguity(_why_none(model))


def _close_up(model: Model, partition: Partition) -> View | None:
    """A view around the largest ambiguous patch."""
    patches = shapely.get_parts([piece.shape for piece in partition.pieces if piece.doubt != Doubt.NONE])
    corners = to_data(partition.view, np.reshape(patches[shapely.area(patches).argmax()].bounds, (2, 2)))
    view = view_around(corners, model.scene.aspect)
    return view.resized(1.6 * view.width, 1.6 * view.height)


def _wider_views(model: Model) -> Iterator[View]:
    around = view_around(model.scene.points, model.scene.aspect)
    linear = is_straight(model)
    for zoom in (1, 4, 16, 100, 1e3, 1e5) if linear else (1.5, 5):
        yield around.resized(zoom * around.width, zoom * around.height)


def _why_none(model: Model) -> str:
    if not model.rule.pairwise:
        return _("Nothing is ambiguous: wherever we looked, exactly one machine says yes.")
    normals = [
        machine.f.w / machine.f.norm for machine in model.machines if machine.f.w is not None and not machine.f.flat
    ]
    if len(normals) == len(model.machines) == 3:
        if np.linalg.matrix_rank(np.array(normals), tol=1e-4) == 1:
            return _("There is no no-man's-land: the three lines are parallel. Move a point to tilt one.")
        return _("There is no no-man's-land: the three lines meet in one point. Add points to part them.")
    return _("There is no no-man's-land: wherever we looked, one class comes out ahead of all the others.")
