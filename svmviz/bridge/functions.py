"""Decision functions on the plane whose every value is asked of an estimator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.svm.function import Function

# Places are sent this many at a time, since each becomes a row with all the features.
_BATCH = 8192

# A picture's grid reaches past its view by less than this share of it.
OVERHANG = 0.01


class PlaneValues:
    """All of an estimator's functions at once. A picture asks for each in turn, so the last grid is kept."""

    def __init__(self, ask: Callable[[Floats], Floats], limits: Floats | None) -> None:
        """`limits` (2, 2) are the corners of a view whose grid must not overhang it."""
        self._ask, self._limits = ask, limits
        self._last: tuple[tuple[bytes, bytes], Floats] | None = None

    def at_places(self, Q: Floats) -> Floats:
        """(q, M)."""
        if not len(Q):  # scikit-learn refuses to be asked about no rows
            return self._ask(np.zeros((1, 2)))[:0]
        return np.vstack([self._ask(Q[first : first + _BATCH]) for first in range(0, len(Q), _BATCH)])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """(M, len(ys), len(xs))."""
        key, last = (xs.tobytes(), ys.tobytes()), self._last
        if last is None or last[0] != key:
            Q = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
            if self._limits is not None:
                inside = Q.clip(*self._limits)
                Q = np.where(np.abs(Q - inside) <= OVERHANG * np.ptp(self._limits, axis=0), inside, Q)
            values = self.at_places(Q)
            last = self._last = key, values.T.reshape(-1, len(ys), len(xs))
        return last[1]


@dataclass(frozen=True, eq=False, kw_only=True)
class Borrowed(Function):
    """One column of a PlaneValues. It has no points or weights, and its kernel only says how finely to draw it."""

    source: PlaneValues
    column: int
    normal: Floats | None  # w within the plane, if it is straight
    length: float  # ‖w‖, or nan
    has_margins: bool = True

    def __post_init__(self) -> None:
        """There is no expansion to work out."""

    @staticmethod
    def at_places(functions: Sequence["Borrowed"], Q: Floats) -> Floats:  # type: ignore[override]
        return functions[0].source.at_places(Q)[:, [f.column for f in functions]]

    @staticmethod
    def on_grid(functions: Sequence["Borrowed"], xs: Floats, ys: Floats) -> Floats:  # type: ignore[override]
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
