import shlex
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib import rc_context

from svmviz import fit, i18n, save
from svmviz.cli import main
from svmviz.course.presets import preset
from svmviz.export import code
from svmviz.export.figures import Options, export
from svmviz.export.sklearn_script import sklearn_script
from svmviz.paint.style import read_style
from tests.paint.samples import awkward_scene, full_scene, pixels

STYLE = read_style({"colours": ["teal"], "font": "serif", "grid": True})


def run(script):
    plt.switch_backend("agg")
    with rc_context():
        exec(script, names := {})
    plt.close("all")
    return names


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch, pytestconfig):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))


@pytest.mark.parametrize(
    ("scene", "options"),
    [
        (awkward_scene(C="inf", layers={"margins": True}, label_positions={"d12": (1, 1)}), Options(dpi=60)),
        (preset("wine").replace(kernel="rbf", standardize=True, strategy="ovr"), Options("column", 80, True, True)),
        (full_scene(class_weight="balanced"), Options("4x3in", 60, style=STYLE)),
        (preset("tree").replace(tree=((1, 3), (2, 4))), Options("slide", 50)),
    ],
)
def test_the_script_draws_the_same_figure(scene, options):
    run(code.script(scene, "plane", "png", options))
    assert np.array_equal(pixels(Path("figure.png").read_bytes()), pixels(export(scene, "png", options=options)))


@pytest.mark.slow
def test_the_script_and_the_command_give_the_same_comparison():
    scene, options = (
        awkward_scene(panels=[{"C": 1}, {"kernel": "rbf"}], gamma=0.3),
        Options("slide", grey=True, style=STYLE),
    )
    with i18n.speaking("zh"):
        wanted = export(scene, "svg", "compare", options)
        script, command = code.script(scene, "compare", "svg", options), code.command_line("compare", "svg", options)
    run(script)
    assert Path("figure.svg").read_bytes() == wanted
    Path("figure.svg").unlink()
    save(scene, "scene.json")
    assert main(shlex.split(command)[1:]) == 0
    assert Path("figure.svg").read_bytes() == wanted


@pytest.mark.parametrize(
    "settings",
    [
        {"ties": "first"},
        {"ties": "sum", "kernel": "poly", "degree": 2, "standardize": True},
        {"strategy": "ovr", "kernel": "rbf"},
        {"strategy": "ovr", "positive_weight": "balanced", "C": 0.05},
        {"strategy": "ovr", "positive_weight": 6, "C": 0.05},
        {"ties": "first", "class_weight": "balanced", "sample_weight": np.arange(178) % 4, "standardize": True},
        {"strategy": "ovr", "class_weight": {1: 5}, "C": 0.05, "test": ([[13, 3], [12, 1]], [1, 3])},
    ],
)
def test_scikit_learn_gives_the_same_classes(settings):
    scene = preset("wine").replace(classes=(3, 1, 2), **settings)
    script, model = sklearn_script(fit(scene)), fit(scene)
    clear = np.abs(model.decision_function(scene.points)).min(axis=1) > 0.01
    assert np.array_equal(run(script)["predicted"][clear[model.used]], model.predicted[clear & model.used])
    assert "# Ties" in script


def test_the_tie_rule_that_scikit_learn_lacks_is_named():
    script = sklearn_script(fit(awkward_scene(C="inf")))
    assert "Ties differ" in script
    assert run(script)["classes"] == list(awkward_scene().classes)
    assert sklearn_script(fit(preset("tree"))) is None


@pytest.mark.parametrize(
    ("scene", "warning"),
    [
        (preset("pinwheel").replace(C=0.001), "every α of d12, d13, d23 is at a bound"),
        (preset("xor").replace(kernel="sigmoid", C=1), "Mercer"),
    ],
)
def test_the_script_warns_where_scikit_learn_may_answer_otherwise(scene, warning, capsys):
    script = sklearn_script(fit(scene))
    assert warning in script
    names = run(script)
    assert f"another class {(names['predicted'] != fit(scene).predicted).sum()}" in capsys.readouterr().out
    assert "Warning" not in sklearn_script(fit(preset("pinwheel")))
