"""`svmviz report`: tuning, the Bayes error and logistic regression."""

import json

import pytest
from sklearn.linear_model import LogisticRegression

from svmviz import files
from svmviz.analysis.tuning import tune
from svmviz.cli import main
from svmviz.course.presets import preset
from svmviz.scene import Scene

OVERLAPPING = preset("pets", count=5, noise=2.5, test_count=20)


@pytest.fixture
def report(tmp_path, capsys):
    def run(scene, *flags):
        files.save(scene, tmp_path / "scene.json")
        status = main(["report", str(tmp_path / "scene.json"), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags else out, err

    return run


def test_tune_reports_the_best_setting_and_says_which(report):
    best = tune(OVERLAPPING).settings.C
    status, values, err = report(OVERLAPPING.replace(C=77), "--tune", "--json")
    assert (status, values["settings"]["C"]) == (0, best)
    assert f"Cross-validation chose C = {best:.3g}," in err


def test_a_setting_that_has_its_own_flag_is_not_tuned(report):
    scene = OVERLAPPING.replace(kernel="rbf", gamma=77)
    settings = report(scene, "--tune", "--C", "7", "--json")[1]["settings"]
    assert settings["C"] == 7 and settings["gamma"] < 1
    status, _out, err = report(OVERLAPPING, "--tune", "--C", "7")
    assert status != 0 and "nothing left to choose" in err


def test_the_bayes_error_is_that_of_the_population_or_null(report):
    population = [{"class": 1, "mean": [-1, 0], "sd": 1}, {"class": 2, "mean": [1, 0], "sd": 1}]
    scene = Scene([[-1, 0], [1, 0]], [1, 2], population=population)
    assert report(scene, "--json")[1]["bayes_error"] == pytest.approx(0.158655, abs=1e-5)
    assert "Bayes error: 15.9 %" in report(scene)[1]
    assert report(OVERLAPPING, "--json")[1]["bayes_error"] is None


def test_logistic_regression_is_reported_with_its_layer_on(report):
    assert "logistic" not in report(OVERLAPPING, "--json")[1]
    scene = OVERLAPPING.replace(C=0.01, layers={"logistic": True})
    reference = LogisticRegression(C=0.01, tol=1e-10).fit(scene.points, scene.labels)
    expected = {"accuracy": reference.score(scene.points, scene.labels), "test_accuracy": reference.score(*scene.test)}
    assert report(scene, "--json")[1]["logistic"] == pytest.approx(expected)
    assert "Test accuracy of logistic regression" in report(scene)[1]


def test_a_hard_margin_has_no_logistic_regression_and_the_notes_say_why(report):
    values = report(Scene([[-1, 0], [1, 0]], [1, 2], C="inf", layers={"logistic": True}), "--json")[1]
    assert values["logistic"] is None and any("finite C" in note for note in values["notes"])
