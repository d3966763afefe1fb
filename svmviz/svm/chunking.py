"""Chunking (Vapnik): solve the programme on a few points at a time.

Only support vectors shape the answer. So solve on a working set, keep its support vectors, add the points
that break the KKT conditions most, and repeat until none does. Every round raises the objective.
The symbols are those of problem.py.
"""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm import auto
from svmviz.svm.function import TOLERANCE
from svmviz.svm.problem import Estimate, Problem

MAX_ROUNDS = 100
MAX_WORK = 100_000  # the sum of the working sets' sizes


def rounds(problem: Problem) -> Iterator[tuple[Estimate, Ints]]:
    """Where chunking stands at the start and after each round, with the working set just solved."""
    n = len(problem.y)
    a, w, working = np.zeros(n), None, np.zeros(0, np.intp)
    solved, work = True, 0
    for step in range(MAX_ROUNDS + 1):
        newcomers = _worst(problem, a, problem.residual(a, w), working)
        yield Estimate(a, step, solved and len(newcomers) == 0, w), working
        if len(newcomers) == 0 or not solved or work > MAX_WORK:
            return
        working = np.union1d(_kept(a, working, step), newcomers)
        work += len(working)
        part = problem.part(working)
        estimate = auto.solve(part, a[working] if step else None)
        a, solved = np.zeros(n), estimate.finished
        a[working] = estimate.a
        if problem.features is not None and part.features is not None and estimate.w is not None:
            w = problem.features.turned(part.features.expansion(estimate.w)[0])


def _kept(a: Floats, working: Ints, step: int) -> Ints:
    """The support vectors. Late rounds drop nothing, so that ties between points cannot send it in circles."""
    return a.nonzero()[0] if step < MAX_ROUNDS // 3 else working


def _worst(problem: Problem, a: Floats, g: Floats, working: Ints) -> Ints:
    """The worst violators outside the working set: from each class, up to one point in twelve."""
    least, greatest = problem.demands(a, g)
    chosen = []
    for conflict in (least - greatest.min(), least.max() - greatest):
        conflict[working] = 0.0
        worst = np.argsort(-conflict, kind="stable")[: max(1, len(a) // 12)]
        chosen.append(worst[conflict[worst] > TOLERANCE])
    return np.concatenate(chosen)
