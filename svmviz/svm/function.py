"""A trained decision function f(x) = Σ weightsᵢ K(pointsᵢ, x) + bias, and quick ways to evaluate many."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.svm.kernels import Kernel

# A value of f this near to zero is on the boundary. The margins are at ±1, and the solvers' rounding
# is some thousand times smaller than this.
TOLERANCE = 1e-9

# Kernel values are made this many at a time: 1 MB, which stays in the processor's cache.
BLOCK = 2**17

# Far from the points a polynomial overflows. Its values stop here, so that their sums are still numbers.
_LARGEST = 1e300


@dataclass(frozen=True, eq=False)
class Function:
    kernel: Kernel
    points: Floats  # (s, 2)
    weights: Floats  # (s,)
    bias: float
    # (r,) for a kernel with monomials: f(x) = expansion·φ(x) + bias. It follows from the weights, but that
    # sum cancels badly when C is large, so a solver that knows it better passes it in.
    expansion: Floats | None = None

    def __post_init__(self) -> None:
        monomials = self.kernel.monomials
        if monomials is not None and self.expansion is None:
            object.__setattr__(self, "expansion", monomials.signs * (self.weights @ monomials(self.points)))

    def __call__(self, Q: Floats) -> Floats:
        """f at each row of Q (q, 2): a (q,) array."""
        return evaluate([self], Q)[:, 0]

    @property
    def w(self) -> Floats | None:
        """The (2,) normal of the boundary, for the linear kernel."""
        if self.kernel.name != "linear" or self.expansion is None:
            return None
        return frozen(self.expansion.view())

    @cached_property
    def norm(self) -> float:
        """‖w‖ in feature space; nan where a kernel that breaks Mercer's condition makes ‖w‖² negative."""
        monomials = self.kernel.monomials
        if monomials is not None and self.expansion is not None:
            square = float(monomials.signs @ self.expansion**2)
        else:
            square = float(self.weights @ self._rise)
        if square >= 0:
            return square**0.5
        return 0.0 if self.kernel.mercer or self.flat else float("nan")

    @cached_property
    def flat(self) -> bool:
        """Whether w = 0, so that f is its bias everywhere and there is no boundary to draw."""
        return bool(np.abs(self._rise).max(initial=0.0) <= TOLERANCE)

    @cached_property
    def _rise(self) -> Floats:
        """w·φ(x) at f's own points, which span w."""
        return _rises([self], self.points)[:, 0]


def evaluate(functions: Sequence[Function], Q: Floats) -> Floats:
    """Each of M functions at each row of Q (q, 2): a (q, M) array."""
    values = _rises(functions, np.asarray(Q, float).reshape(-1, 2))
    values += [f.bias for f in functions]
    return values


def evaluate_grid(functions: Sequence[Function], xs: Floats, ys: Floats) -> Floats:
    """Each of M functions at every (xs[a], ys[b]): an (M, len(ys), len(xs)) array."""
    xs, ys = np.asarray(xs, float), np.asarray(ys, float)
    values = np.empty((len(functions), len(ys), len(xs)))
    for kernel, members in _by_kernel(functions).items():
        if kernel.monomials is None and not kernel.separable:
            Q = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
            rises = evaluate([functions[m] for m in members], Q)
            values[members] = rises.T.reshape(len(members), len(ys), len(xs))
            continue
        for m in members:
            _fill_grid(functions[m], xs, ys, values[m])
    return values


def blocks(count: int, width: int) -> Iterator[slice]:
    """Slices of `count` rows, few enough at a time that `width` values for each fit in a BLOCK."""
    step = max(1, BLOCK // max(1, width))
    return (slice(first, first + step) for first in range(0, count, step))


def _fill_grid(f: Function, xs: Floats, ys: Floats, out: Floats) -> None:
    """One matrix product, for a kernel that factors by axis or is a sum of monomials."""
    monomials = f.kernel.monomials
    if monomials is not None and f.expansion is not None:
        with np.errstate(over="ignore", invalid="ignore"):
            out[:] = _finite(monomials.on_grid(f.expansion, xs, ys))
    else:
        across = f.kernel(f.points[:, :1], xs[:, None])
        across *= f.weights[:, None]
        np.matmul(f.kernel(ys[:, None], f.points[:, 1:]), across, out=out)
    out += f.bias


def _rises(functions: Sequence[Function], Q: Floats) -> Floats:
    """(q, M): the functions without their biases."""
    values = np.empty((len(Q), len(functions)))
    for kernel, members in _by_kernel(functions).items():
        group = [functions[m] for m in members]
        monomials = kernel.monomials
        if monomials is not None:
            weights = np.array([f.expansion for f in group]).T
            with np.errstate(over="ignore", invalid="ignore"):
                for rows in blocks(len(Q), len(weights)):
                    values[rows, members] = _finite(monomials(Q[rows]) @ weights)
        else:
            points, weights = _pooled(group)
            for rows in blocks(len(Q), len(points)):
                values[rows, members] = kernel(Q[rows], points) @ weights
    return values


def _by_kernel(functions: Sequence[Function]) -> dict[Kernel, list[int]]:
    groups: dict[Kernel, list[int]] = {}
    for m, f in enumerate(functions):
        groups.setdefault(f.kernel, []).append(m)
    return groups


def _pooled(functions: Sequence[Function]) -> tuple[Floats, Floats]:
    """The functions' distinct points (s, 2) and weights (s, M): machines share most support vectors."""
    M = len(functions)
    if M == 1:
        return functions[0].points, functions[0].weights[:, None]
    points = np.concatenate([f.points for f in functions])
    places, rows = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True)
    columns = np.repeat(np.arange(M), [len(f.weights) for f in functions])
    weights = np.bincount(rows * M + columns, np.concatenate([f.weights for f in functions]), len(places) * M)
    return np.column_stack([places.real, places.imag]), np.asarray(weights, float).reshape(-1, M)


def _finite(values: Floats) -> Floats:
    if np.abs(values).max(initial=0.0) <= _LARGEST:
        return values
    return np.nan_to_num(values.clip(-_LARGEST, _LARGEST))
