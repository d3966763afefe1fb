"""One machine where SMO is slow: a cubic kernel with a large C, and the whole range of C."""

import warnings
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

import svmviz
from benchmarks.common import Row, ratio, report, side_by_side
from svmviz.arrays import Floats, Ints


def _overlapping(points: int) -> tuple[Floats, Ints]:
    """Two round classes whose centres are one standard deviation apart."""
    y = np.arange(points) % 2
    return np.random.default_rng(0).normal(size=(points, 2)) + np.outer(y, [1, 0]), y


def _cubic() -> Row:
    X, y = _overlapping(100)
    ours = partial(svmviz.fit, X, y, kernel="poly", C=10_000)
    theirs = SVC(kernel="poly", coef0=1, C=10_000, max_iter=5_000_000)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        times = side_by_side(ours, lambda: theirs.fit(X, y), rounds=7)
    ends = f"ours {'converged' if ours().converged else 'did not converge'}, SVC took {theirs.n_iter_[0]:,} steps"
    return "100 overlapping points, cubic, C = 10,000", f"{ratio(*times)}; {ends}", "50×, and converged"


def _range_of_c(kernel: str) -> Row:
    fits = [partial(svmviz.fit, *_overlapping(150), kernel=kernel, C=C) for C in np.logspace(-2, 4, 7)]
    assert all(fit().converged for fit in fits)
    fastest, *_others, slowest = sorted(side_by_side(*fits, rounds=15))
    measured = f"{slowest / fastest:.1f}× ({1000 * slowest:.1f} ms against {1000 * fastest:.1f} ms)"
    return f"slowest against fastest fit, C from 0.01 to 10,000: 150 points, {kernel}", measured, "within 10×"


def rows() -> list[Row]:
    return [_cubic(), *map(_range_of_c, ("linear", "poly", "rbf"))]


if __name__ == "__main__":
    report(rows())
