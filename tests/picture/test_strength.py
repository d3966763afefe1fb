import numpy as np
import pytest
import shapely

import svmviz
from svmviz import Scene
from svmviz.multiclass import STRATEGIES
from tests.picture.drawing import drawn, picture_of
from tests.samples import VIEW, blobs, pinwheel, places


def covers(area, Q):
    """By the non-zero rule, as the painters fill."""
    rings = map(shapely.LinearRing, area.rings)
    return sum(shapely.contains_xy(shapely.Polygon(ring), *Q.T) * (1 if ring.is_ccw else -1) for ring in rings) != 0


def step_of(scene):
    (key,) = [key.text for key in picture_of(scene).legend if "in steps of" in key.text]
    return float(key.split()[-1].replace("−", "-"))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_bands_over_a_place_count_its_strength_in_its_classs_colour(strategy, kernel):
    scene = Scene(*blobs(4, 40, 2, 0.8), strategy=strategy, kernel=kernel, view=VIEW, layers={"strength": True})
    model, Q, bands = svmviz.fit(scene), places(), drawn(scene, "strength")
    steps = model.rule.strength(model.decision_function(Q)) / step_of(scene)
    counts = sum(covers(band, Q).astype(int) for band in bands)
    assert (counts == np.minimum(4, np.floor(steps))).mean() > 0.97
    assert counts.max() >= 2
    for band in bands:
        assert (model.predict(Q[covers(band, Q)]) != int(band.name)).sum() <= 2


def test_one_machine_alone_has_the_level_lines_of_f():
    scene = pinwheel(focus="d12", layers={"strength": True})  # f = x − 2
    assert step_of(scene) == 1
    assert sorted(line.paths[0][0, 0] for line in drawn(scene, "level")) == pytest.approx([-2, -1, 0, 4, 5, 6])
    assert {note.text: note.at[0] for note in drawn(scene, "note")}["−3"] == pytest.approx(-1)


def test_the_steps_follow_a_tiny_c_but_not_the_view():
    scene = pinwheel(C=1e-4, layers={"strength": True})
    assert step_of(scene) == step_of(scene.replace(view=(0, 100, 0, 100))) < 0.01
    assert drawn(scene, "strength")


def test_strength_is_off_by_default_and_empty_without_a_line():
    assert not drawn(pinwheel(), "strength")
    assert not drawn(Scene([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 2, 2], layers={"strength": True}), "strength")
