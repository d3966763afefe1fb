import json
from unittest.mock import Mock

import numpy as np
import pytest

from svmviz import Scene, example, fit
from svmviz.analysis.logistic import fit_logistic
from svmviz.live import qr
from svmviz.live.session import Session
from svmviz.multiclass import STRATEGIES, reuse
from svmviz.numerals import percent
from svmviz.picture.regions import partition
from svmviz.scene import LAYERS
from svmviz.svm import binary
from svmviz.svm.kernels import KERNELS
from tests.live.talk import controls, edited, frame, send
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


def reason_for(name, kernel, strategy):
    """Why this scene must be refused. All the others must be drawn."""
    convex_only = kernel == "sigmoid" and strategy in ("ww-qp", "crammer-singer")
    reasons = {
        "no points": name == "empty",
        "one class": name == "one class",
        "Mercer": convex_only and name not in ("all in one place", "tiny", "far away", "faint settings"),
        "No hard margin": name == "inseparable"
        or ((name, kernel) == ("small", "sigmoid") and strategy in ("ovr", "hierarchical", "codes")),
        "too large": (name, kernel) in [("huge", "linear"), ("huge", "poly"), ("extreme settings", "poly")],
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.slow
def test_an_awkward_scene_gives_a_picture_or_a_reason(name, kernel):
    for strategy in STRATEGIES:
        changes = {"layers": list(LAYERS), "probes": [[1, 1]], "lines": [[0, 0, 1, 1], [2, 2, 2, 2]]}
        (panel,) = frame(AWKWARD[name].replace(kernel=kernel, strategy=strategy, **changes))["panels"]
        roles = {shape["role"] for shape in panel["picture"]["shapes"]}
        if reason := reason_for(name, kernel, strategy):
            assert reason in panel["problem"], strategy
        else:
            assert "region" in roles and panel["why"]["verdict"], (strategy, panel.get("problem"))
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
    scene, session = pinwheel(kernel="rbf"), Session()
    before = frame(scene, session)
    monkeypatch.delattr(binary, "train")
    monkeypatch.delattr(reuse, "follow")
    if not cuts:
        monkeypatch.delattr(partition, "make_partition")
    assert frame(scene.replace(**change), session, live=live)["panels"] != before["panels"]


def test_the_frame_after_a_drag_is_the_one_that_the_scene_gives_by_itself():
    points, labels = blobs(3, 60, seed=7)
    scene, session = Scene(points, labels, kernel="rbf", standardize=True, probes=[[0, 0]]), Session()
    for _step in range(5):
        points[0] += 0.7
        scene = scene.replace(points=points)
        frame(scene, session, live=True)
    twin = scene.replace(order=[1, 2, 3])  # the same machines, under another key in the store of models
    assert frame(scene, session) == frame(twin)


def test_preparing_the_next_steps_frame_does_not_change_a_drag():
    points, labels = blobs(3, 60, seed=7)
    scene = Scene(points, labels, kernel="rbf", standardize=True)
    next_step = scene.replace(points=points * 3)
    points[0] += 0.7
    dragged = scene.replace(points=points)
    plain, preparing = Session(), Session()
    frame(scene, plain)
    frame(scene, preparing)
    assert send("next_frame", next_step, preparing, display={"side": 300})["frame"] == frame(next_step)
    assert frame(dragged, preparing, live=True) == frame(dragged, plain, live=True)


def test_a_terse_frame_has_the_same_picture_and_no_words():
    scene = pinwheel(kernel="rbf", probes=[[0, 0]])
    terse, full = (frame(scene, live=True, terse=terse) for terse in (True, False))
    assert terse["panels"] == [{name: full["panels"][0][name] for name in ("title", "picture")}]
    assert full["legend"] and "legend" not in terse


def test_one_panel_that_fails_leaves_the_others():
    scene = AWKWARD["inseparable"].replace(panels=[{"C": "inf"}, {"C": 1}])
    hard, soft = frame(scene, compare=True)["panels"]
    assert (hard["title"], soft["title"]) == ("C = ∞", "C = 1")
    assert "No hard margin" in hard["problem"]
    assert "problem" not in soft


def test_the_description_tells_where_the_classes_are_and_the_verdict():
    told = frame(pinwheel(probes=[[-1, -1.5]]))["description"]
    assert "class 1: 2 points around (3, 0.5)" in told
    assert "d12 picks class 2" in told
    assert ". ." not in frame(example("moons"))["description"]


@pytest.mark.parametrize(
    ("listening", "adapters", "opened", "told"),
    [
        ("localhost", {"eth0": "192.0.2.7"}, "localhost", "--host 0.0.0.0"),
        ("0.0.0.0", {"docker0": "192.0.2.1", "lo": "127.0.1.1", "wlan0": "192.0.2.7"}, "localhost", "2.7:8501/ http"),
        ("0.0.0.0", {"lo": "127.0.0.1", "eth0": "169.254.1.1", "down": "192.0.2.9"}, "127.0.0.1", "no network"),
        ("localhost", {}, "svm.example", "http://svm.example:8501/"),
    ],
)
def test_a_qr_code_is_offered_only_where_it_can_work(monkeypatch, listening, adapters, opened, told):
    states = {name: Mock(isup=name != "down") for name in adapters}
    found = {name: [Mock(family=qr.socket.AF_INET, address=host)] for name, host in adapters.items()}
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    code = qr.invitation(f"http://{opened}:8501/", pinwheel(), 0, listening)
    assert told in " ".join([*code["addresses"], code["refusal"]])
    assert bool(code["rows"]) == ("http" in told)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_no_mans_land_has_one_figure_in_any_window(kernel):
    scene = example("triangle").replace(kernel=kernel)
    share = percent(partition.ambiguous_share(fit(scene), scene.view))
    sentences = {frame(scene, size=size)["panels"][0]["ambiguity"] for size in [(360, 360), (730, 510), (1200, 400)]}
    assert sentences == {f"No-man's-land: {share} of the view"}


def test_a_joint_boundary_is_explained_as_half_a_difference():
    (panel,) = frame(pinwheel(strategy="ww-qp", probes=[[3, 0]]))["panels"]
    values = {row["name"]: float(row["value"].replace("−", "-")) for row in panel["why"]["rows"]}
    assert values["d12"] == pytest.approx((values["f1"] - values["f2"]) / 2, abs=0.011)
    assert "d12 = (f1 − f2) / 2" in panel["remarks"][0]
    assert not frame(pinwheel(probes=[[3, 0]]))["panels"][0]["remarks"]


def test_the_logistic_layer_brings_its_accuracy():
    scene = example("moons", test_count=20).replace(layers={"logistic": True})
    logistic = fit_logistic(scene)
    (remark,) = frame(scene)["panels"][0]["remarks"]
    assert f"{percent(logistic.accuracy)} in training, and {percent(logistic.test_accuracy)} in the test" in remark
    assert not frame(scene.replace(C="inf"))["panels"][0]["remarks"]


def test_a_poor_picture_has_a_remedy_that_works_and_a_drag_does_not_look_for_one():
    rings = example("rings").replace(kernel="linear")
    assert frame(rings)["panels"][0]["poor"]
    assert "poor" not in frame(rings, live=True)["panels"][0]
    _problem, remedy, *_others = controls(rings, "advice")
    mended = edited(rings, "advice", "remedy", of=remedy["of"])
    assert fit(mended).accuracy > 0.9
    assert not frame(mended)["panels"][0]["poor"]
    assert controls(mended, "advice") == []


def test_the_static_site_does_not_ask_for_a_server_to_be_restarted(monkeypatch):
    monkeypatch.setattr(qr.launch, "static", True)
    assert "Upload the site" in qr.invitation("http://localhost:8000/embed", pinwheel(), 0, "localhost")["refusal"]
    assert qr.invitation("https://svm.example/embed", pinwheel(), 0, "localhost")["rows"]
