"""The default solver: guess which multipliers are free by the quickest means, then finish exactly.

a previous solution           that solution, if a few steps mend it
many features                 block pivoting, if it settles soon
linear, polynomial            the interior-point method on the features
RBF                           Newton's method on the Gram matrix
RBF, many points, smooth      the interior-point method on a low-rank factor of the Gram matrix
not a Mercer kernel           SMO, which needs no convexity
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm import smo
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics import active_set, interior, newton, pivoting
from svmviz.svm.numerics.checks import no_hard_margin
from svmviz.svm.numerics.distances import WIDE
from svmviz.svm.numerics.signed import SignedProblem
from svmviz.svm.problem import Estimate, Problem

# Active-set steps allowed from a guess, when a better guess costs about as much as that many.
_WARM_STEPS = 16
_TRIAL_STEPS = 6

# From this many points a low-rank factor is worth trying, up to this rank.
_MANY_POINTS = 500
_MAX_RANK = 600

# Feasible signed multipliers, the steps that they took, and the active-set steps that they deserve.
_Guess = tuple[Floats, int, int]


def resume(problem: Problem, start: Floats) -> Estimate | None:
    """The optimum by way of any α (n,) that may be near it. None if it must be solved from nothing."""
    if not problem.kernel.mercer:  # the answer would depend on the start, and jump when a drag ends
        return None
    estimate = _solve(problem, _feasible(problem, start))
    return None if _unbounded(problem, estimate) else estimate


def solve_or_refuse(problem: Problem) -> Estimate:
    """The optimum, or the reason why a hard margin has none."""
    estimate = _solve(problem)
    if not _unbounded(problem, estimate):
        return estimate

    def separates(X: Floats, kernel: Kernel) -> bool:
        easier = Problem(X, problem.y, problem.given_C, kernel)
        return not _unbounded(easier, _solve(easier))

    raise no_hard_margin(problem.X, problem.y, problem.kernel, separates)


def solve_on(problem: Problem, rows: Ints, start: Floats) -> Estimate:
    """The optimum with α = 0 outside these rows, from a feasible α (n,) that is 0 there too."""
    part = Problem(problem.X[rows], problem.y[rows], problem.C[rows], problem.kernel)
    estimate = _solve(part, start[rows] * part.y if start.any() else None)
    alpha, w = np.zeros(len(start)), None
    alpha[rows] = estimate.alpha
    if problem.K.features is not None and part.K.features is not None and estimate.w is not None:
        w = problem.K.features.w_of(part.K.features.expansion(estimate.w)[0])
    return estimate._replace(alpha=alpha, w=w)


def _solve(problem: Problem, start: Floats | None = None) -> Estimate:
    """`start` holds feasible signed multipliers."""
    signed, steps = SignedProblem(problem.K, problem.y, problem.C), 0
    if start is None and problem.kernel.mercer and problem.X.shape[1] >= WIDE:
        quick = pivoting.solve(signed)
        if quick is not None:
            return quick
    if problem.K.features is not None:
        problem.K.features.rotate()
    for a, spent, allowed in _guesses(problem, signed, start):
        estimate = active_set.finish(signed, a, allowed)
        steps += spent + estimate.steps
        if estimate.finished:
            break
    return estimate._replace(steps=steps)


def _guesses(problem: Problem, signed: SignedProblem, start: Floats | None) -> Iterator[_Guess]:
    n, gram = len(problem.y), problem.K
    thorough = 500 + 2 * n
    if not problem.kernel.mercer:
        if start is not None:
            yield start, 0, thorough
            return
        rough = smo.last(islice(smo.rounds(problem, enough=1e-3), 3 * n + 1))
        yield rough.alpha * problem.y, rough.steps, thorough
        return
    if start is not None:
        yield start, 0, _WARM_STEPS + n // 20
    if gram.features is not None:
        yield *interior.guess(signed, gram.features.Z), thorough
        return
    # f errs by about C times the factor's error, and the active-set method soon mends this much.
    error = gram.magnitude * float(np.clip(1e-6 / (gram.magnitude * signed.C.max()), 1e-14, 1e-8))
    factor = gram.factor(error, min(_MAX_RANK, n // 3)) if n >= _MANY_POINTS else None
    if factor is None:
        counted = 0
        for a, steps in newton.guesses(signed):
            yield a, steps - counted, _TRIAL_STEPS
            counted = steps
        factor = gram.factor(error, min(_MAX_RANK, n))
    if factor is None:
        yield a, 0, thorough
    else:
        yield *interior.guess(signed, factor), thorough


def _unbounded(problem: Problem, estimate: Estimate) -> bool:
    """Whether a multiplier that has no bound has grown as far as doubles allow."""
    return bool((np.isinf(problem.given_C) & (estimate.alpha >= problem.C / 2)).any())


def _feasible(problem: Problem, alpha: Floats) -> Floats:
    """Feasible signed multipliers near an earlier α."""
    signed = SignedProblem(problem.K, problem.y, problem.C)
    share = np.where(np.isfinite(alpha), np.abs(alpha), 0.0) / problem.C
    top = share.max()
    # If C has changed, the multipliers that were at the old bound move to the new one.
    if top > 1 or (top > 0 and np.count_nonzero(share == top) > 1 and np.isfinite(problem.given_C).all()):
        share /= top
    a = share * problem.C * problem.y
    return signed.balanced(a, signed.residual(a))
