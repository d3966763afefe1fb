"""The programmes of docs/mathematics.md, written out for CVXPY in their primal form. Nothing here uses svmviz."""

import cvxpy as cp
import numpy as np
from sklearn.metrics.pairwise import pairwise_kernels


def gram(kernel, X, Z=None):
    given = {"gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0}
    return pairwise_kernels(X, Z, metric=kernel.name, filter_params=True, **given)


def features(kernel, X):
    """Rows whose inner products are the kernel's values."""
    values, vectors = np.linalg.eigh(gram(kernel, X))
    kept = values > 1e-14 * values.max()
    return vectors[:, kept] * np.sqrt(values[kept])


def _least(objective, constraints):
    problem = cp.Problem(cp.Minimize(objective), constraints)
    problem.solve(cp.CLARABEL, tol_gap_abs=1e-9, tol_gap_rel=1e-9, tol_feas=1e-9)
    assert problem.status == "optimal"
    return problem.value


def one_machine(X, y, C, kernel):
    Z = features(kernel, X)
    w, b = cp.Variable(Z.shape[1]), cp.Variable()
    margins = cp.multiply(y, Z @ w + b)
    if np.isinf(C).all():
        return _least(cp.sum_squares(w) / 2, [margins >= 1])
    return _least(cp.sum_squares(w) / 2 + C @ cp.pos(1 - margins), [])


def _jointly(size, scores, codes, C, one_slack=False):
    scores, own = cp.vstack(scores).T, np.eye(len(scores))[codes]
    short = 2 * (1 - own) + scores - cp.sum(cp.multiply(own, scores), axis=1, keepdims=True)
    if np.isinf(C).all():
        return _least(size, [short[own == 0] <= 0])
    slack = cp.Variable((len(codes), 1 if one_slack else own.shape[1]), nonneg=True)
    penalty = np.full(len(codes), C) @ cp.sum(slack, axis=1)
    return _least(size + penalty, [(short - slack)[own == 0] <= 0])


def joint_qp(X, codes, C, kernel, one_slack=False):
    Z, K = features(kernel, X), codes.max() + 1
    W, b = cp.Variable((K, Z.shape[1])), cp.Variable(K)
    return _jointly(cp.sum_squares(W) / 2, [Z @ W[m] + b[m] for m in range(K)], codes, C, one_slack)


def crammer_singer(X, codes, C, kernel):
    return joint_qp(X, codes, C, kernel, one_slack=True)


def joint_lp(X, codes, C, kernel):
    G, K = gram(kernel, X), codes.max() + 1
    alpha, b = cp.Variable(len(X), nonneg=True), cp.Variable(K)
    return _jointly(cp.sum(alpha), [G[:, codes == m] @ alpha[codes == m] + b[m] for m in range(K)], codes, C)
