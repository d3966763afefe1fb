"""From a fitted scikit-learn classifier to a Model. Nothing is trained again."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from svmviz.arrays import Floats, Ints
from svmviz.bridge.classifier import Classifier
from svmviz.bridge.estimators import Adapter, NoClassScores, adapt_predictions, refusal
from svmviz.bridge.functions import OVERHANG
from svmviz.bridge.machines import ensemble_of, sample_points
from svmviz.bridge.plane import Plane
from svmviz.bridge.wrappers import adapt
from svmviz.errors import SvmVizError, warn
from svmviz.i18n import N_, _, ngettext
from svmviz.multiclass.model import Model
from svmviz.numerals import percent, whole
from svmviz.picture.regions.grid import CELLS
from svmviz.scene import Scene
from svmviz.scene.limits import MAX_POINTS

_UNLABELLED = -1  # semi-supervised estimators take this in y for a row without a class


class _Inputs(NamedTuple):
    """All that a model is made from."""

    estimator: Any
    plane: Plane
    rows: Ints  # the rows of the plane's table that are drawn
    codes: Ints  # each of the table's rows has its index in the estimator's `classes_`, or −1 if it has no class
    test: tuple[Any, Any] | None = None  # test points on the plane, and their labels
    test_table: pd.DataFrame | None = None  # the same points with all their features, if those were given


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EstimatorModel(Model):
    """A Model whose values come from a scikit-learn estimator."""

    inputs: _Inputs

    @property
    def is_slice(self) -> bool:
        return self.inputs.plane.is_slice

    def with_test(self, test: Any) -> "EstimatorModel":
        """Return this model with test points (X, y). X has all the features, or else just the two of the axes."""
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise SvmVizError(_("test must be the test points and their classes, as in test=(X_test, y_test)."))
        X, y = test
        plane = self.inputs.plane
        if plane.is_slice and _column_count(X) == 2:
            return _model(self.inputs._replace(test=(X, y), test_table=None))
        try:
            table = plane.like_table(X)
        except SvmVizError as error:
            raise SvmVizError(f"test: {error}") from error
        return _model(self.inputs._replace(test=(plane.project(table), y), test_table=table))

    def accuracy_line(self) -> str | None:
        """Return the line that gives the accuracies under the figure of a slice. Any other figure has the usual one."""
        estimator, plane, rows, _codes, _test, test_table = self.inputs
        if not plane.is_slice or self.test_accuracy is None:
            return None
        if test_table is None:
            message = _("On this slice: training {training} · test {test}")
            return message.format(training=percent(self.accuracy), test=percent(self.test_accuracy))

        def accuracy(table: pd.DataFrame, codes: Ints) -> str:
            predicted = np.ravel(estimator.predict(plane.for_estimator(table)))
            return percent(float(np.mean(_codes_of(predicted, estimator.classes_) == codes)))

        message = _("With all {count} features: training {training} · test {test}")
        return message.format(
            count=whole(len(plane.names)),
            training=accuracy(plane.table.iloc[rows], self.scene.codes),
            test=accuracy(test_table, self.scene.test_codes),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """Tell pickle to store the inputs and the scene. The machines hold functions, which it cannot store."""
        return _unpickled, (self.inputs, self.scene)


def from_sklearn(fitted: Any, X: Any = None, y: Any = None, features: Any = (0, 1), at: Any = None) -> EstimatorModel:
    """Return a fitted scikit-learn classifier as a Model. `svmviz.from_sklearn` describes the arguments."""
    estimator: Any = deepcopy(fitted) if hasattr(fitted, "fit") else None  # a later fit must not change the model
    adapt(estimator)  # what is wrong with the estimator is said before what is wrong with the points
    if X is None and y is None and isinstance(estimator, Classifier):
        X = estimator._X
        y = estimator._y
    if X is None or y is None:
        raise SvmVizError(_("An estimator does not keep its points. Give them too, as X and y."))
    plane = Plane(estimator, X, features, at)
    codes = _read_classes(y, estimator, len(plane.table))
    return _model(_Inputs(estimator, plane, _drawn_rows(plane, codes), codes))


def _unpickled(inputs: _Inputs, scene: Scene) -> EstimatorModel:
    return replace(_model(inputs), scene=scene)


def _model(inputs: _Inputs) -> EstimatorModel:
    """Return a model that is checked to give the same answers as the estimator's `predict`."""
    adapter = adapt(inputs.estimator)
    try:
        model = _model_through(adapter, inputs)
        if _gives_same_answers(model):
            return model
    except NoClassScores:
        pass
    if not adapter.method:
        message = N_(
            "This {name} does not predict the class that its decision_function favours, so its regions cannot be "
            "drawn from that. Give the estimator inside it."
        )
        raise refusal(message, inputs.estimator)
    # The largest score does not always win, as with a threshold other than ½. Only `predict` can be trusted.
    return _model_through(adapt_predictions(inputs.estimator), inputs)


def _model_through(adapter: Adapter, inputs: _Inputs) -> EstimatorModel:
    """Return the model that shows the estimator on the plane. All its values come from the adapter."""
    plane = inputs.plane
    alpha = None
    if adapter.alpha:
        alpha = adapter.alpha(plane.for_estimator(plane.table.iloc[inputs.rows]), inputs.codes[inputs.rows])
    scene = _scene(inputs, adapter)

    # A step such as a logarithm may refuse the edge of the usual view. The view then ends where the points do.
    limits = None
    if not _accepts_the_view(adapter, plane, scene):
        points = np.vstack([scene.points, scene.test_points])
        limits = np.array([points.min(axis=0), points.max(axis=0)])
        if (limits[0] < limits[1]).all():
            scene = scene.replace(view=limits.T.ravel().tolist())

    ensemble = ensemble_of(scene, plane, adapter, alpha, limits)
    note = " ".join(filter(None, [plane.note(), _resolution_note(adapter)]))
    return EstimatorModel(**vars(ensemble), scene=scene, note=note, foreign=True, inputs=inputs)


def _resolution_note(adapter: Adapter) -> str:
    if adapter.method not in ("predict_proba", "predict"):
        return ""
    message = _("Drawn from {method} on a grid of about {cells} × {cells}. Details smaller than a cell are not shown.")
    return message.format(method=adapter.method, cells=CELLS)


def _read_classes(y: Any, estimator: Any, row_count: int) -> Ints:
    """Return each row's index in the estimator's classes, or −1 for a row that it was given without a class."""
    labels = np.ravel(np.asarray(y, object))
    if len(labels) != row_count:
        message = _("X has {rows} rows but y has {labels} labels. Give one class for each row.")
        raise SvmVizError(message.format(rows=whole(row_count), labels=whole(len(labels))))
    codes = _codes_of(labels, estimator.classes_)
    is_unknown = codes < 0
    if _is_semi_supervised(estimator):
        is_unknown &= labels != _UNLABELLED
    if is_unknown.any():
        message = _("y holds the class {name}, which the estimator was not fitted on. Its classes are: {classes}.")
        classes = ", ".join(map(str, estimator.classes_))
        raise SvmVizError(message.format(name=labels[is_unknown][0], classes=classes))
    return codes


def _codes_of(labels: Any, classes: Any) -> Ints:
    """Return each label's index in `classes`, or −1."""
    index = pd.Index(np.asarray(classes).tolist(), dtype=object)
    return np.asarray(index.get_indexer(pd.Index(labels, dtype=object)), np.intp)


def _is_semi_supervised(estimator: Any) -> bool:
    parts = [estimator, *estimator.get_params(deep=True).values()]
    return any(type(part).__module__.startswith("sklearn.semi_supervised") for part in parts)


def _drawn_rows(plane: Plane, codes: Ints) -> Ints:
    """Return the rows that have a class and a value on both axes. A warning counts the others."""
    has_position = ~np.isnan(plane.points).any(axis=1)
    has_class = codes >= 0
    rows = np.flatnonzero(has_position & has_class)
    if len(rows) > MAX_POINTS:
        message = _("Up to {limit} points can be drawn, and X has {count}. Give a sample: the regions stay the same.")
        raise SvmVizError(message.format(limit=whole(MAX_POINTS), count=whole(len(rows))))
    if not len(rows):
        raise SvmVizError(_("No row of X has both a class and a value on each axis. Give some that do."))
    count = int((~has_position).sum())
    if count:
        message = ngettext(
            "{count} row of X has no value on an axis, and is not drawn.",
            "{count} rows of X have no value on an axis, and are not drawn.",
            count,
        )
        warn(message.format(count=whole(count)))
    count = int((~has_class).sum())
    if count:
        message = ngettext(
            "{count} row of X has no class (−1 in y), and is not drawn.",
            "{count} rows of X have no class (−1 in y), and are not drawn.",
            count,
        )
        warn(message.format(count=whole(count)))
    return rows


def _scene(inputs: _Inputs, adapter: Adapter) -> Scene:
    """Return the scene of the estimator's points on the two chosen axes, with the settings nearest to its own."""
    classes = np.asarray(inputs.estimator.classes_).tolist()
    labels = [classes[code] for code in inputs.codes[inputs.rows]]
    x_name, y_name = inputs.plane.axis_names()
    points = inputs.plane.points[inputs.rows]
    scene = Scene(points, labels, classes=classes, test=inputs.test, x_name=x_name, y_name=y_name)
    if adapter.method in ("predict_proba", "predict"):
        # Away from the border between two regions, the line where their scores are equal means nothing.
        scene = scene.replace(layers=scene.layers - {"boundaries", "labels"} | {"outline"})
    try:
        return scene.replace(**adapter.settings)
    except SvmVizError:
        # A setting may be past our limits, such as a high degree. The settings only describe the estimator.
        return scene


def _accepts_the_view(adapter: Adapter, plane: Plane, scene: Scene) -> bool:
    """Say whether the estimator gives values at the corners of the view, and as far beyond as the grid reaches."""
    corners: Floats = np.reshape(scene.view, (2, 2)).T
    try:
        plane.ask(adapter.values, corners + OVERHANG * (corners - corners[::-1]))
    except SvmVizError:
        return False
    return True


def _gives_same_answers(model: EstimatorModel) -> bool:
    """Return whether our rule and the estimator's own `predict` give the same class at some sample points."""
    estimator = model.inputs.estimator
    Q = sample_points(model.scene)
    code_of_winner = np.array([model.scene.classes.index(label) for label in model.classes])
    ours = code_of_winner[model.decide(Q).winner]
    theirs = _codes_of(np.ravel(model.inputs.plane.ask(estimator.predict, Q)), estimator.classes_)
    return np.array_equal(ours, theirs)


def _column_count(X: Any) -> int | None:
    try:
        shape = np.shape(X)
    except ValueError:  # the rows differ in length
        return None
    return shape[1] if len(shape) == 2 else None
