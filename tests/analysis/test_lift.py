import numpy as np
import pytest
import shapely

from svmviz.analysis.lift import QUADRATIC, exact_lift, plane_in_box
from svmviz.course.presets import preset
from svmviz.multiclass.training import fit


def test_the_lift_reproduces_the_kernel_and_the_machine():
    scene = preset("xor").replace(**QUADRATIC, gamma=0.3)
    machine, X = fit(scene).machines[0], scene.points
    lift = exact_lift(machine.f, X)
    x, y = X.T
    assert lift.points == pytest.approx(0.3 * np.c_[x * x, 2**0.5 * x * y, y * y])
    assert lift.points @ lift.points.T == pytest.approx((0.3 * X @ X.T) ** 2)
    by_kernel = (0.3 * X @ X.T) ** 2 @ (machine.alpha * machine.y) + machine.bias
    assert lift.points @ lift.w + lift.bias == pytest.approx(by_kernel)


@pytest.mark.parametrize("changes", [{"coef0": 1}, {"degree": 3}, {"kernel": "rbf"}, {"kernel": "linear"}])
def test_no_other_kernel_claims_an_exact_lift(changes):
    scene = preset("xor").replace(**QUADRATIC | changes)
    assert exact_lift(fit(scene).machines[0].f, scene.points) is None


def test_a_plane_cuts_a_cube_in_a_hexagon():
    corners = plane_in_box(np.ones(3), 0.0, -np.ones(3), np.ones(3))
    assert len(corners) == 6 and corners.sum(axis=1) == pytest.approx(0)
    assert shapely.Polygon(corners[:, :2]).area == pytest.approx(3)


@pytest.mark.parametrize(("w", "bias"), [(np.ones(3), 10.0), (np.zeros(3), 0.0)])
def test_a_plane_may_miss_the_box(w, bias):
    assert len(plane_in_box(w, bias, -np.ones(3), np.ones(3))) == 0
