import json

import numpy as np
import pytest

from svmviz import Scene
from svmviz.picture import partition
from svmviz.scene import LAYERS
from svmviz.scene.settings import KERNELS, STRATEGIES
from svmviz.svm import binary
from svmviz.ui.stage import qr
from svmviz.ui.stage.ask import Ask
from svmviz.ui.stage.frames import FrameMaker
from tests.samples import PINWHEEL, blobs, pinwheel

X, y = np.array(PINWHEEL[0], dtype=float), PINWHEEL[1]
AWKWARD = {
    "empty": Scene(),
    "one class": Scene(X, [1] * 6),
    "one point a class": Scene(X[::2], y[::2]),
    "an empty class": Scene(X, y, classes=[0, 1, 2, 3]),
    "duplicates": Scene(np.vstack([X, X]), y + y),
    "all in one place": Scene(0 * X, y),
    "collinear": Scene(X * (1, 0), y),
    "inseparable": Scene(np.vstack([X, X]), y + y[::-1], C="inf"),
    "huge": Scene(X * 1e99, y, gamma=1),
    "large": Scene(X * 1e12, y),
    "tiny": Scene(X * 1e-200, y),
    "small": Scene(X * 1e-9, y, C="inf"),
    "far away": Scene(X + 1e12, y),
    "seen from afar": Scene(X, y, view=(-1e90, 1e90, -1e90, 1e90), degree=10),
    "extreme settings": Scene(X, y, C=1e300, gamma=1e300, coef0=-1e300),
    "faint settings": Scene(X, y, C=1e-300, gamma=1e-300),
}


def frame(scene, **ask):
    return json.loads(FrameMaker().frame(scene, Ask(side=300, **ask)))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_scene_gives_a_picture_or_a_reason(name, kernel):
    for strategy in STRATEGIES:
        changes = {"layers": list(LAYERS), "probes": [[1, 1]], "lines": [[0, 0, 1, 1], [2, 2, 2, 2]]}
        (panel,) = frame(AWKWARD[name].replace(kernel=kernel, strategy=strategy, **changes))["panels"]
        roles = {shape["role"] for shape in panel["picture"]["shapes"]}
        assert ("region" in roles and panel["why"]["verdict"]) or panel["problem"]
        assert "points" in roles or name == "empty"
        assert "null" not in json.dumps(
            [shape.get("paths") or shape.get("at") or 0 for shape in panel["picture"]["shapes"]]
        )


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    ("change", "cuts"),
    [({"view": (0, 1, 0, 1)}, True), ({"probes": [[1, 2]]}, False), ({"layers": {"margins": True}}, False)],
    ids=str,
)
def test_looking_solves_nothing(monkeypatch, change, cuts, live):
    scene, maker = pinwheel(kernel="rbf"), FrameMaker()
    before = maker.frame(scene, Ask())
    monkeypatch.delattr(binary, "train")
    if not cuts:
        monkeypatch.delattr(partition, "make_partition")
    assert maker.frame(scene.replace(**change), Ask(live=live)) != before


def test_the_frame_after_a_drag_is_the_one_that_the_scene_gives_by_itself():
    points, labels = blobs(3, 60, seed=7)
    scene, maker = Scene(points, labels, kernel="rbf", standardize=True, probes=[[0, 0]]), FrameMaker()
    for _step in range(5):
        points[0] += 0.7
        scene = scene.replace(points=points)
        maker.frame(scene, Ask(live=True))
    twin = scene.replace(order=[1, 2, 3])  # the same machines, under another key in the store of models
    assert maker.frame(scene, Ask()) == FrameMaker().frame(twin, Ask())


def test_one_panel_that_fails_leaves_the_others():
    scene = AWKWARD["inseparable"].replace(panels=[{"C": "inf"}, {"C": 1}])
    hard, soft = frame(scene, compare=True)["panels"]
    assert (hard["title"], soft["title"]) == ("C = ∞", "C = 1")
    assert "cannot be separated" in hard["problem"]
    assert "problem" not in soft


def test_the_description_tells_where_the_classes_are_and_the_verdict():
    told = frame(pinwheel(probes=[[-1, -1.5]]))["description"]
    assert "class 1: 2 points around (3, 0.5)" in told
    assert "d12 picks class 2" in told


@pytest.mark.parametrize(
    ("listening", "own", "opened", "text"),
    [
        ("localhost", ["192.0.2.7"], "localhost", "--host 0.0.0.0"),
        ("0.0.0.0", ["127.0.1.1", "192.0.2.7"], "localhost", "http://192.0.2.7:8501/"),
        ("0.0.0.0", ["127.0.1.1"], "127.0.0.1", "network address"),
        ("localhost", [], "svm.example", "http://svm.example:8501/"),
    ],
)
def test_a_qr_code_is_offered_only_where_it_can_work(monkeypatch, listening, own, opened, text):
    monkeypatch.setattr(qr.st, "get_option", lambda name: listening)
    monkeypatch.setattr(qr.socket, "gethostbyname_ex", lambda name: (name, [], own))
    code = qr.qr_code(f"http://{opened}:8501/", pinwheel())
    assert text in code["text"]
    assert bool(code["rows"]) == text.startswith("http")
