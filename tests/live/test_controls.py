import numpy as np
import pytest

from svmviz import Scene, fit
from svmviz.course.presets import PRESETS, preset
from svmviz.live.controls.panels import ready_made
from svmviz.picture.style.looks import look_of
from svmviz.scene.limits import MAX_PANELS
from tests.live.talk import change, controls, edited, frame
from tests.samples import blobs, pinwheel


def shown(scene, *names, **fields):
    return {each["name"]: each for each in controls(scene, *names, **fields)}


@pytest.mark.parametrize(
    ("settings", "own"),
    [
        ({}, ["strategy", "ties", "kernel", "C"]),
        ({"strategy": "ovr", "kernel": "rbf"}, ["strategy", "balance", "kernel", "C", "gamma", "positive_weight"]),
        ({"strategy": "hierarchical", "kernel": "poly"}, ["strategy", "tree", "kernel", "degree", "C", "gamma"]),
        ({"strategy": "ww-lp"}, ["strategy", "kernel", "C"]),
    ],
)
def test_only_controls_that_apply_are_shown(settings, own):
    assert list(shown(pinwheel(**settings), "settings", "sliders")) == own


def test_a_comparison_has_the_sliders_that_would_change_a_panel():
    scene = pinwheel(panels=[{"kernel": "rbf", "C": 1}, {"C": 2}])
    assert list(shown(scene, "sliders*")) == ["gamma"]


def test_every_example_opens_and_is_known_again():
    for name in PRESETS:
        reply = change(pinwheel(kernel="rbf"), "example", "example", name)
        scene = edited(pinwheel(kernel="rbf"), "example", "example", name)
        assert (scene, reply["source"]["example"]) == (preset(name), [name])
        assert shown(scene, "example", example=[name])["example"]["value"] == name
    assert shown(pinwheel(), "example", example=["moons"])["example"]["value"] == ""


def test_a_new_seed_keeps_the_settings():
    scene = edited(preset("triangle").replace(strategy="ovr"), "example", "seed", "77", example=["triangle"])
    assert (scene.points.tolist(), scene.settings.strategy) == (preset("triangle", seed=77).points.tolist(), "ovr")
    assert "seed" in change(preset("triangle"), "example", "seed", "1.5", example=["triangle"])["error"]


def test_another_kernel_starts_with_its_usual_numbers():
    broken = pinwheel(kernel="sigmoid", coef0=-1, gamma=40)
    assert edited(broken, "settings", "kernel", "poly") == pinwheel(kernel="poly")


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [("C", "0,5", 0.5), ("C", "1e-3", 0.001), ("C", "∞", float("inf")), ("positive_weight", " Balanced", "balanced")],
)
def test_a_setting_is_typed(name, typed, value):
    assert getattr(edited(pinwheel(strategy="ovr"), "sliders", name, typed).settings, name) == value


def test_the_tree_is_edited_fork_by_fork():
    scene = edited(preset("tree"), "tree", "tree", "own")
    assert scene.settings.tree == ((1, 2), (3, 4))
    scene = edited(scene, "tree", "fork", "4", of="")
    assert scene.settings.tree == (((1, 2), 4), 3)
    scene = edited(scene, "tree", "fork", "1", of="0")
    assert scene.settings.tree == ((2, (1, 4)), 3)
    last = change(scene, "tree", "fork", "3", of="")
    assert (last["changes"], "needs a class" in last["note"]) == ({}, True)


def test_the_ddags_order_is_edited():
    assert edited(pinwheel(strategy="ddag"), "order", "order", "1").settings.order == (2, 3, 1)


def test_a_cell_of_the_code_is_changed_by_a_click_or_by_keys():
    scene = preset("tree").replace(strategy="codes")
    clicked = edited(scene, "actions", "cell", "1,1")
    assert np.argwhere(fit(clicked).rule.matrix != fit(scene).rule.matrix).tolist() == [[1, 1]]
    assert edited(scene, "code", "cell", local={"row": "1", "column": "1"}) == clicked
    assert "no such cell" in change(scene, "actions", "cell", "9,9")["error"]


def test_a_panels_setting_without_effect_is_remarked_on():
    (remark,) = frame(pinwheel(panels=[{"positive_weight": 3}, {"C": 2}]), compare=True)["idle"]
    assert remark.startswith("Panel 1: positive_weight has no effect")


def test_classes_are_renamed_and_a_name_cannot_be_had_twice():
    scene = edited(pinwheel(strategy="hierarchical", tree=[[1, 2], 3]), "classes", "class_name", "cat", of=0)
    assert scene.settings.tree == (("cat", 2), 3)
    assert "Two classes" in change(scene, "classes", "class_name", "cat", of=1)["error"]


def test_a_removed_class_leaves_the_others_as_they_look_and_goes_only_once():
    before = preset("tree").replace(strategy="ovo", focus="d34")
    after = edited(before, "classes", "remove_class", of="1")
    assert [look_of(after, k)[:2] for k in range(3)] == [look_of(before, k)[:2] for k in (1, 2, 3)]
    assert frame(after)["panels"][0]["alone"]["name"] == after.focus == "d23"
    assert "changes" not in change(after, "classes", "remove_class", of="1")


def test_a_class_gets_its_own_look_and_weight():
    scene = edited(pinwheel(), "classes", "colour", "#102030", of=1)
    scene = edited(edited(scene, "classes", "marker", "star", of=1), "classes", "class_weights", "2,5", of=1)
    assert (look_of(scene, 1)[:2], scene.settings.class_weight) == (("#102030", "star"), {2: 2.5})
    assert look_of(scene, 2) == look_of(pinwheel(), 2)


@pytest.mark.parametrize(
    ("typed", "x"), [("1,5", 1.5), ("1e-3", 0.001), ("−2", -2), ("0.123456789012", 0.123456789012)]
)
def test_a_coordinate_is_typed(typed, x):
    scene = edited(pinwheel(), "points", "points_x", typed, of=1)
    assert (scene.points[1].tolist(), scene.view) == ([x, -3], pinwheel().view)


@pytest.mark.parametrize(("cell", "typed"), [("x", ""), ("x", "four"), ("y", "inf"), ("weight", "-1"), ("class", "9")])
def test_a_bad_cell_is_refused(cell, typed):
    assert set(change(pinwheel(), "points", f"points_{cell}", typed, of=0)) == {"id", "error"}


def test_a_point_typed_outside_the_view_is_shown():
    assert "outside the view" in change(pinwheel(), "points", "points_x", "500", of=0)["note"]
    assert edited(pinwheel(), "points", "points_x", "500", of=0).view.x1 > 500


def test_weights_stay_with_their_points():
    scene = edited(edited(pinwheel(), "points", "points_weight", "3", of=2), "points", "points_remove", of=0)
    assert edited(scene, "points", "add_point").weights.tolist() == [1, 3, 1, 1, 1, 1]
    assert edited(Scene(), "points", "add_point").labels == (1,)


def test_a_long_table_has_pages_and_a_new_row_turns_to_its_own():
    scene = Scene(*blobs(3, 210))
    rows = [each["of"] for each in controls(scene, "points", local={"page": "200"}) if each["name"] == "points_x"]
    assert rows == list(range(200, 210))
    assert change(scene, "points", "add_point")["local"] == {"page": "200"}


def test_clear_takes_the_words_too_and_keeps_the_classes():
    full = pinwheel(title="T", x_name="age", y_name="pay", probes=[[0, 0]], sample_weight=[2] * 6, C=5)
    cleared = edited(full, "actions", "clear")
    assert (len(cleared.points), len(cleared.probes), cleared.title, cleared.x_name, cleared.y_name) == (
        0,
        0,
        "",
        "",
        "",
    )
    assert (cleared.classes, cleared.settings.C, cleared.view) == (full.classes, 5, full.view)


def test_test_points_are_held_out_drawn_fresh_and_given_back():
    moons, example = preset("moons"), {"example": ["moons"]}
    held = edited(moons, "testing", "hold_out", local={"share": "20 %"})
    assert (len(held.points), len(held.test_points)) == (48, 12)
    assert [name for _value, name in frame(held)["panels"][0]["numbers"][:2]] == ["training", "test"]
    assert sorted(edited(held, "testing", "rejoin").points.tolist()) == sorted(moons.points.tolist())
    assert len(edited(moons, "testing", "fresh_test", local={"fresh": "7"}, **example).test_points) == 14
    assert "fresh_test" not in shown(moons, "testing")


def test_the_scale_is_offered_only_where_it_matters():
    stretched = Scene([[20, 20_000], [60, 90_000], [30, 80_000]], [0, 1, 1])
    assert "aspect" not in shown(pinwheel(), "aspect")
    equal = edited(stretched, "aspect", "aspect", True)
    assert equal.aspect == 1 and edited(equal, "aspect", "aspect", False) == stretched


@pytest.mark.parametrize("name", ready_made(pinwheel()))
def test_each_ready_made_set_gives_panels_that_differ(name):
    titles = [panel["title"] for panel in frame(edited(pinwheel(), "panels", "panels", name), compare=True)["panels"]]
    assert len(set(titles)) == len(ready_made(pinwheel())[name][1])


def test_panels_are_edited_added_and_removed_within_their_limits():
    scene = pinwheel()
    for name, value in [("kernel", "rbf"), ("C", " 0,5 "), ("strategy", "")]:
        scene = edited(scene, "panels", f"panel_{name}", value, of=1)
    scene = edited(scene, "panels", "remove_panel", of=0)
    assert scene.panels == ({"kernel": "rbf", "C": 0.5}, {"strategy": "hierarchical"})
    assert "changes" not in change(scene, "panels", "remove_panel", of=0)
    assert "C must be a positive number" in change(scene, "panels", "panel_C", "lots", of=0)["error"]
    while "changes" in change(scene, "panels", "add_panel"):
        scene = edited(scene, "panels", "add_panel")
    assert len(scene.panels) == MAX_PANELS


def test_a_note_is_rewritten_or_emptied_and_a_probe_is_named():
    scene = pinwheel(annotations=[{"text": "a", "at": [0, 0], "to": [1, 1]}], probes=[[0, 0], [1, 1]])
    (note,) = edited(scene, "annotations", "annotation", "b", of=0).annotations
    assert (note.text, note.to) == ("b", (1, 1))
    assert edited(scene, "annotations", "annotation", " ", of=0).annotations == ()
    assert frame(edited(scene, "annotations", "probe_name", "z", of=1))["probes"] == ["P", "z"]
