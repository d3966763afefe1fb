"""Stratified cross-validation: train without one fold of the points, test on that fold, and repeat for each.

A scene has one set of folds, for the whole strategy and for each of its machines. They depend on where the points
are and on which belong together: not on their order, on the names or order of the classes, or on chance.
"""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.progress import pulse
from svmviz.scene import Scene

FOLDS = 5
# With two points a class, each fold would be trained on a single one, which says nothing about the whole.
FEWEST = 3


def too_few(y: Floats | Ints) -> str | None:
    """Why points with these labels cannot be cross-validated, if they cannot."""
    if (smallest := min(np.unique(y, return_counts=True)[1], default=0)) >= FEWEST:
        return None
    message = _("Cross-validation needs at least {fewest} points in each class, and one has {count}. Add points.")
    return message.format(fewest=FEWEST, count=smallest)


def folds_of(scene: Scene) -> Ints:
    """The fold (n,) of each point, or −1 if it has no weight. Every class is shuffled, then dealt out like cards."""
    table = np.c_[scene.points, scene.weights]
    rows = np.lexsort(table.T[::-1])
    rows = rows[scene.used[rows]]
    classes = [rows[scene.codes[rows] == code] for code in np.unique(scene.codes[rows])]
    classes.sort(key=lambda own: (len(own), table[own].tolist()))
    count = min([FOLDS, *(len(own) for own in classes if len(own) >= FEWEST)])
    random = np.random.RandomState(0)  # its numbers are the same in every version of NumPy
    folds = np.full(len(table), -1)
    folds[[row for own in classes for row in random.permutation(own)]] = np.arange(len(rows)) % count
    return folds


def fold_scenes(scene: Scene) -> Iterator[tuple[Scene, Ints]]:
    """For each fold, the scene with that fold's weights at zero, which leaves it out; and the fold's rows."""
    folds = folds_of(scene)
    for fold in range(folds.max() + 1):
        pulse()
        yield scene.replace(sample_weight=scene.weights * (folds != fold)), np.flatnonzero(folds == fold)


def model_accuracy(scene: Scene) -> float:
    """The share of the points that the whole strategy gets right when they are held out."""
    if reason := too_few(scene.codes[scene.used]):
        raise SvmVizError(reason)
    right = 0
    for rest, held in fold_scenes(scene):
        model = train(rest)
        right += int((model.predicted == model.y)[held].sum())
    return right / int(scene.used.sum())
