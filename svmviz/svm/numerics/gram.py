"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ) of one problem's points, in the forms that the solvers ask for.

For a kernel with few features it is Z Zᵀ, from features.py. That moves the origin, which changes only b.
"""

from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import report_progress
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE, Kernel, in_range
from svmviz.svm.numerics.distances import WIDE
from svmviz.svm.numerics.evaluation import blocks
from svmviz.svm.numerics.features import Features, features_of

# Up to here the matrix is stored (32 MB). Beyond, its rows are worked out when they are needed.
MAX_STORED = 2000

# It is quicker to make all the rows at once than more than this share of them, or any of a matrix this small.
_MOST_KEPT = 0.6
_TINY = 80

# A sum of kernel values with multipliers this large has only a few correct digits left.
_LARGEST_MULTIPLIER = 1e12

# With w itself at hand a margin can be as thin as 1e-11 of the points' spread, and α is about 1/margin².
_LARGEST_FEATURE_MULTIPLIER = 1e22


class GramMatrix:
    def __init__(self, kernel: Kernel, X: Floats) -> None:
        """Prepare the matrix of the points X (n, d). None of its entries is computed yet."""
        self.kernel = kernel
        self.features: Features | None = features_of(kernel, X)
        self._X = X
        # Among many features, rotating costs as much as block pivoting, which seldom needs it.
        if self.features is not None and X.shape[1] < WIDE:
            self.features.rotate()
        self._stored: Floats | None = None
        # Until it is stored, a small matrix keeps the rows that were asked for. A drag needs few of them.
        self._kept = np.zeros(0, np.intp)  # the numbers of those rows
        self._kept_rows = np.zeros((0, len(X)))
        self._slot = np.full(len(X), -1)  # where each row is in `_kept_rows`, or −1
        # A large matrix keeps its last product instead.
        self._last_a = np.zeros(len(X))
        self._last_product = np.zeros(len(X))

    @property
    def points(self) -> Floats:
        """The points, or their features if the kernel has few."""
        return self._X if self.features is None else self.features.Z

    def _between(self, A: Floats, B: Floats) -> Floats:
        return self.kernel(A, B) if self.features is None else A @ B.T

    def store(self) -> None:
        """Keep the whole matrix, whatever its size."""
        if self._stored is None:
            self._stored = self._between(self.points, self.points)

    def row(self, i: int) -> Floats:
        """Return row i, shape (n,)."""
        if len(self._X) <= MAX_STORED:
            self.store()
        return self.rows(np.array([i]))[0] if self._stored is None else self._stored[i]

    def rows(self, F: Ints) -> Floats:
        """Return the rows F, shape (len(F), n)."""
        return self._between(self.points[F], self.points) if self._stored is None else self._stored[F]

    def _keep(self, F: Ints) -> None:
        """Compute and keep the rows F, or store the whole matrix once that is about as cheap."""
        n = len(self._X)
        new = F[self._slot[F] < 0]
        if n <= _TINY or len(self._kept) + len(new) > _MOST_KEPT * n:
            self.store()
        elif len(new):
            self._slot[new] = np.arange(len(self._kept), len(self._kept) + len(new))
            self._kept = np.concatenate((self._kept, new))
            self._kept_rows = np.concatenate((self._kept_rows, self.rows(new)))

    def block(self, F: Ints) -> Floats:
        """Return the rows and columns F, as a new array."""
        if len(self._X) > MAX_STORED:
            return self._between(self.points[F], self.points[F])
        if self._stored is None:
            self._keep(F)
        rows = self._kept_rows.take(self._slot[F], 0) if self._stored is None else self._stored.take(F, 0)
        return rows.take(F, 1)

    def times(self, a: Floats, w: Floats | None = None) -> Floats:
        """Return K a. Give w = Σ aᵢzᵢ too, if that is known."""
        if self.features is not None:
            return self.points.dot(a.dot(self.points) if w is None else w)
        if self._stored is None and len(a) > MAX_STORED:
            return self._updated_product(a)
        if self._stored is None:
            self._keep(a.nonzero()[0])
        return a[self._kept].dot(self._kept_rows) if self._stored is None else self._stored.dot(a)

    def _updated_product(self, a: Floats) -> Floats:
        """Return K a from the last product and the entries of `a` that have changed, unless most have changed."""
        if np.count_nonzero(a != self._last_a) < np.count_nonzero(a):
            change = a - self._last_a
            product = self._last_product.copy()
        else:
            change = a
            product = np.zeros(len(a))
        changed = change.nonzero()[0]
        for part in blocks(len(changed), len(a)):
            product += change[changed[part]] @ self.rows(changed[part])
        self._last_a = a.copy()
        self._last_product = product
        return product

    def expansion(self, a: Floats, w: Floats | None) -> tuple[Floats | None, float]:
        """Return the machine's weights on the kernel's monomials, if it has few, and what to add to b for them."""
        if self.features is None:
            return None, 0.0
        return self.features.expansion(a @ self.points if w is None else w)

    def rounding_error(self, a: Floats, w: Floats | None = None) -> float:
        """Return about how far rounding in the kernel's own values can move f."""
        if self.features is None:
            return EPSILON * self.magnitude * float(a.dot(a)) ** 0.5
        return self.features.rounding_error(a.dot(self.points) if w is None else w)

    @cached_property
    def diagonal(self) -> Floats:
        """Return K(xᵢ, xᵢ) for each point. A matrix that is too large to store is computed in small blocks."""
        if len(self._X) <= MAX_STORED:
            self.store()
        if self._stored is not None:
            return self._stored.diagonal().copy()
        parts = np.array_split(self.points, 1 + len(self.points) // 50)
        return np.concatenate([self._between(part, part).diagonal() for part in parts])

    @cached_property
    def magnitude(self) -> float:
        """About the largest |K| among the points."""
        if self.features is not None:
            return max(float(self.features.scales @ self.features.scales), 1 / LARGEST_VALUE)
        if self.kernel.monomials is None:
            return 1.0
        # A polynomial is largest between the farthest point and itself, its opposite or the origin.
        farthest = self.points[[np.einsum("ij,ij->i", self.points, self.points).argmax()]]
        extremes = self.kernel(farthest, np.vstack([farthest, -farthest, 0 * farthest]))
        return max(float(np.abs(in_range(extremes)).max()), 1 / LARGEST_VALUE)

    def largest_alpha(self, hard: bool) -> float:
        """Return the largest α that rounding allows. If a hard margin reaches it, the points count as inseparable."""
        if self.features is None:
            return _LARGEST_MULTIPLIER / (self.magnitude if hard else min(1, self.magnitude))
        largest = 1e100 / max(1.0, self.magnitude)
        if hard:
            self.features.rotate()
            thinnest = max(float(self.features.scales.min()) ** 2, 1 / LARGEST_VALUE)
            return min(_LARGEST_FEATURE_MULTIPLIER / thinnest, largest)
        return largest

    def factor(self, error: float, max_rank: int) -> Floats | None:
        """Return L (n, r) with every entry of L Lᵀ within `error` of K, or None if r would pass `max_rank`.

        This is Cholesky's method, taking next the point that the earlier columns explain least. A smooth
        kernel on points in the plane needs few columns, however many points there are.
        """
        unexplained = self.diagonal.copy()
        columns = np.empty((max_rank, len(unexplained)))
        for r in range(max_rank):
            report_progress()
            i = int(unexplained.argmax())
            columns[r] = (self.row(i) - columns[:r, i] @ columns[:r]) / np.sqrt(unexplained[i])
            unexplained -= columns[r] ** 2
            if unexplained.max() <= error:
                return columns[: r + 1].T
        return None
