"""The active-set method for the joint QP, which turns Clarabel's answer into the exact one.

It works as active_set.py does, on the form of joint_qp.py and with the groups of margins.py.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from svmviz.arrays import Bools, Floats, Ints
from svmviz.progress import pulse
from svmviz.svm.kernels import EPSILON, LARGEST_VALUE
from svmviz.svm.margins import MARGIN
from svmviz.svm.numerics.active_set import EXACT, snapped

MAX_STEPS = 200
MAX_WORK = 4e10  # the sum of the cubes of the systems' sizes


class JointForm(NamedTuple):
    H: sparse.csr_array  # (N, N)
    A: Floats  # (N, len(v))
    P: Floats  # (len(v),) a diagonal
    C: Floats  # (G,)
    group: Ints  # (N,)


def polished(form: JointForm, v: Floats, alpha: Floats) -> tuple[Floats, Floats, Bools]:
    """v, α and the full groups. If the budget runs out, those that were given, rounded."""
    H, A, P, C, group = form
    alpha, full = _rounded(form, v, alpha)
    rounded, used, work = (v, alpha.copy(), full.copy()), alpha > 0, 0
    for _ in range(MAX_STEPS):
        pulse()
        # The only multiplier of a full group is held at C. Several may still trade with each other.
        members = np.bincount(group, used)
        F, trading = np.flatnonzero(used & ~(full & (members == 1))[group]), np.flatnonzero(full & (members > 1))
        work += (len(F) + len(v) + len(trading)) ** 3
        if work > MAX_WORK:
            break
        dv, change = _step(form, F, trading, v, alpha)
        # What a group has left of its C is one more number that may not fall below 0.
        amounts = np.concatenate([alpha[F], np.where(full, np.inf, C - np.bincount(group, alpha)).clip(0)])
        rates = np.concatenate([change, -np.bincount(group[F], change, len(C))])
        urgency = -rates / (amounts + 2 * EPSILON * np.linalg.norm(alpha) + 1 / LARGEST_VALUE)
        first = int(urgency.argmax())
        if urgency[first] > 1:
            alpha[F] = (alpha[F] - amounts[first] / rates[first] * change).clip(0)
            if first < len(F):
                alpha[F[first]], used[F[first]] = 0.0, False
            else:
                full[first - len(F)] = True
            alpha = _filled(form, alpha, full)
            continue
        v, alpha[F] = v + dv, (alpha[F] + change).clip(0)
        shortfall = MARGIN - H @ alpha - A @ v
        slack = np.where(full, np.where(used, shortfall, -np.inf).reshape(len(C), -1).max(1), 0.0)
        beyond = shortfall - slack[group]
        violation = np.concatenate([np.where(used, np.abs(beyond), beyond), -slack])
        worst = int(violation.argmax())
        if violation[worst] <= EXACT + 8 * EPSILON * (abs(H) @ alpha + np.abs(A) @ np.abs(v)).max():
            if np.abs(P * v - alpha @ A).max() <= EXACT * alpha.sum():
                alpha = snapped(alpha, C[group])
                full |= snapped(alpha.reshape(len(C), -1).sum(1), C) == C
                return v, _filled(form, alpha, full), full
        elif worst < len(alpha):
            used[worst] = True
        else:
            full[worst - len(alpha)] = False
    return rounded


def _rounded(form: JointForm, v: Floats, alpha: Floats) -> tuple[Floats, Bools]:
    """α with each multiplier or group on the bound that it leans toward, and which groups are then full."""
    H, A, C, group = form.H, form.A, form.C, form.group
    alpha = alpha.clip(1 / LARGEST_VALUE)
    pull = np.linalg.norm(alpha) / len(alpha) ** 0.5 * (MARGIN - H @ alpha - A @ v)
    worst = pull.reshape(len(C), -1).max(1).clip(0)
    alpha = np.where(alpha + pull - worst[group] <= 0, 0.0, alpha)
    full = np.bincount(group, alpha) + worst >= C
    return _filled(form, alpha, full), full


def _filled(form: JointForm, alpha: Floats, full: Bools) -> Floats:
    """α with the multipliers of each full group stretched to add up to its C."""
    totals, alpha = np.bincount(form.group, alpha), alpha.copy()
    rows = np.flatnonzero((full & (totals > 0))[form.group])
    alpha[rows] = alpha[rows] / totals[form.group[rows]] * form.C[form.group[rows]]
    return alpha


def _step(form: JointForm, F: Ints, trading: Ints, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """The changes in v and in α[F] that give P v = Aᵀα, and margins of 2 − ξ on F.

    The ξ of the `trading` groups are unknowns too, and their multipliers keep their sums.
    """
    H, A = form.H[F], np.hstack([form.A[F], form.group[F, None] == trading])
    held = np.zeros(len(trading))
    system = np.block([[np.diag(np.concatenate([form.P, held])), -A.T], [A, H[:, F].toarray()]])
    wanted = np.concatenate([alpha @ form.A - form.P * v, held, MARGIN - H @ alpha - form.A[F] @ v])
    # A slight ridge makes a singular system solvable, and solving again for what is left removes its effect.
    ridge = np.diag(1e-13 * (system.diagonal() + 1e-1))
    factor, pivots = lapack.dgetrf(system + ridge, overwrite_a=1)[:2]
    change = np.zeros(len(wanted))
    for _ in range(3):
        change += lapack.dgetrs(factor, pivots, wanted - system @ change)[0]
    return change[: len(v)], change[A.shape[1] :]
