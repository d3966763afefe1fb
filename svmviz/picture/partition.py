"""The view cut into the model's regions.

The boundaries are traced where they might matter, the view is cut into faces along them, and the model's
rule names each face. An ambiguous face is then cut again where the tie rule changes its mind.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt, Rule, between_leaders, pairs
from svmviz.picture.grid import Grid, cells_with, is_straight, levels_of, to_data
from svmviz.scene import Label, View
from svmviz.scene.view import read_view
from svmviz.svm.function import TOLERANCE

FRAME = shapely.box(0, 0, 1, 1)
UNSHARED = -1  # the winner of an ambiguous face that has not been shared out

# Lines that should coincide, or meet in one point, miss by rounding and enclose a hair of a face.
# A face thinner than this share of the view takes the answer from a short step aside, so it joins a neighbour.
_HAIR = 1e-9
_ASIDE = np.array([0.8090170e-7, 0.5877853e-7])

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
    polygons, owner = shapely.get_parts(_valid(shapely.transform(shapes, partial(to_data, box))), return_index=True)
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
        self.edges = _edges(FRAME, _trace(self.grid, surfaces, self.rule.thresholds(), self.rule.matters))

    def pieces(self) -> Iterator[Piece]:
        faces, inside, _owner = _enclosed([FRAME], [self.edges])
        F = self.grid.interpolate(self.values, inside)
        winner, doubt = self._outcome(F)
        contests: dict[tuple[int, bytes], int] = {}  # their numbers
        contest_of = np.full(len(faces), -1)
        for face in np.flatnonzero(doubt).tolist() if self.shared else ():
            scores = self.rule.contest(F[face])
            if scores is not None and len(scores) > 1:
                contest_of[face] = contests.setdefault((int(doubt[face]), scores.tobytes()), len(contests))
        settled = contest_of < 0
        for (label, reason), shape in _merged(faces[settled], winner[settled], doubt[settled]):
            yield Piece(label, reason, shape)
        if contests:
            keys = list(contests)
            yield from self._share_out(
                {keys[n]: shape for (n,), shape in _merged(faces[~settled], contest_of[~settled])}
            )

    def _share_out(self, contests: dict[tuple[int, bytes], Any]) -> Iterator[Piece]:
        """`contests` holds the shape that has each kind of doubt and each set of scores."""
        edges = [self._contested_edges(shape, weights) for (_reason, weights), shape in contests.items()]
        faces, inside, owner = _enclosed(list(contests.values()), edges)
        winner = self.rule.decide(self.grid.interpolate(self.values, inside)).winner
        reasons = [reason for reason, _weights in contests]
        for (contest, label), shape in _merged(faces, owner, winner):
            yield Piece(label, reasons[contest], shape)

    def _contested_edges(self, shape: Any, weights: bytes) -> Any:
        """The edges of an ambiguous shape, cut where two of its contest's scores are level in the lead."""
        scores = np.frombuffer(weights).reshape(-1, len(self.values))
        grid, rows, columns = self.grid.window(shape.bounds)
        used = scores.any(axis=0)
        values = self.values[used, rows, columns]
        first, second = pairs(len(scores))
        differences = (scores[first] - scores[second])[:, used] @ values.reshape(len(values), -1)
        surfaces, thresholds = differences.reshape(-1, *values.shape[1:]), np.full(len(first), -TOLERANCE)
        return _edges(shape, _trace(grid, surfaces, thresholds, partial(between_leaders, len(scores))))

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
    crossed = ~(yes | no)
    # A score that wins only by the tolerance has not put its rival out of the running: a third may depend on it.
    close = np.flatnonzero(levels)
    yes[close] = cells_with(surfaces[close] > -levels[close, None, None])
    wanted = crossed & matters(yes.reshape(flat), no.reshape(flat)).reshape(yes.shape)
    if np.count_nonzero(wanted) > MOST_CROSSED:
        raise SvmVizError(_("The regions in this view are too intricate to draw. Zoom in, or lower γ."))
    return [
        path
        for m in np.flatnonzero(wanted.any(axis=(1, 2)))
        for path in grid.contour(surfaces[m], levels[m], wanted[m])
    ]


def as_lines(paths: list[Floats]) -> Any:
    """An array of Shapely lines."""
    if not paths:
        return np.array([], dtype=object)
    owner = np.repeat(np.arange(len(paths)), [len(path) for path in paths])
    return shapely.linestrings(np.concatenate(paths), indices=owner)


def _edges(shape: Any, paths: list[Floats]) -> Any:
    """The paths and the shape's outline as one geometry, broken wherever they cross."""
    return shapely.union_all(shapely.geometrycollections([shape.boundary, *as_lines(paths)]))


def _enclosed(shapes: list[Any], edges: list[Any]) -> tuple[Any, Floats, Ints]:
    """The faces that each shape's edges enclose within it, a place inside each face, and the number of its shape."""
    faces, owner = shapely.get_parts(shapely.polygonize(np.array(edges, dtype=object)[:, None]), return_index=True)
    inside = shapely.get_coordinates(shapely.point_on_surface(faces))
    within = shapely.contains_xy(np.array(shapes, dtype=object)[owner], *inside.T)
    faces, inside = faces[within], inside[within]
    inside[_is_hair(faces)] += _ASIDE
    return faces, inside, owner[within]


def faces_between(paths: list[Floats]) -> tuple[Any, Floats]:
    """The view cut along the paths: its faces, and a place inside each."""
    return _enclosed([FRAME], [_edges(FRAME, paths)])[:2]


def _merged(faces: Any, *marks: Ints) -> Iterator[tuple[tuple[int, ...], Any]]:
    """Each combination of marks, with the faces that have it joined, less any hair that found no neighbour to join."""
    alike = defaultdict(list)
    for face, key in zip(faces, zip(*(mark.tolist() for mark in marks), strict=True), strict=True):
        alike[key].append(face)
    keys = sorted(alike)
    shapes = np.array([_union(alike[key]) for key in keys], dtype=object)
    parts, owner = shapely.get_parts(shapes, return_index=True)
    hairs = _is_hair(parts)
    for hairy in set(owner[hairs].tolist()):
        shapes[hairy] = shapely.MultiPolygon(list(parts[(owner == hairy) & ~hairs]))
    return compress(zip(keys, shapes, strict=True), ~shapely.is_empty(shapes))


def _union(faces: Any) -> Any:
    """A hole may touch its outline, which Shapely does not allow in one ring."""
    return faces[0] if len(faces) == 1 else _valid([shapely.coverage_union_all(faces)])[0]


def _valid(shapes: Any) -> Any:
    """The polygons, each mended if it touches or crosses itself."""
    shapes = np.array(shapes, dtype=object)
    if (broken := ~shapely.is_valid(shapes)).any():
        shapes[broken] = shapely.make_valid(shapes[broken], method="structure", keep_collapsed=False)
    return shapes


def _is_hair(polygons: Any) -> Bools:
    return shapely.area(polygons) < _HAIR * shapely.length(polygons)
