"""Finding the adapter for a fitted classifier. A wrapper, such as a pipeline, is read from the inside out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import sklearn
from sklearn import decomposition, preprocessing
from sklearn.base import BaseEstimator, is_classifier, is_regressor
from sklearn.compose import ColumnTransformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import RFE, SelectorMixin
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import SVC, NuSVC
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import check_is_fitted

from svmviz.arrays import Floats, Ints
from svmviz.bridge.classifier import Classifier
from svmviz.bridge.estimators import BY_SIGN, Adapter, adapt_classifier, adapt_scores, adapt_svc, refusal
from svmviz.bridge.plane import ENCODERS
from svmviz.bridge.rules import SklearnOldOneVsRest, SklearnOneVsOne, SklearnOneVsRest
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.drawing import pairs
from svmviz.multiclass.rule import Rule, Task

_ONE_VS_REST = SklearnOldOneVsRest if sklearn.__version__.startswith(("1.6.", "1.7.")) else SklearnOneVsRest

# These steps of a pipeline keep a straight boundary straight, unless they clip.
_AFFINE_STEPS = (
    preprocessing.StandardScaler,
    preprocessing.MinMaxScaler,
    preprocessing.MaxAbsScaler,
    preprocessing.RobustScaler,
    decomposition.PCA,
    decomposition.TruncatedSVD,
    LinearDiscriminantAnalysis,
    SelectorMixin,
    SimpleImputer,
)


def adapt(estimator: Any) -> Adapter:
    """Return the adapter of a fitted classifier, or refuse anything else."""
    _require_fitted_classifier(estimator)
    if isinstance(estimator, Pipeline):
        *steps, last = (step for _name, step in estimator.steps)
        return _after_steps([step for step in steps if hasattr(step, "transform")], adapt(last))
    if isinstance(estimator, RFE):
        return _after_steps([estimator], adapt(estimator.estimator_))
    if isinstance(estimator, SelfTrainingClassifier):
        return adapt(estimator.estimator_)
    if isinstance(estimator, FrozenEstimator):
        return adapt(estimator.estimator)
    if hasattr(estimator, "cv_results_") and hasattr(estimator, "refit"):  # a search, such as GridSearchCV
        if not hasattr(estimator, "best_estimator_"):
            raise refusal(N_("This {name} kept no estimator. Fit it with refit=True."), estimator)
        return adapt(estimator.best_estimator_)
    return _adapt_unwrapped(estimator)


def _adapt_unwrapped(estimator: Any) -> Adapter:
    """Return the adapter of a classifier that makes the decision itself, and does not hand it to another."""
    if isinstance(estimator, Classifier):
        return adapt_classifier(estimator)
    if isinstance(estimator, SVC | NuSVC):
        return adapt_svc(estimator)
    if _has_several_outputs(estimator):
        raise refusal(N_("This {name} gives a row several labels, and a region has one. Fit it on one."), estimator)
    if isinstance(estimator, OneVsOneClassifier) and hasattr(estimator.estimators_[0], "decision_function"):
        return _adapt_one_vs_one(estimator)
    if isinstance(estimator, OneVsRestClassifier) and hasattr(estimator, "decision_function"):
        return _adapt_one_vs_rest(estimator)
    return adapt_scores(estimator)


def _require_fitted_classifier(estimator: Any) -> None:
    """Refuse anything but a fitted scikit-learn classifier, and say what it is instead."""
    if not isinstance(estimator, BaseEstimator):
        raise SvmVizError(_("This is not a scikit-learn estimator. Give a fitted classifier, such as SVC().fit(X, y)."))
    if is_regressor(estimator):
        raise refusal(N_("This {name} is a regressor, so it has no classes to draw. Give a classifier."), estimator)
    if not is_classifier(estimator):
        raise refusal(N_("This {name} is not a classifier, so it has no classes to draw. Give one."), estimator)
    try:
        check_is_fitted(estimator)
    except NotFittedError:
        raise refusal(N_("This {name} is not fitted yet. Call its fit(X, y) first."), estimator) from None


def _has_several_outputs(estimator: Any) -> bool:
    if getattr(estimator, "multilabel_", False):
        return True
    classes = getattr(estimator, "classes_", None)
    return isinstance(classes, list) and np.ndim(classes[0]) > 0


def _after_steps(steps: list[Any], inner: Adapter) -> Adapter:
    """Return the adapter of a classifier whose rows first pass through these transformers."""

    def transform(X: Any) -> Any:
        for step in steps:
            X = step.transform(X)
        return X

    inner_alpha = inner.alpha
    return replace(
        inner,
        values=lambda X: inner.values(transform(X)),
        is_linear=inner.is_linear and all(map(_keeps_lines_straight, steps)),
        alpha=None if inner_alpha is None else lambda X, codes: inner_alpha(transform(X), codes),
        transform=lambda X: inner.transform(transform(X)),
    )


def _keeps_lines_straight(step: Any) -> bool:
    """Return whether this step of a pipeline is affine, so that a straight boundary after it is straight before."""
    if step is None or isinstance(step, str):  # "passthrough" or "drop"
        return True
    if isinstance(step, ColumnTransformer):
        return all(_keeps_lines_straight(part) for _name, part, _columns in step.transformers_)
    if isinstance(step, Pipeline):
        return all(_keeps_lines_straight(part) for _name, part in step.steps)
    if isinstance(step, FeatureUnion):
        return all(_keeps_lines_straight(part) for _name, part in step.transformer_list)
    if isinstance(step, preprocessing.FunctionTransformer):
        return step.func is None
    if isinstance(step, ENCODERS):
        return True  # a held category gives a constant; `machines.py` checks that the values are really linear
    return isinstance(step, _AFFINE_STEPS) and not getattr(step, "clip", False)


def _adapt_part(estimator: Any) -> Adapter:
    """Return the adapter of a classifier of two classes, with one function. A Classifier may have two machines."""
    adapter = adapt(estimator)
    return adapter if adapter.trained_classes is None else adapt_scores(estimator)


def _adapt_one_vs_one(wrapper: OneVsOneClassifier) -> Adapter:
    """Return the adapter of a OneVsOneClassifier.

    Each pair's vote is its estimator's own prediction, and a tie goes to the largest sum.
    """
    class_count = len(wrapper.classes_)
    parts = [_adapt_part(estimator) for estimator in wrapper.estimators_]
    first, second = pairs(class_count)
    sides = np.eye(class_count)[first] - np.eye(class_count)[second]
    rule = partial(SklearnOneVsOne, ties="sum", later_wins=np.array([part.later_wins for part in parts]))
    # OneVsOneClassifier gives its estimators plain arrays, without the names of the columns.
    on_arrays = [_after_steps([preprocessing.FunctionTransformer(_as_array)], part) for part in parts]
    adapter = _side_by_side(on_arrays, sides, sign=1.0, rule=rule, settings={"strategy": "ovo", "ties": "sum"})
    return replace(adapter, is_linear=all(part.is_linear for part in parts))


def _as_array(X: Any) -> Any:
    return X.to_numpy() if hasattr(X, "columns") else X


def _adapt_one_vs_rest(wrapper: OneVsRestClassifier) -> Adapter:
    """Return the adapter of a OneVsRestClassifier.

    Each estimator has the rest as its first class, and the one as its second. Two classes share one estimator.
    """
    class_count = len(wrapper.classes_)
    parts = [_adapt_part(estimator) for estimator in wrapper.estimators_]
    if class_count == 2:
        return replace(parts[0], rule=BY_SIGN, later_wins=False)
    sides = 1 - 2 * np.eye(class_count)
    return _side_by_side(parts, sides, sign=-1.0, rule=_ONE_VS_REST, settings={"strategy": "ovr"})


def _side_by_side(
    parts: list[Adapter], sides: Floats, sign: float, rule: Callable[[Task], Rule], settings: dict[str, Any]
) -> Adapter:
    """Return one adapter for M classifiers of two classes each, whose values are multiplied by `sign`.

    In `sides` (M, K), a class has +1 if it belongs to that classifier's first class, −1 for its second, or else 0.

    `rule` combines the M values into a class, and `settings` describe that strategy. The other settings, such as the
    kernel, are those of the first classifier.
    """

    def alpha(X: Any, codes: Ints) -> Floats:
        """Return each row's α in each classifier, shape (n, M). It is 0 where the row takes no part."""
        table = np.zeros((len(codes), len(parts)))
        for m, part in enumerate(parts):
            side_of_row = sides[m, codes]
            rows = np.flatnonzero(side_of_row)
            if part.alpha and len(rows):
                part_codes = (side_of_row[rows] < 0).astype(np.intp)
                table[rows, m] = part.alpha(_safe_indexing(X, rows), part_codes)[:, 0]
        return table

    norms = [part.norms for part in parts if part.norms is not None]
    biases = [part.biases for part in parts if part.biases is not None]
    # A part's tie rule is for its own two classes. It says nothing of how the whole breaks a tie.
    inner_settings = {name: value for name, value in parts[0].settings.items() if name != "ties"}
    return replace(
        parts[0],
        rule=rule,
        values=lambda X: sign * np.hstack([part.values(X) for part in parts]),
        settings=inner_settings | settings,
        is_linear=all(part.is_linear for part in parts),
        alpha=alpha,
        norms=np.concatenate(norms) if len(norms) == len(parts) else None,
        biases=sign * np.concatenate(biases) if len(biases) == len(parts) else None,
    )
