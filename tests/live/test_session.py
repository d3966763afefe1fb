import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.live.messages import Display, FrameMessage
from svmviz.live.session import Session, failed
from svmviz.scene import from_dict, to_dict
from tests.live.talk import controls, frame, send
from tests.samples import pinwheel

scalars = st.none() | st.booleans() | st.integers(-3, 3) | st.floats(allow_nan=False, allow_infinity=False)
scalars |= st.sampled_from(["", "1", "inf", "rbf", "d12"])
anything = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
)
SCENE = to_dict(pinwheel(probes=[[0, 0]], strategy="hierarchical"))
PANELS = ["example", "settings", "sliders", "advanced", "layers", "panels", "classes", "points", "testing", "focus"]
CONTROLS = [(each["name"], each.get("of")) for each in controls(from_dict(SCENE), *PANELS, example=["triangle"])]


def one_of(fields):
    return st.dictionaries(st.sampled_from(sorted(fields)), anything, max_size=1)


def answer(message):
    """A fault of ours, as against a refusal, fails the test."""
    reply = json.loads(Session().handle(message))
    assert "could not be drawn" not in reply.get("error", "")
    return reply


def test_any_message_gets_a_frame_or_its_cause():
    outcomes = Counter()

    @settings(max_examples=250, derandomize=True, deadline=None)
    @given(one_of(SCENE), one_of(Display.model_fields), one_of(FrameMessage.model_fields))
    def ask(scene, display, message):
        reply = answer({"kind": "frame", "scene": SCENE | scene, "display": display} | message)
        assert reply.get("error") or reply["frame"]["panels"]
        outcomes["refused" if "error" in reply else "drawn"] += 1

    ask()
    assert min(outcomes["refused"], outcomes["drawn"]) >= 10, outcomes


@pytest.mark.parametrize(
    ("value", "accepted", "refused"),
    [
        (None, {"add_point", "remove_class"}, {"C", "strategy"}),
        (True, {"standardize"}, {"C", "points_x"}),
        ("", {"add_point"}, {"C", "points_x"}),
        ("-1", {"points_x"}, {"C", "points_weight"}),
        ("1e999", {"class_name"}, {"points_x"}),
        ("3", {"C", "points_x", "points_weight"}, {"strategy"}),
        ("\n", {"add_point"}, {"C"}),
        ("x" * 600, {"add_point"}, {"C", "class_name"}),
    ],
)
def test_any_value_in_any_control_gives_a_scene_or_its_cause(value, accepted, refused):
    replies = {
        name: answer({"kind": "edit", "scene": SCENE, "names": PANELS, "name": name, "of": of, "value": value})
        for name, of in dict(CONTROLS).items()
    }
    scenes = {name: from_dict(SCENE | reply.get("changes", {})) for name, reply in replies.items()}
    assert accepted <= {name for name, scene in scenes.items() if scene != from_dict(SCENE)}
    assert refused <= {name for name, reply in replies.items() if "error" in reply}


def test_replies_are_in_the_language_of_the_message():
    assert send("controls", pinwheel(), names=["strategy"], language="zh")["controls"][0]["options"][0][1] == "一对一法"


def test_a_stored_scene_is_read_whole_or_refused():
    assert from_dict(answer({"kind": "read", "scene": SCENE})["scene"]) == from_dict(SCENE)
    assert "newer svmviz" in answer({"kind": "read", "scene": SCENE | {"version": 99}})["error"]


def test_a_thumbnail_has_its_points_and_regions():
    shapes = send("thumbnail", pinwheel())["picture"]["shapes"]
    assert sum(len(shape["at"]) for shape in shapes if shape["role"] == "points") == 12
    assert any(shape["role"] == "region" for shape in shapes)


def test_formulas_come_with_the_frame_only_if_the_scene_asks():
    assert frame(pinwheel(x_name="$x_1$"))["formulas"] == {}
    assert frame(pinwheel(x_name="$x_1$", math=True))["formulas"]["$x_1$"]["rings"]


@pytest.mark.parametrize(("language", "words"), [("zh", "撤销"), ("en", "Undo"), (["zh"], "Undo")])
def test_a_fault_of_ours_is_told_in_the_visitors_language(language, words):
    assert words in failed({"id": 1, "language": language})
