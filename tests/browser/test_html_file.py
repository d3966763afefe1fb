"""What the browser paints for an export: the HTML file, with no network, and the static site's PNG."""

import base64
import io
import json
import re

import numpy as np
import orjson
import pytest
from PIL import Image
from playwright.sync_api import expect

from svmviz import fit
from svmviz.course.presets import preset
from svmviz.export.figures import Options, export
from svmviz.live.controls.kinds import Context
from svmviz.live.launch import launch
from svmviz.live.pages.export import PANELS
from svmviz.modules import import_map
from svmviz.paint.style import read_style
from svmviz.picture.style.palette import PALETTES
from tests.paint.samples import pixels

AWKWARD = "<b>$a$</b> &amp; %{x}</script>"


@pytest.fixture
def opened(new_page, tmp_path):
    requests, errors = [], []

    def open_file(data, **browser):
        (tmp_path / "plane.html").write_bytes(data)
        page = new_page(offline=True, **browser)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "plane.html").as_uri())
        expect(page.locator("#plane[data-view]")).to_be_visible()
        return page

    yield open_file
    assert all(url.startswith(("file:", "data:")) for url in requests)
    assert not errors


def view_of(page):
    return [float(edge) for edge in page.locator("#plane").get_attribute("data-view").split(",")]


def pixel(page, x, y):
    box, (x0, x1, y0, y1) = page.locator("#plane").bounding_box(), view_of(page)
    return box["x"] + (x - x0) / (x1 - x0) * box["width"], box["y"] + (y1 - y) / (y1 - y0) * box["height"]


def test_it_paints_the_regions_explains_a_place_and_zooms(opened):
    scene = preset("pinwheel")
    labels = [AWKWARD if label == 2 else label for label in scene.labels]
    scene = scene.replace(labels=labels, classes=[1, AWKWARD, 3], title=AWKWARD)
    page = opened(export(scene, "html"))
    expect(page.get_by_role("heading")).to_have_text(AWKWARD)
    expect(page.get_by_role("listitem").nth(1)).to_have_text(f"{AWKWARD} (2)")
    assert page.evaluate("document.documentElement.scrollHeight") <= 768

    image, places = Image.open(io.BytesIO(page.screenshot())).convert("RGB"), [(7, 4), (-3, 6), (0, -7)]
    assert fit(scene).predict(places).tolist() == [1, AWKWARD, 3]
    painted = ["#" + bytes(image.getpixel(pixel(page, *place))).hex() for place in places]
    assert painted == [PALETTES["light"].tint(colour) for colour in PALETTES["light"].colours[:3]]

    said = page.get_by_role("status")
    page.mouse.move(*pixel(page, -1, -1.5))
    for words in ("Probe P (−1, −1.5)", "d12 = −3.00", "<b>$a$</b>"):
        expect(said).to_contain_text(words)
    page.mouse.move(*pixel(page, 6.4, 0))
    expect(said).to_contain_text("The most votes go to class 1")

    page.get_by_role("button", name="Zoom in").click()
    assert view_of(page) == pytest.approx([-4, 4, -4, 4])
    page.mouse.move(*pixel(page, 1, 0))
    page.mouse.down()
    page.mouse.move(*pixel(page, -1, 0))
    page.mouse.up()
    assert view_of(page) == pytest.approx([-2, 6, -4, 4], abs=0.05)
    page.mouse.move(*pixel(page, 3, -3))
    expect(said).to_contain_text("A point of class 1 (3, −3)")
    page.get_by_role("button", name="Whole view").click()
    page.locator("#plane").press("ArrowRight")
    expect(said).to_contain_text(re.compile(r"^\(0\.\d+, "))


def test_it_fits_a_phone_and_a_tap_explains_below_the_plane(opened):
    page = opened(export(preset("iris"), "html"), viewport={"width": 390, "height": 780}, has_touch=True)
    plane = page.locator("#plane").bounding_box()
    assert plane["width"] > 320
    page.locator("#plane").tap()
    expect(page.get_by_role("status")).to_contain_text("The most votes go to")
    assert page.get_by_role("status").bounding_box()["y"] > plane["y"] + plane["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_it_follows_the_style_and_sets_mathematics(opened):
    style = read_style({"legend": "none", "ticks": False, "font": "serif", "math": True})
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    scene = preset("empty").replace(points=np.c_[np.cos(angles), np.sin(angles)], labels=range(8), classes=range(8))
    page = opened(export(scene.replace(x_name="$x_1$ in cm"), "html", options=Options("4x3in", grey=True, style=style)))
    expect(page.get_by_role("img", name="x_1")).to_be_visible()
    expect(page.locator("li, .x-ticks span")).to_have_count(0)
    expect(page.locator("body")).to_have_css("font-family", re.compile("^serif"))
    assert 150 < page.locator("#plane").bounding_box()["height"] < 288


@pytest.mark.parametrize(("page_name", "planes_across"), [("playground", 1), ("compare", 3)])
def test_the_static_sites_png_has_the_regions_and_the_legend(new_page, monkeypatch, page_name, planes_across):
    monkeypatch.setattr(launch, "static", True)
    scene = preset("pets").replace(title="Pets", x_name="weight")
    (control,) = PANELS["preview"](Context(scene, page=page_name))
    page = new_page()
    modules = json.dumps(import_map("panels/png_sheet.js"))
    page.set_content(f'<script type="importmap">{modules}</script>')
    paint = """async (json) => {
      const { paintSheet } = await import("svmviz/panels/png_sheet.js");
      return paintSheet(JSON.parse(json), "sans-serif").toDataURL();
    }"""
    url = page.evaluate(paint, orjson.dumps(control.value["sheet"], option=orjson.OPT_SERIALIZE_NUMPY).decode())
    image = pixels(base64.b64decode(url.partition(",")[2]))[..., :3]
    for colour in PALETTES["light"].colours[:3]:
        is_tinted = (image == list(bytes.fromhex(PALETTES["light"].tint(colour)[1:]))).all(axis=2)
        assert is_tinted.mean() > 0.03
        assert is_tinted[-90:].any()  # its key
    plane_width = control.value["sheet"]["figures"][0]["picture"]["size"][0]
    assert image.shape[1] // (2 * plane_width) == planes_across
