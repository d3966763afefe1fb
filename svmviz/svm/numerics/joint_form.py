"""The joint programmes as plain matrices, which is how a back end receives them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.svm.margins import MARGIN, Margins


@dataclass(frozen=True, eq=False)
class JointForm:
    """A joint QP with N constraints in G groups (see margins.py), for either kind of kernel.

        the margins are H α + A v,    P v = Aᵀα,    α ≥ 0,    and each group's α add up to at most its C.

    v holds the biases, for which P is 0. A kernel with few features has its wₘ in v too, and then H is 0.
    For any other kernel, H (N, N) is made from the Gram matrix.
    """

    margins: Margins
    gram: Floats | None  # (n, n); None where H is 0
    A: Floats  # (N, len(v))
    P: Floats  # (len(v),) the diagonal of a diagonal matrix
    C: Floats  # (G,)

    @property
    def group(self) -> Ints:
        """The group of each constraint, shape (N,)."""
        return self.margins.group

    def block(self, rows: Ints) -> Floats:
        """Return these rows and the same columns of H, as a new array."""
        if self.gram is None:
            return np.zeros((len(rows), len(rows)))
        points = self.margins.point[rows]
        signs = self.margins.signs[rows]
        return self.gram[points][:, points] * (signs @ signs.T)

    def shortfall(self, v: Floats, alpha: Floats) -> Floats:
        """Return how far each margin falls short of 2, shape (N,)."""
        shortfall = MARGIN - self.A @ v
        if self.gram is not None:
            shortfall -= self._times(self.gram, self.margins.signs, alpha)
        return shortfall

    def largest_sum(self, v: Floats, alpha: Floats) -> float:
        """Return the largest margin that there would be if no terms cancelled. Rounding errors grow with it."""
        sums = np.abs(self.A) @ np.abs(v)
        if self.gram is not None:
            sums += self._times(np.abs(self.gram), np.abs(self.margins.signs), alpha)
        return float(sums.max())

    def _times(self, gram: Floats, signs: Floats, alpha: Floats) -> Floats:
        """Return H α without making H, by way of the K scores at each point."""
        beta = (signs * alpha[:, None]).reshape(len(gram), -1, self.margins.K).sum(axis=1)
        scores = gram @ beta
        return (scores[self.margins.point] * signs).sum(axis=1)


class LinearForm(NamedTuple):
    """Minimize costs·x with M x ≥ row_minimum, and x ≥ 0 except where it is free.

    M is sparse. Column j has the numbers `entries[s:e]` in the rows `rows[s:e]`, where s, e = column_starts[j : j + 2].
    """

    costs: Floats
    free: Bools
    row_minimum: Floats
    column_starts: Ints
    rows: Ints
    entries: Floats


HIGHS_OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "solver": "simplex",
    "simplex_strategy": 1,  # the dual method
    "simplex_iteration_limit": 10_000,
    "presolve": "off",
    "dual_feasibility_tolerance": 1e-9,
}
