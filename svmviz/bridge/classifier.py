"""Every strategy as a scikit-learn estimator, for any number of features."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_array
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import ThreadpoolController

from svmviz.arrays import Bools, Floats
from svmviz.errors import SvmVizError, warn
from svmviz.i18n import _
from svmviz.multiclass.rule import Rule, against_the_rest
from svmviz.multiclass.training import train_machines
from svmviz.numerals import whole
from svmviz.registry import SETTINGS, chooser_of
from svmviz.scene import Settings
from svmviz.scene.classes import read_classes
from svmviz.scene.idle import is_idle, no_effect
from svmviz.scene.limits import MAX_POINTS
from svmviz.scene.weights import read_sample_weight

# NumPy and SciPy each bring their own BLAS threads, which get in each other's way on the solver's small matrices.
_THREADS = ThreadpoolController()


class Classifier(ClassifierMixin, BaseEstimator):
    """A multiclass SVM with the settings of `svmviz.fit`, for up to 5,000 rows in 20 classes.

    After `fit` it has:

    classes_: the labels, sorted.
    machines_: the trained machines, as in a Model. Their `indices` are rows of X.
    support_: the rows of X that are a support vector of at least one machine.
    converged_: whether every machine passed the check of its KKT conditions.
    """

    def __init__(
        self,
        *,
        strategy: str = "ovo",
        kernel: str = "linear",
        C: float = 1.0,
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float | None = None,
        ties: str = "margin",
        positive_weight: float | str = 1.0,
        tree: Any = "balanced",
        order: Any = None,
        code: Any = "auto",
        class_weight: Any = None,
        solver: str = "auto",
        standardize: bool = False,
    ) -> None:
        """Keep the settings as they are. As scikit-learn requires, they are checked only by `fit`."""
        self.strategy = strategy
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.ties = ties
        self.positive_weight = positive_weight
        self.tree = tree
        self.order = order
        self.code = code
        self.class_weight = class_weight
        self.solver = solver
        self.standardize = standardize

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Train on the rows X (n, d) with the classes y. A row's weight multiplies its C, and 0 leaves it out."""
        X, y = validate_data(self, X, y, dtype=np.float64, copy=True)
        check_classification_targets(y)
        labels, codes = np.unique(y, return_inverse=True)
        _check_size(len(X), len(labels))
        classes = read_classes([], labels.tolist())[0]
        if sample_weight is not None:
            sample_weight = check_array(sample_weight, ensure_2d=False, dtype=float, input_name="sample_weight")
        weights = read_sample_weight(sample_weight, len(X))
        settings = Settings.of(self.get_params(), X, codes, classes, weights)
        _warn_of_idle(settings)
        with _THREADS.limit(limits=1, user_api="blas"):
            trained = train_machines(X, codes, classes, settings, weights)
        if not trained.converged:
            message = _("The solver stopped short of the optimum. Standardize the features, or lower C.")
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        # Each solution holds its own copy of the rows, which would make a pickle K times as large.
        machines = tuple(replace(machine, solution=None) for machine in trained.machines)
        self._ensemble = replace(
            trained, machines=machines, boundaries=trained.boundaries if trained.joint else machines
        )
        # The index in `classes_` of each class that was trained on. Weights of 0 may leave a class out.
        self._trained = np.array([classes.index(label) for label in trained.classes])
        self._X = X  # `plot` draws these points
        self._y = labels[codes]
        self.classes_ = labels
        self.machines_ = machines
        self.support_ = trained.support
        self.converged_ = trained.converged
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the class of each row."""
        X = self._rows(X)
        return self.classes_[self._trained[self._ensemble.decide(X).winner]]

    def ambiguous(self, X: Any) -> Bools:
        """Say for each row whether the machines leave it in doubt, so that it lies in the no-man's-land."""
        X = self._rows(X)
        return self._ensemble.ambiguous(X)

    def decision_function(self, X: Any) -> Floats:
        """Return one score for each class (n, K), of which the predicted class's is the largest.

        With two classes it is one column (n,), positive for the second, as everywhere in scikit-learn.
        """
        X = self._rows(X)
        rule = self._ensemble.rule
        F = self._ensemble.decision_function(X)
        scores = _class_scores(rule, F)
        winner = rule.decide(F).winner
        # Where the rule passes over the largest score, as in a tie, its winner is lifted just above that.
        passed_over = np.flatnonzero(scores.argmax(axis=1) != winner)
        scores[passed_over, winner[passed_over]] = np.nextafter(scores[passed_over].max(axis=1), np.inf)
        if len(self.classes_) == 2:
            size = np.maximum(np.abs(scores[:, 1] - scores[:, 0]) / 2, np.finfo(float).tiny)  # so that it has a sign
            return np.where(winner == 1, size, -size)
        # A class that was left out of the training gets a score below all the others.
        all_scores = np.repeat(scores.min(axis=1, keepdims=True) - 1, len(self.classes_), axis=1)
        all_scores[:, self._trained] = scores
        return all_scores

    def _rows(self, X: Any) -> Floats:
        check_is_fitted(self, "machines_")
        return np.asarray(validate_data(self, X, dtype=np.float64, reset=False))


def _class_scores(rule: Rule, F: Floats) -> Floats:
    """Return a score (n, K) for each class: its own machine's value, or else its worst among those it takes part in."""
    if rule.joint or rule.splits == against_the_rest(rule.K):
        return F.copy()
    scores = np.full((len(F), rule.K), np.inf)
    for values, split in zip(F.T, rule.splits, strict=True):
        for sign, side in ((1, list(split.positive)), (-1, list(split.negative))):
            scores[:, side] = np.minimum(scores[:, side], sign * values[:, None])
    return scores


def _check_size(rows: int, classes: int) -> None:
    if rows > MAX_POINTS:
        message = _("Classifier takes up to {limit} rows, and there are {count}. Use a sample, or scikit-learn's SVC.")
        raise SvmVizError(message.format(limit=whole(MAX_POINTS), count=whole(rows)))
    if classes < 2:
        raise SvmVizError(_("y holds only one class. Give rows of at least two classes."))


def _warn_of_idle(settings: Settings) -> None:
    """Warn of settings that belong to another strategy. As with SVC, a search may pair any kernel with any gamma."""
    for name in SETTINGS:
        if chooser_of(name) == "strategy" and is_idle(name, settings):
            warn(no_effect(name, settings))
