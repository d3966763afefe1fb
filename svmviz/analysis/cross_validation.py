"""Stratified cross-validation: train without one fold of the points, test on that fold, and repeat for each fold.

A scene has one set of folds, for the whole classifier and for each of its machines. The folds depend on where the
points are and on which points share a class. They do not depend on the order of the points, on the names or order
of the classes, or on chance.
"""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.progress import report_progress
from svmviz.scene import Scene

FOLDS = 5
# With two points in a class, each fold would train on only one of them, which says nothing about the class.
MIN_CLASS_SIZE = 3


def why_no_cross_validation(y: Floats | Ints) -> str | None:
    """Return the reason why points with the labels y cannot be cross-validated, or None if they can."""
    class_sizes = np.unique(y, return_counts=True)[1]
    smallest = min(class_sizes, default=0)
    if smallest >= MIN_CLASS_SIZE:
        return None
    message = _("Cross-validation needs at least {fewest} points in each class, and one has {count}. Add points.")
    return message.format(fewest=MIN_CLASS_SIZE, count=smallest)


def require_enough(y: Floats | Ints) -> None:
    """Refuse points with the labels y if they cannot be cross-validated."""
    if reason := why_no_cross_validation(y):
        raise SvmVizError(reason)


def folds_of(scene: Scene) -> Ints:
    """Return the fold (n,) of each point, or −1 for a point of weight 0.

    Each class is shuffled, and its points are then given to the folds in turn.
    """
    # Sorting the points, and then the classes, removes every trace of the order in which they were given.
    table = np.c_[scene.points, scene.weights]
    rows = np.lexsort(table.T[::-1])
    rows = rows[scene.used[rows]]
    rows_by_class = [rows[scene.codes[rows] == code] for code in np.unique(scene.codes[rows])]
    rows_by_class.sort(key=lambda class_rows: (len(class_rows), table[class_rows].tolist()))

    class_sizes = [len(class_rows) for class_rows in rows_by_class if len(class_rows) >= MIN_CLASS_SIZE]
    fold_count = min([FOLDS, *class_sizes])

    random = np.random.RandomState(0)  # Its numbers are the same in every version of NumPy.
    shuffled = [row for class_rows in rows_by_class for row in random.permutation(class_rows)]
    folds = np.full(len(table), -1)
    folds[shuffled] = np.arange(len(rows)) % fold_count
    return folds


def fold_scenes(scene: Scene) -> Iterator[tuple[Scene, Ints]]:
    """Yield for each fold the scene to train on, and the rows that are held out. Those rows have weight 0 in it."""
    folds = folds_of(scene)
    for fold in range(folds.max() + 1):
        report_progress()
        training_scene = scene.replace(sample_weight=scene.weights * (folds != fold))
        yield training_scene, np.flatnonzero(folds == fold)


def model_accuracy(scene: Scene) -> float:
    """Return the share of the scene's points that the whole classifier gets right when they are held out."""
    require_enough(scene.codes[scene.used])
    correct = 0
    for training_scene, held_out in fold_scenes(scene):
        model = train(training_scene)
        predicted = model.decide(scene.points[held_out]).winner
        correct += int((predicted == model.y[held_out]).sum())
    return correct / int(scene.used.sum())
