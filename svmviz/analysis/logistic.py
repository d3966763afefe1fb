"""Logistic regression on the plane's two coordinates, as a reference for the SVM.

Class k has the score sₖ(x) = wₖ·x + bₖ, and the probability exp(sₖ) / Σₘ exp(sₘ). Training solves

    min  ½ Σₖ ‖wₖ‖² + Σᵢ Cᵢ · (−log of the probability of point i's own class)

With two classes, the penalty is ½‖w‖² on the one vector w = w₁ − w₂. This is scikit-learn's `LogisticRegression(C=C)`,
with the scene's weights and standardizing. The objective is smooth and convex, so Newton's method solves it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.progress import report_progress
from svmviz.scene import Label, Scaling, Scene
from svmviz.scene.weights import point_weights

_MOST_STEPS = 200
_MOST_HALVINGS = 40
_PRECISION = 1e-14  # Newton's method stops when it expects the objective to fall by less than this share
_WEAKEST_PENALTY = 1e-30  # next to the loss; with a weaker one, the boundary no longer changes
_STRONGEST_PENALTY = 1e100


@dataclass(frozen=True, eq=False)
class Logistic:
    """A trained logistic regression. Every point that goes in is in the user's units."""

    scene: Scene
    codes: Ints  # (K,) the classes that it was trained on, as indices into scene.classes
    scaling: Scaling  # to the z-scores of the training points
    coefficients: Floats  # (K, 3) of the two z-scores, and the constant

    @property
    def classes(self) -> tuple[Label, ...]:
        return tuple(self.scene.classes[code] for code in self.codes.tolist())

    @property
    def weights(self) -> Floats:
        """Each class's wₖ in the user's units, in an array (K, 2)."""
        return self.coefficients[:, :2] / self.scaling.spread

    @property
    def biases(self) -> Floats:
        """Each class's bₖ in the user's units."""
        return self.coefficients[:, 2] - self.weights @ self.scaling.centre

    def scores(self, points: Any) -> Floats:
        """Return each class's score at the points (n, 2), in an array (n, K)."""
        return self.scaling(np.asarray(points, float)) @ self.coefficients[:, :2].T + self.coefficients[:, 2]

    def predict(self, points: Any) -> list[Label]:
        """Return the class with the largest score at each point."""
        return [self.scene.classes[code] for code in self._predicted_codes(points).tolist()]

    @property
    def accuracy(self) -> float:
        """The share of the training points that are given their own class."""
        right = self._predicted_codes(self.scene.points) == self.scene.codes
        return float(right[self.scene.used].mean())

    @property
    def test_accuracy(self) -> float | None:
        """The share of the test points that are given their own class. None without test points."""
        if not len(self.scene.test_points):
            return None
        return float((self._predicted_codes(self.scene.test_points) == self.scene.test_codes).mean())

    def _predicted_codes(self, points: Any) -> Ints:
        return self.codes[self.scores(points).argmax(axis=1)]


def why_no_logistic(scene: Scene) -> str | None:
    """Return why logistic regression cannot be trained on this scene, or None if it can."""
    if np.isinf(scene.settings.C):
        return _("Logistic regression needs a finite C. Lower C to see its boundary.")
    if len(np.unique(scene.codes[scene.used])) < 2:
        return _("Logistic regression needs points of at least two classes.")
    return None


def fit_logistic(scene: Scene) -> Logistic:
    """Return logistic regression trained on the scene's points, with its C, weights and standardizing."""
    if reason := why_no_logistic(scene):
        raise SvmVizError(reason)
    X = scene.points[scene.used]
    codes, y = np.unique(scene.codes[scene.used], return_inverse=True)
    weights = point_weights(scene.codes, scene.classes, scene.settings.class_weight, scene.sample_weight)[scene.used]

    # The solver always works on z-scores, which keeps its equations well conditioned.
    # If the scene is not standardized, the penalty on each coefficient makes up for the change of units.
    scaling = Scaling.of(X, standardize=True)
    units = np.ones(2) if scene.settings.standardize else np.array(scaling.spread)
    # The objective is divided by C and by the sum of the weights, so that its loss is an average.
    with np.errstate(over="ignore", divide="ignore"):
        penalty = 1 / (units**2 * scene.settings.C * weights.sum())
    penalty = penalty.clip(_WEAKEST_PENALTY, _STRONGEST_PENALTY)
    if len(codes) == 2:  # then w₁ = w/2 and w₂ = −w/2, so ‖w‖² = 2 Σₖ ‖wₖ‖²
        penalty *= 2
    features = np.column_stack([scaling(X), np.ones(len(X))])
    objective = _Objective(features, np.eye(len(codes), dtype=bool)[y], weights / weights.sum(), np.append(penalty, 0))
    return Logistic(scene, codes, scaling, _minimize(objective))


@dataclass(frozen=True)
class _Objective:
    """A function of the coefficients W, shape (K, 3)."""

    features: Floats  # (n, 3) the two coordinates, and 1
    is_own_class: Any  # (n, K)
    weights: Floats  # (n,)
    penalty: Floats  # (3,) on the square of each coefficient

    def value(self, W: Floats) -> float:
        scores = self.features @ W.T
        losses = np.logaddexp.reduce(scores - scores[self.is_own_class][:, None], axis=1)
        return float(self.weights @ losses + (self.penalty * W**2).sum() / 2)

    def derivatives(self, W: Floats) -> tuple[Floats, Floats]:
        """Return the gradient (3K,) and the Hessian (3K, 3K).

        A probability p near 1 would lose its digits in 1 − p. So 1 − p is always the sum of the other probabilities.
        """
        K = len(W)
        scores = self.features @ W.T
        probabilities = np.exp(scores - scores.max(axis=1, keepdims=True))
        probabilities /= probabilities.sum(axis=1, keepdims=True)

        residuals = np.where(self.is_own_class, 0.0, probabilities)
        residuals[self.is_own_class] = -residuals.sum(axis=1)
        gradient = (self.weights[:, None] * residuals).T @ self.features + self.penalty * W

        # The block of classes k and m is −Σᵢ weightᵢ pₖ pₘ xᵢxᵢᵀ, and each row of blocks sums to the penalty.
        products = (probabilities[:, :, None] * self.features[:, None, :]).reshape(len(scores), -1)
        hessian = -((self.weights[:, None] * products).T @ products).reshape(K, 3, K, 3)
        for k in range(K):
            hessian[k, :, k] = 0
            hessian[k, :, k] = np.diag(self.penalty) - hessian[k].sum(axis=1)
        return gradient.ravel(), hessian.reshape(3 * K, 3 * K)


def _minimize(objective: _Objective) -> Floats:
    """Return the best coefficients, by Newton's method. A step that is too long is halved."""
    K = objective.is_own_class.shape[1]
    # Adding the same vector to every class changes no probability. So steps are kept to those that sum to zero.
    sum_to_zero = np.kron(np.vstack([np.eye(K - 1), -np.ones(K - 1)]), np.eye(3))
    W = np.zeros((K, 3))
    value = objective.value(W)
    for _step in range(_MOST_STEPS):
        report_progress()
        gradient, hessian = objective.derivatives(W)
        step = sum_to_zero @ _solve(sum_to_zero.T @ hessian @ sum_to_zero, -sum_to_zero.T @ gradient)
        expected_fall = -gradient @ step
        if expected_fall <= _PRECISION * value:
            return W + step.reshape(K, 3)
        for length in 0.5 ** np.arange(_MOST_HALVINGS):
            trial = W + length * step.reshape(K, 3)
            trial_value = objective.value(trial)
            if trial_value <= value - length * expected_fall / 4:
                break
        else:  # rounding hides any further fall
            break
        W = trial
        value = trial_value
    return W


def _solve(matrix: Floats, right_side: Floats) -> Floats:
    """Solve a symmetric system whose rows may be of very different sizes."""
    scale = 1 / np.sqrt(np.maximum(matrix.diagonal(), 1e-300))
    solution, *_rest = np.linalg.lstsq(matrix * scale * scale[:, None], right_side * scale, rcond=1e-15)
    return solution * scale
