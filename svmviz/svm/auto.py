"""The default solver: guess which multipliers are free by the quickest means, then finish exactly.

a previous solution           that solution, if a few steps mend it
linear, polynomial            the interior-point method on the features
RBF                           Newton's method on the Gram matrix
RBF, many points, smooth      the interior-point method on a low-rank factor of the Gram matrix
not a Mercer kernel           SMO, which needs no convexity
"""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm import active_set, interior, newton, smo
from svmviz.svm.problem import Estimate, Problem

# Active-set steps allowed from a guess, when a better guess costs about as much as that many.
_WARM_STEPS = 16
_TRIAL_STEPS = 6

# From this many points a low-rank factor is worth trying, up to this rank.
_MANY_POINTS = 500
_MAX_RANK = 600

# A feasible guess, the steps that it took, and the active-set steps that it deserves.
_Guess = tuple[Floats, int, int]


def solve(problem: Problem, start: Floats | None = None) -> Estimate:
    """`start` holds feasible multipliers a (n,) that may be near the answer."""
    steps = 0
    for a, spent, allowed in _guesses(problem, start):
        estimate = active_set.finish(problem, a, allowed)
        steps += spent + estimate.steps
        if estimate.finished:
            break
    return estimate._replace(steps=steps)


def _guesses(problem: Problem, start: Floats | None) -> Iterator[_Guess]:
    n = len(problem.y)
    thorough = 500 + 2 * n
    if not problem.kernel.mercer:
        rough = smo.last(smo.rounds(problem, start, enough=1e-3, max_steps=3 * n))
        yield rough.a, rough.steps, thorough
        return
    if start is not None:
        yield start, 0, _WARM_STEPS + n // 20
    if problem.features is not None:
        yield *interior.guess(problem, problem.features.Z), thorough
        return
    # f errs by about C times the factor's error, and the active-set method soon mends this much.
    error = float(np.clip(1e-6 / problem.ceiling.max(), 1e-14, 1e-8))
    factor = problem.gram.factor(error, min(_MAX_RANK, n // 3)) if n >= _MANY_POINTS else None
    if factor is None:
        counted = 0
        for a, steps in newton.guesses(problem):
            yield a, steps - counted, _TRIAL_STEPS
            counted = steps
        factor = problem.gram.factor(error, min(_MAX_RANK, n))
    if factor is None:
        yield a, 0, thorough
    else:
        yield *interior.guess(problem, factor), thorough
