import json
import re
from pathlib import Path

import jsonschema
import pytest

from svmviz import SvmVizError
from svmviz.course.presets import PRESETS, preset
from svmviz.files import from_link, load, read, scene_json, to_link
from svmviz.files.links import MAX_LINK_LENGTH
from svmviz.files.schema import schema_json
from svmviz.scene import DEFAULT_LAYERS, Scene, to_dict
from tests.files.scenes import EVERY_FIELD

# Never write the files in these folders again: they stand for the files and links that people have kept.
VERSION_1, VERSION_2 = (Path(__file__).parent / f"version-{number}" for number in (1, 2))
PUBLISHED = (Path(__file__).parents[2] / "docs" / "scene.schema.json").read_text(encoding="utf-8")
SCHEMA = json.loads(PUBLISHED)

WITH_THE_NEW_FIELDS = EVERY_FIELD.replace(
    test=([(0.25, -1), (2, 2)], [2, "no points"]),
    sample_weight=[1, 0, 2.5, 1],
    class_weight={"猫": 2, 0.5: 0.25},
    code=[[1, 1], [-1, 1], [0, -1], [1, -1]],
    colours=[3, "#102030", 0, 1],
    markers=["star", 0, 1, 2],
    probe_names=["$x$"],
    annotations=[{"text": "here", "at": [1, 1], "to": [2, 0]}],
    math=True,
    panels=[{"strategy": "codes", "code": "ovr", "title": "Rows"}, {"class_weight": {2: 3}}],
    layers=["points", "test", "strength"],
)


def test_version_1_still_opens():
    assert load(VERSION_1 / "scene.json") == EVERY_FIELD
    assert from_link((VERSION_1 / "link.txt").read_text()) == EVERY_FIELD


@pytest.mark.parametrize(("name", "aspect"), [("salaries", 1), ("salaries-standardized", 1732.0508075688774)])
def test_version_1_keeps_its_scale_and_its_dollars(name, aspect):
    for scene in (load(VERSION_1 / f"{name}.json"), from_link((VERSION_1 / f"{name}.txt").read_text())):
        assert (scene.aspect, scene.math, scene.y_name) == (pytest.approx(aspect), False, "$ a year, in $")
        assert scene.layers == DEFAULT_LAYERS | {"margins", "disagreement"}
        assert read(scene_json(scene)).scene == from_link(to_link(scene)) == scene


@pytest.mark.parametrize(("version", "aspect"), [("", 1), ('"version": 1,', 1), ('"version": 2,', 4000 / 3)])
def test_a_typed_file_without_aspect_fills_the_plane_only_from_version_2(version, aspect):
    scene = read("{" + version + '"points": [[20, 20000, 1], [60, 60000, 2]]}').scene
    assert scene.aspect == pytest.approx(aspect)


def test_version_2_still_opens():
    assert load(VERSION_2 / "scene.json") == WITH_THE_NEW_FIELDS
    assert from_link((VERSION_2 / "link.txt").read_text()) == WITH_THE_NEW_FIELDS
    assert read(scene_json(WITH_THE_NEW_FIELDS)).scene == from_link(to_link(WITH_THE_NEW_FIELDS)) == WITH_THE_NEW_FIELDS


def test_the_fixture_uses_every_field():
    scene = WITH_THE_NEW_FIELDS.replace(show_panels=False, population=[{"class": "猫", "mean": [0, 1], "sd": 2}])
    fields = json.loads(scene_json(scene))
    assert set(fields) == {"format", "version", *to_dict(Scene())}
    assert fields["population"] == [{"class": "猫", "mean": [0, 1], "sd": [2, 2], "weight": 1}]
    jsonschema.validate(fields, SCHEMA)
    assert read(scene_json(scene)).scene == from_link(to_link(scene)) == scene


def test_a_saved_scene_is_written_again_as_it_was():
    for name in ("scene", "comparison"):
        assert scene_json(load(VERSION_2 / f"{name}.json")) == (VERSION_2 / f"{name}.json").read_text(encoding="utf-8")
    link = (VERSION_2 / "comparison.txt").read_text().strip()
    assert to_link(from_link(link)) == link


def test_only_a_saved_comparison_has_its_dots_of_disagreement_by_default():
    assert "disagreement" in load(VERSION_2 / "comparison.json").layers
    assert "disagreement" in read('{"points": [], "panels": [{}, {}], "layers": {"margins": true}}').scene.layers
    new = Scene([(0, 1)], [1], panels=[{"C": 1}, {"C": 2}])
    for scene in (new, read(scene_json(new)).scene, from_link(to_link(new))):
        assert "disagreement" not in scene.layers


def test_a_file_is_short_with_one_point_a_line():
    scene = Scene([(0, 1), (2.5, 3)], ["猫", 2], gamma=1, view=(0, 4, 0, 4), kernel="rbf")
    assert scene_json(scene).splitlines() == [
        "{",
        '  "format": "svmviz-scene",',
        '  "version": 2,',
        '  "classes": [2, "猫"],',
        '  "view": [0.0, 4.0, 0.0, 4.0],',
        '  "kernel": "rbf",',
        '  "gamma": 1.0,',
        '  "points": [',
        '    [0.0, 1.0, "猫"],',
        "    [2.5, 3.0, 2]",
        "  ]",
        "}",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scene_is_known_without_its_name(encoding):
    imported = read(scene_json(EVERY_FIELD).encode(encoding))
    assert (imported.scene, imported.columns) == (EVERY_FIELD, ())


def test_a_scene_typed_by_hand_needs_only_points():
    assert read('{"points": [[0, 1, "a"]]}').scene == Scene([(0, 1)], ["a"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{"format": "svmviz-scene", "version": 3, "news": 1}', "newer svmviz"),
        ('{"format": "svmviz-scene", "version": true}', "version must be 1"),
        ('{"format": "other", "points": []}', "not an svmviz scene"),
        ("{}", "not an svmviz scene"),
        ("[1]", "not an svmviz scene"),
        ('{\n"points": [\n[1, 2', "damaged at line 3"),
        ('{"points": [], "C": 1, "C": 2}', "'C' twice"),
        ('{"points": [], "kernal": "rbf"}', "'kernal'"),
        ('{"points": [[NaN, 0, 1]]}', "finite"),
        ('{"points": [], "title": "é"}'.encode("cp1252"), "UTF-8"),
        pytest.param("[" * 100_000, "damaged", id="deep"),
        pytest.param(json.dumps({"points": [[0, 0, 1]] * 5001}), "5,001 points", id="long"),
    ],
)
def test_faulty_files(data, cause):
    with pytest.raises(SvmVizError, match=cause):
        read(data, "scene.json")


def test_table_options_are_not_ignored():
    with pytest.raises(SvmVizError, match="not a table"):
        load(VERSION_1 / "scene.json", x=1)


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_fits_the_schema_and_a_qr_code(name):
    jsonschema.validate(json.loads(scene_json(preset(name))), SCHEMA)
    assert re.fullmatch(r"2-[\w-]{1,2500}", to_link(preset(name)), re.ASCII)


def test_the_schema_keeps_up_with_the_scene():
    assert PUBLISHED.rstrip() == schema_json(), "run: python -m svmviz.files.schema > docs/scene.schema.json"
    assert set(SCHEMA["properties"]) == {"format", "version", *to_dict(Scene())}
    for saved in (VERSION_1, VERSION_2):
        jsonschema.validate(json.loads((saved / "scene.json").read_bytes()), SCHEMA)
    jsonschema.validate({"format": "svmviz-scene", "version": 2} | to_dict(Scene()), SCHEMA)


@pytest.mark.parametrize(
    "change",
    [
        {"C": 0},
        {"points": [[1, 2]]},
        {"tree": [1, 2, 3]},
        {"colour": "red"},
        {"degree": 11},
        {"sample_weight": [-1] * 6},
        {"math": 1},
        {"annotations": [{"text": "a"}]},
        {"markers": ["?"]},
        {"show_panels": 1},
        {"population": [{"class": 1, "mean": [0, 0], "sd": 0}]},
        {"population": [{"class": 1, "sd": 1}]},
    ],
)
def test_the_schema_and_the_reader_refuse_alike(change):
    fields = json.loads(scene_json(preset("pinwheel"))) | change
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(fields)
    with pytest.raises(SvmVizError):
        read(json.dumps(fields))


def test_a_link_that_is_cut_or_mistyped_is_never_another_scene():
    token = to_link(EVERY_FIELD)
    for place in range(2, len(token) - 1):
        with pytest.raises(SvmVizError, match="damaged"):
            from_link(token[:place])
        with pytest.raises(SvmVizError, match="damaged"):
            from_link(token[:place] + token[place + 1 :])


def test_link_refusals():
    with pytest.raises(SvmVizError, match="newer svmviz"):
        from_link("3-anything")
    with pytest.raises(SvmVizError, match="more than a link may"):
        from_link("1-" + "A" * MAX_LINK_LENGTH)
    with pytest.raises(SvmVizError, match="Share it as a file"):
        to_link(preset("five", count=1000))
