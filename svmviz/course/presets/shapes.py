"""Made-up points. Each shape returns one list of points for each class."""

import cmath
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

# A point is x + yi, so that turning it is a multiplication.
Groups: TypeAlias = list[list[complex]]
Jitter: TypeAlias = Callable[[], complex]


def jitter(noise: float, seed: int | str) -> Jitter:
    """Return a source of bell-shaped offsets, with standard deviation `noise` on each axis.

    It uses `random()` alone, the one generator whose sequence Python promises never to change.
    """
    uniform = random.Random(seed).random

    def bell() -> float:
        return 2 * noise * (uniform() + uniform() + uniform() - 1.5)

    return lambda: complex(bell(), bell())


def _turn(turns: float) -> complex:
    return cmath.rect(1, math.tau * turns)


def _along(curve: Callable[[float], complex], count: int, offset: Jitter) -> list[complex]:
    """Return points spread evenly along curve(t), for t between 0 and 1."""
    return [curve((step + 0.5) / count) + offset() for step in range(count)]


def _around(centres: Sequence[complex], count: int, offset: Jitter) -> list[complex]:
    return [centres[step % len(centres)] + offset() for step in range(count)]


def triangle(count: int, offset: Jitter) -> Groups:
    """Return a pinwheel: each arm's tip points at the side of the next, which pushes the three lines apart."""

    def arm(step: int) -> complex:
        t = step / max(count - 1, 1)
        swell = 1.3 * math.sqrt(abs(math.sin(math.pi * t)))  # every second point, on the outer side only
        return complex(4.1 + swell * (step % 2), -4.1 + 10.1 * t)

    return [[(arm(step) + offset()) * _turn(k / 3) for step in range(count)] for k in range(3)]


def blobs(count: int, offset: Jitter) -> Groups:
    return [_around([4.2 * _turn(1 / 4 + k / 3)], count, offset) for k in range(3)]


def five(count: int, offset: Jitter) -> Groups:
    return [_around([5 * _turn(1 / 4 + k / 5)], count, offset) for k in range(5)]


def tree(count: int, offset: Jitter) -> Groups:
    """Return the points of four classes for a tree.

    Classes 2 and 3 reach past each other, so no straight line parts 1 and 2 from 3 and 4.
    """
    return [_around([centre], count, offset) for centre in (-4.5 + 3.5j, -0.5 - 3.5j, 0.5 + 3.5j, 4.5 - 3.5j)]


def imbalance(count: int, offset: Jitter) -> Groups:
    """Return two large classes, and a small one that lies against both."""
    small = [0.6 * point + 2.6j for point in _around([0], max(2, count // 8), offset)]
    return [small, _around([-3.2 - 1j], count, offset), _around([3.2 - 1j], count, offset)]


def xor(count: int, offset: Jitter) -> Groups:
    return [_around([corner, -corner], count, offset) for corner in (3.5 + 3.5j, 3.5 - 3.5j)]


def rings(count: int, offset: Jitter) -> Groups:
    circles = [_along(_turn, count, lambda: 0) for _ring in range(3)]
    return [[(1 + 2.6 * k) * point + offset() for point in circles[k]] for k in range(3)]


def moons(count: int, offset: Jitter) -> Groups:
    halves = [_along(lambda t: 4.4 * _turn(t / 2) - (2.2 + 1j), count, offset) for _half in range(2)]
    return [halves[0], [-point for point in halves[1]]]


def spirals(count: int, offset: Jitter) -> Groups:
    arm = [_along(lambda t: (0.8 + 6 * t**0.7) * _turn(0.85 * t**0.7), count, offset) for _arm in range(3)]
    return [[point * _turn(k / 3) for point in arm[k]] for k in range(3)]


@dataclass(frozen=True)
class Mixture:
    """A population of equally large classes, each of which is a few equally heavy, round Gaussians."""

    means: Groups  # of each class's Gaussians

    def population(self, sd: float, classes: Sequence[Any]) -> list[dict[str, Any]]:
        """Return the mixture as a Scene takes it. Without any spread it has no density, and so there is none."""
        if sd < 1e-9:
            return []
        return [
            {"class": label, "mean": (mean.real, mean.imag), "sd": sd, "weight": 1 / len(means)}
            for label, means in zip(classes, self.means, strict=True)
            for mean in means
        ]

    def sample(self, count: int, sd: float, seed: int | str) -> Groups:
        """Return `count` points of each class. Like `jitter`, this uses `random()` alone."""
        uniform = random.Random(seed).random

        def draw(means: list[complex]) -> complex:
            mean = means[int(uniform() * len(means))]
            radius = math.sqrt(-2 * math.log(1 - uniform()))  # with a uniform angle, this gives a Gaussian
            return mean + sd * radius * _turn(uniform())

        return [[draw(means) for _point in range(count)] for means in self.means]


# The two classes reach into each other, so the best boundary is a wave.
MIXTURE = Mixture([[-4.5 + 0.5j, -1 + 3.5j, 1.5 - 0.5j, 4.5 + 3.5j], [-4.5 - 3.5j, -1.5 + 0.5j, 1 - 3.5j, 4.5 - 0.5j]])
