"""The joint quadratic programmes, solved by Clarabel's interior-point method."""

from typing import Any

import clarabel
import numpy as np
from scipy import sparse

from svmviz.arrays import Floats
from svmviz.progress import Interruption
from svmviz.svm.margins import MARGIN
from svmviz.svm.numerics.joint_form import JointForm

MAX_STEPS = 60
TOLERANCE = 1e-10


def solve(form: JointForm) -> tuple[Floats, Floats] | None:
    """Return v and α near the optimum, or None if there is no optimum.

    Clarabel is asked to minimize ½ αᵀH α + ½‖u‖² − 2Σα with Aᵀα = √P u. The multipliers of that equation are v.
    """
    N, size = form.A.shape
    bounded = np.isfinite(form.C)
    H = sparse.csc_array((N, N) if form.gram is None else np.triu(form.block(np.arange(N))))
    group_sums = sparse.eye_array(len(form.C), format="csr")[bounded][:, form.group]
    constraints = [
        [sparse.csc_array(form.A.T), sparse.diags_array(-np.sqrt(form.P))],  # Aᵀα − √P u = 0
        [-sparse.eye_array(N), None],  # −α ≤ 0
        [group_sums, None],  # each group's sum ≤ its C
    ]
    solver = clarabel.DefaultSolver(
        sparse.block_diag([H, sparse.eye_array(size)], format="csc"),
        np.concatenate([np.full(N, -MARGIN), np.zeros(size)]),
        sparse.block_array(constraints, format="csc"),
        np.concatenate([np.zeros(size + N), form.C[bounded]]),
        [clarabel.ZeroConeT(size), clarabel.NonnegativeConeT(N + int(bounded.sum()))],
        _settings(),
    )
    with Interruption() as interruption:
        solver.set_termination_callback(lambda _info: interruption.wanted())
        answer = solver.solve()
    if "Infeasible" in str(answer.status):
        return None
    return np.array(answer.z[:size]), np.array(answer.x[:N])


def _settings() -> Any:
    """Return Clarabel's settings: silent, on one thread, and with this file's limits."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.max_iter = MAX_STEPS
    settings.max_threads = 1
    settings.tol_gap_abs = TOLERANCE
    settings.tol_gap_rel = TOLERANCE
    settings.tol_feas = TOLERANCE
    settings.direct_solve_method = "faer"
    return settings
