"""Cutting shapes into faces along lines, and joining faces again. Everything is in unit coordinates."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.picture import budget, geometry
from svmviz.picture.geometry import UNIT_SQUARE, Batch, Shape, Shapes

# Lines that should coincide, or meet in one point, miss each other by rounding. They then enclose a sliver:
# a face that is thinner than this share of the view.
_SLIVER_WIDTH = 1e-9
# The rule is asked this far from an edge, or from a sliver, which so gets the answer of a neighbour and joins it.
_STEP = 1e-7
_STEP_OFF_A_SLIVER = _STEP * np.array([0.8090170, 0.5877853])  # in a direction that no tidy line has

Key = tuple[int, ...]


class Edges(NamedTuple):
    """Lines that meet only at their ends."""

    lines: Shapes  # (n,)
    middles: Floats  # (n, 2) a point on each line
    sides: Floats  # (2, n, 2) a point just left of each middle, and one just right of it


class Faces(NamedTuple):
    polygons: Shapes  # (n,)
    inside: Floats  # (n, 2) a point inside each polygon

    def where(self, chosen: Bools) -> "Faces":
        return Faces(self.polygons[chosen], self.inside[chosen])

    def followed_by(self, others: "Faces") -> "Faces":
        return Faces(np.concatenate([self.polygons, others.polygons]), np.concatenate([self.inside, others.inside]))


def network_of(polygons: Batch, paths: list[Floats]) -> Shape:
    """Return the polygons' outlines and the paths as one shape, whose lines are broken wherever they cross."""
    budget.spend(budget.CALL)
    return geometry.node(polygons, paths)


def edges_in(network: Shape) -> Edges:
    """Return the single edges of a network, with a point on each and a point to either side of it."""
    budget.spend(budget.EDGE * geometry.count_parts([network]))
    lines, _owner = geometry.parts([network])
    vertices, line_of_vertex = geometry.vertices(lines)
    counts = np.bincount(line_of_vertex)
    middle_vertex = counts.cumsum() - counts + (counts - 1) // 2
    start = vertices[middle_vertex]
    end = vertices[middle_vertex + 1]
    middles = (start + end) / 2
    along = end - start
    to_the_left = along[:, ::-1] * (-_STEP, _STEP) / np.maximum(np.hypot(*along.T), 1e-300)[:, None]
    return Edges(lines, middles, np.array([middles + to_the_left, middles - to_the_left]))


def faces_of_view(edges: Batch) -> Faces:
    """Return the faces that the edges enclose within the view. The view's frame must be among the edges."""
    faces, _owner = _polygonized(np.asarray(edges, dtype=object).reshape(1, -1))
    u, v = faces.inside.T
    in_view = (0 < u) & (u < 1) & (0 < v) & (v < 1)
    return _stepping_off_slivers(faces.where(in_view))


def faces_between(paths: list[Floats]) -> Faces:
    """Return the faces into which the paths cut the view."""
    return faces_of_view([network_of([UNIT_SQUARE], paths)])


def faces_within(shapes: list[Shape], networks: list[Shape]) -> tuple[Faces, Ints]:
    """Return the faces that each shape's network encloses within that shape, and the shape's index for each face."""
    faces, owner = _polygonized(np.asarray(networks, dtype=object).reshape(-1, 1))
    within = geometry.contains(shapes, owner, faces.inside)
    return _stepping_off_slivers(faces.where(within)), owner[within]


def _polygonized(edges: Shapes) -> tuple[Faces, Ints]:
    budget.spend(budget.EDGE * geometry.count_parts(edges.ravel()))
    polygons, owner = geometry.polygonize(edges)
    return Faces(polygons, geometry.inner_points(polygons)), owner


def _stepping_off_slivers(faces: Faces) -> Faces:
    faces.inside[_is_sliver(faces.polygons)] += _STEP_OFF_A_SLIVER
    return faces


def _is_sliver(polygons: Shapes) -> Bools:
    return geometry.areas(polygons) < _SLIVER_WIDTH * geometry.lengths(polygons)


def merged_by(polygons: Shapes, *keys: Ints) -> Iterator[tuple[Key, Shape]]:
    """Yield each combination of keys with the union of the polygons that have it.

    Each of `keys` has a number for each polygon. A sliver that found no neighbour to join is left out.
    """
    groups = _grouped(polygons, keys)
    shapes = [union(group) for group in groups.values()]
    parts, owner = geometry.parts(shapes)
    slivers = _is_sliver(parts)
    with_slivers = set(owner[slivers].tolist())
    with_area = set(owner[~slivers].tolist())
    for index, key in enumerate(groups):
        if index not in with_area:
            continue
        if index in with_slivers:
            yield key, geometry.collect(parts[(owner == index) & ~slivers])
        else:
            yield key, shapes[index]


def collected_by(polygons: Shapes, *keys: Ints) -> Iterator[tuple[Key, Shape]]:
    """Yield each combination of keys with the polygons that have it, as one shape.

    It is quicker than `merged_by`, but no two polygons with the same keys may have an edge in common.
    """
    for key, group in _grouped(polygons, keys).items():
        yield key, group[0] if len(group) == 1 else geometry.collect(group)


def _grouped(polygons: Shapes, keys: tuple[Ints, ...]) -> dict[Key, list[Shape]]:
    """Return the polygons that have each combination of keys, in rising order of the keys."""
    groups = defaultdict(list)
    combinations = zip(*(numbers.tolist() for numbers in keys), strict=True)
    for polygon, key in zip(polygons, combinations, strict=True):
        groups[key].append(polygon)
    return {key: groups[key] for key in sorted(groups)}


def union(faces: Batch) -> Shape:
    """Return the faces of one network as one shape."""
    if len(faces) == 1:
        return faces[0]
    budget.spend(budget.CALL)
    # The quick union fails where a hole touches its outline, or where rounding has folded a face.
    quick = geometry.coverage_union(faces)
    return geometry.union(geometry.make_valid(faces)) if quick is None else quick


def welded(shapes: Batch, gap: float = _SLIVER_WIDTH / 100) -> Shape:
    """Return shapes of different networks as one. Rounding may have left gaps of about this width between them."""
    budget.spend(3 * budget.VERTEX * geometry.count_vertices(shapes))
    return geometry.union(geometry.make_valid(shapes), grid_size=gap)
