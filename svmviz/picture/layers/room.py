"""Finds room for a label: inside the frame, never on another label, and off the points and lines if it can be.

Everything here is in pixels. A box is given by its centre and half its size.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.picture import budget

# The cost of covering one of each, on the scale on which 1 is a mild dislike of a position.
_POINT_COST = 5.0
_LINE_COST = 1.5
_DETAIL_COST = 2.0  # of a dot on an arrowhead, a slack or a small no-man's-land
_DETAIL_REACH = 4.0
_SPACING = 14.0  # between the dots that stand for a line
_MOST_DOTS = 2000  # on one path, which may reach far out of view
_BATCH = 64  # positions that are compared with the obstacles at a time

NO_POINTS = np.zeros((0, 2))


class Candidates(NamedTuple):
    """The positions that a label could have, and how much it dislikes each."""

    centres: Floats  # (n, 2)
    costs: Floats  # (n,)


class Room:
    def __init__(
        self,
        size: tuple[float, float],
        point_size: float,
        find_points: Callable[[], Floats],
        find_details: Callable[[], Floats],
    ) -> None:
        """Begin an empty plane of this size, in pixels.

        The two functions return what labels should not cover: the points, and dots on small details.

        They are called only if a label needs a new position. During a drag, most need none.
        """
        self.size = np.array(size)
        self._point_size = point_size
        self._find_points = find_points
        self._find_details = find_details
        self._lines: dict[str, Callable[[], list[Floats]]] = {}
        self._dots: dict[str, Floats] = {}
        self.taken: list[tuple[float, float, float, float]] = []  # boxes: x, y, half the width, half the height

    @cached_property
    def _details(self) -> Floats:
        return self._find_details()

    def take(self, centre: Floats, half: Floats) -> None:
        """Keep all later labels off this box."""
        x, y = centre.tolist()
        half_width, half_height = half.tolist()
        self.taken.append((x, y, half_width, half_height))

    def add_line(self, name: str, find_paths: Callable[[], list[Floats]]) -> None:
        """Make later labels avoid a line, except the label that has this name."""
        self._lines[name] = find_paths
        self._dots.pop(name, None)

    def has_line(self, name: str) -> bool:
        return name in self._lines

    def dots_of(self, name: str) -> Floats:
        """Return dots at even steps along a line that was added."""
        if name not in self._dots:
            self._dots[name] = dots_along(self._lines[name]())
        return self._dots[name]

    def best(
        self, candidates: Candidates, half: Floats, name: str, highest_cost: float = np.inf, padding: float = 0
    ) -> Floats | None:
        """Return the cheapest centre for the label of this name. None if none is free, or all cost too much.

        `padding` is room around the label for something small that will stand beside it.
        """
        points = self._find_points()
        lines = np.concatenate([NO_POINTS, *(self.dots_of(other) for other in self._lines if other != name)])
        for_the_candidates = len(candidates.centres) * (2 + len(self.taken) / 20)
        budget.spend(2 * budget.CALL + 12 * budget.VALUE * (len(points) + len(lines)) + for_the_candidates)

        centres, costs = self._off_other_labels(self._moved_inside(candidates, half + padding), half + padding)
        if not len(centres):
            return None
        costs = costs + _POINT_COST * hits(centres, half + padding + self._point_size / 2 + 2, points)
        costs += _LINE_COST * np.minimum(2, hits(centres, half + padding + _SPACING / 2, lines))
        if costs.min() > highest_cost:
            return None
        # Details decide where a label goes, but never that it is left out.
        costs[costs > highest_cost] = np.inf
        costs += _DETAIL_COST * hits(centres, half + _DETAIL_REACH, self._details)
        return centres[costs.argmin()]

    def is_free(self, centre: Floats, half: Floats) -> bool:
        """Return whether the box is inside the frame and off the other labels."""
        # There are few boxes, so plain floats are quicker than arrays.
        x, y = centre.tolist()
        half_width, half_height = half.tolist()
        width, height = self.size.tolist()
        if not (half_width < x < width - half_width and half_height < y < height - half_height):
            return False
        return all(
            abs(x - other_x) > other_width + half_width or abs(y - other_y) > other_height + half_height
            for other_x, other_y, other_width, other_height in self.taken
        )

    def cost_of_pointers(self, start: Floats, ends: Floats) -> Floats:
        """Return what a line from the start to each of the ends costs, for the labels that it would cross."""
        taken = np.reshape(self.taken, (-1, 4))
        along = start + np.multiply.outer(np.linspace(0.05, 1, 20), ends - start)
        within = (np.abs(along[:, :, None] - taken[:, :2]) < taken[:, 2:] + 2).all(axis=3)
        return _POINT_COST * within.any(axis=0).sum(axis=1)

    def clearance(self, centres: Floats) -> Floats:
        """Return the distance from each of the centres (n, 2) to the nearest point."""
        return distances_to_nearest(centres, self._find_points())

    def _moved_inside(self, candidates: Candidates, half: Floats) -> Candidates:
        inside = np.minimum(np.maximum(candidates.centres, half + 1), self.size - half - 1)
        return Candidates(inside, candidates.costs + np.abs(inside - candidates.centres).sum(axis=1) / 4)

    def _off_other_labels(self, candidates: Candidates, half: Floats) -> Candidates:
        x, y, half_width, half_height = np.reshape(self.taken, (-1, 4)).T
        apart_across = np.abs(candidates.centres[:, :1] - x) > half_width + half[0] + 1
        apart_up = np.abs(candidates.centres[:, 1:] - y) > half_height + half[1] + 1
        free = (apart_across | apart_up).all(axis=1) & (half < self.size / 2).all()
        return Candidates(candidates.centres[free], candidates.costs[free])


def dots_along(paths: list[Floats]) -> Floats:
    """Return dots at even steps along the paths, in an array (n, 2)."""
    dots = [np.zeros(0, complex)]
    for path in paths:
        vertices = path[:, 0] + 1j * path[:, 1]  # as complex numbers, both axes are interpolated at once
        travelled = np.zeros(len(vertices))
        np.abs(vertices[1:] - vertices[:-1]).cumsum(out=travelled[1:])
        spacing = max(_SPACING, travelled[-1] / _MOST_DOTS)
        steps = np.arange(min(spacing, travelled[-1]) / 2, travelled[-1], spacing)
        dots.append(np.interp(steps, travelled, vertices))
    return np.concatenate(dots).view(float).reshape(-1, 2)


def hits(centres: Floats, half: Floats, obstacles: Floats) -> Floats:
    """Return how many obstacles lie in the box around each centre."""
    if not len(obstacles):
        return np.zeros(len(centres))
    if len(centres) * len(obstacles) < 20_000:
        return _count_in_boxes(centres, half, obstacles)
    # Centres that follow each other are close together, so each batch of them is near few of the obstacles.
    counts = []
    for first in range(0, len(centres), _BATCH):
        batch = centres[first : first + _BATCH]
        left, bottom = batch.min(axis=0) - half
        right, top = batch.max(axis=0) + half
        x, y = obstacles.T
        counts.append(_count_in_boxes(batch, half, obstacles[(left < x) & (x < right) & (bottom < y) & (y < top)]))
    return np.concatenate(counts)


def _count_in_boxes(centres: Floats, half: Floats, obstacles: Floats) -> Floats:
    near_across = np.abs(centres[:, :1] - obstacles[:, 0]) < half[0]
    near_up = np.abs(centres[:, 1:] - obstacles[:, 1]) < half[1]
    return (near_across & near_up).sum(axis=1)


def distances_to_nearest(centres: Floats, obstacles: Floats) -> Floats:
    """Return the distance from each centre to the nearest obstacle, which is infinite if there is none."""
    squares = [np.zeros(0)]
    for first in range(0, len(centres), _BATCH):
        batch = centres[first : first + _BATCH]
        with np.errstate(over="ignore"):  # a centre may be very far out of view
            to_each = (batch[:, :1] - obstacles[:, 0]) ** 2 + (batch[:, 1:] - obstacles[:, 1]) ** 2
        squares.append(to_each.min(axis=1, initial=np.inf))
    return np.sqrt(np.concatenate(squares))
