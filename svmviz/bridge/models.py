"""From a fitted scikit-learn classifier to a Model, with nothing trained again."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from svmviz.arrays import Floats, Ints, frozen
from svmviz.bridge.classifier import Classifier
from svmviz.bridge.cut import Cut
from svmviz.bridge.estimators import Outline
from svmviz.bridge.functions import OVERHANG, Borrowed, PlaneValues
from svmviz.bridge.support import dense
from svmviz.bridge.wrappers import outline_of
from svmviz.errors import SvmVizError, warn
from svmviz.i18n import _, ngettext
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.plan import Plan
from svmviz.numerals import whole
from svmviz.scene import Scaling, Scene
from svmviz.scene.limits import MAX_POINTS
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel

# LIBSVM stops at a violation of 1e-3, so a point on the margin may seem to fall this far short of it.
_ON_MARGIN = 5e-3
_CHECKED = 15  # places along each axis at which our rule is held against the estimator's `predict`


def from_sklearn(fitted: Any, X: Any = None, y: Any = None, features: Any = (0, 1), at: Any = None) -> Model:
    """A fitted scikit-learn classifier as a Model, for `plot`, `regions`, `predict` and `explain`.

    X, y: the points to draw, usually those that it was fitted on. A `Classifier` knows its own.
    features: the two features of the plane, by number or name.
    at: where the other features are held: a row of X, or some of them by number or name. By default, their means.
    """
    estimator: Any = deepcopy(fitted) if hasattr(fitted, "fit") else None  # a later fit must not change the model
    outline = outline_of(estimator)
    if X is None and y is None and isinstance(estimator, Classifier):
        X, y = estimator._X, estimator._y
    if X is None or y is None:
        raise SvmVizError(_("An estimator does not keep its points. Give them too, as X and y."))
    cut = Cut(estimator, X, features, at)
    codes = _class_numbers(y, estimator.classes_, len(cut.table))
    rows = _drawn_rows(cut)
    scene = _scene(cut, rows, codes[rows], estimator.classes_.tolist(), outline)
    # A logarithm, say, may refuse the edge of the usual view. The view then ends where the points do.
    limits = None
    if not _answers(outline, cut, scene):
        limits = np.array([scene.points.min(axis=0), scene.points.max(axis=0)])
        scene = scene.replace(view=limits.T.ravel().tolist()) if (limits[0] < limits[1]).all() else scene
    alpha = outline.alpha(cut.for_estimator(cut.table), codes)[rows] if outline.alpha else None
    model = _model(scene, cut, outline, alpha, limits)
    _require_same_answers(model, estimator, cut)
    return model


def _class_numbers(y: Any, classes: Any, count: int) -> Ints:
    labels = np.ravel(np.asarray(y, object))
    if len(labels) != count:
        message = _("X has {rows} rows but y has {labels} labels. Give one class for each row.")
        raise SvmVizError(message.format(rows=whole(count), labels=whole(len(labels))))
    codes = pd.Index(classes.tolist(), dtype=object).get_indexer(pd.Index(labels, dtype=object))
    if (codes < 0).any():
        message = _("y holds the class {name}, which the estimator was not fitted on. Its classes are: {classes}.")
        raise SvmVizError(message.format(name=labels[codes.argmin()], classes=", ".join(map(str, classes))))
    return np.asarray(codes, np.intp)


def _drawn_rows(cut: Cut) -> Ints:
    rows = np.flatnonzero(~np.isnan(cut.points).any(axis=1))
    if len(rows) > MAX_POINTS:
        message = _("Up to {limit} points can be drawn, and X has {count}. Give a sample: the regions stay the same.")
        raise SvmVizError(message.format(limit=whole(MAX_POINTS), count=whole(len(rows))))
    if missing := len(cut.points) - len(rows):
        message = ngettext(
            "{count} row of X has no value on an axis, and is not drawn.",
            "{count} rows of X have no value on an axis, and are not drawn.",
            missing,
        )
        warn(message.format(count=whole(missing)))
    return rows


def _scene(cut: Cut, rows: Ints, codes: Ints, classes: list[Any], outline: Outline) -> Scene:
    x_name, y_name = cut.axis_names()
    scene = Scene(cut.points[rows], [classes[k] for k in codes], classes=classes, x_name=x_name, y_name=y_name)
    try:
        return scene.replace(**outline.settings)
    except SvmVizError:  # such as a degree above ours. The settings only describe it, and nothing is trained with them
        return scene


def _model(scene: Scene, cut: Cut, outline: Outline, alpha: Floats | None, limits: Floats | None) -> Model:
    n, scaling = len(scene.points), _scaling(scene, cut, outline)
    # The estimator has machines for classes that X may lack, so the plan is given one more point of each.
    trained = np.arange(len(scene.classes)) if outline.trained is None else outline.trained
    codes = np.concatenate([scene.codes, trained])
    settings, counted = scene.settings.replace(class_weight=None), np.isin(codes, trained).astype(float)
    plan = Plan(np.zeros((len(codes), 2)), codes, scene.classes, settings, counted, scaling, outline.rule)
    rule = plan.rule

    def ask(Q: Floats) -> Floats:
        """The boundaries' values and, for a joint rule, then the scores."""
        F = cut.asking(outline.values, scaling.undo(Q))
        return np.hstack([rule.boundary_values(F.T).T, F]) if rule.joint else F

    source = PlaneValues(ask, None if limits is None else scaling(limits))
    functions, values = list(_functions(source, scene, outline)), source.at_places(scaling(scene.points))
    count = len(rule.splits)
    alpha = np.zeros((n, count)) if alpha is None else alpha
    if rule.joint:  # a point's α in a score is its largest at that class's boundaries
        beside = [[k in split.positive + split.negative for split in rule.splits] for k in range(rule.K)]
        alpha = np.column_stack([alpha, *(alpha[:, columns].max(axis=1) for columns in beside)])
    # A point off the slice has a slack that the slice cannot show.
    with_slack = count if outline.margins and not cut.rest else 0
    machines = [
        _machine(parts, functions[m], alpha[:, m], values[:, m] if m < with_slack else None)
        for m, parts in enumerate([*plan.boundaries(), *(plan.scores() if rule.joint else ())])
    ]
    boundaries = tuple(machines[:count])
    facts: dict[str, Any] = plan.facts() | {"y": plan.y[:n], "weights": plan.weights[:n]}
    return Model(
        **facts,
        machines=tuple(machines[count:]) or boundaries,
        boundaries=boundaries,
        scene=scene,
        note=cut.note(),
        foreign=True,
    )


def _machine(parts: dict[str, Any], f: Borrowed, alpha: Floats, values: Floats | None) -> Machine:
    """`alpha` and `values` run along the scene's points, which the plan's extra points come after."""
    drawn = parts["indices"] < len(alpha)
    rows, y = parts["indices"][drawn], parts["y"][drawn]
    slack = np.zeros(len(rows)) if values is None else 1 - y * values[rows]
    slack[slack <= _ON_MARGIN] = 0.0
    arrays = {"indices": rows, "y": y, "alpha": alpha[rows], "support": alpha[rows] > 0, "slack": slack}
    return Machine(**parts | {name: frozen(array) for name, array in arrays.items()}, objective=np.nan, f=f)


def _steps(scene: Scene) -> tuple[Floats, Floats]:
    """The middle of the view and a step from it along each axis (3, 2), and the lengths of those steps."""
    x0, x1, y0, y1 = scene.view
    places = np.array([x0 + x1, y0 + y1]) / 2 + np.array([[0, 0], [x1 - x0, 0], [0, y1 - y0]]) / 4
    return places, (places[1:] - places[0]).diagonal()


def _scaling(scene: Scene, cut: Cut, outline: Outline) -> Scaling:
    """About how a pipeline stretches each axis before a kernel that makes bumps, so that the grid can follow them.

    Powers of two change no digit, so the estimator is still asked about exactly the user's places.
    """
    if outline.kernel is None or outline.kernel.length is None:
        return Scaling()
    places, lengths = _steps(scene)
    seen = dense(cut.asking(outline.transform, places))
    stretch = np.linalg.norm(seen[1:] - seen[0], axis=1) / lengths
    return Scaling(spread=tuple(np.exp2(-np.log2(np.where(stretch > 0, stretch, 1.0)).round()).tolist()))


def _functions(source: PlaneValues, scene: Scene, outline: Outline) -> Iterator[Borrowed]:
    places, lengths = _steps(scene)
    middle, *stepped = source.at_places(places)
    rises = np.array(stepped) - middle
    norms = np.full(len(middle), np.nan)
    if outline.norms is not None:
        norms[: len(outline.norms)] = outline.norms
    biases = np.full(len(middle), np.nan)
    if outline.biases is not None:
        biases[-len(outline.biases) :] = outline.biases
    for m, rise in enumerate(rises.T):
        normal, length, bias = None, float(norms[m]), float(biases[m])
        if outline.straight:
            normal = np.where(np.abs(rise) > TOLERANCE / 1000, rise / lengths, 0.0)  # or else it is only rounding
            length, bias = float(np.hypot(*normal)), float(middle[m] - normal @ places[0])
        yield Borrowed(
            outline.kernel or Kernel("linear" if outline.straight else "poly"),
            np.zeros((0, 2)),
            np.zeros(0),
            bias,
            source=source,
            column=m,
            normal=normal,
            length=length,
            has_margins=outline.margins,
        )


def _answers(outline: Outline, cut: Cut, scene: Scene) -> bool:
    """Whether the estimator takes the corners of the view, and the grid's overhang."""
    corners = np.reshape(scene.view, (2, 2)).T
    try:
        cut.asking(outline.values, corners + OVERHANG * (corners - corners[::-1]))
    except SvmVizError:
        return False
    return True


def _require_same_answers(model: Model, estimator: Any, cut: Cut) -> None:
    """An estimator may predict by something other than its decision_function, and then its picture would be false."""
    x0, x1, y0, y1 = model.scene.view
    grid = np.stack(np.meshgrid(np.linspace(x0, x1, _CHECKED), np.linspace(y0, y1, _CHECKED)), axis=-1)
    Q = np.vstack([grid.reshape(-1, 2), model.scene.points[:500]])
    places = np.array([model.scene.classes.index(label) for label in model.classes])
    if not np.array_equal(
        estimator.classes_[places[model.decide(Q).winner]], np.ravel(estimator.predict(cut.rows_at(Q)))
    ):
        message = _(
            "This {name} does not predict the class that its decision_function favours, so its regions cannot be "
            "drawn from that. Give the estimator inside it."
        )
        raise SvmVizError(message.format(name=type(estimator).__name__))
