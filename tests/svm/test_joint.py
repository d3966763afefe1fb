import numpy as np
import pytest

from svmviz import SvmVizError
from svmviz.svm.binary import Inseparable, train
from svmviz.svm.function import evaluate
from svmviz.svm.joint import MAX_SIZE, solve_crammer_singer, solve_lp, solve_qp
from svmviz.svm.kernels import Kernel
from tests.samples import blobs, places
from tests.svm import oracles
from tests.svm.problems import CUBIC, LINEAR, RBF, SIGMOID, two_blobs

PROGRAMMES = {
    "qp": (solve_qp, oracles.joint_qp),
    "lp": (solve_lp, oracles.joint_lp),
    "crammer-singer": (solve_crammer_singer, oracles.crammer_singer),
}


@pytest.mark.parametrize("programme", PROGRAMMES)
@pytest.mark.parametrize("kernel", [LINEAR, RBF, CUBIC], ids=lambda kernel: kernel.name)
@pytest.mark.parametrize(("seed", "K", "C"), [(0, 2, 1), (1, 3, 0.05), (2, 3, 10), (3, 4, 1), (4, 5, 300)])
@pytest.mark.slow
def test_the_objective_is_that_of_an_independent_formulation(seed, K, C, kernel, programme):
    solve, oracle = PROGRAMMES[programme]
    X, labels = blobs(K, 12 * K, seed)
    if seed % 2 == 0:  # a weight for each point
        C = C * np.random.default_rng(seed).choice([0.1, 1, 1, 2.5, 8], len(X))
    solution = solve(X, labels - 1, C, kernel)
    assert solution.converged
    assert solution.objective == pytest.approx(oracle(X, labels - 1, C, kernel), rel=1e-6)
    scores = evaluate(solution.functions, X)
    own = np.eye(K, dtype=bool)[labels - 1]
    np.testing.assert_allclose(solution.slack, (2 + scores - scores[own][:, None]).clip(0) * ~own, atol=1e-5)


@pytest.mark.parametrize("programme", PROGRAMMES)
def test_a_hard_margin_is_solved_or_refused(programme):
    solve, oracle = PROGRAMMES[programme]
    X, labels = blobs(3, 30, spread=0.4)
    assert solve(X, labels - 1, np.inf, RBF).objective == pytest.approx(oracle(X, labels - 1, np.inf, RBF), rel=1e-6)
    with pytest.raises(Inseparable, match="finite C"):
        solve(X, np.arange(30) // 10, np.inf, LINEAR)


@pytest.mark.parametrize("kernel", [LINEAR, RBF, CUBIC], ids=lambda kernel: kernel.name)
@pytest.mark.parametrize("C", [0.001, 1, 100])
@pytest.mark.parametrize("solve", [solve_qp, solve_crammer_singer])
def test_with_two_classes_either_qp_is_the_binary_machine(solve, C, kernel):
    X, y = two_blobs(40)
    C = C * np.where(y > 0, 3.0, 1.0)
    joint, machine, Q = solve(X, (y < 0).astype(int), C, kernel), train(X, y, C, kernel), places(200) / 2
    first, second = evaluate(joint.functions, Q).T
    np.testing.assert_allclose(first - second, 2 * machine.f(Q), rtol=1e-6, atol=1e-6)
    assert joint.objective == pytest.approx(2 * machine.objective, rel=1e-6)


def test_only_the_lp_takes_a_kernel_that_breaks_mercers_condition():
    X, labels = blobs(3, 30)
    with pytest.raises(SvmVizError, match="Mercer"):
        solve_qp(X, labels - 1, 1, SIGMOID)
    assert solve_lp(X, labels - 1, 1, SIGMOID).objective == pytest.approx(oracles.joint_lp(X, labels - 1, 1, SIGMOID))


@pytest.mark.parametrize("solve", [solve_qp, solve_lp, solve_crammer_singer])
@pytest.mark.slow
def test_300_points_in_5_classes_are_solved_and_more_than_the_cap_refused(solve):
    X, labels = blobs(5, MAX_SIZE // 5 + 1)
    assert solve(X[:300], labels[:300] - 1, 10, RBF).converged
    with pytest.raises(SvmVizError, match="up to 400 points in 5 classes"):
        solve(X, labels - 1, 10, RBF)


def test_a_crammer_singer_point_pays_only_for_its_worst_rival():
    """Three classes at one place: w = 0 and equal biases, so each point is 2 short against both its rivals."""
    X, codes = np.zeros((3, 2)), np.arange(3)
    assert solve_qp(X, codes, 1, LINEAR).objective == pytest.approx(12)
    solution = solve_crammer_singer(X, codes, 1, LINEAR)
    assert solution.objective == pytest.approx(6)
    assert solution.alpha.sum(axis=1) == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("solve", [solve_qp, solve_crammer_singer])
@pytest.mark.parametrize("kernel", [LINEAR, RBF], ids=lambda kernel: kernel.name)
def test_a_weight_of_two_is_the_point_twice(kernel, solve):
    X, labels = blobs(3, 24, spread=2)
    twice, Q = np.r_[0:24, 0:9], places(50)
    weighted = solve(X, labels - 1, 0.05 * np.bincount(twice), kernel)
    repeated = solve(X[twice], labels[twice] - 1, 0.05, kernel)
    np.testing.assert_allclose(evaluate(weighted.functions, Q), evaluate(repeated.functions, Q), atol=1e-7)


@pytest.mark.parametrize("programme", PROGRAMMES)
def test_an_rbf_hard_margin_on_distinct_points_is_never_called_inseparable(programme):
    X, codes = blobs(3, 12)[0], np.arange(12) // 4
    with pytest.raises(Inseparable, match="numbers ran out"):
        PROGRAMMES[programme][0](X, codes, np.inf, Kernel("rbf", 1e-9))


@pytest.mark.parametrize("programme", PROGRAMMES)
@pytest.mark.parametrize("kernel", [LINEAR, RBF, CUBIC], ids=lambda kernel: kernel.name)
@pytest.mark.parametrize("d", [1, 5, 120])
def test_any_number_of_features_will_do(d, kernel, programme):
    solve, oracle = PROGRAMMES[programme]
    X, codes = np.random.default_rng(d).normal(size=(24, d)) * 2 / d**0.5, np.arange(24) % 3
    solution = solve(X, codes, 2, kernel)
    assert solution.converged
    assert solution.objective == pytest.approx(oracle(X, codes, 2, kernel), rel=1e-6)
