"""The support vectors of an SVC or NuSVC, and where they are among the rows that are drawn."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from svmviz.arrays import Floats, Ints
from svmviz.multiclass.rule import pairs

# A pipeline's `transform` need not repeat its `fit_transform` to the last digit, least of all in single precision.
_SAME_PLACE = 1e-6


def dense(X: Any) -> Floats:
    return np.asarray(X.toarray() if sparse.issparse(X) else X, float)


def classes_of_support(svc: Any) -> Ints:
    """Each support vector's class number. They stand class by class."""
    return np.repeat(np.arange(len(svc.classes_)), svc.n_support_)


def signed_multipliers(svc: Any) -> Floats:
    """(s, M): αy of each support vector in each duel. LIBSVM keeps a row for each other class, in their order."""
    own, packed = classes_of_support(svc), np.abs(dense(svc.dual_coef_))
    first, second = pairs(len(svc.classes_))
    return packed[second - 1].T * (own[:, None] == first) - packed[first].T * (own[:, None] == second)


def spread_over(X: Any, codes: Ints, vectors: Floats | None, own: Ints, rows: Ints, alpha: Floats) -> Floats:
    """α (s, M) of the support vectors, laid out (n, M) along the rows of X that are the same point of the same class.

    `own` are their classes and `rows` their rows in the training data, which X need not be.
    """
    X, table = dense(X), np.zeros((len(codes), alpha.shape[1]))
    near = _SAME_PLACE * np.ptp(X, axis=0).max() if len(X) else 0.0
    in_place = rows.max(initial=0) < len(X) and np.array_equal(codes[rows], own)
    if in_place and (vectors is None or np.abs(X[rows] - vectors).max(initial=0.0) <= near):
        table[rows] = alpha
    elif vectors is not None:
        for k in np.intersect1d(own, codes):
            candidates = np.flatnonzero(codes == k)
            distance, nearest = KDTree(X[candidates]).query(vectors[own == k], p=np.inf)
            np.add.at(table, candidates[nearest[distance <= near]], alpha[own == k][distance <= near])
    return table
