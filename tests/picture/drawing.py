"""Looking at a picture through its geometry."""

from itertools import combinations

import numpy as np
import shapely

import svmviz
from svmviz.picture.plane import draw
from svmviz.picture.shapes import Text


def picture_of(scene, **options):
    return draw(scene, svmviz.fit(scene), **options)


def drawn(scene, role, **options):
    return [shape for shape in picture_of(scene, **options).shapes if shape.role == role]


def area_of(area):
    return sum(shapely.Polygon(ring).area * (1 if shapely.LinearRing(ring).is_ccw else -1) for ring in area.rings)


def pixels(picture, places):
    view = picture.view
    return (np.asarray(places) - (view.x0, view.y0)) / (view.width, view.height) * picture.size


def colliding(picture):
    """The pairs of texts that overlap."""
    texts = [shape for shape in picture.shapes if isinstance(shape, Text)]
    assert texts
    return [
        (a, b)
        for a, b in combinations(texts, 2)
        if (np.abs(pixels(picture, a.at) - pixels(picture, b.at)) < np.add(a.box, b.box) / 2 - 1e-6).all()
    ]
