import pandas as pd
import pytest

from svmviz import Scene, SvmVizError
from svmviz.course.presets import PRESETS, preset
from svmviz.ui.panels.point_table import with_rows
from tests.samples import pinwheel
from tests.ui.harness import bound, open_page, scene_of


def test_every_example_opens():
    app = open_page("playground")
    for name in PRESETS:
        bound(app, "example").set_value(name).run()
        assert not app.exception
        assert (scene_of(app), bound(app, "example").value) == (preset(name), name)


def test_a_new_seed_keeps_the_settings():
    app = open_page("playground")
    bound(app, "main:strategy").set_value("ovr").run()
    bound(app, "recipe:seed").set_value(77).run()
    assert scene_of(app).points.tolist() == preset("triangle", seed=77).points.tolist()
    assert scene_of(app).settings.strategy == "ovr"


@pytest.mark.parametrize(
    ("strategy", "own"), [("ovo", {"Tie rule", "Solver"}), ("hierarchical", {"Tree", "Solver"}), ("ww-lp", set())]
)
def test_only_controls_that_apply_are_shown(strategy, own):
    app = open_page("playground", pinwheel(strategy=strategy))
    assert {box.label for box in app.selectbox} == {"Example", "Strategy", "Kernel"} | own


def test_the_tree_is_edited_fork_by_fork():
    app = open_page("playground", preset("tree"))
    bound(app, "main:tree").set_value("own").run()
    assert scene_of(app).settings.tree == ((1, 2), (3, 4))
    bound(app, "main:fork:").set_value(["1", "2", "4"]).run()
    assert scene_of(app).settings.tree == (((1, 2), 4), 3)
    bound(app, "main:fork:0").set_value(["2"]).run()
    assert scene_of(app).settings.tree == ((2, (1, 4)), 3)
    bound(app, "main:fork:").set_value([]).run()
    assert scene_of(app).settings.tree == ((2, (1, 4)), 3)


def test_the_ddags_order_is_edited():
    app = open_page("playground", pinwheel(strategy="ddag"))
    app.button(key="main:order:0").click().run()
    assert scene_of(app).settings.order == (2, 3, 1)


def test_classes_are_renamed_and_removed():
    app = open_page("playground", pinwheel(tree=[[1, 2], 3]))

    def run():
        app.session_state["panels"] = "Rename or remove classes"
        app.run()

    run()
    bound(app, "class:0").set_value("cat")
    run()
    assert scene_of(app).settings.tree == (("cat", 2), 3)
    bound(app, "class:1").set_value("cat")
    run()
    assert "Two classes" in app.toast[0].value
    app.button(key="remove:1").click()
    run()
    assert scene_of(app).labels == ("cat", "cat", 3, 3)


def test_typed_rows_are_exact_and_an_incomplete_one_is_named():
    scene = Scene([[0, 0]], [1], classes=[1, 2])
    rows = pd.DataFrame({"x": [0.123456789012, 5], "y": [1e-30, 2], "class": ["1", "2"]})
    typed = with_rows(scene, rows)
    assert (typed.points[0].tolist(), typed.labels) == ([0.123456789012, 1e-30], (1, 2))
    rows.loc[1, "y"] = None
    with pytest.raises(SvmVizError, match="Row 2"):
        with_rows(scene, rows)
