"""What the static site does with a scene that would need Matplotlib. These tests also run under Pyodide."""

import sys

import pytest

import svmviz
from svmviz.picture.captions import maths
from svmviz.picture.captions.notes import picture_notes
from svmviz.picture.plane import draw
from tests.samples import pinwheel


@pytest.fixture(autouse=True)
def no_matplotlib(monkeypatch):
    if sys.platform != "emscripten":
        monkeypatch.setitem(sys.modules, "matplotlib", None)
        monkeypatch.setattr(maths, "CAN_TYPESET", False)


def test_common_colours_are_known():
    assert pinwheel(colours=["Teal", "tab:orange", "#F0a"]).colours == ("#008080", "#ff7f0e", "#ff00aa")
    with pytest.raises(svmviz.SvmVizError, match="'xkcd:sky' is not known here"):
        pinwheel(colours=["xkcd:sky"])


def test_formulas_are_shown_as_typed_with_a_note():
    scene = pinwheel(math=True, annotations=[{"text": r"$\alpha_1$", "at": [0, 0]}])
    picture = draw(scene, None)
    assert [(text.text, text.runs) for text in picture.shapes if text.role == "annotation"] == [(r"$\alpha_1$", ())]
    assert not picture.math
    (note,) = picture_notes(scene)
    assert "installed app" in note
    assert picture_notes(pinwheel(math=True)) == []
