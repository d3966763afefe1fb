"""Quick ways to evaluate many trained functions at many places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from svmviz.arrays import Floats, owners
from svmviz.svm import backend
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics.distances import as_keys
from svmviz.svm.polynomial import Monomials

if TYPE_CHECKING:
    from svmviz.svm.function import Function

# Beyond this many monomials the kernel is the quicker. In the plane there are at most 66.
_MOST_MONOMIALS = 200

# Kernel values are made this many at a time: 1 MB, which stays in the processor's cache.
BLOCK = 2**17

# Far from the points a polynomial overflows. Its values stop here, so that their sums are still numbers.
_LARGEST = 1e300


def monomials_of(kernel: Kernel, X: Floats) -> Monomials | None:
    """Return the kernel's feature map for points like X (n, d), if it has one that is short enough to write out."""
    monomials = kernel.monomials
    d = X.shape[1]
    if monomials is None or (monomials.degree > 1 and d > 2 and monomials.count(d) > _MOST_MONOMIALS):
        return None
    return monomials.over(d)


def at_places(functions: Sequence[Function], Q: Floats) -> Floats:
    """Return each of M functions at each row of Q (q, d): a (q, M) array."""
    values = without_biases(functions, Q)
    values += [f.bias for f in functions]
    return values


def on_grid(functions: Sequence[Function], xs: Floats, ys: Floats) -> Floats:
    """Return each of M functions at every (xs[a], ys[b]): an (M, len(ys), len(xs)) array."""
    values = np.empty((len(functions), len(ys), len(xs)))
    for kernel, members in _by_kernel(functions).items():
        if kernel.monomials is None and not kernel.separable:
            Q = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
            values[members] = at_places([functions[m] for m in members], Q).T.reshape(len(members), len(ys), len(xs))
            continue
        for m in members:
            _fill_grid(functions[m], xs, ys, values[m])
    return values


def blocks(count: int, width: int) -> Iterator[slice]:
    """Yield slices of `count` rows, few enough at a time that `width` values for each fit in a BLOCK."""
    step = max(1, BLOCK // max(1, width))
    return (slice(first, first + step) for first in range(0, count, step))


def _fill_grid(f: Function, xs: Floats, ys: Floats, out: Floats) -> None:
    """Write f on the grid into `out` by one matrix product, for a kernel that has monomials or factors by axis."""
    monomials = f.kernel.monomials
    if monomials is not None and f.expansion is not None:
        with np.errstate(over="ignore", invalid="ignore"):
            out[:] = _finite(monomials.on_grid(f.expansion, xs, ys))
    else:
        across = f.kernel(f.points[:, :1], xs[:, None])
        across *= f.weights[:, None]
        backend.linalg.product(f.kernel(ys[:, None], f.points[:, 1:]), across, out=out)
    out += f.bias


def without_biases(functions: Sequence[Function], Q: Floats) -> Floats:
    """Return w·φ(x) for each of M functions at each row of Q (q, d): a (q, M) array."""
    values = np.empty((len(Q), len(functions)))
    for kernel, members in _by_kernel(functions).items():
        group = [functions[m] for m in members]
        monomials = monomials_of(kernel, Q)
        if monomials is not None:
            weights = np.array([f.expansion for f in group]).T
            with np.errstate(over="ignore", invalid="ignore"):
                for rows in blocks(len(Q), len(weights)):
                    values[rows, members] = _finite(monomials(Q[rows]) @ weights)
        elif len(Q) == 1 and len(group) > 1:  # a probe: pooling would cost more than it saves
            weights_of_each = [f.weights for f in group]
            terms = kernel(Q, np.concatenate([f.points for f in group]))[0] * np.concatenate(weights_of_each)
            values[0, members] = np.bincount(owners(weights_of_each), terms, len(group))
        else:
            points, weights = _pooled(group)
            for rows in blocks(len(Q), len(points)):
                values[rows, members] = kernel(Q[rows], points) @ weights
    return values


def _by_kernel(functions: Sequence[Function]) -> dict[Kernel, list[int]]:
    """Return the indices of the functions that have each kernel."""
    groups: dict[Kernel, list[int]] = {}
    for m, f in enumerate(functions):
        groups.setdefault(f.kernel, []).append(m)
    return groups


def _pooled(functions: Sequence[Function]) -> tuple[Floats, Floats]:
    """Return the functions' distinct points (s, d) and their weights (s, M). Machines share most support vectors."""
    M = len(functions)
    if M == 1:
        return functions[0].points, functions[0].weights[:, None]
    points = np.concatenate([f.points for f in functions])
    _keys, distinct, rows = np.unique(as_keys(points), return_index=True, return_inverse=True)
    weights_of_each = [f.weights for f in functions]
    weights = np.bincount(rows * M + owners(weights_of_each), np.concatenate(weights_of_each), len(distinct) * M)
    return points[distinct], np.asarray(weights, float).reshape(-1, M)


def _finite(values: Floats) -> Floats:
    """Return the values, with any that have overflowed replaced by finite numbers."""
    if np.abs(values).max(initial=0.0) <= _LARGEST:
        return values
    return np.nan_to_num(values.clip(-_LARGEST, _LARGEST))
