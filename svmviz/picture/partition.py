"""The view cut into the model's regions.

The boundaries are traced where they might matter, the view is cut into faces along them, and the model's
rule names each face. An ambiguous face is then cut again where the tie rule changes its mind.
"""

from collections.abc import Callable, Iterator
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
from svmviz.multiclass.rule import Contest, Doubt, Rule, between_leaders, pairs
from svmviz.picture.faces import FRAME, edges_of, enclosed, merged, union, valid
from svmviz.picture.grid import Grid, cells_with, is_straight, levels_of, to_data
from svmviz.scene import Label, View
from svmviz.scene.view import read_view

UNSHARED = -1  # the winner of an ambiguous face that has not been shared out

# The most cells that boundaries may cross, counted once for each. It takes some seconds to cut that many lines apart.
MOST_CROSSED = 100_000


class Piece(NamedTuple):
    winner: int  # a place in model.classes, or UNSHARED
    doubt: int
    shape: Any  # a Shapely (multi)polygon in unit coordinates


@dataclass(frozen=True, eq=False)
class Partition:
    view: View
    pieces: list[Piece]
    deciding: list[Any]  # for each boundary, the Shapely lines along which the answer changes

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
    winners, doubts, shapes = zip(*_Cutter(model, box, shared=True).pieces(), strict=True)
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
        return last
    made = make_partition(model, view, shared)
    kept[shared] = model.machines, made
    return made


def make_partition(model: Model, view: View, shared: bool) -> Partition:
    """`shared` says whether ambiguous faces are shared out by the tie rule."""
    cutter = _Cutter(model, view, shared)
    return Partition(view, list(cutter.pieces()), cutter.deciding())


class _Cutter:
    def __init__(self, model: Model, view: View, shared: bool) -> None:
        self.rule, self.shared = model.rule, shared
        self.grid = Grid.over(model, view)
        self.values = self.grid.sample(model, model.machines)
        surfaces = self.rule.boundary_values(self.values)
        self.edges = edges_of([FRAME], _trace(self.grid, surfaces, self.rule.thresholds(), self.rule.matters))

    def pieces(self) -> Iterator[Piece]:
        faces, inside, _owner = enclosed([FRAME], [self.edges])
        F = self.grid.interpolate(self.values, inside)
        winner, doubt = self._outcome(F)
        settled = (doubt == Doubt.NONE) | (not self.shared)
        for (label, reason), shape in merged(faces[settled], winner[settled], doubt[settled]):
            yield Piece(label, reason, shape)
        if not settled.all():
            yield from self._share_out(*self._cut_at_bends(faces[~settled], F[~settled]))

    def _cut_at_bends(self, faces: Any, F: Floats) -> tuple[Any, Floats]:
        """Ambiguous faces, in each of which the tie rule's scores are linear in the machines; and F inside each."""
        if not self.rule.bends:
            return faces, F
        whole = union(faces)
        grid, rows, columns = self.grid.window(whole.bounds)
        values, near = self.values[:, rows, columns], grid.cells_meeting(whole).ravel()
        paths = [
            path
            for bend in self.rule.bends
            for path in _trace(grid, values - bend, np.zeros(len(values)), lambda *_: near)
        ]
        faces, inside, _owner = enclosed([whole], [edges_of(faces, paths)])
        return faces, self.grid.interpolate(self.values, inside)

    def _share_out(self, faces: Any, F: Floats) -> Iterator[Piece]:
        """Faces that have the same contest are joined, and cut again where its lead changes."""
        winner, doubt = self.rule.decide(F)
        numbers: dict[tuple[int, bytes, bytes], int] = {}
        contests: list[tuple[int, Contest]] = []  # each with its kind of doubt
        contest_of = np.full(len(faces), -1)
        for face, f in enumerate(F):
            if (contest := self.rule.tie_scores(f)) is not None and len(contest.weights) > 1:
                key = int(doubt[face]), contest.weights.tobytes(), contest.offsets.tobytes()
                if (number := numbers.setdefault(key, len(numbers))) == len(contests):
                    contests.append((key[0], contest))
                contest_of[face] = number
        plain = contest_of < 0
        for (label, reason), shape in merged(faces[plain], winner[plain], doubt[plain]):
            yield Piece(label, reason, shape)
        if fields := [(shape, *contests[n]) for (n,), shape in merged(faces[~plain], contest_of[~plain])]:
            edges = [self._contested_edges(shape, contest) for shape, _reason, contest in fields]
            faces, inside, owner = enclosed([shape for shape, *_rest in fields], edges)
            winner = self.rule.decide(self.grid.interpolate(self.values, inside)).winner
            for (n, label), shape in merged(faces, owner, winner):
                yield Piece(label, fields[n][1], shape)

    def _contested_edges(self, shape: Any, contest: Contest) -> Any:
        """The edges of an ambiguous shape, cut where two of its contest's scores are level in the lead."""
        grid, rows, columns = self.grid.window(shape.bounds)
        used = contest.weights.any(axis=0)
        values = self.values[used, rows, columns]
        first, second = pairs(len(contest.weights))
        weights, offsets = (each[first] - each[second] for each in contest)
        # An offset is a round number, and a handicap that settles exact ties. The second is only a threshold.
        rounded = offsets.round(6)
        differences = weights[:, used] @ values.reshape(len(values), -1) + rounded[:, None]
        surfaces, leaders = differences.reshape(-1, *values.shape[1:]), partial(between_leaders, len(contest.weights))
        return edges_of([shape], _trace(grid, surfaces, rounded - offsets, leaders))

    def _outcome(self, F: Floats) -> tuple[Ints, Ints]:
        winner, doubt = self.rule.decide(F)
        return (winner if self.shared else np.where(doubt == Doubt.NONE, winner, UNSHARED)), doubt

    def deciding(self) -> list[Any]:
        """Look to the left and right of each edge: which boundaries change sign, and does the answer change?"""
        edges = shapely.get_parts(self.edges)
        places, edge = shapely.get_coordinates(edges, return_index=True)
        counts = np.bincount(edge)
        middle = np.cumsum(counts) - counts + (counts - 1) // 2
        start, end = places[middle], places[middle + 1]
        centre, along = (start + end) / 2, end - start
        step = along[:, ::-1] * (-1e-7, 1e-7) / np.maximum(np.hypot(*along.T), 1e-300)[:, None]
        F = self.grid.interpolate(self.values, np.vstack([centre + step, centre - step]))
        answers = np.c_[self._outcome(F)].reshape(2, len(centre), 2)
        decides = (answers[0] != answers[1]).any(axis=1) & (np.abs(centre - 0.5) < 0.5).all(axis=1)
        positive = (self.rule.boundary_values(F.T) >= self.rule.thresholds()[:, None]).reshape(-1, 2, len(centre))
        return [edges[decides & (left != right)] for left, right in positive]


def _trace(grid: Grid, surfaces: Floats, thresholds: Floats, matters: Callable[[Bools, Bools], Bools]) -> list[Floats]:
    """The boundaries of the surfaces, in the cells that they cross and in which they might matter."""
    levels, flat = levels_of(surfaces, thresholds), (len(surfaces), -1)
    above = surfaces > levels[:, None, None]
    yes, no = cells_with(above), cells_with(~above)
    wanted = ~(yes | no)
    wanted &= matters(yes.reshape(flat), no.reshape(flat)).reshape(-1, *yes.shape[1:])
    if np.count_nonzero(wanted) > MOST_CROSSED:
        raise SvmVizError(_("The regions in this view are too intricate to draw. Zoom in, or lower γ."))
    return [
        path
        for m in np.flatnonzero(wanted.any(axis=(1, 2)))
        for path in grid.contour(surfaces[m], levels[m], wanted[m])
    ]
