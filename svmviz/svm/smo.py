"""Sequential minimal optimization (Platt), with the choice of pair of Fan, Chen and Lin.

It solves the dual of problem.py: maximize Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ, with 0 ≤ αᵢ ≤ Cᵢ and Σαᵢyᵢ = 0.

One multiplier cannot move alone and keep Σαᵢyᵢ = 0, but two can. Along that line the objective is a parabola with
curvature η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, so the best step has a formula, in which E is each point's error:

    αⱼ ← αⱼ + yⱼ(Eᵢ − Eⱼ)/η,    clipped to the range [L, H] that keeps both within their bounds,
    αᵢ ← αᵢ + yᵢyⱼ(old αⱼ − new αⱼ).

i is the point that demands the highest b, and j the partner that promises the largest gain.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import report_progress
from svmviz.svm.kernels import EPSILON
from svmviz.svm.problem import Estimate, Problem

# SMO only approaches the optimum. At this violation its objective is right to about seven digits.
CLOSE_ENOUGH = 1e-7

MAX_STEPS = 50_000
MAX_WORK = 10**8  # steps × points


def rounds(problem: Problem, enough: float = CLOSE_ENOUGH) -> Iterator[tuple[Estimate, Ints]]:
    """Yield the estimate at the start and after each step, with the pair that it has just changed."""
    y = problem.y
    K = problem.K
    alpha = np.zeros(len(y))
    E = -y
    pair = np.zeros(0, np.intp)
    for step in range(min(MAX_STEPS, MAX_WORK // len(y)) + 1):
        report_progress()
        lowest, highest = problem.limits(alpha, E)
        i = int(lowest.argmax())
        conflict = np.maximum(lowest[i] - highest, 0.0)  # Eⱼ − Eᵢ, for each j that violates KKT together with i
        finished = bool(conflict.max() <= enough)
        yield Estimate(alpha, step, finished), pair
        if finished:
            return
        # Where η ≤ 0 the parabola has no top and the longest step is the best, which a tiny η gives.
        K_i = K.row(i)
        eta = np.maximum(K_i[i] + K.diagonal - 2 * K_i, EPSILON * K.magnitude)
        j = int((conflict / np.sqrt(eta)).argmax())  # the gain is conflict²/2η
        pair = np.array([i, j])
        old = alpha
        alpha = old.copy()
        alpha[pair] = _best_pair(problem, old, E, i, j, eta[j])
        E = E + (alpha[i] - old[i]) * y[i] * K_i + (alpha[j] - old[j]) * y[j] * K.row(j)


def _best_pair(problem: Problem, alpha: Floats, E: Floats, i: int, j: int, eta: float) -> tuple[float, float]:
    """Return the new αᵢ and αⱼ."""
    y = problem.y
    C = problem.C
    if y[i] == y[j]:  # αᵢ + αⱼ stays the same
        L = max(0.0, alpha[i] + alpha[j] - C[i])
        H = min(C[j], alpha[i] + alpha[j])
    else:  # αⱼ − αᵢ stays the same
        L = max(0.0, alpha[j] - alpha[i])
        H = min(C[j], C[i] + alpha[j] - alpha[i])
    new_j = min(max(alpha[j] + y[j] * (E[i] - E[j]) / eta, L), H)
    new_i = alpha[i] + y[i] * y[j] * (alpha[j] - new_j)
    rounding = 4 * EPSILON * max(alpha[i], alpha[j], new_i, new_j)
    return _on_bound(new_i, C[i], rounding), _on_bound(new_j, C[j], rounding)


def _on_bound(alpha: float, C: float, rounding: float) -> float:
    """Return α, or 0 or C if it misses that bound only by rounding."""
    if min(alpha, C - alpha) > rounding:
        return alpha
    return 0.0 if alpha < C / 2 else C


def last(history: Iterator[tuple[Estimate, Ints]]) -> Estimate:
    """Run a solver to its end, and return its last estimate."""
    estimate, _working_set = deque(history, maxlen=1).pop()
    return estimate
