"""Cutting shapes into faces along lines, and joining faces again. All is Shapely, in unit coordinates."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import compress
from typing import Any

import numpy as np
import shapely

from svmviz.arrays import Bools, Floats, Ints, owners
from svmviz.picture import budget

FRAME = shapely.box(0, 0, 1, 1)

# Lines that should coincide, or meet in one point, miss by rounding and enclose a hair of a face.
# A face thinner than this share of the view takes the answer from a short step aside, so it joins a neighbour.
_HAIR, _STEP = 1e-9, 1e-7
_ASIDE = _STEP * np.array([0.8090170, 0.5877853])


def as_lines(paths: list[Floats]) -> Any:
    """An array of Shapely lines."""
    if not paths:
        return np.array([], dtype=object)
    return shapely.linestrings(np.concatenate(paths), indices=owners(paths))


def edges_of(shapes: Any, paths: list[Floats]) -> Any:
    """The paths and the shapes' outlines as one geometry, broken wherever they cross."""
    budget.spend(budget.CALL)
    return shapely.union_all(shapely.geometrycollections([*shapely.boundary(shapes), *as_lines(paths)]))


def sides_of_edges(joined: Any) -> tuple[Any, Floats, Floats]:
    """The n edges of `edges_of`, a place on each (n, 2), and one a short step to either side of it (2, n, 2)."""
    budget.spend(budget.EDGE * shapely.get_num_geometries(joined))
    edges = shapely.get_parts(joined)
    places, counts = shapely.get_coordinates(edges), shapely.get_num_coordinates(edges)
    middle = counts.cumsum() - counts + (counts - 1) // 2
    start, end = places[middle], places[middle + 1]
    centre, along = (start + end) / 2, end - start
    step = along[:, ::-1] * (-_STEP, _STEP) / np.maximum(np.hypot(*along.T), 1e-300)[:, None]
    return edges, centre, np.array([centre + step, centre - step])


def enclosed(shapes: list[Any], edges: Any) -> tuple[Any, Floats, Ints]:
    """The faces that each shape's edges enclose within it, a place inside each face, and the number of its shape.

    `edges` has one geometry for each shape, or a row of them.
    """
    edges = np.asarray(edges, dtype=object).reshape(len(shapes), -1)
    budget.spend(budget.EDGE * shapely.get_num_geometries(edges).sum())
    faces, owner = shapely.get_parts(shapely.polygonize(edges), return_index=True)
    inside = shapely.get_coordinates(shapely.point_on_surface(faces))
    within = shapely.contains_xy(np.array(shapes, dtype=object)[owner], *inside.T)
    faces, inside = faces[within], inside[within]
    inside[_is_hair(faces)] += _ASIDE
    return faces, inside, owner[within]


def faces_between(paths: list[Floats]) -> tuple[Any, Floats]:
    """The view cut along the paths: its faces, and a place inside each."""
    return enclosed([FRAME], [edges_of([FRAME], paths)])[:2]


def merged(faces: Any, *marks: Ints) -> Iterator[tuple[tuple[int, ...], Any]]:
    """Each combination of marks, with the faces that have it joined, less any hair that found no neighbour to join."""
    alike = _alike(faces, marks)
    keys = sorted(alike)
    shapes = np.array([union(alike[key]) for key in keys], dtype=object)
    parts, owner = shapely.get_parts(shapes, return_index=True)
    hairs = _is_hair(parts)
    for hairy in set(owner[hairs].tolist()):
        shapes[hairy] = shapely.MultiPolygon(list(parts[(owner == hairy) & ~hairs]))
    return compress(zip(keys, shapes, strict=True), ~shapely.is_empty(shapes))


def gathered(faces: Any, *marks: Ints) -> Iterator[tuple[tuple[int, ...], Any]]:
    """The same, where no two faces with the same marks have an edge in common."""
    alike = _alike(faces, marks)
    return (
        (key, alike[key][0] if len(alike[key]) == 1 else shapely.multipolygons(alike[key])) for key in sorted(alike)
    )


def _alike(faces: Any, marks: tuple[Ints, ...]) -> dict[tuple[int, ...], list[Any]]:
    alike = defaultdict(list)
    for face, key in zip(faces, zip(*(mark.tolist() for mark in marks), strict=True), strict=True):
        alike[key].append(face)
    return alike


def union(faces: Any) -> Any:
    """The quick union drops shared edges. It fails where a hole touches its outline, or rounding has folded a face."""
    if len(faces) == 1:
        return faces[0]
    budget.spend(budget.CALL)
    with suppress(shapely.errors.GEOSException):
        if (shape := shapely.coverage_union_all(faces)).is_valid:
            return shape
    return shapely.union_all(valid(faces))


def welded(shapes: list[Any], within: float = _HAIR / 100) -> Any:
    """Shapes that were cut apart separately, and so meet only to within rounding, as one."""
    budget.spend(3 * budget.VERTEX * shapely.get_num_coordinates(shapes).sum())
    return shapely.union_all(valid(shapes), grid_size=within)


def valid(shapes: Any) -> Any:
    """The polygons, each mended if it touches or crosses itself."""
    shapes = np.array(shapes, dtype=object)
    if (broken := ~shapely.is_valid(shapes)).any():
        shapes[broken] = shapely.make_valid(shapes[broken], method="structure", keep_collapsed=False)
    return shapes


def _is_hair(polygons: Any) -> Bools:
    return shapely.area(polygons) < _HAIR * shapely.length(polygons)
