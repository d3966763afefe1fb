import numpy as np
import pytest

import svmviz
from svmviz.svm.kernels import Kernel
from tests.samples import blobs, places
from tests.svm import oracles


def test_a_point_is_penalized_for_its_worst_rival_alone():
    X, y = blobs(4, 32, spread=4)
    model, every_rival = (svmviz.fit(X, y, strategy=name, C=0.5) for name in ("crammer-singer", "ww-qp"))
    scores = model.decision_function(X)
    own = np.eye(4, dtype=bool)[y - 1]
    worst = (2 - scores[own] + np.where(own, -np.inf, scores).max(axis=1)).clip(min=0)
    by_hand = sum(machine.w @ machine.w / 2 for machine in model.machines) + 0.5 * worst.sum()
    assert model.objective == pytest.approx(by_hand, rel=1e-6)
    assert model.objective == pytest.approx(oracles.crammer_singer(X, y - 1, 0.5, Kernel("linear")), rel=1e-6)
    assert model.objective < 0.9 * every_rival.objective
    assert not model.ambiguous(places()).any()


def test_with_two_classes_it_is_weston_watkins():
    X, y = blobs(2, 30, spread=3)
    one, other = (svmviz.fit(X, y, strategy=name, kernel="rbf") for name in ("crammer-singer", "ww-qp"))
    assert one.decision_function(places(50)) == pytest.approx(other.decision_function(places(50)), abs=1e-5)
