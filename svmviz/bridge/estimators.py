"""How to ask each kind of classifier for its machines' values, and what else it knows about them.

Every value is the estimator's own, but with our sign: the earlier class of a pair is the positive one.
With only two classes, scikit-learn has it the other way round.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import Perceptron, RidgeClassifier, RidgeClassifierCV, SGDClassifier
from sklearn.svm import SVC, LinearSVC, NuSVC

from svmviz.arrays import Floats, Ints
from svmviz.bridge import support
from svmviz.bridge.classifier import Classifier
from svmviz.bridge.rules import SklearnOneVsOne, SklearnOneVsRest, SklearnScores, clear_of_zero
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Rule, Task
from svmviz.svm.kernels import KERNELS, Kernel
from svmviz.svm.numerics.evaluation import blocks

# These linear models train each class against the rest, so the sign of a score has a meaning.
_ONE_VS_REST_MODELS = (LinearSVC, SGDClassifier, Perceptron, RidgeClassifier, RidgeClassifierCV)
# The usual rule for two classes: the second wins only where its score is above 0.
BY_SIGN = partial(SklearnOneVsOne, ties="first", later_wins=np.zeros(1, bool))


@dataclass(frozen=True)
class Adapter:
    """All that we need to know of one estimator.

    Below, X stands for rows in the form that the estimator takes, and M is the number of its machines.
    """

    rule: Callable[[Task], Rule]
    values: Callable[[Any], Floats]  # takes X, and returns the machines' values (n, M)
    settings: dict[str, Any]  # those of our settings that come nearest to the estimator's
    # The method that the values come from, if they are only scores of which the largest should win.
    # It is empty for an SVM whose rule we know.
    method: str = ""
    is_linear: bool = False
    has_margins: bool = False  # whether f = ±1 means something
    later_wins: bool = False  # with two classes, whether f = 0 goes to the second
    alpha: Callable[[Any, Ints], Floats] | None = None  # takes X and its class numbers, and returns (n, boundaries)
    norms: Floats | None = None  # (boundaries,) ‖w‖ in the kernel's feature space
    biases: Floats | None = None  # (M,)
    kernel: Kernel | None = None
    transform: Callable[[Any], Any] = field(default=lambda X: X)  # takes X, and returns what the kernel sees
    trained_classes: Ints | None = None  # the numbers of the classes that it was trained on, if not all


class NoClassScores(SvmVizError):
    """The estimator's decision_function does not give one score for each class."""


def refusal(message: str, estimator: Any) -> SvmVizError:
    """Return an error with this message, in which {name} is the estimator's class."""
    return SvmVizError(_(message).format(name=type(estimator).__name__))


def adapt_classifier(classifier: Classifier) -> Adapter:
    """Return the adapter of our own Classifier."""
    ensemble = classifier._ensemble
    settings = ensemble.rule.chosen
    kernel = ensemble.machines[0].f.kernel
    alpha = np.zeros((len(ensemble.y), len(ensemble.boundaries)))
    for m, machine in enumerate(ensemble.boundaries):
        alpha[machine.indices, m] = machine.alpha * machine.support
    rows = ensemble.support
    vectors = support.SupportVectors(classifier._X[rows], classifier._trained[ensemble.y[rows]], rows, alpha[rows])
    return Adapter(
        rule=lambda task: ensemble.rule,
        values=ensemble.decision_function,
        settings={name: value for name, value in vars(settings).items() if settings.applies(name)},
        is_linear=kernel.linear,
        has_margins=True,
        alpha=vectors.alpha_along,
        norms=np.array([machine.f.norm for machine in ensemble.boundaries]),
        biases=np.array([machine.bias for machine in ensemble.machines]),
        kernel=kernel,
        transform=lambda X: ensemble.scaling(support.dense(X)),
        trained_classes=classifier._trained,
    )


def adapt_svc(svc: SVC | NuSVC) -> Adapter:
    """Return the adapter of an estimator that LIBSVM trained.

    LIBSVM gives a value of exactly 0 to the later class of a pair, and a tie of the votes to the first class.
    With `break_ties`, 0 goes to the earlier class, and a tie goes to the largest sum.
    """
    if svc.kernel == "precomputed":
        message = N_(
            "This {name} has a precomputed kernel, so it has no value at a new place. Fit it with a named one."
        )
        raise refusal(message, svc)
    class_count = len(svc.classes_)
    if len(svc.n_support_) < class_count:
        # The refusal waits for the points, since they show which class was left out.
        refuse = partial(_refuse_weightless_class, svc)
        return Adapter(rule=BY_SIGN, values=svc.decision_function, settings={}, alpha=refuse)

    pairwise = copy(svc)
    pairwise.decision_function_shape = "ovo"
    sign = -1.0 if class_count == 2 else 1.0
    ties = "sum" if svc.break_ties and class_count > 2 else "first"
    multipliers = support.signed_multipliers(svc)
    machine_count = multipliers.shape[1]

    settings: dict[str, Any] = {"strategy": "ovo", "ties": ties}
    if isinstance(svc, SVC):
        settings["C"] = svc.C
    kernel = None
    points = None
    norms = None
    if not callable(svc.kernel) and svc._gamma > 0:
        parameters = {setting.name: getattr(svc, setting.name) for setting in KERNELS[svc.kernel].settings}
        if "gamma" in parameters:
            parameters["gamma"] = float(svc._gamma)  # the number that "scale" or "auto" stood for
        settings |= {"kernel": svc.kernel, **parameters}
        kernel = Kernel.of(svc.kernel, parameters)
        points = support.dense(svc.support_vectors_)
        norms = np.array([_norm(kernel, points[column != 0], column[column != 0]) for column in multipliers.T])
    vectors = support.SupportVectors(points, support.classes_of_support(svc), svc.support_, np.abs(multipliers))

    def values(X: Any) -> Floats:
        return clear_of_zero(sign * pairwise.decision_function(X).reshape(-1, machine_count))

    return Adapter(
        rule=partial(SklearnOneVsOne, ties=ties, later_wins=np.full(machine_count, ties == "first")),
        values=values,
        settings=settings,
        is_linear=kernel is not None and kernel.linear,
        has_margins=True,
        later_wins=True,
        alpha=vectors.alpha_along,
        norms=norms,
        biases=sign * svc.intercept_,
        kernel=kernel,
    )


def _refuse_weightless_class(svc: SVC | NuSVC, X: Any, codes: Ints) -> Floats:
    """LIBSVM drops a class whose weights are all 0, and scikit-learn then gives the other classes the wrong names."""
    dropped = support.dropped_classes(svc, X, codes)
    if dropped:
        message = _(
            "This {name} was fitted with all weights 0 in the class {classes}, so its answers cannot be trusted."
        )
    else:
        message = _("This {name} was fitted with all weights 0 in some class, so its answers cannot be trusted.")
    problem = message.format(name=type(svc).__name__, classes=", ".join(str(svc.classes_[code]) for code in dropped))
    remedy = _("Leave those rows out, and fit it again.")
    raise SvmVizError(f"{problem} {remedy}")


def _norm(kernel: Kernel, points: Floats, multipliers: Floats) -> float:
    """Return ‖w‖. It is NaN if a kernel that breaks Mercer's condition makes ‖w‖² negative."""
    square = 0.0
    for rows in blocks(len(points), len(points)):
        square += float(multipliers[rows] @ kernel(points[rows], points) @ multipliers)
    return float(np.sqrt(square)) if square >= 0 else np.nan


def adapt_scores(estimator: Any) -> Adapter:
    """Return the adapter of any other classifier, from the best of the methods that it has."""
    if hasattr(estimator, "decision_function"):
        return _adapt_decision_function(estimator)
    if hasattr(estimator, "predict_proba"):
        return _largest_wins(estimator, estimator.predict_proba, "predict_proba")
    return adapt_predictions(estimator)


def adapt_predictions(estimator: Any) -> Adapter:
    """Return an adapter that uses only `predict`: the predicted class scores 1, and the others score 0."""

    def scores(X: Any) -> Floats:
        return (np.ravel(estimator.predict(X))[:, None] == estimator.classes_).astype(float)

    return _largest_wins(estimator, scores, "predict")


def _largest_wins(estimator: Any, scores: Callable[[Any], Any], method: str) -> Adapter:
    """Return the adapter for a function that gives one score for each class."""
    has_two_classes = len(estimator.classes_) == 2

    def values(X: Any) -> Floats:
        table = np.asarray(scores(X), float)
        return clear_of_zero(table[:, :1] - table[:, 1:] if has_two_classes else table)

    if has_two_classes:
        return Adapter(BY_SIGN, values, {"strategy": "ovo"}, method)
    return Adapter(SklearnScores, values, {"strategy": "crammer-singer"}, method)


def _adapt_decision_function(estimator: Any) -> Adapter:
    """Return the adapter of a classifier whose `decision_function` gives one score for each class.

    Two classes get one value, which is positive for the first class. scikit-learn's has the opposite sign.
    """
    class_count = len(estimator.classes_)

    def values(X: Any) -> Floats:
        scores = np.asarray(estimator.decision_function(X), float)
        scores = scores.reshape(len(scores), -1)
        if class_count == 2 and scores.shape[1] == 1:
            return clear_of_zero(-scores)
        if scores.shape[1] != class_count:
            raise NoClassScores
        return clear_of_zero(scores[:, :1] - scores[:, 1:] if class_count == 2 else scores)

    rule: Callable[[Task], Rule] = SklearnScores
    strategy = "crammer-singer"
    if class_count == 2:
        rule = BY_SIGN
        strategy = "ovo"
    elif isinstance(estimator, _ONE_VS_REST_MODELS) and getattr(estimator, "multi_class", "ovr") == "ovr":
        rule = SklearnOneVsRest
        strategy = "ovr"
    return Adapter(
        rule=rule,
        values=values,
        settings={"strategy": strategy},
        method="decision_function",
        is_linear=hasattr(estimator, "coef_") and hasattr(estimator, "intercept_"),
        has_margins="hinge" in str(getattr(estimator, "loss", "")) or isinstance(estimator, LinearSVC),
    )
