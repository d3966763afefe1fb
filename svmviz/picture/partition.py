"""The view cut into the model's regions.

The boundaries are traced where they might matter, the view is cut into faces along them, and the model's
rule names each face. An ambiguous face is then cut again where the tie rule changes its mind.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.rule import Doubt, between_leaders
from svmviz.picture.grid import Grid, signs, to_data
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
    tiles = []
    for winner, doubt, shape in _Cutter(model, box, shared=True).pieces():
        if model.scene.settings.kernel == "linear":  # drop the vertices where a straight side crossed the grid
            shape = shapely.simplify(shapely.normalize(shape), 1e-12, preserve_topology=False)
        for polygon in shapely.get_parts(shapely.transform(shape, lambda unit: to_data(box, unit))):
            tiles.append(Region(model.classes[winner], bool(doubt), polygon))
    return tiles


# The last partitions of each model in use, so that a probe or a layer switch costs no geometry.
_recent: WeakKeyDictionary[Model, dict[bool, Partition]] = WeakKeyDictionary()


def partition_of(model: Model, view: View, shared: bool) -> Partition:
    kept = _recent.setdefault(model, {})
    if (last := kept.get(shared)) and last.view == view:
        return last
    kept[shared] = made = make_partition(model, view, shared)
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
        faces, F = self._faces(FRAME, self.edges)
        winner, doubt = self._outcome(F)
        contests: dict[tuple[int, bytes], list[int]] = defaultdict(list)
        settled = np.ones(len(faces), dtype=bool)
        for face in np.flatnonzero(doubt).tolist() if self.shared else ():
            scores = self.rule.contest(F[face])
            if scores is not None and len(scores) > 1:
                contests[doubt[face], scores.tobytes()].append(face)
                settled[face] = False
        yield from _merged(faces[settled], winner[settled], doubt[settled])
        for (reason, weights), members in contests.items():
            scores = np.frombuffer(weights).reshape(-1, len(self.values))
            if not (shape := _union(faces[members])).is_empty:
                yield from self._share_out(shape, scores, reason)

    def _share_out(self, shape: Any, scores: Floats, doubt: int) -> Iterator[Piece]:
        """Cut an ambiguous shape along the lines where two of the contest's scores are level in the lead."""
        grid, rows, columns = self.grid.window(shape.bounds)
        used = scores.any(axis=0)
        surfaces = np.tensordot(scores[:, used], self.values[used, rows, columns], axes=1)
        first, second = np.triu_indices(len(scores), 1)
        paths = _trace(
            grid,
            surfaces[first] - surfaces[second],
            np.full(len(first), -TOLERANCE),
            lambda yes, no: between_leaders(len(scores), yes, no),
        )
        faces, F = self._faces(shape, _edges(shape, paths))
        yield from _merged(faces, self.rule.decide(F).winner, np.full(len(faces), doubt))

    def _faces(self, shape: Any, edges: Any) -> tuple[Any, Floats]:
        """The faces that the edges enclose within the shape, and the machines' values at a place in each."""
        faces, inside = _enclosed(shape, edges)
        return faces, self.grid.interpolate(self.values, inside)

    def _outcome(self, F: Floats) -> tuple[Ints, Ints]:
        winner, doubt = self.rule.decide(F)
        return (winner if self.shared else np.where(doubt == Doubt.NONE, winner, UNSHARED)), doubt

    def deciding(self) -> list[Any]:
        """Look to the left and right of each edge: which boundaries change sign, and does the answer change?"""
        places, edge = shapely.get_coordinates(self.edges, return_index=True)
        counts = np.bincount(edge)
        middle = np.cumsum(counts) - counts + (counts - 1) // 2
        start, end = places[middle], places[middle + 1]
        centre, along = (start + end) / 2, end - start
        step = along[:, ::-1] * (-1e-7, 1e-7) / np.maximum(np.hypot(*along.T), 1e-300)[:, None]
        F = self.grid.interpolate(self.values, np.vstack([centre + step, centre - step]))
        answers = np.c_[self._outcome(F)].reshape(2, len(centre), 2)
        decides = (answers[0] != answers[1]).any(axis=1) & (np.abs(centre - 0.5) < 0.5).all(axis=1)
        positive = (self.rule.boundary_values(F.T) >= self.rule.thresholds()[:, None]).reshape(-1, 2, len(centre))
        return [self.edges[decides & (left != right)] for left, right in positive]


def _trace(grid: Grid, surfaces: Floats, thresholds: Floats, matters: Callable[[Bools, Bools], Bools]) -> list[Floats]:
    levels, yes, no = signs(surfaces, thresholds)
    flat = len(surfaces), -1
    wanted = ~(yes | no) & matters(yes.reshape(flat), no.reshape(flat)).reshape(yes.shape)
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
    """The paths and the shape's outline, broken wherever they cross."""
    lines = np.concatenate([shapely.get_parts(shape.boundary), as_lines(paths)])
    return shapely.get_parts(shapely.union_all(shapely.multilinestrings(lines)))


def _enclosed(shape: Any, edges: Any) -> tuple[Any, Floats]:
    faces = shapely.get_parts(shapely.polygonize(edges))
    inside = shapely.get_coordinates(shapely.point_on_surface(faces))
    within = shapely.contains_xy(shape, *inside.T)
    faces, inside = faces[within], inside[within]
    inside[_is_hair(faces)] += _ASIDE
    return faces, inside


def faces_between(paths: list[Floats]) -> tuple[Any, Floats]:
    """The view cut along the paths: its faces, and a place inside each."""
    return _enclosed(FRAME, _edges(FRAME, paths))


def _merged(faces: Any, winner: Ints, doubt: Ints) -> Iterator[Piece]:
    for label, reason in sorted(set(zip(winner.tolist(), doubt.tolist(), strict=True))):
        shape = _union(faces[(winner == label) & (doubt == reason)])
        if not shape.is_empty:
            yield Piece(label, reason, shape)


def _union(faces: Any) -> Any:
    """The faces joined, less any hair that found no neighbour to join."""
    shape = faces[0] if len(faces) == 1 else shapely.coverage_union_all(faces)
    if len(faces) > 1 and not shape.is_valid:  # a hole that touches its outline
        shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    parts = shapely.get_parts(shape)
    hairs = _is_hair(parts)
    return shapely.MultiPolygon(list(parts[~hairs])) if hairs.any() else shape


def _is_hair(polygons: Any) -> Bools:
    return shapely.area(polygons) < _HAIR * shapely.length(polygons)
