import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import svmviz
from svmviz import Scene
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.picture import budget
from svmviz.picture.layers.room import Room
from svmviz.picture.plane import draw
from svmviz.progress import listening
from svmviz.scene import LAYERS
from tests.picture.drawing import colliding
from tests.samples import VIEW, blobs, pinwheel


def noise(points, classes, **changes):
    X = np.random.default_rng(0).uniform(-8, 8, (points, 2))
    return Scene(X, np.arange(points) % classes, **{"kernel": "rbf", "gamma": 0.3, "C": 100, "view": VIEW} | changes)


def cost_of(scene, model):
    with budget.budget(model) as account:
        draw(scene, model)
    return account.spent


_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from svmviz.cli import main
try:
    main(sys.argv[1:])
finally:
    print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(("points", "layers"), [(1000, None), (5000, {"shared": True})])
def test_twenty_classes_of_noise_are_refused_with_advice_within_a_gigabyte(tmp_path, points, layers):
    svmviz.save(noise(points, 20, layers=layers), tmp_path / "noise.json")
    command = [sys.executable, "-c", _UNDER_A_CAP, "render", tmp_path / "noise.json", "-o", tmp_path / "noise.png"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert "too intricate to draw. Zoom in" in done.stderr
    assert int(done.stdout.split()[-1]) < 2**20  # kB


def test_the_advice_to_zoom_in_helps():
    model = svmviz.fit(noise(500, 12, gamma=1.5))
    with pytest.raises(svmviz.SvmVizError, match="Zoom in"):
        svmviz.regions(model)
    assert len(svmviz.regions(model, (0, 1, 0, 1))) > 1


@pytest.mark.slow
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_twenty_ordinary_classes_are_drawn_with_every_layer(kernel):
    scene = Scene(*blobs(20, 120), kernel=kernel, layers=list(LAYERS), probes=[[0, 0]])
    assert {"region", "strength", "label", "slack"} <= {shape.role for shape in draw(scene, svmviz.fit(scene)).shapes}


def test_all_layers_share_one_budget_whatever_was_drawn_before(monkeypatch):
    scene = pinwheel(kernel="rbf")
    model, more = svmviz.fit(scene), scene.replace(layers={"strength": True, "margins": True})
    plain = cost_of(scene, model)
    assert cost_of(scene, model) == pytest.approx(plain)
    monkeypatch.setattr(budget, "_LEAST", 1.01 * plain)
    monkeypatch.setattr(budget, "_FOR_EACH_PAIR", 0)
    draw(scene, model)
    with pytest.raises(budget.TooIntricate):
        draw(more, model)


def test_drawing_ends_when_nobody_waits_for_it():
    scene, heard = noise(100, 5), []
    model = svmviz.fit(scene)

    def leave(*_progress):
        heard.append(1)
        if len(heard) == 10:
            raise InterruptedError

    with listening(leave), pytest.raises(InterruptedError):
        draw(scene, model)


def moved(scene, step):
    return scene.replace(points=scene.points + np.eye(len(scene.points), 2) * (step, 0))


def test_a_drag_samples_only_the_machines_that_changed(monkeypatch):
    scene, sampled, on_grid = Scene(*blobs(5, 40), kernel="rbf"), [], Model.on_grid
    draw(scene, model := train(scene))
    monkeypatch.setattr(Model, "on_grid", lambda *given: sampled.extend(given[1]) or on_grid(*given))
    after = moved(scene, 0.2)
    warm = draw(after, train(after, model))
    assert [machine.name for machine in sampled] == ["d12", "d13", "d14", "d15"]
    cold = draw(after, train(after))
    for ours, theirs in zip(warm.shapes, cold.shapes, strict=True):
        np.testing.assert_equal(vars(ours), vars(theirs))


def test_in_a_drag_labels_follow_their_lines():
    scene = pinwheel(kernel="rbf")
    picture = draw(scene, train(scene), handles=True)
    for step in np.arange(1, 11) / 10:
        before = [shape.at for shape in picture.shapes if shape.role == "label"]
        model = train(moved(scene, -step))
        picture = draw(model.scene, model, handles=True, earlier=picture)
        labels = [shape.at for shape in picture.shapes if shape.role == "label"]
        assert np.abs(np.subtract(labels, before)).max() < 0.3
        assert np.abs(np.diag(model.decision_function(labels))).max() < 0.01
        assert not colliding(picture)


def test_in_a_drag_a_probes_name_stays_until_the_probe_moves():
    def name_in(scene, earlier=None):
        picture = draw(scene, None, handles=True, earlier=earlier)
        return picture, next(shape.at for shape in picture.shapes if getattr(shape, "text", "") == "P")

    scene = pinwheel(probes=[[-6, 6]], view=VIEW)
    picture, at = name_in(scene)
    covered = scene.replace(points=[at, *scene.points[1:]])
    assert name_in(covered, picture)[1] == pytest.approx(at) != name_in(covered)[1]
    assert name_in(scene.replace(probes=[[-5, 6]]), picture)[1] == pytest.approx((at[0] + 1, at[1]))


@pytest.mark.parametrize("classes", [3, 10])
def test_the_coarser_grid_of_a_drag_is_off_by_less_than_a_pixel(classes):
    scene = Scene(*blobs(classes, 10 * classes), kernel="rbf", C=10, view=VIEW)
    model = train(moved(scene, 0.2), train(scene), live=True)
    lines = [shape for shape in draw(model.scene, model, (800, 800)).shapes if shape.role == "boundary"]
    assert len(lines) >= classes
    for line in lines:
        f, at = next(m.f for m in model.machines if m.name == line.name), np.vstack(line.paths)
        pixel = 16 / 800
        slope = np.hypot(f(at + np.array([pixel, 0])) - f(at), f(at + np.array([0, pixel])) - f(at))
        assert np.quantile(np.abs(f(at)) / slope, 0.99) < 1


def test_in_a_drag_no_label_searches_for_room_again(monkeypatch):
    scene = pinwheel(probes=[[-1, 0]])
    picture = draw(scene, train(scene), handles=True)
    monkeypatch.setattr(Room, "best", lambda *given: pytest.fail("a label was placed anew"))
    model = train(moved(scene, -0.05))
    after = draw(model.scene, model, handles=True, earlier=picture)
    before, now = ([shape.at for shape in each.shapes if shape.role == "note"] for each in (picture, after))
    assert len(now) >= 3
    assert np.abs(np.subtract(now, before)).max() < 0.2
