"""The widget in a real JupyterLab. It is one long test, since opening a notebook is slow."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Lab

CELLS = [
    "import svmviz\nw, seen = svmviz.playground(), []\nw.observe(seen.append)\nw",
    "print(len(w.scene.points), w.model.scene.settings.strategy, len(seen), *w.scene.points[-1].round())",
    'w.scene = svmviz.example("moons")',
    "w",
    'other = svmviz.playground(svmviz.Scene([[0, 0]], ["猫"]), language="zh")\nother',
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def picture_in(notebook):
    _widget, still = notebook.saved().cells[0].outputs
    return base64.b64decode(still.data["image/png"])


def test_a_student_draws_reads_the_result_and_saves_it(lab, page):
    elsewhere = []
    page.on("request", lambda sent: lab.url in sent.url or elsewhere.append(sent.url))
    page.set_viewport_size({"width": 1366, "height": 1000})
    notebook = lab.open(page, "student", *CELLS)
    notebook.run(0)
    widget = notebook.widget(0)
    expect(notebook.output(0).locator("img")).to_be_hidden()
    first_picture = picture_in(notebook)

    # Each gesture is one change, and the next cell need not wait for the plane.
    widget.click(8, 0)
    widget.drag((8, 0), (9, -3))
    widget.control("strategy").select_option("ovr")
    assert notebook.run(1) == "37 ovr 3 9.0 -3.0"

    # Keys and the wheel: on the plane, 2 is a class and no heading, and X cuts no cell.
    widget.settle().plane.focus()
    for key in ("2", "x", "Enter"):
        page.keyboard.press(key)
    expect(widget.stage).to_have_attribute("data-points", "38")
    page.keyboard.press("Control+z")
    expect(widget.stage).to_have_attribute("data-points", "37")
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(len(CELLS))
    view, top = widget.view, widget.plane.bounding_box()["y"]
    widget.plane.hover()
    page.mouse.wheel(0, 100)
    page.wait_for_function(
        "([plane, top]) => plane.getBoundingClientRect().y < top", arg=[widget.plane.element_handle(), top]
    )
    assert widget.view == view

    # A scene from Python is one change and one step of Undo.
    notebook.run(2)
    expect(widget.control("example")).to_have_value("moons")
    assert notebook.run(1).startswith("60 ovo 6")
    widget.settle().press("Undo")
    assert notebook.run(1) == "37 ovr 7 9.0 -3.0"

    # A second view shows the same scene, and a second widget its own.
    notebook.run(3)
    notebook.widget(3).click(10, 3)
    notebook.run(4)
    other = notebook.widget(4)
    expect(other.root.locator(".problem")).to_contain_text("类")
    assert (widget.settle().points, other.points) == (38, 1)

    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(widget.stage).to_have_attribute("data-palette", "dark")
    expect(other.settle().stage).to_have_attribute("data-palette", "dark")
    assert not page.evaluate("Object.keys({...localStorage, ...sessionStorage}).filter(key => key.includes('svmviz'))")

    # The saved picture follows the edits; and with the kernel running, a reload loses none of them.
    expect(notebook.output(0).locator("img")).to_have_attribute("alt", re.compile("class 1: 14 points"))
    assert picture_in(notebook) != first_picture
    widget = lab.open(page, "student").widget(0)
    assert widget.points == 38
    widget.click(11, 0)
    assert notebook.run(1) == "39 ovr 9 11.0 0.0"

    # Esc gives the keys back, and running the cell again does not lose the drawing.
    widget.settle().plane.focus()
    page.keyboard.press("Escape")
    expect(notebook.cells.first).to_be_focused()
    page.keyboard.press("Enter")
    expect(notebook.cells.first.locator(".cm-content")).to_be_focused()
    assert widget.points == 39
    notebook.run(0)
    widget = notebook.widget(0)
    assert widget.points == 36
    widget.root.get_by_role("button", name="Bring back the earlier drawing").click()
    assert notebook.run(1) == "39 ovr 1 11.0 0.0"
    expect(notebook.output(0).locator("img")).to_have_attribute("alt", re.compile("class 1: 15 points"))
    notebook.saved()

    # Where no kernel runs, the picture shows.
    (lab.folder / "copy.ipynb").write_bytes(notebook.path.read_bytes())
    notebook.command("docmanager:open", path="copy.ipynb", kernelPreference={"shouldStart": False, "canStart": False})
    expect(page.get_by_role("img", name="class 1: 15 points").first).to_be_visible()
    assert not elsewhere
