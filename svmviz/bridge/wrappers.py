"""What kind of classifier a fitted estimator is. One that holds others is read from the inside out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import sklearn
from sklearn import decomposition, preprocessing
from sklearn.base import BaseEstimator, is_classifier, is_regressor
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import RFE, SelectorMixin
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import Pipeline
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import SVC, NuSVC
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import check_is_fitted

from svmviz.arrays import Floats, Ints
from svmviz.bridge.classifier import Classifier
from svmviz.bridge.estimators import BY_SIGN, Outline, of_classifier, of_libsvm, of_scores, refusal
from svmviz.bridge.rules import SklearnClaims, SklearnLaterClaims, SklearnVotes
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Rule, Task, pairs

# Before 1.8, OneVsRestClassifier gave equal values to the later class.
_CLAIMS = SklearnLaterClaims if sklearn.__version__.startswith(("1.6.", "1.7.")) else SklearnClaims

# Steps of a pipeline that keep a straight boundary straight, unless they clip.
_AFFINE = (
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


def outline_of(estimator: Any) -> Outline:
    _require_fitted_classifier(estimator)
    if isinstance(estimator, Pipeline):
        *steps, last = (step for _name, step in estimator.steps)
        return _after([step for step in steps if hasattr(step, "transform")], outline_of(last))
    if isinstance(estimator, RFE):
        return _after([estimator], outline_of(estimator.estimator_))
    if isinstance(estimator, SelfTrainingClassifier):
        return outline_of(estimator.estimator_)
    if isinstance(estimator, FrozenEstimator):
        return outline_of(estimator.estimator)
    if hasattr(estimator, "cv_results_") and hasattr(estimator, "refit"):
        if not hasattr(estimator, "best_estimator_"):
            raise refusal(N_("This {name} kept no estimator. Fit it with refit=True."), estimator)
        return outline_of(estimator.best_estimator_)
    if isinstance(estimator, Classifier):
        return of_classifier(estimator)
    if isinstance(estimator, SVC | NuSVC):
        return of_libsvm(estimator)
    if getattr(estimator, "multilabel_", False) or isinstance(getattr(estimator, "classes_", None), list):
        raise refusal(N_("This {name} gives a row several labels, and a region has one. Fit it on one."), estimator)
    if isinstance(estimator, OneVsOneClassifier) and hasattr(estimator.estimators_[0], "decision_function"):
        return _one_vs_one(estimator)
    if isinstance(estimator, OneVsRestClassifier):
        return _one_vs_rest(estimator)
    return of_scores(estimator)


def _require_fitted_classifier(estimator: Any) -> None:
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


def _after(steps: list[Any], inner: Outline) -> Outline:
    """A classifier whose rows first go through these transformers."""

    def transform(X: Any) -> Any:
        for step in steps:
            X = step.transform(X)
        return X

    alpha = inner.alpha
    return replace(
        inner,
        values=lambda X: inner.values(transform(X)),
        straight=inner.straight and all(isinstance(s, _AFFINE) and not getattr(s, "clip", False) for s in steps),
        alpha=None if alpha is None else lambda X, codes: alpha(transform(X), codes),
        transform=lambda X: inner.transform(transform(X)),
    )


def _part(estimator: Any) -> Outline:
    """An estimator of two classes, as one function. A Classifier may have two machines for them."""
    outline = outline_of(estimator)
    return outline if outline.trained is None else of_scores(estimator)


def _one_vs_one(wrapper: OneVsOneClassifier) -> Outline:
    """A duel's vote is its estimator's own prediction, and a tie goes to the largest sum."""
    parts, (first, second) = [_part(each) for each in wrapper.estimators_], pairs(len(wrapper.classes_))
    sides = np.eye(len(wrapper.classes_))[first] - np.eye(len(wrapper.classes_))[second]
    rule = partial(SklearnVotes, ties="sum", later_wins=np.array([part.later_wins for part in parts]))
    unnamed = [_after([preprocessing.FunctionTransformer(_unnamed)], part) for part in parts]
    outline = _side_by_side(unnamed, sides, 1.0, rule, {"strategy": "ovo", "ties": "sum"})
    return replace(outline, straight=all(part.straight for part in parts))


def _unnamed(X: Any) -> Any:
    """OneVsOneClassifier hands its estimators plain arrays."""
    return X.to_numpy() if hasattr(X, "columns") else X


def _one_vs_rest(wrapper: OneVsRestClassifier) -> Outline:
    """The one class is each estimator's second. Two classes have a single estimator, and 0 goes to the first."""
    parts, K = [_part(each) for each in wrapper.estimators_], len(wrapper.classes_)
    if K == 2:
        return replace(parts[0], rule=BY_SIGN, later_wins=False)
    return _side_by_side(parts, 1 - 2 * np.eye(K), -1.0, _CLAIMS, {"strategy": "ovr"})


def _side_by_side(
    parts: list[Outline], sides: Floats, sign: float, rule: Callable[[Task], Rule], settings: dict[str, Any]
) -> Outline:
    """Estimators of two classes each. `sides` (M, K) has +1 for the classes in one's first, and −1 in its second."""

    def alpha(X: Any, codes: Ints) -> Floats:
        table = np.zeros((len(codes), len(parts)))
        for m, (part, y) in enumerate(zip(parts, sides[:, codes], strict=True)):
            if part.alpha and len(rows := np.flatnonzero(y)):
                table[rows, m] = part.alpha(_safe_indexing(X, rows), (y[rows] < 0).astype(np.intp))[:, 0]
        return table

    known = [(part.norms, sign * part.biases) for part in parts if part.norms is not None and part.biases is not None]
    norms, biases = np.hstack(known) if len(known) == len(parts) else (None, None)
    return replace(
        parts[0],
        rule=rule,
        values=lambda X: sign * np.hstack([part.values(X) for part in parts]),
        settings={name: value for name, value in parts[0].settings.items() if name != "ties"} | settings,
        straight=all(part.straight for part in parts),
        alpha=alpha,
        norms=norms,
        biases=biases,
    )
