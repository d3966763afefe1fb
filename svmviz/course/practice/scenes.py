"""Small scenes on whole coordinates, made by chance. Classes are 1, 2, 3, …"""

import cmath
import math
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from svmviz.scene import Scene

REACH = 6  # no coordinate is larger
# Between two support vectors this far apart, w = 2d/‖d‖² has one decimal.
_STEPS = [(x, y) for x in range(-4, 5) for y in range(-4, 5) if x * x + y * y in (4, 5, 8, 10, 16, 20)]
# With a corner against the opposite side, w is twice that side over twice the area: these keep it short.
_DOUBLE_AREAS = (20, 40)
_TRIES = 1000

Point = tuple[int, int]


def scene_of(groups: Sequence[Sequence[Any]], **settings: Any) -> Scene:
    """Return a scene with one class for each group of points, with a hard margin unless `settings` has a C."""
    labels = [number for number, group in enumerate(groups, 1) for _point in group]
    edge = REACH + 1
    usual: dict[str, Any] = {"C": math.inf, "aspect": 1, "view": (-edge, edge, -edge, edge)}
    return Scene([point for group in groups for point in group], labels, **usual | settings)


def any_point(random: Random, reach: int = REACH - 1) -> Point:
    return random.randint(-reach, reach), random.randint(-reach, reach)


def ring(random: Random, K: int) -> list[list[Point]]:
    """K groups around the origin, in order. Each is stretched like a pinwheel's arm, which leaves room for ties."""
    start = random.random()
    twist = random.choice((-1, 1))
    groups = []
    for k in range(K):
        ends = (
            cmath.rect(radius + random.uniform(-0.7, 0.7), math.tau * (start + (k + turn * twist) / K))
            for radius, turn in ((2.8, 0.0), (5.2, random.uniform(0.2, 0.9)))
        )
        groups.append([(round(end.real), round(end.imag)) for end in ends])
    return groups


def three_duels(random: Random) -> list[list[Point]]:
    """Return the points of each class.

    Three classes whose one-vs-one lines are short to write: each pair has two points that face each other.
    """
    while True:
        # Many tries at once, as few succeed. Duel m is between class m, at p, and the next class, at q.
        tries = np.random.RandomState(random.getrandbits(32))
        p = tries.randint(-4, 5, (_TRIES, 3, 2))
        step = np.array(_STEPS)[tries.randint(len(_STEPS), size=(_TRIES, 3))]
        q = p + step
        # Each class has a second point, from its other duel. It must lie behind the first, away from the line.
        other_p = np.roll(q, 1, axis=1)
        other_q = np.roll(p, -1, axis=1)
        behind = (((other_p - p) * step).sum(axis=2) <= 0) & (((other_q - q) * step).sum(axis=2) >= 0)
        distinct = (other_p != p).any(axis=2)
        in_reach = np.abs(q).max(axis=2) <= REACH
        good_tries = np.flatnonzero((behind & distinct & in_reach).all(axis=1))
        if len(good_tries):
            row = good_tries[0]
            return [[tuple(first), tuple(second)] for first, second in zip(p[row], other_p[row], strict=True)]


def three_corners(random: Random) -> list[list[Point]]:
    """Return the points of three classes whose one-vs-rest lines are short to write.

    They are an acute triangle, and a point behind each corner.
    """
    while True:
        corners = np.array([any_point(random, 4) for _corner in range(3)])
        sides = corners - np.roll(corners, 1, axis=0)
        acute = ((sides * np.roll(sides, 1, axis=0)).sum(axis=1) < 0).all()
        if acute and abs(sides[0, 0] * sides[1, 1] - sides[0, 1] * sides[1, 0]) in _DOUBLE_AREAS:
            outward = np.sign(3 * corners - corners.sum(axis=0))
            return [[tuple(corner), tuple(corner + step)] for corner, step in zip(corners, outward, strict=True)]
