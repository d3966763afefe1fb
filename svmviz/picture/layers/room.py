"""Finds room for a label: inside the frame, never on another label, and off the points and lines if it can be.

Everything here is in pixels. A box is its centre and half its size.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from svmviz.arrays import Floats
from svmviz.picture import budget

# What it costs to cover a point, and a piece of line, on the scale on which 1 is a mild dislike of a place.
_POINT_COST, _LINE_COST = 5.0, 1.5
_SPACING = 14.0  # between the places that stand for a line


class Candidates(NamedTuple):
    places: Floats  # (n, 2)
    costs: Floats  # (n,)


class Room:
    def __init__(self, size: tuple[float, float], points: Floats, point_size: float) -> None:
        self.size, self.points, self.point_size = np.array(size), points, point_size
        self.lines: dict[str, Floats] = {}  # places along each line, by the name of its own label
        self.taken = np.zeros((0, 4))

    def take(self, centre: Floats, half: Floats) -> None:
        self.taken = np.concatenate([self.taken, np.concatenate([centre, half])[None]])

    def best(self, candidates: Candidates, half: Floats, name: str, worst: float = np.inf) -> Floats | None:
        """The cheapest place for the label of this name. None if none is free, or all cost more than `worst`."""
        obstacles = len(self.points) + sum(map(len, self.lines.values()))
        budget.spend(
            2 * budget.CALL + 12 * budget.VALUE * obstacles + len(candidates.places) * (2 + len(self.taken) / 20)
        )
        candidates = self._moved_inside(candidates, half)
        places, costs = self._off_other_labels(candidates, half)
        if not len(places):
            return None
        costs = costs + self._points_covered(places, half) + self._lines_covered(places, half, name)
        return places[costs.argmin()] if costs.min() <= worst else None

    def is_free(self, centre: Floats, half: Floats) -> bool:
        """Whether the box is inside the frame and off the other labels."""
        apart = (np.abs(centre - self.taken[:, :2]) > self.taken[:, 2:] + half).any(axis=1)
        return bool(apart.all() and (np.abs(centre - self.size / 2) < self.size / 2 - half).all())

    def labels_between(self, start: Floats, ends: Floats) -> Floats:
        """What it costs to draw a line from the start to each of the ends, for the labels that it would cross."""
        along = start + np.multiply.outer(np.linspace(0.05, 1, 20), ends - start)
        within = (np.abs(along[:, :, None] - self.taken[:, :2]) < self.taken[:, 2:] + 2).all(axis=3)
        return _POINT_COST * within.any(axis=0).sum(axis=1)

    def _moved_inside(self, candidates: Candidates, half: Floats) -> Candidates:
        inside = np.minimum(np.maximum(candidates.places, half + 1), self.size - half - 1)
        return Candidates(inside, candidates.costs + np.abs(inside - candidates.places).sum(axis=1) / 4)

    def _off_other_labels(self, candidates: Candidates, half: Floats) -> Candidates:
        gaps = np.abs(candidates.places[:, None] - self.taken[:, :2]) - self.taken[:, 2:] - half
        free = (gaps.max(axis=2) > 1).all(axis=1) & (half < self.size / 2).all()
        return Candidates(candidates.places[free], candidates.costs[free])

    def _points_covered(self, places: Floats, half: Floats) -> Floats:
        return _POINT_COST * hits(places, half + self.point_size / 2 + 2, self.points)

    def _lines_covered(self, places: Floats, half: Floats, own: str) -> Floats:
        others = np.concatenate([np.zeros((0, 2)), *(along for name, along in self.lines.items() if name != own)])
        return _LINE_COST * np.minimum(2, hits(places, half + _SPACING / 2, others))

    def clearance(self, places: Floats) -> Floats:
        """Each place's distance from the nearest point."""
        return self._point_tree.query(places)[0]

    @cached_property
    def _point_tree(self) -> KDTree:
        return KDTree(self.points)


def places_along(paths: list[Floats]) -> Floats:
    """Places at even steps along the paths."""
    places = [np.zeros(0, complex)]
    for path in paths:
        z = path[:, 0] + 1j * path[:, 1]  # as complex numbers, both axes are interpolated at once
        travelled = np.zeros(len(z))
        np.abs(z[1:] - z[:-1]).cumsum(out=travelled[1:])
        steps = np.arange(min(_SPACING, travelled[-1]) / 2, travelled[-1], _SPACING)
        places.append(np.interp(steps, travelled, z))
    return np.concatenate(places).view(float).reshape(-1, 2)


def hits(centres: Floats, half: Floats, obstacles: Floats) -> Floats:
    """How many obstacles lie in the box around each centre."""
    if len(centres) * len(obstacles) > 100_000:
        return KDTree(obstacles / half).query_ball_point(centres / half, 1.0, p=np.inf, return_length=True)
    near = np.abs(centres[:, :1] - obstacles[:, 0]) < half[0]
    return (near & (np.abs(centres[:, 1:] - obstacles[:, 1]) < half[1])).sum(axis=1)
