"""The active-set method for the joint QP, which turns an interior-point answer into the exact one.

It works as active_set.py does, on the form of joint_form.py and with the groups of margins.py. Its state is v, α,
which multipliers are in use (may be above 0), and which groups are full.
"""

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.progress import report_progress
from svmviz.svm import backend
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE
from svmviz.svm.numerics.active_set import EXACT, snapped
from svmviz.svm.numerics.joint_form import JointForm

MAX_STEPS = 200
MAX_WORK = 4e10  # the sum of the cubes of the systems' sizes


def polished(form: JointForm, v: Floats, alpha: Floats) -> tuple[Floats, Floats, Bools]:
    """Return the exact v and α, and which groups are full. If the budget runs out, return the given ones, rounded."""
    alpha, full = _rounded(form, v, alpha)
    unpolished = (v, alpha.copy(), full.copy())
    used = alpha > 0
    work = 0
    for _step in range(MAX_STEPS):
        report_progress()
        F, sharing = _working_set(form, used, full)
        work += (len(F) + len(v) + len(sharing)) ** 3
        if work > MAX_WORK:
            break
        dv, dalpha = _newton_step(form, F, sharing, v, alpha)
        length, blocker = _step_length(form, F, alpha, dalpha, full)
        alpha[F] = (alpha[F] + length * dalpha).clip(0)
        if blocker is not None:
            if blocker < len(F):
                alpha[F[blocker]] = 0.0
                used[F[blocker]] = False
            else:
                full[blocker - len(F)] = True
            alpha = _filled(form, alpha, full)
            continue

        v = v + dv
        violations = _violations(form, v, alpha, used, full)
        worst = int(violations.argmax())
        if violations[worst] > EXACT + 8 * EPSILON * form.largest_sum(v, alpha):
            if worst < len(alpha):
                used[worst] = True
            else:
                full[worst - len(alpha)] = False
        elif np.abs(form.P * v - alpha @ form.A).max() <= EXACT * alpha.sum():
            alpha = snapped(alpha, form.C[form.group])
            full |= snapped(form.margins.grouped(alpha).sum(axis=1), form.C) == form.C
            return v, _filled(form, alpha, full), full
    return unpolished


def _rounded(form: JointForm, v: Floats, alpha: Floats) -> tuple[Floats, Bools]:
    """Put each multiplier and each group on the bound that it is heading for. Return α, and which groups are full."""
    alpha = alpha.clip(1 / LARGEST_VALUE)
    typical_alpha = np.linalg.norm(alpha) / len(alpha) ** 0.5
    gradient_step = typical_alpha * form.shortfall(v, alpha)
    largest_step = form.margins.grouped(gradient_step).max(axis=1).clip(0)
    alpha = np.where(alpha + gradient_step - largest_step[form.group] <= 0, 0.0, alpha)
    full = np.bincount(form.group, alpha) + largest_step >= form.C
    return _filled(form, alpha, full), full


def _filled(form: JointForm, alpha: Floats, full: Bools) -> Floats:
    """Return α with the multipliers of each full group scaled to add up to its C."""
    totals = np.bincount(form.group, alpha)
    rows = np.flatnonzero((full & (totals > 0))[form.group])
    groups = form.group[rows]
    filled = alpha.copy()
    filled[rows] = alpha[rows] / totals[groups] * form.C[groups]
    return filled


def _working_set(form: JointForm, used: Bools, full: Bools) -> tuple[Ints, Ints]:
    """Return the multipliers that may move, and the full groups whose C is shared among several of them."""
    used_in_group = np.bincount(form.group, used)
    held_at_C = (full & (used_in_group == 1))[form.group]
    return np.flatnonzero(used & ~held_at_C), np.flatnonzero(full & (used_in_group > 1))


def _newton_step(form: JointForm, F: Ints, sharing: Ints, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """Return the changes in v and in α[F] that give P v = Aᵀα, and margins of exactly 2 − ξ on F.

    The ξ of the `sharing` groups are unknowns too, and the multipliers of each of those groups keep their sum.
    """
    A = np.hstack([form.A[F], form.group[F, None] == sharing])
    zeros = np.zeros(len(sharing))
    system = np.block([[np.diag(np.concatenate([form.P, zeros])), -A.T], [A, form.block(F)]])
    right_side = np.concatenate([alpha @ form.A - form.P * v, zeros, form.shortfall(v, alpha)[F]])
    # A slight ridge makes a singular system solvable, and solving again for the residual removes its effect.
    ridge = np.diag(1e-13 * (system.diagonal() + 1e-1))
    solve = backend.linalg.solver_for(system + ridge)
    change = np.zeros(len(right_side))
    for _round in range(3):
        change += solve(right_side - system @ change)
    return change[: len(v)], change[A.shape[1] :]


def _step_length(form: JointForm, F: Ints, alpha: Floats, dalpha: Floats, full: Bools) -> tuple[float, int | None]:
    """Return how much of the step the bounds allow, and what blocks it: an index into F, or len(F) plus a group."""
    # What a group has left of its C is one more number that may not fall below 0.
    left_of_C = np.where(full, np.inf, form.C - np.bincount(form.group, alpha)).clip(0)
    amounts = np.concatenate([alpha[F], left_of_C])
    changes = np.concatenate([dalpha, -np.bincount(form.group[F], dalpha, len(form.C))])
    rounding_error = 2 * EPSILON * np.linalg.norm(alpha) + 1 / LARGEST_VALUE
    shares_lost = -changes / (amounts + rounding_error)
    blocker = int(shares_lost.argmax())
    if shares_lost[blocker] > 1:
        return float(-amounts[blocker] / changes[blocker]), blocker
    return 1.0, None


def _violations(form: JointForm, v: Floats, alpha: Floats, used: Bools, full: Bools) -> Floats:
    """Return how far each of the N constraints, and then each of the G groups, breaks the KKT conditions."""
    shortfall = form.shortfall(v, alpha)
    worst_in_use = form.margins.grouped(np.where(used, shortfall, -np.inf)).max(axis=1)
    slack = np.where(full, worst_in_use, 0.0)
    beyond_slack = shortfall - slack[form.group]
    return np.concatenate([np.where(used, np.abs(beyond_slack), beyond_slack), -slack])
