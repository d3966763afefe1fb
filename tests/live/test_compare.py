import math

import numpy as np
import pytest

from svmviz.analysis.cross_validation import model_accuracy
from svmviz.cli.report import report_values
from svmviz.course.presets import preset
from svmviz.live.pages import compare
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.training import fit
from svmviz.numerals import percent
from tests.live.degenerate import DEGENERATE
from tests.live.views import Shown

SMALL = preset("pets", count=3)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(compare, "TIME_LIMIT", math.inf)
    monkeypatch.setattr("svmviz.analysis.costs._MIN_SECONDS", 0.001)


def figures(scene, **fields):
    return Shown("compare.table", scene, **fields).columns("comparison")


def shares(cells):
    return [float(cell.removesuffix(" %")) / 100 for cell in cells]


def test_the_table_agrees_with_the_models_asked_on_a_grid():
    scene = preset("triangle")
    shown = figures(scene)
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


def test_the_ambiguous_share_is_the_one_that_report_prints_whatever_the_window():
    scene = preset("triangle")
    reported = percent(report_values(scene, fit(scene))["ambiguous_share"])
    assert figures(scene, plane_size=(900, 300))["Ambiguous share"][0] == reported


def test_every_strategy_has_all_its_figures():
    shown = figures(SMALL.replace(panels=[{"strategy": name} for name in STRATEGIES]))
    assert len(set(shown["Panel"])) == len(STRATEGIES) == len(shares(shown["Cross-validated accuracy"]))
    assert shown["Machines trained"] == [
        "1 programme" if rule.joint else str(rule.trained(3)) for rule in STRATEGIES.values()
    ]


@pytest.mark.parametrize("failing", [0, 1])
def test_a_panel_that_cannot_be_trained_gives_its_reason_and_leaves_the_other_alone(failing):
    panels = [{"kernel": "rbf"}]
    panels.insert(failing, {"kernel": "linear", "C": "inf"})
    shown = Shown("compare.table", preset("xor", count=6).replace(panels=panels))
    accuracy = shown.columns("comparison")["Training accuracy"]
    assert (accuracy[failing], accuracy[1 - failing]) == ("–", "100.0 %")
    assert "No hard margin" in shown.text("refusal")


def test_slow_figures_stop_by_themselves_and_carry_on_when_asked(monkeypatch):
    monkeypatch.setattr(compare, "TIME_LIMIT", -1)
    shown = Shown("compare.table", SMALL)
    table = shown.columns("comparison")
    assert table["Cross-validated accuracy"] == ["–"] * 3 and "–" not in table["Training accuracy"]
    assert shown.local["work"]["stopped"]
    shown.set("work", shown.local["work"] | {"stopped": False, "resumed": True})
    assert "–" not in shown.columns("comparison")["Cross-validated accuracy"]


def test_too_few_points_for_cross_validation_get_a_reason():
    shown = Shown("compare.table", preset("pinwheel"))
    assert shown.columns("comparison")["Cross-validated accuracy"] == ["–"] * 3
    assert "needs at least 3 points" in shown.text("note")


@pytest.mark.parametrize("name", DEGENERATE)
def test_a_degenerate_scene_gives_figures_or_one_reason(name):
    scene, reason = DEGENERATE[name]
    shown = Shown("compare.table", scene.replace(panels=[{"strategy": "ovr"}, {"strategy": "hierarchical"}]))
    assert ("–" in shown.columns("comparison")["Training accuracy"]) == bool(reason)
    assert not reason or reason in shown.text("refusal")


@pytest.mark.parametrize(("width", "columns"), [(1000, 2), (370, 1)])
def test_the_growth_chart_marks_the_scenes_classes_and_stacks_on_a_phone(width, columns):
    shown = Shown("compare.growth", preset("five"), width=width)
    assert shown.find("counts")["columns"] == columns
    assert [figure["layout"]["shapes"][0]["x0"] for figure in shown.figures("counts")] == [5, 5]
