"""The support vectors of an estimator, and which of the drawn rows they are."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree

from svmviz.arrays import Bools, Floats, Ints
from svmviz.multiclass.drawing import pairs

# Two points are the same if they differ by less than this share of the data's range. A pipeline's `transform`
# need not repeat its `fit_transform` to the last digit, least of all in single precision.
_SAME_POINT = 1e-6


class SupportVectors(NamedTuple):
    """The s support vectors of an estimator with M machines."""

    points: Floats | None  # (s, d); an SVC with a kernel of the user's own does not keep them
    codes: Ints  # (s,) their class numbers
    rows: Ints  # (s,) their rows in the training data
    alpha: Floats  # (s, M)

    def alpha_along(self, X: Any, codes: Ints) -> Floats:
        """Return α (n, M) for the rows of X, which have these class numbers. X need not be the training data."""
        X = dense(X)
        alpha = np.zeros((len(codes), self.alpha.shape[1]))
        if self._is_training_data(X, codes):
            alpha[self.rows] = self.alpha
        elif self.points is not None:
            for code in np.intersect1d(self.codes, codes):
                in_class = self.codes == code
                rows, is_found = _find_points(self.points[in_class], X, codes == code)
                np.add.at(alpha, rows[is_found], self.alpha[in_class][is_found])
        return alpha

    def _is_training_data(self, X: Floats, codes: Ints) -> bool:
        if self.rows.max(initial=0) >= len(X) or not np.array_equal(codes[self.rows], self.codes):
            return False
        return self.points is None or np.abs(X[self.rows] - self.points).max(initial=0.0) <= _tolerance(X)


def dense(X: Any) -> Floats:
    return np.asarray(X.toarray() if sparse.issparse(X) else X, float)


def classes_of_support(svc: Any) -> Ints:
    """Return each support vector's class number. LIBSVM stores them class by class."""
    return np.repeat(np.arange(len(svc.n_support_)), svc.n_support_)


def signed_multipliers(svc: Any) -> Floats:
    """Return αy (s, M) of each support vector in each pair's machine."""
    codes = classes_of_support(svc)[:, None]
    first, second = pairs(len(svc.classes_))
    # For each support vector, LIBSVM stores a row for each class other than its own, in the order of the classes.
    packed = np.abs(dense(svc.dual_coef_))
    as_positive = packed[second - 1].T * (codes == first)
    as_negative = packed[first].T * (codes == second)
    return as_positive - as_negative


def dropped_classes(svc: Any, X: Any, codes: Ints) -> list[int]:
    """Return the numbers of the classes that LIBSVM has no machines for, or an empty list if X does not show them."""
    X = dense(X)
    points = dense(svc.support_vectors_)
    if not points.size:
        return []
    # Each group of support vectors belongs to the class among whose rows most of them are found.
    groups = classes_of_support(svc)
    matches = np.zeros((len(svc.n_support_), len(svc.classes_)))
    for code in np.unique(codes):
        is_found = _find_points(points, X, codes == code)[1]
        matches[:, code] = np.bincount(groups[is_found], minlength=len(matches))
    matched_groups, kept = linear_sum_assignment(matches, maximize=True)
    if not matches[matched_groups, kept].all():
        return []
    return [code for code in range(len(svc.classes_)) if code not in kept]


def _find_points(points: Floats, X: Floats, is_candidate: Bools) -> tuple[Ints, Bools]:
    """Return, for each point, the nearest candidate row of X, and whether that row is the same point."""
    candidates = np.flatnonzero(is_candidate)
    distances, nearest = KDTree(X[candidates]).query(points, p=np.inf)
    return candidates[nearest], distances <= _tolerance(X)


def _tolerance(X: Floats) -> float:
    return _SAME_POINT * float(np.ptp(X, axis=0).max())
