"""Decision functions on the plane that get every value from an estimator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.svm.function import Function

_BATCH = 8192  # positions are sent this many at a time, since each becomes a row with all the features
OVERHANG = 0.01  # a picture's grid reaches past its view by less than this share of the view


class PlaneValues:
    """All M functions of an estimator at once. A picture asks for them one by one, so the last grid is kept."""

    def __init__(self, ask: Callable[[Floats], Floats], limits: Floats | None) -> None:
        """`ask` gives the values (q, M) at positions (q, 2).

        `limits` (2, 2) are the lowest and the highest corner of a view that the grid must not reach past.
        """
        self._ask = ask
        self._limits = limits
        self._last_grid: tuple[tuple[bytes, bytes], Floats] | None = None

    def at_places(self, Q: Floats) -> Floats:
        """Return the values (q, M) at the positions Q."""
        if not len(Q):  # scikit-learn refuses to be asked about no rows
            return self._ask(np.zeros((1, 2)))[:0]
        return np.vstack([self._ask(Q[start : start + _BATCH]) for start in range(0, len(Q), _BATCH)])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Return the values (M, len(ys), len(xs)) at every crossing of xs and ys."""
        key = (xs.tobytes(), ys.tobytes())
        last_grid = self._last_grid
        if last_grid is not None and last_grid[0] == key:
            return last_grid[1]
        Q = grid_points(xs, ys)
        if self._limits is not None:
            clipped = Q.clip(*self._limits)
            is_overhang = np.abs(Q - clipped) <= OVERHANG * np.ptp(self._limits, axis=0)
            Q = np.where(is_overhang, clipped, Q)
        values = self.at_places(Q).T.reshape(-1, len(ys), len(xs))
        self._last_grid = (key, values)
        return values


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """Return every crossing of xs and ys as a row (x, y), with x changing fastest."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


@dataclass(frozen=True, eq=False, kw_only=True)
class EstimatorFunction(Function):
    """One column of a PlaneValues. It has no points or weights, and its kernel only says how finely to draw it."""

    source: PlaneValues
    column: int
    normal: Floats | None  # w within the plane, if the function is linear
    length: float  # ‖w‖, or NaN if it is not known
    has_margins: bool = True

    def __post_init__(self) -> None:
        """Do nothing. A Function works out w from its points here, but this one has none."""

    @staticmethod
    def at_places(functions: Sequence["EstimatorFunction"], Q: Floats) -> Floats:  # type: ignore[override]
        return functions[0].source.at_places(Q)[:, [f.column for f in functions]]

    @staticmethod
    def on_grid(functions: Sequence["EstimatorFunction"], xs: Floats, ys: Floats) -> Floats:  # type: ignore[override]
        return functions[0].source.on_grid(xs, ys)[[f.column for f in functions]]

    @property
    def w(self) -> Floats | None:
        return None if self.normal is None else frozen(self.normal.view())

    @property
    def norm(self) -> float:
        return self.length

    @property
    def flat(self) -> bool:
        return self.length == 0
