"""How to ask each kind of classifier for its machines' values, and what else it knows about them.

Every value is the estimator's own, with our sign: the earlier class of a duel is positive, also where there are only
two classes and scikit-learn has it the other way round.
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
from svmviz.bridge.rules import SklearnClaims, SklearnScores, SklearnVotes
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import Rule, Task
from svmviz.svm.kernels import KERNELS, Kernel
from svmviz.svm.numerics.evaluation import blocks

# Linear models that train each class against the rest, so that the sign of a score is a claim.
_AGAINST_THE_REST = (LinearSVC, SGDClassifier, Perceptron, RidgeClassifier, RidgeClassifierCV)
# The usual rule for two classes: the second wins only where its score is above 0.
BY_SIGN = partial(SklearnVotes, ties="first", later_wins=np.zeros(1, bool))


@dataclass(frozen=True)
class Outline:
    """X stands for rows in the form that the estimator takes, and M is the number of its machines."""

    rule: Callable[[Task], Rule]
    values: Callable[[Any], Floats]  # X → (n, M)
    settings: dict[str, Any]  # those of ours that come nearest
    straight: bool = False
    margins: bool = False  # f = ±1 means something
    later_wins: bool = False  # with two classes, f = 0 goes to the second
    alpha: Callable[[Any, Ints], Floats] | None = None  # X and its class numbers → (n, boundaries)
    norms: Floats | None = None  # (boundaries,) ‖w‖ in the kernel's feature space
    biases: Floats | None = None  # (M,)
    kernel: Kernel | None = None
    transform: Callable[[Any], Any] = field(default=lambda X: X)  # X → what the kernel sees
    trained: Ints | None = None  # the classes that it was trained on, if not all


def refusal(message: str, estimator: Any) -> SvmVizError:
    return SvmVizError(_(message).format(name=type(estimator).__name__))


def of_classifier(classifier: Classifier) -> Outline:
    ensemble = classifier._ensemble
    settings, kernel, rows = ensemble.rule.chosen, ensemble.machines[0].f.kernel, ensemble.support
    alpha = np.zeros((len(ensemble.y), len(ensemble.boundaries)))
    for m, machine in enumerate(ensemble.boundaries):
        alpha[machine.indices, m] = machine.alpha * machine.support
    own = classifier._places[ensemble.y[rows]]
    return Outline(
        rule=lambda task: ensemble.rule,
        values=ensemble.decision_function,
        settings={name: value for name, value in vars(settings).items() if settings.applies(name)},
        straight=kernel.linear,
        margins=True,
        alpha=lambda X, codes: support.spread_over(X, codes, classifier._X[rows], own, rows, alpha[rows]),
        norms=np.array([machine.f.norm for machine in ensemble.boundaries]),
        biases=np.array([machine.bias for machine in ensemble.machines]),
        kernel=kernel,
        transform=lambda X: ensemble.scaling(support.dense(X)),
        trained=classifier._places,
    )


def of_libsvm(svc: SVC | NuSVC) -> Outline:
    """LIBSVM gives a duel at exactly 0 to the later class, and a tie to the first. `break_ties` changes both."""
    if svc.kernel == "precomputed":
        message = N_(
            "This {name} has a precomputed kernel, so it has no value at a new place. Fit it with a named one."
        )
        raise refusal(message, svc)
    K, duels = len(svc.classes_), copy(svc)
    duels.decision_function_shape = "ovo"
    sign, ties = -1.0 if K == 2 else 1.0, "sum" if svc.break_ties and K > 2 else "first"
    weights, own = support.signed_multipliers(svc), support.classes_of_support(svc)
    settings: dict[str, Any] = {"strategy": "ovo", "ties": ties} | ({"C": svc.C} if isinstance(svc, SVC) else {})
    kernel = vectors = norms = None
    if not callable(svc.kernel) and svc._gamma > 0:
        numbers = {setting.name: getattr(svc, setting.name) for setting in KERNELS[svc.kernel].settings}
        numbers |= {"gamma": float(svc._gamma)} if "gamma" in numbers else {}
        kernel, vectors = Kernel.of(svc.kernel, numbers), support.dense(svc.support_vectors_)
        settings |= {"kernel": svc.kernel, **numbers}
        norms = np.array([_norm(kernel, vectors[a != 0], a[a != 0]) for a in weights.T])
    return Outline(
        rule=partial(SklearnVotes, ties=ties, later_wins=np.full(weights.shape[1], ties == "first")),
        values=lambda X: sign * duels.decision_function(X).reshape(-1, weights.shape[1]),
        settings=settings,
        straight=kernel is not None and kernel.linear,
        margins=True,
        later_wins=True,
        alpha=lambda X, codes: support.spread_over(X, codes, vectors, own, svc.support_, np.abs(weights)),
        norms=norms,
        biases=sign * svc.intercept_,
        kernel=kernel,
    )


def _norm(kernel: Kernel, vectors: Floats, weights: Floats) -> float:
    """nan where a kernel that breaks Mercer's condition makes ‖w‖² negative."""
    rises = [kernel(vectors[rows], vectors) @ weights for rows in blocks(len(vectors), len(vectors))]
    square = float(weights @ np.concatenate([np.zeros(0), *rises]))
    return square**0.5 if square >= 0 else np.nan


def of_scores(estimator: Any) -> Outline:
    """Anything else with one score for each class, or one column for two classes."""
    if not hasattr(estimator, "decision_function"):
        message = N_(
            "This {name} has no decision_function, so it has no boundaries to draw. Use one that has, such as SVC."
        )
        raise refusal(message, estimator)
    K, lone = len(estimator.classes_), len(estimator.classes_) == 2

    def values(X: Any) -> Floats:
        scores = np.asarray(estimator.decision_function(X), float)
        scores = scores.reshape(len(scores), -1)
        if lone and scores.shape[1] <= 2:
            return -scores if scores.shape[1] == 1 else scores[:, :1] - scores[:, 1:]
        if scores.shape[1] != K:
            message = N_(
                "The decision_function of this {name} does not give one score for each class. Give the SVC inside it."
            )
            raise refusal(message, estimator)
        return scores

    rule: Callable[[Task], Rule]
    if lone:
        rule, strategy = BY_SIGN, "ovo"
    elif isinstance(estimator, _AGAINST_THE_REST) and getattr(estimator, "multi_class", "ovr") == "ovr":
        rule, strategy = SklearnClaims, "ovr"
    else:
        rule, strategy = SklearnScores, "crammer-singer"
    hinge = "hinge" in str(getattr(estimator, "loss", "")) or isinstance(estimator, LinearSVC)
    straight = hasattr(estimator, "coef_") and hasattr(estimator, "intercept_")
    return Outline(rule, values, {"strategy": strategy}, straight=straight, margins=hinge)
