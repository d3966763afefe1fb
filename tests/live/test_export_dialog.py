import io
import subprocess
import sys
import tomllib

import pytest
from PIL import Image

from svmviz.course.presets import preset
from svmviz.live.launch import launch
from tests.live.visitor import Visitor
from tests.paint.samples import text_of


class Exporter(Visitor):
    """Only the first of the tabs on the right is asked for, and only with `previews`."""

    previews = False

    def _show(self, panel, slot):
        name = panel["names"][0]
        if name in ("export.dialog", f"{self.page}.page") or (self.previews and name == "export.preview"):
            super()._show(panel, slot)


def exporter(page="playground", **more):
    return Exporter(page, **{"scene": preset("pinwheel")} | more).open("export")


@pytest.mark.parametrize(
    ("box", "wrong", "reason", "right"),
    [
        ("dpi", "9999", "Dots per inch must be a number from 50 to 600", " １００ "),
        ("own-size", "big", "size cannot be 'big'", "4 × 3 in"),
        ("font_size", "large", "Type (pt) must be a number from 4 to 72", "7,5 pt"),
    ],
)
def test_a_wrong_value_stays_in_its_box_and_stops_the_download(box, wrong, reason, right):
    visitor = exporter().use("format", "png").use("size", "own").use("own-size", "4x3in").use("dpi", "100")
    visitor.use(box, wrong).click("download")
    assert visitor[box]["value"] == wrong
    assert reason in visitor.said and visitor.download is None
    visitor.use(box, right).click("download")
    assert Image.open(io.BytesIO(visitor.download[1])).size == (400, 300)


def test_a_style_that_an_earlier_release_kept_still_applies():
    visitor = exporter(memory={"style": {"version": 1, "colours": ["#123456"], "font": "serif", "grid": True}})
    assert visitor["font"]["value"] == "serif"
    assert b"123456" in visitor.use("format", "tex").click("download").download[1]
    assert tomllib.loads(visitor.use("font", "").click("save-style").download[1].decode()) == {
        "version": 1,
        "colours": ["#123456"],
        "grid": True,
    }
    assert visitor.click("reset-style").memory["style"] == {}


@pytest.mark.parametrize("kept", [{"font": "No Such Font"}, {"format": [], "size": 3, "dpi": {}}, [1], "text"])
def test_whatever_the_browser_has_kept_the_dialog_opens(kept):
    visitor = exporter(memory={"style": kept, "tab:export": kept})
    assert (visitor["format"]["value"], visitor["size"]["value"], visitor["font"]["value"]) == ("pdf", "page", "")


def test_a_loaded_style_sets_the_size_until_another_is_chosen():
    visitor = exporter().use("size", "slide").upload("style-file", "mine.toml", b'size = "column"')
    assert visitor["size"]["value"] == "column"
    assert b'size = "slide"' in visitor.use("size", "slide").click("save-style").download[1]


def test_one_untrainable_panel_does_not_block_the_comparison():
    visitor = exporter("compare", scene=preset("iris").replace(panels=[{"C": "inf"}, {"C": 1}]))
    text = " ".join(text_of(visitor.click("download").download[1]).split())
    assert "C = 1" in text and "(no solution)" in text and "Panel C = ∞: " in text


@pytest.mark.parametrize(("page", "planes"), [("playground", 1), ("compare", 3)])
def test_the_static_site_paints_its_own_png_and_points_to_the_app(monkeypatch, page, planes):
    monkeypatch.setattr(launch, "static", True)
    monkeypatch.setattr(Exporter, "previews", True)
    visitor = exporter(page)
    assert "need the installed app" in visitor.text
    assert len(visitor["preview"]["value"]["sheet"]["figures"]) == planes
    assert visitor.click("scene-for-command").download[0] == "scene.json"


def test_the_static_sites_dialog_needs_no_matplotlib():
    script = """
import sys
sys.modules["matplotlib"] = None
from svmviz.course.presets import preset
from svmviz.live.controls.kinds import Context
from svmviz.live.launch import launch
from svmviz.live.pages.export import PANELS
launch.static = True
context = Context(preset("pinwheel"), memory={"style": {"font": "serif"}})
print(*(len(list(panel(context))) > 0 for panel in PANELS.values()))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["True"] * 4, done.stderr


@pytest.mark.parametrize(("page", "size"), [("playground", "11x7cm"), ("compare", "18x11cm")])
def test_the_first_size_of_ones_own_has_room_for_the_panels(page, size):
    assert exporter(page).use("size", "own")["own-size"]["value"] == size
