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
from typing import NamedTuple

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


class _Guess(NamedTuple):
    a: Floats  # feasible signed multipliers
    steps_taken: int  # to find them
    steps_allowed: int  # for the active-set method, before a better guess is tried


def resume(problem: Problem, start: Floats) -> Estimate | None:
    """Return the optimum, found from any α (n,) that may be near it. None if it must be solved from nothing."""
    if not problem.kernel.mercer:  # the answer would depend on the start, and jump when a drag ends
        return None
    estimate = _solve(problem, _feasible(problem, start))
    return None if _unbounded(problem, estimate) else estimate


def solve_or_refuse(problem: Problem) -> Estimate:
    """Return the optimum, or raise Inseparable with the reason why a hard margin has none."""
    estimate = _solve(problem)
    if not _unbounded(problem, estimate):
        return estimate

    def separates(X: Floats, kernel: Kernel) -> bool:
        easier = Problem(X, problem.y, problem.given_C, kernel)
        return not _unbounded(easier, _solve(easier))

    raise no_hard_margin(problem.X, problem.y, problem.kernel, separates)


def solve_on(problem: Problem, rows: Ints, start: Floats) -> Estimate:
    """Return the optimum with α = 0 outside these rows, found from a feasible α (n,) that is 0 there too."""
    part = Problem(problem.X[rows], problem.y[rows], problem.C[rows], problem.kernel)
    estimate = _solve(part, start[rows] * part.y if start.any() else None)
    alpha = np.zeros(len(start))
    alpha[rows] = estimate.alpha
    w = None
    if problem.K.features is not None and part.K.features is not None and estimate.w is not None:
        # The part has axes of its own, so its w is converted by way of the monomials.
        expansion, _constant = part.K.features.expansion(estimate.w)
        w = problem.K.features.w_of(expansion)
    return estimate._replace(alpha=alpha, w=w)


def _solve(problem: Problem, start: Floats | None = None) -> Estimate:
    """Try the guesses in turn until one is finished. `start`, if given, holds feasible signed multipliers."""
    signed = SignedProblem(problem.K, problem.y, problem.C)
    if start is None and problem.kernel.mercer and problem.X.shape[1] >= WIDE:
        pivoted = pivoting.solve(signed)
        if pivoted is not None:
            return pivoted
    if problem.K.features is not None:
        problem.K.features.rotate()
    steps = 0
    for guess in _guesses(problem, signed, start):
        estimate = active_set.finish(signed, guess.a, guess.steps_allowed)
        steps += guess.steps_taken + estimate.steps
        if estimate.finished:
            break
    return estimate._replace(steps=steps)


def _guesses(problem: Problem, signed: SignedProblem, start: Floats | None) -> Iterator[_Guess]:
    """Yield ever better guesses, as the table at the top of this file lists them."""
    n = len(problem.y)
    last_chance = 500 + 2 * n  # the steps that are allowed when no better guess will follow
    if not problem.kernel.mercer:
        if start is None:
            rough = smo.last(islice(smo.rounds(problem, enough=1e-3), 3 * n + 1))
            yield _Guess(rough.alpha * problem.y, rough.steps, last_chance)
        else:
            yield _Guess(start, 0, last_chance)
        return
    if start is not None:
        yield _Guess(start, 0, _WARM_STEPS + n // 20)
    if problem.K.features is not None:
        yield _Guess(*interior.guess(signed, problem.K.features.Z), last_chance)
    else:
        yield from _guesses_from_gram_matrix(signed, last_chance)


def _guesses_from_gram_matrix(signed: SignedProblem, last_chance: int) -> Iterator[_Guess]:
    """Yield guesses for a kernel without a short feature map, by Newton's method or from a low-rank factor.

    `last_chance` is the number of active-set steps that the last guess is allowed.
    """
    gram = signed.gram
    n = len(signed.y)
    # The error in f is about C times the error of a low-rank factor. The active-set method soon mends one of 1e-6.
    allowed_error = gram.magnitude * float(np.clip(1e-6 / (gram.magnitude * signed.C.max()), 1e-14, 1e-8))
    factor = gram.factor(allowed_error, min(_MAX_RANK, n // 3)) if n >= _MANY_POINTS else None
    if factor is None:
        steps_counted = 0
        for a, steps in newton.guesses(signed):
            yield _Guess(a, steps - steps_counted, _TRIAL_STEPS)
            steps_counted = steps
        factor = gram.factor(allowed_error, min(_MAX_RANK, n))
    if factor is None:
        yield _Guess(a, 0, last_chance)
    else:
        yield _Guess(*interior.guess(signed, factor), last_chance)


def _unbounded(problem: Problem, estimate: Estimate) -> bool:
    """Return whether a multiplier that has no bound has grown as far as floating-point numbers allow."""
    return bool((np.isinf(problem.given_C) & (estimate.alpha >= problem.C / 2)).any())


def _feasible(problem: Problem, alpha: Floats) -> Floats:
    """Return feasible signed multipliers near an earlier α."""
    signed = SignedProblem(problem.K, problem.y, problem.C)
    share_of_C = np.where(np.isfinite(alpha), np.abs(alpha), 0.0) / problem.C
    largest = share_of_C.max()
    # Several equal largest multipliers were at the old C. If C has changed, they move to the new one.
    were_at_C = largest > 0 and np.count_nonzero(share_of_C == largest) > 1 and np.isfinite(problem.given_C).all()
    if largest > 1 or were_at_C:
        share_of_C /= largest
    a = share_of_C * problem.C * problem.y
    return signed.balanced(a, signed.residual(a))
