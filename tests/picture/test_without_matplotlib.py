"""What the static site does with a scene that would need Matplotlib. These tests also run under Pyodide."""

import sys

import pytest

import svmviz
from tests.samples import pinwheel


@pytest.fixture(autouse=True)
def no_matplotlib(monkeypatch):
    if sys.platform != "emscripten":
        monkeypatch.setitem(sys.modules, "matplotlib", None)


def test_common_colours_are_known():
    assert pinwheel(colours=["Teal", "tab:orange", "#F0a"]).colours == ("#008080", "#ff7f0e", "#ff00aa")
    with pytest.raises(svmviz.SvmVizError, match="'xkcd:sky' is not known here"):
        pinwheel(colours=["xkcd:sky"])
