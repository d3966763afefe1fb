"""The best possible classifier for a known population, and its error.

The population is a mixture of Gaussians. Let pₖ(x) be the density of class k, times that class's share of the
population. The Bayes classifier gives x the class with the largest pₖ(x). Its error is 1 − ∫ maxₖ pₖ(x) dx, and no
classifier has a smaller error on new points.
"""

from functools import lru_cache

import numpy as np

from svmviz.arrays import Floats
from svmviz.progress import report_progress
from svmviz.scene import Scene
from svmviz.scene.population import Component, Population

_REACH = 6.0  # standard deviations, beyond which a Gaussian has a billionth of its mass
_FARTHEST = 1e100  # standard deviations; the square of a larger number could overflow
# A lattice of integration points is given by two Fibonacci numbers: its size, and the one before.
_FINE_LATTICE = (46_368, 28_657)
_COARSE_LATTICE = (10_946, 6_765)
_FEW_COMPONENTS = 12


def log_densities(population: Population, points: Floats) -> Floats:
    """Return log pₖ at the points (n, 2), apart from a constant, with a row for each class of the population."""
    return _log_densities(population, np.zeros(2), points)


def _log_densities(population: Population, origin: Floats, offsets: Floats) -> Floats:
    """Return the logarithm of each class's weighted density at n points, shape (classes, n).

    The points are origin + offsets. The two are not added first, since that would round a small offset away.
    """
    x, y = offsets.T
    by_class: dict[str, Floats] = {}
    for component in population:
        x_mean, y_mean = component.mean - origin
        x_sd, y_sd = component.sd
        across = np.minimum(np.abs(x - x_mean) / x_sd, _FARTHEST)
        up = np.minimum(np.abs(y - y_mean) / y_sd, _FARTHEST)
        log_density = np.log(component.weight) - np.log(x_sd) - np.log(y_sd) - (across**2 + up**2) / 2
        name = str(component.label)
        by_class[name] = np.logaddexp(by_class[name], log_density) if name in by_class else log_density
    return np.array(list(by_class.values()))


def bayes_error(scene: Scene) -> float | None:
    """Return the share of the scene's population that the Bayes classifier gets wrong. None without a population."""
    return _error_of(scene.population) if scene.population else None


@lru_cache(maxsize=32)
def _error_of(population: Population) -> float:
    """Return the Bayes error: the least error that any classifier can have on this population.

    The error is the average, over the population, of the chance of a mistake at x.

    Each component is integrated on its own scale, so that narrow and wide ones are equally exact.
    """
    errors = [_error_within(component, population) for component in population]
    return float(np.average(errors, weights=[component.weight for component in population]))


def _error_within(component: Component, population: Population) -> float:
    report_progress()
    z, weights = _standard_gaussian(*(_FINE_LATTICE if len(population) <= _FEW_COMPONENTS else _COARSE_LATTICE))
    logs = _log_densities(population, np.array(component.mean), z * component.sd)
    chance_of_likeliest_class = 1 / np.exp(logs - logs.max(axis=0)).sum(axis=0)
    return float(weights @ (1 - chance_of_likeliest_class))


@lru_cache(maxsize=2)
def _standard_gaussian(size: int, step: int) -> tuple[Floats, Floats]:
    """Return points (n, 2) and weights (n,) for averages over the standard Gaussian.

    The points are a Fibonacci lattice. Unlike a square grid, it has no rows that a straight boundary could follow.
    """
    index = np.arange(size, dtype=np.int64)
    unit = (np.column_stack([index, index * step % size]) + 0.5) / size
    z = _REACH * (2 * unit - 1)
    squared_radius = (z**2).sum(axis=1)
    near = squared_radius < _REACH**2
    density = np.exp(-squared_radius[near] / 2)
    return z[near], density / density.sum()
