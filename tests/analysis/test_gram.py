import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels

from svmviz.analysis.gram import gram_of
from svmviz.course.presets import preset
from svmviz.multiclass.training import fit


@pytest.mark.parametrize(("kernel", "mercer"), [("rbf", True), ("sigmoid", False)])
def test_mercer_holds_for_rbf_and_fails_for_a_sigmoid(kernel, mercer):
    model = fit(preset("pets"), kernel=kernel, gamma=0.2, coef0=-1)
    gram = gram_of(model, model.machines[1])
    expected = pairwise_kernels(model.scene.points[gram.rows], metric=kernel, filter_params=True, gamma=0.2, coef0=-1)
    assert gram.matrix == pytest.approx(expected)
    assert gram.eigenvalues == pytest.approx(np.sort(np.linalg.eigvals(expected).real)[::-1], abs=1e-8)
    assert gram.mercer == mercer == (gram.eigenvalues.min() >= 0)
    assert model.scene.codes[gram.rows].tolist() == [0] * 10 + [2] * 10


def test_the_linear_kernel_has_two_eigenvalues_and_the_rest_are_exactly_zero():
    model = fit(preset("pets"))
    assert np.count_nonzero(gram_of(model, model.machines[0]).eigenvalues) == 2


def test_a_large_machine_is_sampled_from_both_sides():
    X = np.c_[np.arange(900.0), np.zeros(900)]
    model = fit(X, np.repeat([1, 2], [300, 600]))
    assert np.bincount(model.y[gram_of(model, model.machines[0]).rows]).tolist() == [200, 400]
