"""A trained decision function f(x) = Σ weightsᵢ K(pointsᵢ, x) + bias."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics import evaluation

# A value of f this near to zero is on the boundary. The margins are at ±1, and the solvers' rounding
# errors are about a thousand times smaller than this.
TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Function:
    kernel: Kernel
    points: Floats  # (s, d)
    weights: Floats  # (s,)
    bias: float
    # (r,) for a kernel with few monomials: f(x) = expansion·φ(x) + bias. It follows from the weights, but that
    # sum cancels badly when C is large, so a solver that knows it better passes it in.
    expansion: Floats | None = None

    has_margins = True  # the levels f = ±1 mean something, as they do for every SVM

    # How several functions of this kind are evaluated together.
    at_places = staticmethod(evaluation.at_places)
    on_grid = staticmethod(evaluation.on_grid)

    def __post_init__(self) -> None:
        monomials = evaluation.monomials_of(self.kernel, self.points)
        if monomials is not None and self.expansion is None:
            object.__setattr__(self, "expansion", monomials.signs * (self.weights @ monomials(self.points)))

    def __call__(self, Q: Floats) -> Floats:
        """Return f at each row of Q (q, d): a (q,) array."""
        return evaluate([self], Q)[:, 0]

    @property
    def w(self) -> Floats | None:
        """The (d,) normal of the boundary, for the linear kernel."""
        if not self.kernel.linear or self.expansion is None:
            return None
        return frozen(self.expansion.view())

    @cached_property
    def norm(self) -> float:
        """‖w‖ in feature space; nan where a kernel that breaks Mercer's condition makes ‖w‖² negative."""
        monomials = evaluation.monomials_of(self.kernel, self.points)
        if monomials is not None and self.expansion is not None:
            square = float(monomials.signs @ self.expansion**2)
        else:
            square = float(self.weights @ self._without_bias)
        if square >= 0:
            return square**0.5
        return 0.0 if self.kernel.mercer or self.flat else float("nan")

    @cached_property
    def flat(self) -> bool:
        """Whether w = 0, so that f is its bias everywhere and there is no boundary to draw."""
        return bool(np.abs(self._without_bias).max(initial=0.0) <= TOLERANCE)

    @cached_property
    def _without_bias(self) -> Floats:
        """w·φ(x) at f's own points, which span w."""
        return evaluation.without_biases([self], self.points)[:, 0]


def evaluate(functions: Sequence[Function], Q: Floats) -> Floats:
    """Return each of M functions, all of one kind, at each row of Q (q, d): a (q, M) array."""
    first = functions[0]
    return first.at_places(functions, np.asarray(Q, float).reshape(-1, first.points.shape[1]))


def evaluate_grid(functions: Sequence[Function], xs: Floats, ys: Floats) -> Floats:
    """Return each of M functions of the plane at every (xs[a], ys[b]): an (M, len(ys), len(xs)) array."""
    return functions[0].on_grid(functions, np.asarray(xs, float), np.asarray(ys, float))
