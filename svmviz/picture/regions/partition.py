"""The view cut into the model's regions.

The boundaries are traced where they might matter, the view is cut into faces along the parts that do, and the
model's rule names each face. An ambiguous face is then cut again where the tie rule changes its mind.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt, Rule
from svmviz.picture.budget import budget, spend
from svmviz.picture.regions.faces import FRAME, edges_of, enclosed, gathered, merged, sides_of_edges, valid
from svmviz.picture.regions.grid import Grid, is_straight, to_data, trace
from svmviz.picture.regions.surfaces import surfaces_of
from svmviz.picture.regions.ties import Ties
from svmviz.scene import Label, View
from svmviz.scene.view import read_view

UNSHARED = -1  # the winner of an ambiguous face that has not been shared out
_RIM = 1e-6  # an edge this near to the frame is taken for a part of it


class Piece(NamedTuple):
    winner: int  # a place in model.classes, or UNSHARED
    doubt: int
    shape: Any  # a Shapely (multi)polygon in unit coordinates


class Deciding(NamedTuple):
    """The parts of the boundaries along which the answer changes."""

    lines: Any  # Shapely's, in unit coordinates
    boundaries: Ints  # the number of each one's boundary, in rising order


@dataclass(frozen=True, eq=False)
class Partition:
    view: View
    pieces: list[Piece]
    deciding: Deciding
    cost: float  # what it took from the budget

    def share(self, *doubts: int) -> float:
        """The share of the view that is ambiguous, for any reason or for one of these."""
        return float(sum(p.shape.area for p in self.pieces if p.doubt and (not doubts or p.doubt in doubts)))


@dataclass(frozen=True)
class Region:
    """One tile of a view."""

    label: Label
    ambiguous: bool
    polygon: shapely.Polygon


def regions(model: Model, view: Any = None) -> list[Region]:
    """Polygons that tile the view (x0, x1, y0, y1), each with the class that the model gives it."""
    if not isinstance(model, Model):
        raise SvmVizError(_("regions needs a model. Call fit first."))
    box = model.scene.view if view is None else read_view(view)
    with budget(model):
        grid = Grid.over(model, box)
        cutter = _Cutter(model.rule, grid, grid.sample(model, model.machines), shared=True)
        winners, doubts, shapes = zip(*cutter.pieces(), strict=True)
    if is_straight(model):  # drop the vertices where a straight side crossed the grid
        shapes = shapely.simplify(shapely.normalize(shapes), 1e-12, preserve_topology=False)
    # Far from 0 the data's coordinates are coarser than the view's, so rounding can fold a narrow part over.
    polygons, owner = shapely.get_parts(valid(shapely.transform(shapes, partial(to_data, box))), return_index=True)
    tiles = zip(owner, polygons, strict=True)
    return [Region(model.classes[winners[n]], bool(doubts[n]), tile) for n, tile in tiles if not tile.is_empty]


# The last partitions of each model in use, so that a probe or a layer switch costs no geometry.
# They are found by the rule, which a model shares with its copies for other layers or test points.
_recent: WeakKeyDictionary[Rule, dict[bool, tuple[object, Partition]]] = WeakKeyDictionary()


def partition_of(model: Model, view: View, shared: bool) -> Partition:
    kept = _recent.setdefault(model.rule, {})
    machines, last = kept.get(shared, (None, None))
    if last and machines is model.machines and last.view == view:
        with budget(model):  # so that whether a picture is refused does not depend on what was drawn before
            spend(last.cost, once_for=last)
        return last
    made = make_partition(model, view, shared)
    kept[shared] = model.machines, made
    return made


def make_partition(model: Model, view: View, shared: bool) -> Partition:
    """`shared` says whether ambiguous faces are shared out by the tie rule."""
    with budget(model) as account:
        before, grid = account.spent, Grid.over(model, view)
        cutter = _Cutter(model.rule, grid, surfaces_of(model, model.machines, grid), shared)
        made = Partition(view, list(cutter.pieces()), cutter.deciding, account.spent - before)
        account.paid.add(made)
    return made


class _Cutter:
    def __init__(self, rule: Rule, grid: Grid, values: Floats, shared: bool) -> None:
        """`values` holds each machine's surface on the grid."""
        self.rule, self.grid, self.values, self.shared = rule, grid, values, shared
        paths = trace(grid, rule.boundary_values(values), rule.thresholds(), rule.matters)
        edges, middles, sides = sides_of_edges(edges_of([FRAME], paths))
        winner, doubt, positive, unsure = (
            each.reshape(2, len(edges), -1) for each in grid.ask(self._look, values, sides.reshape(-1, 2))
        )
        flips = positive[0] != positive[1]
        differs = ((winner[0] != winner[1]) | (doubt[0] != doubt[1]))[:, 0]
        depth = np.minimum(middles, 1 - middles).min(axis=1)
        inner, rim = depth > _RIM, np.abs(depth) <= _RIM
        # The two places surely lie in the faces beside their edge if one boundary passes between them, and no other
        # is near. Most edges then part two faces that have the same answer, and need not be cut along.
        sure = (flips.sum(axis=1) == 1) & ~unsure.any(axis=(0, 2))
        idle = sure & ~differs & ~rim
        if shared:  # the tie rule may change its mind at any of them
            idle &= doubt[0, :, 0] == Doubt.NONE
        self.edges, self.all_sure = edges[~idle], sure[inner].all() and not flips[rim].any()
        boundary, edge = (flips.T & differs & inner).nonzero()
        self.deciding = Deciding(edges[edge], boundary)

    def _look(self, F: Floats) -> tuple[Ints, Ints, Bools, Bools]:
        """The answer at each place, the side of each boundary that it is on, and whether it is all but on one."""
        thresholds = self.rule.thresholds()[:, None]
        excess = self.rule.boundary_values(F.T) - thresholds
        return *self._outcome(F), (excess >= 0).T, (np.abs(excess) < 2 * np.abs(thresholds).max()).any(axis=0)

    def _outcome(self, F: Floats) -> tuple[Ints, Ints]:
        winner, doubt = self.rule.decide(F)
        return (winner if self.shared else np.where(doubt == Doubt.NONE, winner, UNSHARED)), doubt

    def pieces(self) -> Iterator[Piece]:
        faces, inside, _owner = enclosed([FRAME], self.edges)
        winner, doubt = self.grid.ask(self._outcome, self.values, inside)
        settled = (doubt == Doubt.NONE) | (not self.shared)
        join = gathered if self.all_sure else merged
        for (label, reason), shape in join(faces[settled], winner[settled], doubt[settled]):
            yield Piece(label, reason, shape)
        if not settled.all():
            ties = Ties(self.rule, self.grid, self.values)
            yield from (Piece(*share) for share in ties.share_out(faces[~settled], inside[~settled]))
