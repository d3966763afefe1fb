"""Chunking (Vapnik): solve the dual of problem.py on a few points at a time.

Only support vectors shape the answer, since every other point has α = 0. So solve on a working set, keep its
support vectors, add the points that violate the KKT conditions most, and repeat until none does. Every round
raises the objective. Any solver will do for the working set.
"""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.function import TOLERANCE
from svmviz.svm.numerics.auto import solve_on
from svmviz.svm.problem import Estimate, Problem

MAX_ROUNDS = 100
MAX_WORK = 100_000  # the sum of the working sets' sizes


def rounds(problem: Problem) -> Iterator[tuple[Estimate, Ints]]:
    """Yield the estimate at the start and after each round, with the working set just solved."""
    alpha = np.zeros(len(problem.y))
    w = None
    working = np.zeros(0, np.intp)
    solved = True  # whether the last working set was solved
    work = 0
    for step in range(MAX_ROUNDS + 1):
        violators = _worst_violators(problem, alpha, problem.errors(alpha, w), working)
        yield Estimate(alpha, step, solved and len(violators) == 0, w), working
        if len(violators) == 0 or not solved or work > MAX_WORK:
            return
        # Late rounds drop nothing, so that ties between points cannot send it in circles.
        kept = np.flatnonzero(alpha > 0) if step < MAX_ROUNDS // 3 else working
        working = np.union1d(kept, violators)
        work += len(working)
        estimate = solve_on(problem, working, start=alpha)
        alpha = estimate.alpha
        w = estimate.w
        solved = estimate.finished


def _worst_violators(problem: Problem, alpha: Floats, E: Floats, working: Ints) -> Ints:
    """Return the points outside the working set whose limits on b conflict most: up to n/12 for each kind of limit."""
    lowest, highest = problem.limits(alpha, E)
    chosen = []
    for conflict in (lowest - highest.min(), lowest.max() - highest):
        conflict[working] = 0.0
        worst = np.argsort(-conflict, kind="stable")[: max(1, len(alpha) // 12)]
        chosen.append(worst[conflict[worst] > TOLERANCE])
    return np.concatenate(chosen)
