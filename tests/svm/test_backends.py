"""What a back end must do. This file needs only NumPy, so that it also runs under Pyodide."""

import numpy as np
import pytest

from svmviz.progress import listening
from svmviz.svm import backend
from svmviz.svm.binary import Inseparable, train
from svmviz.svm.function import evaluate
from svmviz.svm.joint import solve_crammer_singer, solve_lp, solve_qp
from svmviz.svm.kernels import Kernel

KERNELS = [Kernel("linear"), Kernel("poly", 0.3, 3, 1.0), Kernel("rbf", 0.5), Kernel("rbf", 30.0)]
PROGRAMMES = [solve_qp, solve_crammer_singer, solve_lp]


def random_matrix(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def positive_definite(n):
    A = random_matrix(n, n)
    return A @ A.T + np.eye(n)


@pytest.mark.parametrize("n", [1, 5, 70])
@pytest.mark.parametrize("more", [(), (3,)], ids=["vector", "matrix"])
def test_every_system_is_solved(n, more):
    H, x, linalg = positive_definite(n), random_matrix(n, *more), backend.linalg
    L, failed_at = linalg.cholesky(H)
    assert failed_at == 0
    np.testing.assert_allclose(L @ L.T, H, atol=1e-12)
    with_rubbish = np.ascontiguousarray(L + np.triu(np.full((n, n), 7.0), 1))
    unsymmetric = H + np.tri(n)
    answers = [
        linalg.cholesky_solve(L, H @ x),
        linalg.cholesky_solve(with_rubbish, H @ x),
        linalg.solve_positive_definite(H.copy(), H @ x)[0],
        linalg.solve_lower(with_rubbish, L @ x),
        linalg.solve_upper(with_rubbish.T, L.T @ x),
        linalg.solver_for(unsymmetric)(unsymmetric @ x),
    ]
    for answer in answers:
        np.testing.assert_allclose(answer, x, atol=1e-10)


@pytest.mark.parametrize("row", [0, 1, 17, 39])
def test_cholesky_says_where_it_fails(row):
    H = positive_definite(40)
    H[row, row] = -1
    assert backend.linalg.cholesky(H)[1] == row + 1
    assert backend.linalg.solve_positive_definite(H, np.ones(40))[1] == row + 1


def test_a_product_is_returned_or_written_in_place():
    A, B, out = np.array([[1.0, 2], [3, 4]]), np.array([[5.0, 6]]).T, np.zeros((2, 1))
    backend.linalg.product(A.T, B, out=out)
    assert (backend.linalg.product(A, B).tolist(), out.tolist()) == ([[17], [39]], [[23], [34]])


def test_a_singular_system_has_no_finite_answer():
    assert not np.isfinite(backend.linalg.solver_for(np.ones((2, 2)))(np.array([1.0, 2]))).all()


def test_dependent_rows_are_left_out():
    points = np.repeat(random_matrix(9, 4), 2, axis=0)
    rows = backend.linalg.independent_rows(points @ points.T, 1e-10)
    assert len(rows) == np.linalg.matrix_rank(points[rows]) == 4


@pytest.mark.parametrize("shape", [(6, 2), (4, 4), (3, 5), (1, 1)])
def test_qr_gives_the_matrix_back(shape):
    A = random_matrix(*shape)
    Q, R = backend.linalg.qr(A, len(A))
    np.testing.assert_allclose(Q.T @ Q, np.eye(len(A)), atol=1e-14)
    np.testing.assert_allclose(Q[:, : len(R)] @ np.triu(R), A, atol=1e-14)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_pivoted_qr_shows_the_rank(scale):
    A = random_matrix(9, 3) @ random_matrix(3, 5)
    R, order = backend.linalg.pivoted_qr(A * scale)
    R = np.triu(R) / scale
    np.testing.assert_allclose(R.T @ R, A[:, order].T @ A[:, order], atol=1e-12)
    assert (np.diff(np.abs(R.diagonal()[:4])) < 0).all()
    assert np.abs(R[3:]).max() < 1e-13


def test_distances_are_exact_far_from_the_origin():
    X = np.array([[0.0, 0], [3, 4]]) + 1e9
    assert backend.linalg.squared_distances(X, X[:1]).tolist() == [[0], [25]]


@pytest.mark.parametrize(("solve", "objective"), [(solve_qp, 1), (solve_crammer_singer, 1), (solve_lp, 2)])
def test_two_points_have_their_known_answer(solve, objective):
    """f₁ − f₂ = 2x. The QPs have w = ±1, and the LP has α₁ + α₂ = 2."""
    X = np.array([[1.0, 0], [-1, 0]])
    solution = solve(X, np.arange(2), 100, Kernel("linear"))
    assert solution.objective == pytest.approx(objective)
    assert evaluate(solution.functions, X) @ [1, -1] == pytest.approx([2, -2])


def degenerate_problem(seed):
    """Whole numbers give duplicates, collinear points and ties."""
    random = np.random.default_rng(seed)
    K = int(random.integers(2, 6))
    n = int(random.integers(K, 30))
    reach = random.choice([1, 2, 5])
    X = random.integers(-reach, reach + 1, (n, 2)).astype(float)
    if seed % 7 == 0:
        X[:, 1] = 2 * X[:, 0]
    C = random.choice([0.001, 0.1, 1, 30, 1000, 10_000]) * random.choice([1, 1, 0.2, 7], n if seed % 3 == 0 else 1)
    return X, np.arange(n) % K, C, KERNELS[seed % len(KERNELS)]


@pytest.mark.parametrize("solve", PROGRAMMES)
@pytest.mark.slow
def test_degenerate_problems_converge(solve):
    """`converged` is checked outside the back end, from the KKT conditions and the duality gap."""
    assert [seed for seed in range(100) if not solve(*degenerate_problem(seed)).converged] == []


def test_one_machine_converges_on_degenerate_problems():
    for seed in range(100):
        X, codes, C, kernel = degenerate_problem(seed)
        assert train(X, np.where(codes == 0, 1.0, -1.0), C, kernel).converged, seed


@pytest.mark.parametrize("solve", PROGRAMMES)
def test_a_hard_margin_that_does_not_exist_is_refused(solve):
    with pytest.raises(Inseparable, match="cannot be separated"):
        solve(np.array([[0.0, 0], [1, 0], [2, 0]]), np.array([0, 1, 0]), np.inf, Kernel("linear"))


class Cancelled(BaseException):
    pass


@pytest.mark.parametrize(("solve", "library"), [(solve_qp, "qp"), (solve_lp, "lp")])
def test_a_programme_is_cancelled_in_the_middle_of_its_solver(solve, library, monkeypatch):
    module, pulses = getattr(backend, library), []
    solve_form = module.solve

    def cancel(_done, _total):
        pulses.append(1)
        if len(pulses) == 3:
            raise Cancelled

    def solve_while_listening(form):
        with listening(cancel):
            return solve_form(form)

    monkeypatch.setattr(module, "solve", solve_while_listening)
    with pytest.raises(Cancelled):
        solve(random_matrix(60, 2), np.arange(60) % 3, 10, Kernel("rbf", 0.5))
    assert len(pulses) <= 4
