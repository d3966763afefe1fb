"""The measures of how well a classifier does on points that it was not trained on. Errors are in per cent."""

from itertools import combinations, product

import numpy as np

from svmviz.analysis.bayes import bayes_error
from svmviz.analysis.cross_validation import fold_scenes, folds_of, model_accuracy, why_no_cross_validation
from svmviz.analysis.logistic import fit_logistic
from svmviz.analysis.radius import squared_radius
from svmviz.analysis.resamples import MAX_RESAMPLED_POINTS, resampled_scenes
from svmviz.analysis.sweep import Sweep
from svmviz.arrays import Ints
from svmviz.course.lessons.target import Target, required
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.progress import report_progress
from svmviz.scene import Scene
from svmviz.svm import binary
from svmviz.svm.function import TOLERANCE

# `labellings` trains 2ⁿ machines for n points, and `leave_one_out` trains n classifiers.
MAX_LABELLED_POINTS = 8
MAX_LEFT_OUT_POINTS = 200


def test_error(target: Target) -> float:
    """Return the error on the scene's test points."""
    wrong = target.model.test_predicted != target.model.test_y
    return float(100 * wrong[_test_rows(target)].mean())


def logistic_test_error(target: Target) -> float:
    """Return the error of logistic regression on the scene's test points."""
    scene = target.scene
    rows = _test_rows(target)
    predicted = fit_logistic(scene).predict(scene.test_points)
    truth = scene.test_labels
    return float(100 * np.mean([predicted[row] != truth[row] for row in rows]))


def variance(target: Target) -> float:
    """Return how often two classifiers that were trained on different samples disagree about a test point."""
    points = target.scene.test_points[_test_rows(target)]
    _require_at_most(len(target.scene.points), MAX_RESAMPLED_POINTS)
    answers = [np.asarray(target.solve(sample).predict(points)) for sample in resampled_scenes(target.scene)]
    return float(100 * np.mean([first != second for first, second in combinations(answers, 2)]))


def _test_rows(target: Target) -> Ints:
    """Return the rows of the test points of the target's class. There must be some."""
    rows = np.flatnonzero(target.in_class(target.scene.test_codes))
    if not len(rows):
        raise SvmVizError(_("This measure needs test points. Give the scene a test or a test_count."))
    return rows


def least_error(target: Target) -> float:
    """Return the Bayes error of the scene's population."""
    return 100 * required(bayes_error(target.scene), _("This measure needs a population. Give the scene one."))


def cross_validated(target: Target) -> float:
    """Return the cross-validated error of the whole classifier."""
    return 100 * (1 - model_accuracy(target.scene))


def held_out(target: Target) -> float:
    """Return the cross-validated error of one machine, on that machine's own points."""
    gamma = target.solution.f.kernel.gamma
    accuracy = Sweep(target.model, target.machine).accuracy(target.scene.settings.C, gamma)
    return 100 * (1 - accuracy)


def folds(target: Target) -> int:
    """Return the k of k-fold cross-validation."""
    _require_folds(target.scene)
    return int(folds_of(target.scene).max()) + 1


def validation_points(target: Target) -> int:
    """Return the size of the validation set, which is the first fold."""
    _rest, rows = _validation_split(target.scene)
    return len(rows)


def validation_error(target: Target) -> float:
    """Train without the first fold, and return the error on that fold."""
    rest, rows = _validation_split(target.scene)
    model = target.solve(rest)
    return float(100 * (model.predicted != model.y)[rows].mean())


def _validation_split(scene: Scene) -> tuple[Scene, Ints]:
    _require_folds(scene)
    return next(fold_scenes(scene))


def _require_folds(scene: Scene) -> None:
    if reason := why_no_cross_validation(scene.codes[scene.used]):
        raise SvmVizError(reason)


def leave_one_out(target: Target) -> float:
    """Train without each point in turn, and return the share of the points that are then misclassified."""
    scene = target.scene
    _require_folds(scene)
    _require_at_most(len(scene.points), MAX_LEFT_OUT_POINTS)
    wrong = []
    for row in np.flatnonzero(scene.used):
        report_progress()
        weights = scene.weights.copy()
        weights[row] = 0
        model = target.solve(scene.replace(sample_weight=weights))
        wrong.append(model.predicted[row] != model.y[row])
    return float(100 * np.mean(wrong))


def capacity(target: Target) -> float:
    """Return R²‖w‖², where R is the radius of the smallest ball around the points in feature space."""
    f = target.machine.f
    return squared_radius(f.kernel, target.solution.X) * f.norm**2


def margin_error(target: Target) -> float:
    """Return the share of the machine's points that have y f(x) < 1."""
    margins = target.machine.y * target.solution.values
    return float(100 * (margins < 1 - TOLERANCE).mean())


def labellings(target: Target) -> int:
    """Count the ways to label the machine's points with ±1 that a hard margin can separate, with its kernel."""
    X = target.solution.X
    _require_at_most(len(X), MAX_LABELLED_POINTS)
    hard = np.full(len(X), np.inf)
    count = 0
    for signs in product((1.0, -1.0), repeat=len(X)):
        report_progress()
        try:
            # If all the points are in one class, a boundary that passes beside them will do.
            if len(set(signs)) == 1 or binary.train(X, np.array(signs), hard, target.machine.f.kernel).converged:
                count += 1
        except binary.Inseparable:
            continue
    return count


def _require_at_most(count: int, most: int) -> None:
    if count > most:
        raise SvmVizError(_("This measure takes up to {most} points. Use fewer.").format(most=most))
