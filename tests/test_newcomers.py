"""A new strategy and a new kernel are each one description: nothing else needs to hear of them."""

import io
import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from pypdf import PdfReader

import svmviz
from svmviz import SvmVizError
from svmviz.analysis.formulas import formulas_of
from svmviz.cli import main
from svmviz.export.figures import export
from svmviz.files import from_link, scene_json, to_link
from svmviz.files.schema import scene_schema
from svmviz.live.pages.structure import digest
from svmviz.live.panels import describe
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.all_at_once import AllAtOnce
from svmviz.multiclass.class_edits import rename_class
from svmviz.multiclass.one_vs_rest import OneVsRest
from svmviz.multiclass.rule import SOLVER, Decision, Rule, Split
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.registry import SETTINGS, Setting
from svmviz.svm.joint import solve_qp
from svmviz.svm.kernels import KERNELS, Family
from tests.samples import pinwheel, places

START = Setting(
    "start", "Start from", "Where the ladder starts: {choices}.", "choice", "bottom", {"bottom": "Bottom", "top": "Top"}
)
LIFT = Setting("lift", "Lift", "What is added to the product.", "number", 1.0, range=(0, 100), symbol="lift")


class Ladder(Rule):
    """For classes that have an order: machine k tells those up to k from those above."""

    name, title = "ladder", "Ladder"
    words = "Climb one rung for each negative machine."
    settings = (START, SOLVER)

    def __init__(self, task):
        super().__init__(task)
        self.rungs = np.arange(self.K)[:: 1 if task.settings.start == "bottom" else -1]
        rungs = self.rungs.tolist()
        self.splits = [Split(tuple(sorted(rungs[:k])), tuple(sorted(rungs[k:]))) for k in range(1, self.K)]

    def decide(self, F):
        return Decision(self.rungs[(F < self.thresholds()).sum(axis=1)], np.zeros(len(F), dtype=int))

    def verdict(self, f, names):
        return f"The ladder ends at {names.classes[self.decide(f[None]).winner[0]]}."


LIFTED = Family(
    "lifted",
    "Lifted square",
    formula="({a}{dot}{b} + {lift}){square}",
    gram=lambda kernel, X, Z: (X @ Z.T + kernel.parameters["lift"]) ** 2,
    mercer=lambda kernel: True,
    settings=(LIFT,),
)


@pytest.fixture
def scene():
    before = list(SETTINGS), scene_schema()
    STRATEGIES.register(Ladder)
    KERNELS.register(LIFTED)
    try:
        yield pinwheel(strategy="ladder", start="top", kernel="lifted", lift=7, probes=[(1, 1)])
    finally:
        STRATEGIES.unregister("ladder")
        KERNELS.unregister("lifted")
    assert (list(SETTINGS), scene_schema()) == before
    with pytest.raises(SvmVizError, match="cannot be 'ladder'"):
        pinwheel(strategy="ladder")


def test_they_train_with_their_own_settings(scene):
    model = svmviz.fit(scene)
    same = svmviz.fit(scene, kernel="poly", degree=2, gamma=1, coef0=7)
    assert [machine.name for machine in model.machines] == ["d3-12", "d23-1"]
    assert model.decision_function(places()) == pytest.approx(same.decision_function(places()), abs=1e-5)
    assert model.accuracy == 1
    assert {tile.label for tile in svmviz.regions(model)} == {1, 2, 3}
    with pytest.raises(SvmVizError, match="lift must be a number from 0 to 100"):
        scene.replace(lift=-1)


def test_they_are_in_the_menu(scene):
    strategy, kernel = describe(scene, ["strategy", "kernel"])
    assert (strategy["value"], dict(strategy["options"])["ladder"]) == ("ladder", "Ladder")
    assert (kernel["value"], dict(kernel["options"])["lifted"]) == ("lifted", "Lifted square")
    shown = json.dumps(describe(scene, ["settings", "sliders", "advanced"]))
    assert [f'"{name}"' in shown for name in ("start", "lift", "ties", "gamma")] == [True, True, False, False]


def test_they_are_in_the_flags_and_the_report(scene, capsys):
    flags = ["report", "pinwheel", "--strategy", "ladder", "--start", "top", "--kernel", "lifted", "--lift", "7"]
    assert main([*flags, "--C", "10", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["settings"].items() >= {"strategy": "ladder", "start": "top", "kernel": "lifted", "lift": 7}.items()
    assert sum(machine["objective"] for machine in report["machines"]) == pytest.approx(svmviz.fit(scene).objective)
    assert main([*flags, "--probe", "4,0"]) == 0
    text = capsys.readouterr().out
    assert all(words in text for words in ("Ladder", "Lifted square", "The ladder ends at class 1."))
    main(["report", "--help"])
    assert "ladder starts: bottom, top" in " ".join(capsys.readouterr().out.split())


def test_their_settings_tell_a_lessons_scenes_apart(scene):
    assert digest(scene) != digest(scene.replace(lift=8))


def test_they_are_in_the_formulas(scene):
    model = svmviz.fit(scene)
    assert "+ 7)^{2}" in formulas_of(model, model.machines[0]).decision


def test_they_are_in_the_exercises(scene):
    files = [export(scene, "pdf", what) for what in ("questions", "answers")]
    pages = [page for file in files for page in PdfReader(io.BytesIO(file)).pages]
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert all(words in text for words in ("Ladder", "Lifted square", Ladder.words, "+ 7)²", "The ladder ends at"))


def test_they_are_in_the_schema_and_in_links(scene):
    jsonschema.validate(json.loads(scene_json(scene)), scene_schema())
    assert from_link(to_link(scene)) == scene != scene.replace(lift=8)


@contextmanager
def registered(strategy):
    STRATEGIES.register(strategy)
    try:
        yield
    finally:
        STRATEGIES.unregister(strategy.name)


@pytest.mark.parametrize(("kind", "lacking"), [("tree", "tree"), ("graph", "order"), ("matrix", "matrix")])
def test_a_strategy_with_a_diagram_is_told_what_that_needs(kind, lacking):
    class Drawn(Ladder):
        name, title, diagram = "drawn", "Drawn", kind

    with registered(Drawn), pytest.raises(TypeError, match=f'Drawn asks for "{kind}", so it needs `{lacking}`'):
        svmviz.fit(pinwheel(strategy="drawn"))


def test_a_strategy_that_has_a_tree_gets_its_diagram():
    class Chain(Ladder):
        name, title, diagram, tree = "chain", "Chain", "tree", (0, (1, 2))

    with registered(Chain):
        scene = pinwheel(strategy="chain", probes=[(1, 1)])
        picture = draw_diagram(scene, svmviz.fit(scene), (400, 300))
    assert sorted(shape.name for shape in picture.shapes if shape.role == "node") == ["d1-23", "d12-3"]


def test_a_joint_strategy_needs_a_programme():
    class Pretender(Ladder):
        name, title, joint = "pretender", "Pretender", True

    class Gentle(AllAtOnce):
        name, title = "gentle", "Gentle"
        solve = staticmethod(lambda X, y, C, kernel: solve_qp(X, y, C / 10, kernel))

    with pytest.raises(TypeError, match="Pretender is joint, so it must be a subclass of AllAtOnce"):
        STRATEGIES.register(Pretender)
    with registered(Gentle):
        model = svmviz.fit(pinwheel(strategy="gentle", C=10))
    assert model.objective == svmviz.fit(pinwheel(strategy="ww-qp", C=1)).objective


def test_a_strategy_cannot_take_the_place_of_another_by_mistake():
    class Nameless(OneVsRest):
        pass

    class Namesake(OneVsRest):
        name, title = "ovr", "Namesake"

    with pytest.raises(TypeError, match="Nameless needs a `name` of its own"):
        STRATEGIES.register(Nameless)
    with pytest.raises(TypeError, match='"ovr" exists already'):
        STRATEGIES.register(Namesake)
    assert STRATEGIES["ovr"] is OneVsRest


def test_a_strategy_may_bring_an_order_of_the_classes():
    class Ordered(Ladder):
        name, title = "ordered", "Ordered"
        settings = (Setting("rungs", "Rungs", "The classes from the bottom up.", "order", None),)

    with registered(Ordered):
        scene = pinwheel(strategy="ordered", rungs=[3, 1, 2])
        (control,) = [control for control in describe(scene, ["settings"]) if control["name"] == "rungs"]
        assert [name for name, _title in control["options"]] == ["3", "1", "2"]
        assert rename_class(scene, 1, "cat").settings.rungs == (3, "cat", 2)
        assert from_link(to_link(scene)) == scene
        with pytest.raises(SvmVizError, match="7"):
            scene.replace(rungs=[7, 1, 2])


def test_a_scene_can_be_made_before_the_strategies_are_imported():
    script = """
import importlib.util, sys
sys.modules["svmviz"] = importlib.util.module_from_spec(importlib.util.find_spec("svmviz"))  # without its imports
from svmviz.scene import Scene
assert "svmviz.multiclass" not in sys.modules
assert Scene(strategy="ovr", positive_weight=2).settings.positive_weight == 2
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], check=True)
