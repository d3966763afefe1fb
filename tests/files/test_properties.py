import base64
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz import SvmVizError
from svmviz.files import from_link, points_csv, read, scene_json, to_link
from svmviz.files.binary import is_binary
from svmviz.scene import to_dict
from tests.files.scenes import EVERY_FIELD, json_values, quick, scenes
from tests.files.test_tables import CASES, SPELLINGS

SAMPLES = [path.read_bytes() for path in sorted(CASES.glob("*.*"))]
SAMPLES = [data for data in SAMPLES if not is_binary(data)] + [scene_json(EVERY_FIELD).encode()]
FIELDS = st.sampled_from(["format", "version", *to_dict(EVERY_FIELD)])
CELLS = ["", "", "0", "1", "2", "1.5", "1,234", "x", "y", "class", "id", "#", "'", '"', "---", "1:2", "0:1", "NA"]


def result_or_refusal(reader):
    """A scene that can be saved again, or one line that says why not. Any other exception fails the test."""
    try:
        scene = reader()
    except SvmVizError as error:
        assert len(str(error).splitlines()) == 1
        assert str(error).encode()
    else:
        assert read(scene_json(scene).encode()).scene == scene


def link_of(payload):
    return "1-" + base64.urlsafe_b64encode(zlib.compress(payload)).decode().rstrip("=")


@quick
@given(scenes())
def test_files_and_links_round_trip(scene):
    assert read(scene_json(scene).encode()).scene == scene
    assert from_link(to_link(scene)) == scene


@settings(quick, max_examples=quick.max_examples * 2)
@given(scenes(least=1))
def test_csv_round_trips(scene):
    back = read(points_csv(scene)).scene
    assert back.points.tolist() == scene.points.tolist()
    assert (back.test_points.tolist(), back.weights.tolist()) == (scene.test_points.tolist(), scene.weights.tolist())
    assert back.labels == tuple(map(str, scene.labels))
    assert (back.x_name, back.y_name) == (scene.x_name or "x", scene.y_name or "y")


@quick
@given(st.binary(), st.text())
def test_any_bytes_and_any_text(data, text):
    for content in (data, text):
        result_or_refusal(lambda content=content: read(content).scene)
        result_or_refusal(lambda content=content: read(content, "scene.json").scene)
    for token in (text, "1-" + text, link_of(data)):
        result_or_refusal(lambda token=token: from_link(token))


@quick
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4))
def test_damaged_files(sample, where, cut, patch):
    place = int(where * len(sample))
    result_or_refusal(lambda: read(sample[:place] + patch + sample[place + cut :]).scene)


@pytest.mark.parametrize(
    "data",
    [SPELLINGS["xlsx"], (CASES / "clean.xls").read_bytes(), (CASES / "three.mat").read_bytes()],
    ids=["xlsx", "xls", "mat"],
)
def test_binary_files_that_were_cut_short(data):
    with pytest.raises(SvmVizError, match="damaged"):
        read(data[: len(data) // 2])


@settings(quick, max_examples=quick.max_examples * 3)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=5), max_size=5),
    st.sampled_from(",; \t"),
    st.fixed_dictionaries(
        {},
        optional={
            "x": st.integers(1, 4),
            "label": st.integers(1, 4),
            "skip_bad_rows": st.booleans(),
            "project": st.sampled_from(["pca", "lda", "best"]),
            "weight": st.integers(1, 4),
        },
    ),
)
def test_any_arrangement_of_cells(rows, separator, options):
    result_or_refusal(lambda: read("\n".join(map(separator.join, rows)), **options).scene)


@settings(quick, max_examples=quick.max_examples * 3)
@given(FIELDS, json_values)
def test_any_value_in_any_field(field, value):
    text = json.dumps(to_dict(EVERY_FIELD) | {field: value})
    result_or_refusal(lambda: read(text).scene)
    packed = json.dumps(to_dict(EVERY_FIELD) | {"points": [[1], [2], [0]], field: value})
    result_or_refusal(lambda: from_link(link_of(packed.encode())))


@quick
@given(st.lists(json_values | st.integers(0, 2), min_size=3, max_size=3))
def test_any_value_in_a_point(point):
    result_or_refusal(lambda: read(json.dumps({"points": [point]})).scene)
    packed = json.dumps({"classes": [1, 2], "points": [[value] for value in point]})
    result_or_refusal(lambda: from_link(link_of(packed.encode())))
