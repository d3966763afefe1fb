import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz import SvmVizError
from svmviz.svm.binary import Inseparable, Role, train
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics import cholesky
from tests.svm import oracles
from tests.svm.problems import CUBIC, LINEAR, MERCER, RBF, SIGMOID, assert_kkt, two_blobs


@pytest.mark.parametrize("C", [0.01, 1, 100, 10_000])
@pytest.mark.parametrize("kernel", MERCER)
@pytest.mark.parametrize("seed", range(3))
def test_the_objective_is_that_of_an_independent_solver(seed, kernel, C):
    X, y = two_blobs(40 + 30 * seed, seed)
    penalties = C * np.where(y > 0, 1 + seed, 1.0)
    solution = train(X, y, penalties, MERCER[kernel])
    assert solution.objective == pytest.approx(oracles.one_machine(X, y, penalties, MERCER[kernel]), rel=1e-6)
    assert solution.gap <= 1e-6 * solution.objective
    assert_kkt(solution)


@pytest.mark.parametrize(("kernel", "apart"), [(LINEAR, 4), (CUBIC, 3), (RBF, 1.5)])
def test_a_hard_margin_is_that_of_an_independent_solver(kernel, apart):
    X, y = two_blobs(50, apart=apart)
    solution = train(X, y, np.inf, kernel)
    assert solution.objective == pytest.approx(oracles.one_machine(X, y, solution.C, kernel), rel=1e-6)
    assert not solution.slack.any()


# Whole numbers make duplicates, collinear points and ties, which is where an active-set method can go wrong.
coordinate = st.integers(-3, 3) | st.integers(-300, 300).map(lambda hundredths: hundredths / 100)
rows = st.lists(st.tuples(coordinate, coordinate, st.sampled_from([-1, 1])), min_size=2, max_size=30)
problems = rows.filter(lambda found: len({row[2] for row in found}) == 2).map(lambda found: np.array(found, float))
kernels = st.sampled_from([*MERCER.values(), SIGMOID, Kernel("poly", 0.5, 2, -1.0), Kernel("rbf", 30.0)])
penalties = st.sampled_from([0.01, 0.5, 1, 30, 10_000])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(problems, kernels, penalties, st.sampled_from([1, 0.2, 7]))
@pytest.mark.slow
def test_the_kkt_conditions_hold(table, kernel, C, weight):
    X, y = table[:, :2], table[:, 2]
    assert_kkt(train(X, y, C * np.where(y > 0, weight, 1), kernel))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(problems, kernels, penalties, st.randoms())
def test_the_order_of_rows_changes_no_bit(table, kernel, C, random):
    shuffled = np.array(random.sample(list(table), len(table)))
    first, second = (train(each[:, :2], each[:, 2], C, kernel) for each in (table, shuffled))
    assert (first.objective, first.bias) == (second.objective, second.bias)
    assert np.array_equal(first.f(table[:, :2]), second.f(table[:, :2]))


@pytest.mark.parametrize("kernel", MERCER)
def test_a_warm_start_saves_steps_and_changes_no_answer(kernel):
    X, y = two_blobs(100)
    last = train(X, y, 10, MERCER[kernel])
    X[last.alpha.argmax()] += 0.05
    cold, warm = (train(X, y, 10, MERCER[kernel], start=start) for start in (None, last.alpha))
    assert warm.steps < cold.steps
    np.testing.assert_allclose(warm.f(X), cold.f(X), atol=1e-8)


@pytest.mark.parametrize("start", [0.0, 1e9, np.nan, np.inf, -1.0])
def test_any_start_will_do(start):
    X, y = two_blobs(30)
    assert_kkt(train(X, y, 1, RBF, start=np.full(30, start)))


@pytest.mark.parametrize("kernel", MERCER)
def test_the_steps_hardly_grow_with_c(kernel):
    X, y = two_blobs(150)
    assert max(train(X, y, C, MERCER[kernel]).steps for C in (0.01, 1, 100, 10_000)) < 80


@pytest.mark.parametrize(("n", "kernel", "C"), [(2100, RBF, 10), (900, Kernel("rbf", 40.0), 10), (2100, CUBIC, 1e4)])
@pytest.mark.slow
def test_large_problems_are_as_exact(n, kernel, C):
    assert_kkt(train(*two_blobs(n), C, kernel))


def test_each_role_has_its_point():
    X = np.array([[3, 0], [1, 0], [1, 1], [1, -1], [0.5, 0], [-0.5, 0], [-1, 0], [-1, 1], [-1, -1]])
    solution = train(X, np.array([1.0] * 6 + [-1] * 3), np.array([99, 99, 99, 99, 0.1, 0.1, 99, 99, 99]), LINEAR)
    assert solution.f.w.tolist() == pytest.approx([1, 0], abs=1e-12)
    assert solution.roles[[0, 4, 5]].tolist() == [Role.OUTSIDE, Role.INSIDE, Role.MISCLASSIFIED]
    assert Role.ON_MARGIN in solution.roles[1:4]
    assert solution.slack.tolist() == pytest.approx([0, 0, 0, 0, 0.5, 1.5, 0, 0, 0], abs=1e-12)


def test_with_no_free_point_the_bias_is_the_middle_of_its_range():
    solution = train(np.array([[3.0, 0], [1, 0]]), np.array([1.0, -1]), 0.01, LINEAR)
    assert solution.alpha.tolist() == [0.01, 0.01]
    assert solution.f(np.array([[2, 0]]))[0] == pytest.approx(0, abs=1e-15)


def test_a_middle_class_gives_no_line():
    solution = train(np.array([[-1.0, 0], [0, 0], [1, 0]]), np.array([-1.0, 1, -1]), 10, LINEAR)
    assert solution.f.flat
    assert solution.f.w.tolist() == [0, 0]
    assert solution.bias == pytest.approx(-1)


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e8)])
def test_a_hard_margin_keeps_its_shape_in_any_units(scale, shift):
    X, y = two_blobs(30, apart=4)
    moved = train(X * scale + shift, y, np.inf, LINEAR)
    assert moved.converged
    np.testing.assert_allclose(moved.values, train(X, y, np.inf, LINEAR).values, atol=1e-6)


@pytest.mark.parametrize("solver", ["auto", "smo", "chunking"])
@pytest.mark.parametrize("kernel", MERCER)
def test_a_hard_margin_on_one_place_with_two_labels_is_refused(kernel, solver):
    with pytest.raises(Inseparable, match="finite C"):
        train(np.array([[1.0, 1], [1, 1], [2, 0]]), np.array([1.0, -1, 1]), np.inf, MERCER[kernel], solver)


def test_a_sigmoid_gives_a_kkt_point_and_says_that_it_is_not_convex():
    solution = train(*two_blobs(80), 10, SIGMOID)
    assert_kkt(solution)
    assert not solution.convex


def test_values_beyond_a_double_are_refused():
    X, y = two_blobs(10)
    with pytest.raises(SvmVizError, match="too large"):
        train(X * 1e90, y, 1, CUBIC)


YEARS = np.array([[2012.8, -2.3], [2013.9, 2.2], [2014.6, -0.1], [2014.3, 1.1]]), np.array([1.0, -1, -1, 1])


@pytest.mark.parametrize("solver", ["auto", "smo", "chunking"])
def test_an_rbf_hard_margin_on_distinct_points_runs_out_of_digits_and_the_advice_helps(solver):
    X, y = YEARS
    with pytest.raises(Inseparable, match=r"numbers ran out.*raise γ, standardize"):
        train(X, y, np.inf, Kernel("rbf", 1e-9), solver)
    assert train(X, y, np.inf, RBF, solver).converged


def test_a_polynomial_that_could_separate_in_other_units_does_not_say_that_it_cannot():
    X, y = np.array([[0, 0], [1, 0], [2, 0], [3, 0]]) + 1e9, np.array([1.0, -1, 1, -1])
    with pytest.raises(Inseparable, match="numbers ran out"):
        train(X, y, np.inf, CUBIC)
    assert train(X - 1e9, y, np.inf, CUBIC).converged
    with pytest.raises(Inseparable, match="cannot be separated"):
        train(X, y, np.inf, LINEAR)


@pytest.mark.parametrize("solver", ["auto", "chunking"])
@pytest.mark.parametrize("kernel", MERCER)
@pytest.mark.parametrize(("d", "C"), [(1, 1), (3, 100), (9, 0.1), (9, 100), (25, 1), (90, 10)])
def test_any_number_of_features_gives_an_independent_solvers_objective(d, C, kernel, solver):
    random, y = np.random.default_rng(d), np.tile([1.0, -1], 30)
    X, penalties = (random.normal(size=(60, d)) + y[:, None] / d) * 2 / d**0.5, C * random.uniform(0.5, 2, 60)
    solution = train(X, y, penalties, MERCER[kernel], solver)
    assert solution.objective == pytest.approx(oracles.one_machine(X, y, penalties, MERCER[kernel]), rel=1e-6)
    assert_kkt(solution)
    assert train(X[::-1], y[::-1], penalties[::-1], MERCER[kernel], solver).bias == solution.bias


def test_a_large_system_is_solved_in_place_and_says_where_it_fails():
    """Thousands of free points would otherwise take a gigabyte."""
    X = np.random.default_rng(0).uniform(-10, 10, (1500, 2))
    H, wanted = Kernel("rbf", 30.0)(X, X) + np.eye(1500), X[:, 0]
    sides, spoilt = H @ wanted, H.copy()
    spoilt[700, 700] = -1
    tracemalloc.start()
    solved, failed = cholesky.solve(H, sides)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (failed, cholesky.solve(spoilt, sides)[1]) == (0, 701)
    np.testing.assert_allclose(solved, wanted, atol=1e-10)
    assert peak < 0.7 * H.nbytes


def test_a_warm_start_works_out_few_rows_of_the_gram_matrix(monkeypatch):
    X, y = two_blobs(600, apart=2.5)
    last, values, kernel = train(X, y, 10, RBF), [], Kernel.__call__
    monkeypatch.setattr(Kernel, "__call__", lambda self, A, B: values.append(len(A) * len(B)) or kernel(self, A, B))
    X[last.alpha.argmax()] += 0.05
    assert_kkt(train(X, y, 10, RBF, start=last.alpha))
    assert sum(values) < 0.2 * 600**2
