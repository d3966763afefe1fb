import re

import pytest

from svmviz import SvmVizError
from svmviz.files.scene_file import read_scene
from svmviz.scene.idle import idle_settings
from svmviz.scene.naming import naming_by_title
from tests.samples import pinwheel


def refusal(**changes):
    with pytest.raises(SvmVizError) as refused:
        pinwheel(**changes)
    return str(refused.value)


@pytest.mark.parametrize(
    "change",
    [
        {"sample_weight": [-1] * 6},
        {"sample_weight": [1]},
        {"class_weight": {1: -1}},
        {"positive_weight": -1},
        {"gamma": 0},
        {"degree": 0.5},
        {"x_name": "a\nb"},
        {"probe_names": ["a" * 200]},
    ],
)
def test_python_names_the_key_and_the_app_does_not(change):
    (key,) = change
    assert key in refusal(**change)
    with naming_by_title():
        assert key not in refusal(**change)


def test_in_the_app_an_idle_setting_is_explained_by_titles():
    scene = pinwheel()
    with pytest.warns(match="positive_weight"):
        scene = scene.replace(panels=[{"positive_weight": 2}])
    with naming_by_title():
        (sentence,) = idle_settings(scene, ["panels"])
    assert "One-vs-rest" in sentence
    assert not re.search("_|ovo|ovr", sentence)


def test_a_fault_in_a_file_is_named_by_its_key_in_the_app_too():
    with naming_by_title(), pytest.raises(SvmVizError, match="sample_weight"):
        read_scene('{"points": [[0, 0, 1]], "sample_weight": [-1]}')
