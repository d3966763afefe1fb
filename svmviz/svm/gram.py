"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ) of one problem's points, in the forms that the solvers ask for."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.function import blocks

# Up to here the matrix is stored (32 MB). Beyond, its rows are worked out when they are needed.
MAX_STORED = 2000


class Gram:
    def __init__(self, kernel: Callable[[Floats, Floats], Floats], X: Floats) -> None:
        self._kernel, self._X = kernel, X
        self._stored = kernel(X, X) if len(X) <= MAX_STORED else None
        self._last = np.zeros(len(X)), np.zeros(len(X))

    def store(self) -> None:
        """Keep the whole matrix, whatever its size."""
        if self._stored is None:
            self._stored = self._kernel(self._X, self._X)

    def row(self, i: int) -> Floats:
        if self._stored is None:
            return self._kernel(self._X[i : i + 1], self._X)[0]
        return self._stored[i]

    def block(self, F: Ints) -> Floats:
        """The rows and columns F, as a new array."""
        if self._stored is None or len(self._X) > MAX_STORED:
            return self._kernel(self._X[F], self._X[F])
        return self._stored.take(F, 0).take(F, 1)

    def times(self, a: Floats) -> Floats:
        """K a. Without the matrix, this is the last product, mended where `a` has changed since."""
        if self._stored is not None:
            return self._stored.dot(a)
        before, product = self._last
        change, product = a - before, product.copy()
        changed = change.nonzero()[0]
        for part in blocks(len(changed), len(a)):
            product += change[changed[part]] @ self._kernel(self._X[changed[part]], self._X)
        self._last = a.copy(), product
        return product

    @cached_property
    def diagonal(self) -> Floats:
        if self._stored is not None:
            return self._stored.diagonal().copy()
        parts = np.array_split(self._X, len(self._X) // 50)
        return np.concatenate([self._kernel(part, part).diagonal() for part in parts])

    def factor(self, error: float, max_rank: int) -> Floats | None:
        """L (n, r) with every entry of L Lᵀ within `error` of K, or None if r would pass `max_rank`.

        This is Cholesky's method, taking next the point that the earlier columns explain least. A smooth
        kernel on points in the plane needs few columns, however many points there are.
        """
        unexplained = self.diagonal.copy()
        columns = np.empty((max_rank, len(unexplained)))
        for r in range(max_rank):
            i = int(unexplained.argmax())
            columns[r] = (self.row(i) - columns[:r, i] @ columns[:r]) / np.sqrt(unexplained[i])
            unexplained -= columns[r] ** 2
            if unexplained.max() <= error:
                return columns[: r + 1].T
        return None
