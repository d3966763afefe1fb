"""Sequential minimal optimization (Platt), with the choice of pair of Fan, Chen and Lin.

In the symbols of problem.py, a step raises aᵢ and lowers aⱼ by the same amount t, which keeps Σa = 0.
Along that line the objective is a parabola with curvature η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, so the best step is

    t = (gᵢ − gⱼ)/η,    cut short where either multiplier meets its bound.

i is the point that demands the highest b, and j the partner that promises the largest gain.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.progress import pulse
from svmviz.svm.problem import Estimate, Problem

# SMO only approaches the optimum. At this violation its objective is right to about seven digits.
CLOSE_ENOUGH = 1e-7

MAX_STEPS = 50_000
MAX_WORK = 10**8  # steps × points


def rounds(
    problem: Problem, start: Floats | None = None, enough: float = CLOSE_ENOUGH, max_steps: int = MAX_STEPS
) -> Iterator[tuple[Estimate, Ints]]:
    """Where SMO stands at the start and after each step, with the pair that it has just changed."""
    a = np.zeros(len(problem.y)) if start is None else start
    g, gram = problem.residual(a), problem.gram
    flattest = 1e-16 * problem.magnitude  # where η ≤ 0 the best step is the longest, and this gives it
    pair = np.zeros(0, np.intp)
    for step in range(min(max_steps, MAX_WORK // len(a)) + 1):
        pulse()
        least, greatest = problem.demands(a, g)
        i = int(least.argmax())
        conflict = np.maximum(least[i] - greatest, 0.0)
        finished = bool(conflict[conflict.argmax()] <= enough)
        yield Estimate(a, step, finished), pair
        if finished:
            return
        row = gram.row(i)
        eta = np.maximum(row[i] + gram.diagonal - 2 * row, flattest)
        j = int((conflict / np.sqrt(eta)).argmax())
        rise, fall = problem.high[i] - a[i], a[j] - problem.low[j]
        t = min(conflict[j] / eta[j], rise, fall)
        a, pair = a.copy(), np.array([i, j])
        a[i] = problem.high[i] if t == rise else min(a[i] + t, problem.high[i])
        a[j] = problem.low[j] if t == fall else max(a[j] - t, problem.low[j])
        g -= t * (row - gram.row(j))


def last(history: Iterator[tuple[Estimate, Ints]]) -> Estimate:
    """Run a solver to its end."""
    return deque(history, maxlen=1)[0][0]
