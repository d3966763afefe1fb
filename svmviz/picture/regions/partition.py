r"""The view cut into the model's regions, in four steps. Here they are for three classes and one-vs-one:

    1. Trace the boundaries   2. Drop the idle edges   3. Name the faces        4. Share out the ties
    +-----\--/------+         +-----\---------+        +-----\---------+        +-----\---------+
    |      \/       |         |      \        |        |  A   \     B  |        |  A   \     B  |
    |      /\       |         |      /\       |        |      /\       |        |       |       |
    |-----/--\------|         |     /--\------|        |     /-?\------|        |      / `------|
    |    /    \     |         |    /          |        |    /    C     |        |    /    C     |
    +---/------\----+         +---/-----------+        +---/-----------+        +---/-----------+

1. The boundaries are traced on a grid (`grid.py`), and broken into edges where they cross.
2. The rule is asked on both sides of each edge. An edge is idle if the two answers are the same.
3. The other edges enclose faces (`faces.py`). The rule is asked once inside each face.
4. If ties are to be shared out, each ambiguous face is cut again where the tie rule changes its answer (`ties.py`).

All shapes are in unit coordinates, in which the view is the square [0, 1]².
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt, Rule
from svmviz.picture import geometry
from svmviz.picture.budget import budget, spend
from svmviz.picture.geometry import UNIT_SQUARE, Shape, Shapes
from svmviz.picture.regions.faces import Edges, collected_by, edges_in, faces_of_view, merged_by, network_of
from svmviz.picture.regions.grid import Grid, trace
from svmviz.picture.regions.surfaces import surfaces_of
from svmviz.picture.regions.ties import Ties
from svmviz.scene import View
from svmviz.scene.view import read_view

UNSHARED = -1  # the winner of an ambiguous face that has not been shared out
_FRAME_WIDTH = 1e-6  # an edge this near to the view's frame is taken for a part of it


class Piece(NamedTuple):
    """All the faces that have one winner and one kind of doubt."""

    winner: int  # an index into model.classes, or UNSHARED
    doubt: int
    shape: Shape


class Deciding(NamedTuple):
    """The parts of the boundaries along which the answer changes."""

    lines: Shapes
    boundaries: Ints  # the index of each line's boundary, in rising order


@dataclass(frozen=True, eq=False)
class Partition:
    view: View
    pieces: list[Piece]
    deciding: Deciding
    cost: float  # what it took from the budget

    def share(self, *doubts: int) -> float:
        """Return the share of the view that is ambiguous, for any reason or for one of these."""
        return float(sum(area for doubt, area in self._ambiguous_areas if not doubts or doubt in doubts))

    @cached_property
    def _ambiguous_areas(self) -> list[tuple[int, float]]:
        ambiguous = [piece for piece in self.pieces if piece.doubt]
        areas = geometry.areas([piece.shape for piece in ambiguous])
        return [(piece.doubt, area) for piece, area in zip(ambiguous, areas.tolist(), strict=True)]

    def largest_ambiguous_patch(self) -> tuple[Shape, int] | None:
        """Return the largest single polygon that is ambiguous, with its kind of doubt. None if there is none."""
        ambiguous = [piece for piece in self.pieces if piece.doubt]
        patches, owner = geometry.parts([piece.shape for piece in ambiguous])
        if not len(patches):
            return None
        largest = geometry.areas(patches).argmax()
        return patches[largest], ambiguous[owner[largest]].doubt


def regions(model: Model, view: Any = None) -> list[Any]:
    """Return tiles that cover the view (x0, x1, y0, y1), each with `label`, `ambiguous` and a Shapely `polygon`."""
    from svmviz.picture.regions.tiles import tiles_of  # it needs Shapely, which the static site lacks

    if not isinstance(model, Model):
        raise SvmVizError(_("regions needs a model. Call fit first."))
    box = model.scene.view if view is None else read_view(view)
    with budget(model):
        grid = Grid.over(model, box)
        pieces, _deciding = cut_view(model.rule, grid, grid.sample(model, model.machines), shared=True)
    return tiles_of(model, box, pieces)


def ambiguous_share(model: Model, view: View) -> float:
    """Return the share of the view that is no-man's-land. The app and `svmviz report` both give this figure."""
    return partition_of(model, view, shared=False).share()


# The last few partitions of each model in use, so that moving a probe or switching a layer costs no geometry.
# They are found by the rule, which a model shares with its copies for other layers or test points.
_recent: WeakKeyDictionary[Rule, dict[tuple[View, bool], tuple[object, Partition]]] = WeakKeyDictionary()
_MOST_RECENT = 3  # the view on screen, with and without ties shared out, and the scene's own view


def partition_of(model: Model, view: View, shared: bool) -> Partition:
    """Return the model's regions in this view. A recent result is reused.

    `shared` says whether the tie rule shares out the ambiguous faces.
    """
    kept = _recent.get(model.rule, {})
    machines, partition = kept.get((view, shared), (None, None))
    if partition and machines is model.machines:
        # It is paid for again, so that whether a picture is refused does not depend on what was drawn before.
        with budget(model):
            spend(partition.cost, once_for=partition)
        return partition
    partition = make_partition(model, view, shared)
    # Other threads may be reading the old dictionary, so a new one replaces it.
    updated = kept | {(view, shared): (model.machines, partition)}
    _recent[model.rule] = dict(list(updated.items())[-_MOST_RECENT:])
    return partition


def make_partition(model: Model, view: View, shared: bool) -> Partition:
    """Return the model's regions in this view. `shared` says whether the tie rule shares out the ambiguous faces."""
    with budget(model) as account:
        spent_before = account.spent
        grid = Grid.over(model, view)
        pieces, deciding = cut_view(model.rule, grid, surfaces_of(model, model.machines, grid), shared)
        partition = Partition(view, pieces, deciding, cost=account.spent - spent_before)
        account.paid.add(partition)
    return partition


def cut_view(rule: Rule, grid: Grid, values: Floats, shared: bool) -> tuple[list[Piece], Deciding]:
    """Take the four steps, and return the pieces and the deciding lines. `values` has each machine on the grid."""
    cutter = _Cutter(rule, grid, values, shared)
    edges = cutter.trace_boundaries()
    needed = cutter.drop_idle_edges(edges)
    return list(cutter.name_faces(needed)), needed.deciding


class _Comparison(NamedTuple):
    """What differs between the two sides of each of n edges."""

    answer_differs: Bools  # (n,)
    sign_differs: Bools  # (n, boundaries) true for the boundaries that pass between the two sides
    reliable: Bools  # (n,) the two points that were asked surely lie in the two faces beside the edge
    ambiguous: Bools  # (n,) on the left side


class _NeededEdges(NamedTuple):
    lines: Shapes
    deciding: Deciding
    all_decide: bool  # every edge parts two different answers, so no faces will need to be merged


@dataclass(frozen=True)
class _Cutter:
    rule: Rule
    grid: Grid
    values: Floats
    shared: bool

    def trace_boundaries(self) -> Edges:
        """Step 1: return the boundaries and the view's frame, broken into edges where they cross."""
        surfaces = self.rule.boundary_values(self.values)
        paths = trace(self.grid, surfaces, self.rule.thresholds(), self.rule.matters)
        return edges_in(network_of([UNIT_SQUARE], paths))

    def drop_idle_edges(self, edges: Edges) -> _NeededEdges:
        """Step 2: return the edges that are left without those that surely have one answer on both sides."""
        sides = self._compare_sides(edges)
        distance_to_frame = np.minimum(edges.middles, 1 - edges.middles).min(axis=1)
        inside_the_view = distance_to_frame > _FRAME_WIDTH
        on_the_frame = np.abs(distance_to_frame) <= _FRAME_WIDTH

        idle = sides.reliable & ~sides.answer_differs & ~on_the_frame
        if self.shared:  # the tie rule may change its answer at any edge of an ambiguous face
            idle &= ~sides.ambiguous

        boundary, edge = (sides.sign_differs.T & sides.answer_differs & inside_the_view).nonzero()
        all_decide = sides.reliable[inside_the_view].all() and not sides.sign_differs[on_the_frame].any()
        return _NeededEdges(edges.lines[~idle], Deciding(edges.lines[edge], boundary), bool(all_decide))

    def name_faces(self, edges: _NeededEdges) -> Iterator[Piece]:
        """Steps 3 and 4: yield the faces that the edges enclose, grouped by the rule's answer inside them."""
        faces = faces_of_view(edges.lines)
        winner, doubt = self.grid.ask(self._answer, self.values, faces.inside)
        tied = (doubt != Doubt.NONE) & self.shared
        group_by = collected_by if edges.all_decide else merged_by
        for (face_winner, face_doubt), shape in group_by(faces.polygons[~tied], winner[~tied], doubt[~tied]):
            yield Piece(face_winner, face_doubt, shape)
        if tied.any():
            for share in Ties(self.rule, self.grid, self.values).share_out(faces.where(tied)):
                yield Piece(*share)

    def _compare_sides(self, edges: Edges) -> _Comparison:
        """Ask the rule just left and just right of each edge, and return what differs between the two."""
        count = len(edges.lines)
        winner, doubt, positive, on_a_boundary = self.grid.ask(self._examine, self.values, edges.sides.reshape(-1, 2))
        left = slice(0, count)
        right = slice(count, None)
        sign_differs = positive[left] != positive[right]
        return _Comparison(
            answer_differs=(winner[left] != winner[right]) | (doubt[left] != doubt[right]),
            sign_differs=sign_differs,
            # Exactly one boundary passes between the two points, and neither of them is nearly on a boundary.
            reliable=(sign_differs.sum(axis=1) == 1) & ~on_a_boundary[left] & ~on_a_boundary[right],
            ambiguous=doubt[left] != Doubt.NONE,
        )

    def _examine(self, F: Floats) -> tuple[Ints, Ints, Bools, Bools]:
        """Return each point's winner, its doubt, its side of each boundary, and whether it is nearly on one."""
        thresholds = self.rule.thresholds()[:, None]
        excess = self.rule.boundary_values(F.T) - thresholds
        on_a_boundary = (np.abs(excess) < 2 * np.abs(thresholds).max()).any(axis=0)
        winner, doubt = self._answer(F)
        return winner, doubt, (excess >= 0).T, on_a_boundary

    def _answer(self, F: Floats) -> tuple[Ints, Ints]:
        """Return the winner and the doubt for each row of the machines' values."""
        winner, doubt = self.rule.decide(F)
        if not self.shared:
            winner = np.where(doubt == Doubt.NONE, winner, UNSHARED)
        return winner, doubt
