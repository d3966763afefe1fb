import math

import numpy as np
import pytest

from svmviz.analysis.cross_validation import model_accuracy
from svmviz.course.presets import preset
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.training import fit
from svmviz.ui.compare import table
from tests.ui.degenerate import DEGENERATE
from tests.ui.harness import open_page, put

SMALL = preset("pets", count=3)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(table, "PATIENCE", math.inf)
    monkeypatch.setattr("svmviz.analysis.costs._LONG_ENOUGH", 0.001)


@pytest.fixture(scope="module")
def app():
    return open_page("compare", SMALL)


def figures(app):
    assert not app.exception
    return app.table[0].value.map(lambda cell: cell.replace("\\", "").replace("\u2060", "")).to_dict("list")


def shares(cells):
    return [float(cell.removesuffix(" %")) / 100 for cell in cells]


def test_the_table_agrees_with_the_models_asked_on_a_grid():
    scene = preset("triangle")
    shown = figures(open_page("compare", scene))
    models = [fit(scene, strategy=name) for name in ("ovo", "ovr", "hierarchical")]
    grid = np.stack(np.meshgrid(*[np.linspace(-7.98, 7.98, 400)] * 2), axis=-1).reshape(-1, 2)
    assert shown["Panel"] == ["One-vs-one", "One-vs-rest", "Hierarchical"]
    assert (shown["Machines trained"], shown["Evaluated per point"]) == (["3", "3", "2"], ["3", "3", "1–2"])
    assert shown["Support vectors"] == [str(len(model.support)) for model in models]
    expected = {
        "Training accuracy": [(model.predict(scene.points) == scene.labels).mean() for model in models],
        "Cross-validated accuracy": [model_accuracy(model.scene) for model in models],
        "Ambiguous share": [model.ambiguous(grid).mean() for model in models],
    }
    for heading, values in expected.items():
        assert shares(shown[heading]) == pytest.approx(values, abs=0.002)
    differs = [(model.predict(grid) != models[0].predict(grid)).mean() for model in models[1:]]
    assert shares(shown["Differs from the first"][1:]) == pytest.approx(differs, abs=0.002)
    assert all(cell.endswith(" ms") for cell in shown["Training time"])


def test_every_strategy_has_all_its_figures():
    shown = figures(open_page("compare", SMALL.replace(panels=[{"strategy": name} for name in STRATEGIES])))
    assert len(set(shown["Panel"])) == len(STRATEGIES) == len(shares(shown["Cross-validated accuracy"]))
    assert shown["Machines trained"] == [
        "1 programme" if each.joint else str(each.trained(3)) for each in STRATEGIES.values()
    ]


@pytest.mark.parametrize("failing", [0, 1])
def test_a_panel_that_cannot_be_trained_gives_its_reason_and_leaves_the_other_alone(failing):
    panels = [{"kernel": "rbf"}]
    panels.insert(failing, {"kernel": "linear", "C": "inf"})
    app = open_page("compare", preset("xor", count=6).replace(panels=panels))
    accuracy = figures(app)["Training accuracy"]
    assert (accuracy[failing], accuracy[1 - failing]) == ("–", "100.0 %")
    assert "No hard margin" in app.warning[0].value


def test_slow_figures_stop_by_themselves_and_carry_on_when_asked(monkeypatch):
    monkeypatch.setattr(table, "PATIENCE", -1)
    app = open_page("compare", SMALL)
    assert figures(app)["Cross-validated accuracy"] == ["–"] * 3 and "–" not in figures(app)["Training accuracy"]
    assert "–" not in figures(app.button(key="compare-resume").click().run())["Cross-validated accuracy"]


def test_too_few_points_for_cross_validation_get_a_reason():
    app = open_page("compare", preset("pinwheel"))
    assert figures(app)["Cross-validated accuracy"] == ["–"] * 3
    assert any("needs at least 3 points" in caption.value for caption in app.caption)


@pytest.mark.parametrize("name", DEGENERATE)
def test_a_degenerate_scene_gives_figures_or_one_reason(name, app):
    scene, reason = DEGENERATE[name]
    put(app, scene.replace(panels=[{"strategy": "ovr"}, {"strategy": "hierarchical"}]))
    assert ("–" in figures(app.run())["Training accuracy"]) == bool(reason)
    assert not reason or reason in app.warning[0].value
