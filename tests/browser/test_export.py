import io
import json
import tomllib
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

import svmviz
from svmviz.export.figures import export
from tests.browser.driver import App

STARTS = {"PDF": b"%PDF", "SVG": b"<?xml", "PNG": b"\x89PNG", "TikZ": b"% Drawn", "HTML": b"<!doctype html>"}
# Every message to the server is held back, as on a slow network.
SLOW_SOCKET = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (this.url.includes("_svmviz")) setTimeout(() => send.call(this, data), 150);
    else send.call(this, data);
  };
}"""


class Dialog:
    def __init__(self, app):
        self.app, self.page = app, app.page
        app.button("Export").click()
        self.root = self.page.get_by_role("dialog", name="Export")
        self.preview = self.root.get_by_test_id("export-preview")
        expect(self.preview).to_be_visible()

    def pick(self, option):
        radio = self.root.get_by_role("radio", name=option, exact=True)
        radio.click()
        expect(radio).to_be_checked()

    def tab(self, name):
        self.root.get_by_role("tab", name=name, exact=True).click()

    def box(self, name):
        return self.root.get_by_role("textbox", name=name, exact=True)

    def type(self, name, text):
        """Key by key over what is there, and without Enter."""
        self.box(name).click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text, delay=25)

    def download(self, button):
        with self.page.expect_download() as started:
            self.root.get_by_role("button", name=button, exact=True).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    def load_style(self, text):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
        self.root.locator("input[type=file]").set_input_files(file)


def words_in(pdf):
    return PdfReader(io.BytesIO(pdf)).pages[0].extract_text()


def test_every_format_downloads(app):
    dialog = Dialog(app.open())
    expect(dialog.root.get_by_role("button", name="Download PDF")).to_be_in_viewport(ratio=1)
    for format, start in STARTS.items():
        dialog.pick(format)
        name, data = dialog.download(f"Download {format}")
        assert name == f"plane.{format.lower().replace('tikz', 'tex')}"
        assert data.startswith(start)

    app.choose("What", "A build-up for slides")
    expect(dialog.root.get_by_role("radiogroup", name="Page").get_by_role("radio")).to_have_count(7)
    dialog.pick("SVG")
    name, data = dialog.download("Download ZIP")
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [f"build-up-{number}.svg" for number in range(1, 8)]

    app.choose("What", "A question sheet")
    assert "Your task" in words_in(dialog.download("Download PDF")[1])


def test_typed_values_reach_the_file_without_enter_on_a_slow_network(app, tmp_path):
    app.page.add_init_script(SLOW_SOCKET)
    view = app.open().view
    dialog = Dialog(app)
    texts = {"Title": "$5 <b>or</b> $10", "Name of the x axis": "weight in kilograms", "Name of the y axis": "height"}
    for name, text in texts.items():
        dialog.type(name, text)
    figure = dialog.download("Download PDF")[1]
    assert all(text in words_in(figure) for text in texts.values())

    dialog.tab("Code")
    saved = dialog.download("scene.json")[1]
    assert json.loads(saved)["view"] == pytest.approx(view, rel=1e-2)
    (tmp_path / "scene.json").write_bytes(saved)
    assert export(svmviz.load(tmp_path / "scene.json"), "pdf") == figure

    dialog.pick("PNG")
    dialog.pick("Other")
    dialog.type("Width × height", "5x4in")
    dialog.type("Dots per inch", "120")
    assert Image.open(io.BytesIO(dialog.download("Download PNG")[1])).size == (600, 480)

    dialog.root.get_by_role("button", name="Close").click()
    expect(dialog.root).to_have_count(0)
    assert app.settle().scene["title"] == texts["Title"]


def test_tab_reaches_every_control_and_the_png_reaches_the_clipboard(new_page, server):
    app = App(new_page(permissions=["clipboard-read", "clipboard-write"]), server.url).open()
    dialog = Dialog(app)
    dialog.pick("Column")
    expect(dialog.preview).to_have_js_property("naturalWidth", 680)

    controls = dialog.root.locator("button, input, select").locator("visible=true").all()
    assert len(controls) > 20
    controls[0].focus()
    for control in controls[1:]:
        app.page.keyboard.press("Tab")
        expect(control).to_be_focused(timeout=2000)

    app.page.keyboard.press("Enter")  # the last is Copy as PNG
    expect(dialog.root.get_by_text("Copied.")).to_be_visible()
    pasted = app.page.evaluate(
        """async () => {
          const [item] = await navigator.clipboard.read();
          return [...new Uint8Array(await (await item.getType("image/png")).arrayBuffer())];
        }"""
    )
    assert Image.open(io.BytesIO(bytes(pasted))).width == 680


def test_each_page_offers_what_it_shows(app):
    assert Dialog(app.open("compare")).download("Download PDF")[0] == "compare.pdf"
    name, data = Dialog(app.open("inside?view=lift", stage=False)).download("Download PDF")
    assert name == "lift.pdf"
    assert "The level f = 0" in words_in(data)


def test_a_style_is_loaded_adjusted_saved_and_kept_with_its_size(app):
    dialog = Dialog(app.open())
    dialog.tab("Style")
    dialog.load_style("colors = ['red']")
    expect(app.page.get_by_text("There is no such key here")).to_be_visible()
    dialog.load_style('version = 1\ncolours = ["#123456"]\nfont = "serif"\nmath = true\nsize = "4x3in"')
    expect(dialog.preview).to_have_js_property("naturalWidth", 800)
    dialog.root.get_by_role("switch", name="Grid").click()
    dialog.type("Lines (pt)", "1,5")
    wanted = {"version": 1, "colours": ["#123456"], "font": "serif", "math": True, "size": "4x3in"}
    assert tomllib.loads(dialog.download("Save the style")[1].decode()) == wanted | {"grid": True, "line_width": 1.5}
    assert app.settle().scene["math"] is True

    app.page.evaluate("sessionStorage.clear()")  # as in a new tab
    dialog = Dialog(app.open())
    expect(dialog.box("Width × height")).to_have_value("4x3in")
    dialog.pick("SVG")
    svg = dialog.download("Download SVG")[1]
    assert b"#123456" in svg and b'width="288pt"' in svg
