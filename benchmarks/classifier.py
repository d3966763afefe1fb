"""`Classifier` against scikit-learn's SVC on all of digits: 1,797 rows, 64 features, 45 machines."""

from functools import partial

from sklearn.datasets import load_digits
from sklearn.svm import SVC

from benchmarks.common import Row, report, side_by_side
from svmviz.bridge import Classifier


def _digits(kernel: str) -> Row:
    X, y = load_digits(return_X_y=True)
    ours, theirs = Classifier(kernel=kernel, coef0=0, ties="first"), SVC(kernel=kernel)
    our_time, their_time = side_by_side(partial(ours.fit, X, y), partial(theirs.fit, X, y), rounds=9)
    assert ours.converged_
    assert (ours.predict(X) == theirs.predict(X)).all()
    measured = f"{our_time / their_time:.1f}× its time ({1000 * our_time:.0f} ms against {1000 * their_time:.0f} ms)"
    return f"`Classifier` against `SVC` on digits, {kernel}", measured, "at most 5×"


def rows() -> list[Row]:
    return [_digits(kernel) for kernel in ("linear", "poly", "rbf")]


if __name__ == "__main__":
    report(rows())
