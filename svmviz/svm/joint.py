"""Weston and Watkins' programmes."""

from dataclasses import dataclass

import clarabel
import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.svm.binary import Inseparable
from svmviz.svm.function import Function, evaluate
from svmviz.svm.kernels import Kernel, in_range, is_mercer

MAX_CONSTRAINTS = 1200


@dataclass(frozen=True, eq=False)
class JointSolution:
    functions: tuple[Function, ...]
    coefficients: Floats
    alpha: Floats
    slack: Floats
    support: Bools
    objectives: Floats
    objective: float
    converged: bool


def check_size(n: int, K: int) -> None:
    if n * (K - 1) > MAX_CONSTRAINTS:
        raise SvmVizError(_("Too many points for Weston-Watkins; use one-vs-one."))


def _pack(X, codes, C, kernel, beta, alpha, b, shares, ok):
    K = len(b)
    b = b - b.mean()
    fs = tuple(Function(kernel, X[beta[:, m] != 0], beta[beta[:, m] != 0, m], float(b[m])) for m in range(K))
    F = evaluate(fs, X)
    own = codes[:, None] == np.arange(K)
    slack = np.where(own, 0, np.maximum(0, 2 + F - F[own][:, None]))
    shares = shares + (C * slack.sum(0) if np.isfinite(C) else 0)
    return JointSolution(fs, beta, alpha, slack, alpha.any(1), shares, float(shares.sum()), ok)


def solve_qp(X: Floats, codes: Ints, C: float, kernel: Kernel) -> JointSolution:
    n, K = len(X), codes.max() + 1
    check_size(n, K)
    if not is_mercer(kernel, X):
        raise SvmVizError(_("This kernel breaks Mercer's condition here; choose another kernel."))
    G = in_range(kernel(X, X))
    i, m = np.nonzero(codes[:, None] != np.arange(K))
    N = len(i)
    D = np.eye(K)[codes[i]] - np.eye(K)[m]
    A = np.vstack([D.T[1:], -np.eye(N), np.eye(N)])
    rhs = np.r_[np.zeros(K - 1 + N), np.full(N, C)]
    s = clarabel.DefaultSettings()
    s.verbose = False
    r = clarabel.DefaultSolver(
        sparse.csc_matrix(np.triu(G[i][:, i] * (D @ D.T))),
        np.full(N, -2.0),
        sparse.csc_matrix(A),
        rhs,
        [clarabel.ZeroConeT(K - 1), clarabel.NonnegativeConeT(2 * N)],
        s,
    ).solve()
    if "Infeasible" in str(r.status):
        raise Inseparable(_("These classes cannot be separated; use a finite C or another kernel."))
    alpha = np.zeros((n, K))
    alpha[i, m] = r.x
    alpha[alpha < 1e-7 * alpha.max()] = 0
    beta = np.eye(K)[codes] * alpha.sum(1)[:, None] - alpha
    return _pack(X, codes, C, kernel, beta, alpha, np.r_[0, r.z[: K - 1]], (beta * (G @ beta)).sum(0) / 2, True)


def solve_lp(X: Floats, codes: Ints, C: float, kernel: Kernel) -> JointSolution:
    n, K = len(X), codes.max() + 1
    check_size(n, K)
    G = in_range(kernel(X, X))
    i, m = np.nonzero(codes[:, None] != np.arange(K))
    N = len(i)
    D = np.eye(K)[codes[i]] - np.eye(K)[m]
    soft = N * bool(np.isfinite(C))
    r = linprog(
        np.r_[np.ones(n), np.zeros(K), np.full(soft, C)],
        -np.hstack([G[i] * D[:, codes], D, np.eye(N, soft)]),
        np.full(N, -2.0),
        bounds=[(0, None)] * n + [(None, None)] * K + [(0, None)] * soft,
    )
    if r.x is None:
        raise Inseparable(_("These classes cannot be separated; use a finite C or another kernel."))
    alpha = np.eye(K)[codes] * r.x[:n, None]
    return _pack(X, codes, C, kernel, alpha, alpha, r.x[n : n + K], alpha.sum(0), True)
