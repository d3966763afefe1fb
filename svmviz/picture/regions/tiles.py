"""The result of `svmviz.regions`: a partition as Shapely polygons in the user's coordinates."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import shapely

from svmviz.multiclass.model import Model
from svmviz.picture import geometry
from svmviz.picture.regions.grid import is_straight, to_data
from svmviz.scene import Label, View


@dataclass(frozen=True)
class Region:
    """One tile of a view."""

    label: Label
    ambiguous: bool
    polygon: shapely.Polygon


def tiles_of(model: Model, view: View, pieces: list[Any]) -> list[Region]:
    """Return a tile for each single polygon of a partition's pieces."""
    shapes: Any = [piece.shape for piece in pieces]
    if is_straight(model):  # drop the vertices where a straight side crossed the grid
        shapes = geometry.simplify(shapely.normalize(shapes), 1e-12)
    shapes = shapely.transform(shapes, partial(to_data, view))
    # Far from 0 the data's coordinates are coarser than the view's, so rounding can fold a narrow part over.
    polygons, owner = geometry.parts(geometry.make_valid(shapes))
    return [
        Region(model.classes[pieces[index].winner], bool(pieces[index].doubt), polygon)
        for index, polygon in zip(owner, polygons, strict=True)
        if not polygon.is_empty
    ]
