"""All the computational geometry that a picture needs, done by Shapely.

The static site has no Shapely. There `site/backends/geometry.py` takes the place of this module, with the same
functions. So the rest of `picture` treats a shape as opaque, and only hands it back to these functions.

Most functions take a batch of shapes, because a call costs more than its work. Where one shape gives several results,
an array `owner` comes with them: for each result, the index of the shape that it came from.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints, owners

Shape = Any  # a line or a polygon, or several of them as one
Shapes = NDArray[np.object_]
Batch = Sequence[Shape] | Shapes

UNIT_SQUARE: Shape = shapely.box(0, 0, 1, 1)


def _array(shapes: Batch) -> Shapes:
    return np.asarray(shapes, dtype=object)


# Making shapes, and taking them apart


def lines(paths: Sequence[Floats]) -> Shapes:
    """Return a line for each path. A path has the shape (n, 2), with n ≥ 2."""
    if not paths:
        return _array([])
    return shapely.linestrings(np.concatenate(paths), indices=owners(paths))


def collect(polygons: Batch) -> Shape:
    """Return one shape whose parts are these single polygons, which must not share an edge."""
    return shapely.multipolygons(_array(polygons)) if len(polygons) else shapely.MultiPolygon()


def parts(shapes: Batch) -> tuple[Shapes, Ints]:
    """Return the single lines or polygons of which the shapes consist, and the owner of each."""
    return shapely.get_parts(_array(shapes), return_index=True)


def rings(shapes: Batch) -> tuple[Shapes, Ints]:
    """Return the polygons' outlines (anticlockwise) and holes (clockwise) as lines, and the owner of each."""
    polygons, shape_of_polygon = parts(shapes)
    found, polygon_of_ring = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    return found, shape_of_polygon[polygon_of_ring]


def vertices(shapes: Batch) -> tuple[Floats, Ints]:
    """Return the vertices of all the shapes as an array (n, 2), and the owner of each."""
    return shapely.get_coordinates(_array(shapes), return_index=True)


# Measuring


def count_parts(shapes: Batch) -> int:
    """Return how many single lines or polygons the shapes have in all."""
    return int(shapely.get_num_geometries(_array(shapes)).sum())


def count_vertices(shapes: Batch) -> int:
    """Return how many vertices the shapes have in all."""
    return int(shapely.get_num_coordinates(_array(shapes)).sum())


def areas(shapes: Batch) -> Floats:
    """Return the area of each shape."""
    return shapely.area(_array(shapes))


def lengths(shapes: Batch) -> Floats:
    """Return the length of each line, or the perimeter of each polygon."""
    return shapely.length(_array(shapes))


def bounds(shapes: Batch) -> Floats:
    """Return the box around each shape as a row (x0, y0, x1, y1). An empty shape has NaN."""
    return shapely.bounds(_array(shapes))


def inner_points(polygons: Batch) -> Floats:
    """Return one point inside each polygon, as an array (n, 2). No polygon may be empty."""
    return shapely.get_coordinates(shapely.point_on_surface(_array(polygons)))


def contains(polygons: Batch, owner: Ints, points: Floats) -> Bools:
    """Return whether each point lies inside `polygons[owner]`.

    This builds an index inside each polygon, so no other thread may use the same polygons.
    """
    polygons = _array(polygons)
    shapely.prepare(polygons)
    return shapely.contains_xy(polygons[owner], points[:, 0], points[:, 1])


# Cutting


def node(polygons: Batch, paths: Sequence[Floats]) -> Shape:
    """Return the polygons' outlines and the paths as one shape, whose lines are broken wherever they cross."""
    outlines = shapely.boundary(_array(polygons))
    return shapely.union_all(shapely.geometrycollections([*outlines, *lines(paths)]))


def polygonize(edges: Shapes) -> tuple[Shapes, Ints]:
    """Return the faces that each row of `edges` encloses, and the row of each. Edges may meet only at their ends."""
    return parts(shapely.polygonize(edges))


def clip(shapes: Batch) -> Shapes:
    """Return the part of each line that lies in the unit square."""
    return shapely.clip_by_rect(_array(shapes), 0, 0, 1, 1)


def intersections(first: Batch, second: Batch) -> Shapes:
    """Return what each shape of `first` has in common with the shape of `second` at the same index."""
    return shapely.intersection(_array(first), _array(second))


# Joining and tidying


def union(polygons: Batch, grid_size: float | None = None) -> Shape:
    """Return valid polygons as one shape. With `grid_size`, vertices are rounded to multiples of it."""
    return shapely.union_all(_array(polygons), grid_size=grid_size)


def coverage_union(faces: Batch) -> Shape | None:
    """Return a quick union of faces that share whole edges, or None if that gives no valid shape."""
    with suppress(shapely.errors.GEOSException):
        shape = shapely.coverage_union_all(_array(faces))
        if shape.is_valid:
            return shape
    return None


def merge_lines(edges: Shapes, owner: Ints) -> tuple[Shapes, Ints]:
    """Join the edges of each owner end to end, and return the lines and their owners. `owner` is in rising order."""
    if not len(edges):
        return edges, owner
    grouped = shapely.multilinestrings(edges, indices=owner, out=np.full(owner[-1] + 1, None))
    return parts(shapely.line_merge(grouped))


def make_valid(polygons: Batch) -> Shapes:
    """Return the polygons, each mended if it touches or crosses itself."""
    mended = np.array(polygons, dtype=object)
    broken = ~shapely.is_valid(mended)
    if broken.any():
        mended[broken] = shapely.make_valid(mended[broken], method="structure", keep_collapsed=False)
    return mended


def simplify(shapes: Batch, tolerance: float) -> Shapes:
    """Return copies with fewer vertices, which are nowhere farther than `tolerance` from the shapes."""
    return shapely.simplify(_array(shapes), tolerance, preserve_topology=False)
