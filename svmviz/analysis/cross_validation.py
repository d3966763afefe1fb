"""Stratified cross-validation: train without one fold of the points, test on that fold, and repeat for each.

The folds depend on the points alone, not on their order or on chance, so a scene always gives the same figure.
"""

from collections.abc import Callable

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.progress import pulse
from svmviz.scene import Scene
from svmviz.svm import binary
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel

FOLDS = 5
# With two points a class, each fold would be trained on a single one, which says nothing about the whole.
FEWEST = 3


def too_few(y: Floats | Ints) -> str | None:
    """Why points with these labels cannot be cross-validated, if they cannot."""
    if _smallest_class(y) >= FEWEST:
        return None
    message = _("Cross-validation needs at least {fewest} points in each class, and one has {count}. Add points.")
    return message.format(fewest=FEWEST, count=_smallest_class(y))


def _smallest_class(y: Floats | Ints) -> int:
    return int(min(np.unique(y, return_counts=True)[1], default=0))


def folds_of(X: Floats, y: Floats | Ints) -> Ints:
    """The fold (n,) of each point. Every class is shuffled, then dealt out like cards."""
    if reason := too_few(y):
        raise SvmVizError(reason)
    # RandomState's numbers are the same in every version of NumPy.
    shuffled = np.lexsort((X[:, 1], X[:, 0], y))[np.random.RandomState(0).permutation(len(y))]
    folds = np.empty(len(y), np.intp)
    folds[shuffled[y[shuffled].argsort(kind="stable")]] = np.arange(len(y)) % min(FOLDS, _smallest_class(y))
    return folds


def model_accuracy(scene: Scene) -> float:
    """The share of the points that the whole strategy gets right when they are held out."""

    def right(held: Bools) -> Bools:
        pulse()
        labels = [label for label, out in zip(scene.labels, held, strict=True) if not out]
        rest = scene.replace(points=scene.points[~held], labels=labels, classes=scene.classes)
        model = train(rest)
        return np.unique(scene.codes)[model.decide(scene.points[held]).winner] == scene.codes[held]

    return _accuracy(folds_of(scene.points, scene.codes), right)


def machine_accuracy(X: Floats, y: Floats, penalties: Callable[[Floats], Floats], kernel: Kernel) -> float:
    """The same for one machine. `penalties` gives each point's C from the labels of those that are kept."""

    def right(held: Bools) -> Bools:
        pulse()
        f = binary.train(X[~held], y[~held], penalties(y[~held]), kernel).f
        return on_own_side(f(X[held]), y[held])

    return _accuracy(folds_of(X, y), right)


def on_own_side(values: Floats, y: Floats) -> Bools:
    """A point on the boundary counts as positive."""
    return (values >= -TOLERANCE) == (y > 0)


def _accuracy(folds: Ints, right: Callable[[Bools], Bools]) -> float:
    return sum(int(right(folds == fold).sum()) for fold in np.unique(folds)) / len(folds)
