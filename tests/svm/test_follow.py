import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.svm.binary import train
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics.follow import follow
from tests.svm.problems import LINEAR, MERCER, RBF, SIGMOID, assert_kkt, two_blobs
from tests.svm.test_binary import penalties, problems


def assert_same(followed, cold):
    assert_kkt(followed)
    assert (followed.objective, followed.primal) == pytest.approx((cold.objective, cold.primal), rel=1e-6)
    for name in ("values", "slack"):
        np.testing.assert_allclose(getattr(followed, name), getattr(cold, name), atol=1e-6)


@pytest.mark.parametrize("kernel", MERCER)
@pytest.mark.parametrize(("C", "apart"), [(1.0, 1), (np.inf, 4)])
def test_most_frames_of_a_drag_are_followed_to_the_same_optimum(kernel, C, apart):
    (X, y), count = two_blobs(40, apart=apart), 0
    X, C = X + 1 + apart, np.full(40, C)  # to one side, since a homogeneous kernel cannot tell x from −x
    last = train(X, y, C, MERCER[kernel])
    held = last.alpha.argmax()
    for _frame in range(40):
        X = X + 0.03 * y[held] * np.eye(40)[held, :, None]
        followed, cold = follow(last, X, C, MERCER[kernel]), train(X, y, C, MERCER[kernel])
        if followed:
            assert_same(followed, cold)
            assert followed.roles.tolist() == cold.roles.tolist()
        last, count = followed or cold, count + bool(followed)
    assert count >= 30


def test_a_slider_is_followed():
    X, y = two_blobs(40)
    C, kernel = np.full(40, 1.05), Kernel("rbf", 0.51)
    assert_same(follow(train(X, y, 1, RBF), X, C, kernel), train(X, y, C, kernel))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(problems, st.sampled_from(list(MERCER.values())), penalties, st.sampled_from([0, 0.01, 1]))
@pytest.mark.slow
def test_among_duplicates_and_ties_what_is_followed_is_optimal(table, kernel, C, step):
    X, y, C = table[:, :2].copy(), table[:, 2], np.full(len(table), float(C))
    last = train(X, y, C, kernel)
    X[0, 0] += step
    assert_kkt(follow(last, X, C, kernel) or train(X, y, C, kernel))


@pytest.mark.parametrize(("kernel", "shift"), [(SIGMOID, 0), (LINEAR, 1e6)], ids=["not convex", "rounding"])
def test_an_answer_that_could_be_wrong_is_left_to_the_solver(kernel, shift):
    X, y = two_blobs(40)
    last = train(X + shift, y, 1, kernel)
    assert follow(last, last.X, last.C, kernel) is None
