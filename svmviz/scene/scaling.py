"""The step from the user's units to the ones that the machines are trained in."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats


@dataclass(frozen=True)
class Scaling:
    centre: tuple[float, ...] = (0.0, 0.0)
    spread: tuple[float, ...] = (1.0, 1.0)

    @classmethod
    def of(cls, points: Floats, standardize: bool) -> "Scaling":
        """Return the scaling of points (n, d) to z-scores, or else no change. A constant column is only centred."""
        if not standardize or not len(points):
            return cls((0.0,) * points.shape[1], (1.0,) * points.shape[1])
        columns = np.sort(points, axis=0)  # so that the order of rows cannot change the rounding
        deviation = columns.std(axis=0)
        spread = np.where((columns[0] < columns[-1]) & (deviation > 0), deviation, 1.0)
        return cls(tuple(columns.mean(axis=0).tolist()), tuple(spread.tolist()))

    def __call__(self, points: Floats) -> Floats:
        return (points - self.centre) / self.spread

    def undo(self, points: Floats) -> Floats:
        return points * self.spread + self.centre


def scale_gamma(points: Floats, standardize: bool) -> float:
    """Return scikit-learn's γ = "scale": 1 / (the number of features × the variance of all coordinates)."""
    if not len(points):
        return 1.0
    variance = float(np.sort(Scaling.of(points, standardize)(points), axis=None).var())
    return 1 / (points.shape[1] * variance) if variance > 1e-300 else 1.0
