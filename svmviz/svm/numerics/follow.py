"""Following a gesture: a point has moved a little, or C or γ has changed a little.

Nearly every point then keeps its role: α = 0, free (0 < α < C), or at C. Once the roles are known, the KKT
conditions are linear equations for b and the free multipliers aᵢ = αᵢyᵢ:

    f(xᵢ) = yᵢ at each free point,    Σaᵢ = 0.

If their solution shows that a role is wrong, that role is changed and the equations are solved again.
"""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, frozen
from svmviz.svm import backend
from svmviz.svm.function import TOLERANCE, Function
from svmviz.svm.kernels import EPSILON, Kernel
from svmviz.svm.solution import Solution

# Each round computes the support vectors' rows of the Gram matrix again. Beyond these limits the solver is quicker.
_MAX_ROUNDS = 20
_MAX_KERNEL_VALUES = 150_000


class _Candidate(NamedTuple):
    """The solution of the equations for one choice of roles."""

    alpha: Floats
    b: float
    values: Floats  # f at the points


def follow(last: Solution, X: Floats, C: Floats, kernel: Kernel) -> Solution | None:
    """Return the optimum for the points X with the labels of `last`, or None if it is more than a few roles away."""
    if not kernel.mercer:
        return None
    y = last.y
    at_C = last.alpha == last.C
    free = last.support & ~at_C
    values_per_round = len(y) * (1 + int(last.support.sum()))
    rounds = min(_MAX_ROUNDS, _MAX_KERNEL_VALUES // values_per_round)
    for step in range(1, rounds + 1):
        candidate = _solve_for_roles(X, y, C, kernel, free, at_C)
        if candidate is None:
            return None
        if not _correct_one_role(candidate, y, C, free, at_C):
            return _solution(candidate, X, y, C, kernel, at_C, step)
    return None


def _solve_for_roles(X: Floats, y: Floats, C: Floats, kernel: Kernel, free: Bools, at_C: Bools) -> _Candidate | None:
    """Solve the equations in which the points `free` lie on their margins, and those `at_C` have α = C.

    Return None if they have no solution, or if rounding would spoil it.
    """
    F = free.nonzero()[0]
    k = len(F)
    if k == 0:
        return None
    support = np.concatenate((F, at_C.nonzero()[0]))  # the k free points come first
    rows = kernel(X[support], X)
    a = y[support] * C[support]
    with np.errstate(all="ignore"):  # a huge kernel or C may overflow, and then the rounding error is not small
        equations = np.ones((k + 1, k + 1))
        equations[:k, :k] = rows[:k, F]
        equations[k, k] = 0.0
        right_side = np.empty(k + 1)
        right_side[:k] = y[F] - a[k:].dot(rows[k:, F])
        right_side[k] = -a[k:].sum()
        solved = backend.linalg.solver_for(equations)(right_side)
        a[:k] = solved[:k]
        rounding_error = EPSILON * np.abs(a).dot(np.abs(rows)).max()
    if not rounding_error < TOLERANCE / 100:
        return None
    b = float(solved[k])
    alpha = np.zeros(len(y))
    alpha[support] = a * y[support]
    return _Candidate(alpha, b, a.dot(rows) + b)


def _correct_one_role(candidate: _Candidate, y: Floats, C: Floats, free: Bools, at_C: Bools) -> bool:
    """Change the role that is most wrong, in `free` and `at_C`. Return False if every role is right."""
    alpha = candidate.alpha
    # A free multiplier that has reached a bound is held there.
    beyond_bounds = np.where(free, np.maximum(-alpha, alpha - C), -np.inf)
    i = beyond_bounds.argmax()
    if beyond_bounds[i] > -TOLERANCE * alpha.max():
        free[i] = False
        at_C[i] = alpha[i] > C[i] / 2
        return True
    # A point on the wrong side of its margin is set free.
    shortfall = 1 - y * candidate.values
    violation = np.where(free, np.abs(shortfall), np.where(at_C, -shortfall, shortfall))
    i = violation.argmax()
    if violation[i] > TOLERANCE:
        free[i] = True
        at_C[i] = False
        return True
    return False


def _solution(
    candidate: _Candidate, X: Floats, y: Floats, C: Floats, kernel: Kernel, at_C: Bools, steps: int
) -> Solution:
    """Return the Solution for a candidate whose roles are all right. `at_C` marks the points with α = C."""
    alpha, b, values = candidate
    a = alpha * y
    support = alpha > 0
    shortfall = 1 - y * values
    slack = np.where(at_C & (shortfall > TOLERANCE), shortfall, 0.0)
    half_squared_norm = float(a @ (values - b)) / 2
    return Solution(
        X=frozen(X),
        y=y,
        C=frozen(C),
        f=Function(kernel, X[support], a[support], b),
        alpha=frozen(alpha),
        values=frozen(values),
        slack=frozen(slack),
        objective=float(alpha.sum()) - half_squared_norm,
        primal=half_squared_norm + float(alpha @ slack),  # α = C wherever ξ > 0
        converged=True,
        steps=steps,
    )
