import io
import json
import tomllib
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

import svmviz
from svmviz.course.presets import preset
from svmviz.export.figures import export
from tests.browser.driver import App

STARTS = {"PDF": b"%PDF", "SVG": b"<?xml", "PNG": b"\x89PNG", "TikZ": b"% Drawn", "HTML": b"<!doctype html>"}


class Dialog:
    def __init__(self, app):
        self.app, self.page = app, app.page
        self.page.get_by_role("button", name="Export", exact=True).click()
        self.root = self.page.get_by_role("dialog")
        self.preview = self.root.get_by_test_id("export-preview")
        expect(self.preview).to_be_visible()

    def pick(self, option):
        self.root.get_by_role("radio", name=option, exact=True).click()
        self.app.settle(stage=False)

    def draw(self, what):
        self.app.choose("What", what)
        self.app.settle(stage=False)

    def download(self, button):
        with self.page.expect_download() as started:
            self.root.get_by_role("button", name=button).click()
        return started.value.suggested_filename, started.value.path().read_bytes()


def test_every_format_downloads(app):
    dialog = Dialog(app.open())
    for format, start in STARTS.items():
        dialog.pick(format)
        name, data = dialog.download(f"Download {format}")
        assert name == f"plane.{format.lower().replace('tikz', 'tex')}"
        assert data.startswith(start)

    dialog.draw("A build-up for slides")
    dialog.pick("SVG")
    name, data = dialog.download("Download ZIP")
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [f"build-up-{number}.svg" for number in range(1, 8)]

    dialog.draw("A question sheet")
    assert "Your task" in PdfReader(io.BytesIO(dialog.download("Download PDF")[1])).pages[0].extract_text()


def test_the_file_shows_the_stages_view_and_the_title_stays_in_the_scene(app, tmp_path):
    view = app.open().view
    dialog = Dialog(app)
    dialog.root.get_by_label("Title").fill("$5 <b>or</b> $10")
    dialog.root.get_by_label("Title").press("Enter")
    app.settle()
    figure = dialog.download("Download PDF")[1]
    assert "$5 <b>or</b> $10" in PdfReader(io.BytesIO(figure)).pages[0].extract_text()

    dialog.root.get_by_role("tab", name="Code").click()
    saved = dialog.download("scene.json")[1]
    assert json.loads(saved)["view"] == pytest.approx(view, rel=1e-2)
    (tmp_path / "scene.json").write_bytes(saved)
    assert export(svmviz.load(tmp_path / "scene.json"), "pdf") == figure

    dialog.root.get_by_role("button", name="Close").click()
    expect(dialog.root).to_have_count(0)
    assert app.settle().scene["title"] == "$5 <b>or</b> $10"


def test_a_title_that_was_only_just_typed_is_in_the_file(app):
    dialog = Dialog(app.open())
    expect(dialog.root.get_by_role("button", name="Download PDF")).to_be_enabled()
    dialog.root.get_by_label("Title").press_sequentially("In a hurry")
    assert "In a hurry" in PdfReader(io.BytesIO(dialog.download("Download PDF")[1])).pages[0].extract_text()


def test_the_png_reaches_the_clipboard(new_page, server):
    app = App(new_page(permissions=["clipboard-read", "clipboard-write"]), server.url).open()
    dialog = Dialog(app)
    dialog.pick("Column")
    expect(dialog.preview).to_have_js_property("naturalWidth", 680)
    dialog.root.get_by_role("button", name="Copy as PNG").click()
    expect(dialog.root.get_by_text("Copied.")).to_be_visible()
    pasted = app.page.evaluate(
        """async () => {
          const [item] = await navigator.clipboard.read();
          return [...new Uint8Array(await (await item.getType("image/png")).arrayBuffer())];
        }"""
    )
    assert Image.open(io.BytesIO(bytes(pasted))).width == 680


def test_the_compare_page_offers_the_comparison_first(app):
    dialog = Dialog(app.open("compare"))
    assert dialog.download("Download PDF")[0] == "compare.pdf"


def test_the_kernel_trick_offers_the_lifted_view_first(app):
    name, data = Dialog(app.open("inside?view=lift", stage=False)).download("Download PDF")
    assert name == "lift.pdf"
    assert "The level f = 0" in PdfReader(io.BytesIO(data)).pages[0].extract_text()


def test_a_style_is_loaded_adjusted_kept_and_saved(app):
    dialog, page = Dialog(app.open()), app.page
    dialog.root.get_by_role("tab", name="Style").click()

    def load(text):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
        dialog.root.locator("input[type=file]").set_input_files(file)

    expect(dialog.root.get_by_role("checkbox", name="Ticks")).to_be_checked()
    load("colors = ['red']")
    expect(page.get_by_text("There is no such key here")).to_be_visible()
    load('version = 1\ncolours = ["#123456"]\nfont = "serif"\nmath = true\nsize = "4x3in"')
    expect(dialog.preview).to_have_js_property("naturalWidth", 800)
    page.get_by_text("Grid", exact=True).click()
    page.wait_for_function("Object.values(localStorage).some(kept => kept.includes('grid'))")
    app.settle()
    with page.expect_download() as started:
        page.get_by_role("button", name="Save the style").click()
    wanted = {"version": 1, "colours": ["#123456"], "font": "serif", "math": True, "grid": True, "size": "4x3in"}
    assert tomllib.loads(started.value.path().read_text()) == wanted
    assert app.scene["math"] is True
    dialog.root.get_by_role("tab", name="File").click()
    expect(dialog.root.get_by_role("textbox", name="Width × height")).to_have_value("4x3in")

    dialog = Dialog(app.open())
    dialog.pick("SVG")
    assert b"#123456" in dialog.download("Download SVG")[1]


def test_the_html_file_works_offline_and_explains_a_place(new_page, tmp_path):
    awkward = "<b>$a$</b> &amp; %{x}</script>"
    scene = preset("pinwheel")
    scene = scene.replace(labels=[awkward if label == 2 else label for label in scene.labels], classes=[1, awkward, 3])
    (tmp_path / "plane.html").write_bytes(export(scene.replace(title=awkward), "html"))
    page, requests = new_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "plane.html").as_uri())
    expect(page.locator(".gtitle")).to_have_text(awkward)
    expect(page.locator(".legendtext").nth(1)).to_have_text(f"{awkward} (2)")

    box = page.locator(".nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 7 / 16 * box["width"], box["y"] + 9.5 / 16 * box["height"], steps=3)
    said = page.locator(".hovertext")
    expect(said).to_contain_text("Probe P (−1, −1.5)")
    expect(said).to_contain_text("d12 = −3.00")
    expect(said).to_contain_text("<b>$a$</b>")
    page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.5 * box["height"], steps=3)
    expect(said).to_contain_text("The most votes go to class 1")
    assert all(url.startswith(("file:", "data:")) for url in requests)
