import numpy as np
import pytest

from svmviz import Scene, fit
from svmviz.course.presets import PRESETS, preset
from svmviz.i18n import speaking
from svmviz.live.controls.panels import ready_made
from svmviz.picture.style.looks import look_of
from svmviz.scene import LAYERS, to_dict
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
    scene = edited(preset("triangle").replace(strategy="ovr"), "advanced", "seed", "77", example=["triangle"])
    assert (scene.points.tolist(), scene.settings.strategy) == (preset("triangle", seed=77).points.tolist(), "ovr")
    assert "whole number" in change(preset("triangle"), "advanced", "seed", "1.5", example=["triangle"])["error"]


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
    assert remark.startswith("Panel 1: Positive class's weight (C⁺/C⁻) has no effect")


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


def test_clear_says_that_it_takes_the_words_too_and_keeps_the_classes():
    full = pinwheel(title="T", x_name="age", y_name="pay", probes=[[0, 0]], sample_weight=[2] * 6, C=5)
    cleared = edited(full, "actions", "clear")
    assert (len(cleared.points), len(cleared.probes), cleared.title, cleared.x_name, cleared.y_name) == (
        0,
        0,
        "",
        "",
        "",
    )
    assert "points, probes, the title, the names of the axes." in change(full, "actions", "clear")["note"]
    assert "title" not in change(pinwheel(), "actions", "clear")["note"]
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
    assert "(C) must be a positive number" in change(scene, "panels", "panel_C", "lots", of=0)["error"]
    while "changes" in change(scene, "panels", "add_panel"):
        scene = edited(scene, "panels", "add_panel")
    assert len(scene.panels) == MAX_PANELS


def test_a_note_is_rewritten_or_emptied_and_a_probe_is_named():
    scene = pinwheel(annotations=[{"text": "a", "at": [0, 0], "to": [1, 1]}], probes=[[0, 0], [1, 1]])
    (note,) = edited(scene, "annotations", "annotation", "b", of=0).annotations
    assert (note.text, note.to) == ("b", (1, 1))
    assert edited(scene, "annotations", "annotation", " ", of=0).annotations == ()
    assert frame(edited(scene, "annotations", "probe_name", "z", of=1))["probes"] == ["P", "z"]


@pytest.mark.parametrize(
    ("panel", "name", "of"),
    [
        ("points", "points_x", 0),
        ("points", "points_weight", 0),
        ("classes", "class_weights", 0),
        ("sliders", "C", None),
        ("panels", "panel_C", 0),
    ],
)
@pytest.mark.parametrize("typed", ["4,125", " ４，１２５"])
def test_a_comma_with_two_readings_gets_a_question(panel, name, of, typed):
    assert "4.125 or 4125?" in change(pinwheel(), panel, name, typed, of=of)["error"]


@pytest.mark.parametrize(("typed", "x"), [("0,125", 0.125), ("4,12", 4.12), ("10,000", 1e4), ("4,125.5", 4125.5)])
def test_a_comma_with_one_reading_is_read(typed, x):
    assert edited(pinwheel(), "points", "points_x", typed, of=0).points[0, 0] == x


def every_point(scene):
    return sorted(scene.points.tolist() + scene.test_points.tolist())


def test_holding_out_again_gives_a_new_split_of_the_same_size():
    first = edited(preset("triangle"), "testing", "hold_out", local={"share": "25"})
    second = edited(first, "testing", "hold_out", local={"share": "25"})
    assert len(first.points) == len(second.points) == 27
    assert every_point(second) == every_point(preset("triangle"))
    assert sorted(first.points.tolist()) != sorted(second.points.tolist())


def test_fresh_test_points_join_the_others_and_come_only_once():
    held = edited(preset("moons").replace(test=([[0, 0]], [1])), "testing", "hold_out")
    fresh = {"local": {"fresh": "7"}, "example": ["moons"]}
    more = edited(held, "testing", "fresh_test", **fresh)
    assert more.points.tolist() == held.points.tolist()
    assert more.test_points[:-14].tolist() == held.test_points.tolist()
    assert "here already" in change(more, "testing", "fresh_test", **fresh)["note"]


@pytest.mark.parametrize(("typed", "told"), [("100", "0 and 100 %"), ("0", "0 and 100 %"), ("0.3", "type 30")])
def test_a_share_is_refused_in_per_cent(typed, told):
    assert told in change(preset("triangle"), "testing", "hold_out", local={"share": typed})["error"]


def test_typed_weights_come_back_when_balancing_is_switched_off():
    weighted = pinwheel(class_weight={2: 2.5})
    reply = change(weighted, "class_weight", "class_weight", True)
    assert reply["changes"] == {"class_weight": "balanced"}
    assert "set aside" in reply["note"]
    balanced = weighted.replace(class_weight="balanced")
    earlier = {"earlier_class_weight": to_dict(weighted)["class_weight"]}
    assert edited(balanced, "class_weight", "class_weight", False, local=earlier) == weighted
    assert edited(balanced, "class_weight", "class_weight", False) == pinwheel()


def test_an_examples_own_words_follow_the_language_and_the_users_stay():
    scene = edited(preset("iris"), "classes", "class_name", "mine", of=1)
    with speaking("zh"):
        chinese = preset("iris")
    result = edited(scene, "actions", "translate", language="zh")
    assert result.classes == (chinese.classes[0], "mine", chinese.classes[2])
    assert result.x_name == chinese.x_name != scene.x_name
    assert edited(result, "actions", "translate") == scene


def test_a_layer_is_folded_until_it_is_in_use():
    def unfolded(scene):
        return list(dict(controls(scene, "layers")[0]["options"]))

    assert unfolded(pinwheel()) == ["margins", "support"]
    assert unfolded(edited(pinwheel(), "layers", "layers", "slack", of="extra")) == ["margins", "support", "slack"]
    offered = {key for each in controls(pinwheel(), "layers") for key, _title in each.get("options", [])}
    assert set(LAYERS) - offered <= {"test", "scores", "all_lines", "lost", "bayes"}


def test_the_advanced_fold_names_what_is_in_use():
    assert shown(pinwheel(), "advanced")["advanced"]["label"] == "Advanced"
    assert shown(pinwheel(standardize=True), "advanced")["advanced"]["label"] == "Advanced · Standardize"


def test_the_test_accuracy_stays_when_its_points_are_hidden():
    held = edited(preset("moons"), "testing", "hold_out")
    hidden = edited(held, "testing", "show_test", False)
    (panel,) = frame(hidden)["panels"]
    assert panel["numbers"] == frame(held)["panels"][0]["numbers"]
    assert "test" not in {shape["role"] for shape in panel["picture"]["shapes"]}
    assert "scores" in hidden.layers
    assert edited(hidden, "testing", "show_test", True) == held
