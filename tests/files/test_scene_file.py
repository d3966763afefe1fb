import json
import re
from pathlib import Path

import jsonschema
import pytest

from svmviz import SvmVizError
from svmviz.course.presets import PRESETS, preset
from svmviz.files import from_link, load, read, scene_json, to_link
from svmviz.files.links import MAX_LINK_LENGTH
from svmviz.scene import LAYERS, Scene, limits, to_dict
from svmviz.scene.scene import PANEL_SETTINGS
from svmviz.scene.settings import KERNELS, SOLVERS, STRATEGIES, TIES
from tests.files.scenes import EVERY_FIELD

# Never write these two again: they stand for the files and links that people have kept.
VERSION_1 = Path(__file__).parent / "version-1"
SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "scene.schema.json").read_text(encoding="utf-8"))


def test_version_1_still_opens():
    assert load(VERSION_1 / "scene.json") == EVERY_FIELD
    assert from_link((VERSION_1 / "link.txt").read_text()) == EVERY_FIELD


def test_the_fixture_uses_every_field():
    assert set(json.loads(scene_json(EVERY_FIELD))) == {"format", "version", *to_dict(Scene())}


def test_a_file_is_short_with_one_point_a_line():
    scene = Scene([(0, 1), (2.5, 3)], ["猫", 2], gamma=1, view=(0, 4, 0, 4), kernel="rbf")
    assert scene_json(scene).splitlines() == [
        "{",
        '  "format": "svmviz-scene",',
        '  "version": 1,',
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
    assert (imported.scene, imported.columns, imported.suggest_standardize) == (EVERY_FIELD, (), False)


def test_a_scene_typed_by_hand_needs_only_points():
    assert read('{"points": [[0, 1, "a"]]}').scene == Scene([(0, 1)], ["a"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{"format": "svmviz-scene", "version": 2, "news": 1}', "newer svmviz"),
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
    assert re.fullmatch(r"1-[\w-]{1,2500}", to_link(preset(name)), re.ASCII)


def test_the_schema_keeps_up_with_the_scene():
    jsonschema.validate(json.loads((VERSION_1 / "scene.json").read_bytes()), SCHEMA)
    jsonschema.validate({"format": "svmviz-scene", "version": 1} | to_dict(Scene()), SCHEMA)
    fields = SCHEMA["properties"]
    assert set(fields) == {"format", "version", *to_dict(Scene())}
    for name, options in {"strategy": STRATEGIES, "kernel": KERNELS, "ties": TIES, "solver": SOLVERS}.items():
        assert fields[name]["enum"] == list(options)
    assert SCHEMA["$defs"]["layer"]["enum"] == list(LAYERS)
    assert tuple(fields["panels"]["items"]["properties"]) == PANEL_SETTINGS
    for name in ("points", "classes", "probes", "lines", "panels"):
        assert fields[name]["maxItems"] == getattr(limits, f"MAX_{name.upper()}")


@pytest.mark.parametrize("change", [{"C": 0}, {"points": [[1, 2]]}, {"tree": [1, 2, 3]}, {"colour": "red"}])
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
        from_link("2-anything")
    with pytest.raises(SvmVizError, match="more than a link may"):
        from_link("1-" + "A" * MAX_LINK_LENGTH)
    with pytest.raises(SvmVizError, match="Share it as a file"):
        to_link(preset("five", count=1000))
