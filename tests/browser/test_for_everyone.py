"""Keyboard, touch, pen, screen readers and the lecture hall."""

from pathlib import Path

import axe_playwright_python
import pytest
from playwright.sync_api import expect

from svmviz.course.presets import preset
from svmviz.files import to_link
from tests.browser.driver import App

FIRST = preset("triangle")
COUNT = len(FIRST.points)
AXE = Path(axe_playwright_python.__file__).with_name("axe.min.js").read_text(encoding="utf-8")


def keys(app, *names):
    for name in names:
        app.page.keyboard.press(name)
    return app.settle()


def test_editing_by_keyboard_alone(app):
    app.open()
    for _press in range(80):
        app.page.keyboard.press("Tab")
        if app.plane.evaluate("plane => plane.matches(':focus')"):
            break
    described = app.text("description")
    x, y, label = keys(app, "2", "ArrowRight", "ArrowRight", "Enter").scene["points"][-1]
    assert (app.points, label, x > 0, abs(y) < 0.1) == (COUNT + 1, 2, True, True)
    assert app.text("description") != described
    assert keys(app, "n", "ArrowUp", "3", "l").scene["points"][0][1] > FIRST.points[0, 1]
    assert app.scene["points"][0][2] == 3
    assert keys(app, "Delete").scene["points"][0][:2] == FIRST.points[1].tolist()
    assert len(keys(app, "p").scene["probes"]) == 2
    assert keys(app, "Control+z", "Control+z").points == COUNT + 1
    keys(app, "?")
    expect(app.stage.get_by_role("dialog")).to_contain_text("Add a point at the cursor")


def touch(app, *moments):
    """Each moment lists where the fingers are."""
    devtools = app.page.context.new_cdp_session(app.page)
    pixels = [[dict(zip("xy", app.pixel(*at), strict=True), id=i) for i, at in enumerate(m)] for m in moments]
    for number, fingers in enumerate([*pixels, []]):
        kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    return app.settle()


def test_editing_by_touch_on_a_phone(new_page, server):
    app = App(new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True), server.url).open()
    assert app.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= innerWidth")
    assert app.plane.bounding_box()["width"] > 340
    assert touch(app, [(1.5, 2)]).points == COUNT + 1
    assert touch(app, [(1.5, 2)], [(1.5, 0)], [(1.5, -2)]).scene["points"][-1][:2] == pytest.approx([1.5, -2], abs=0.2)
    width = app.view[1] - app.view[0]
    touch(app, [(0, 2), (1, 2)], [(-0.3, 2), (1.3, 2)], [(-0.5, 2), (1.5, 2)])
    assert app.view[1] - app.view[0] == pytest.approx(width / 2, rel=0.1)
    assert app.points == COUNT + 1


def test_on_a_phone_the_plane_stays_put_and_in_view_with_its_slider(new_page, server):
    app = App(new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True), server.url).open()
    plane = app.plane.bounding_box()
    assert touch(app, [(1.5, 2)]).plane.bounding_box() == plane
    app.press("Undo")
    app.press("Redo")
    assert app.settle().points == COUNT + 1
    app.open("lessons?lesson=scale-first&step=challenge")
    plane = app.plane.bounding_box()
    slider = app.stage.locator("[data-slider=gamma]").bounding_box()
    assert plane["height"] > 200
    assert plane["y"] < slider["y"] < app.page.locator(".sheet").last.bounding_box()["y"] - slider["height"]


def test_a_pen_drags_a_point(app):
    devtools = app.open().page.context.new_cdp_session(app.page)
    for kind, at in [("mousePressed", FIRST.points[0]), ("mouseMoved", (1, 1)), ("mouseReleased", (1, 1))]:
        x, y = app.pixel(*at)
        event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen", "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", event)
    assert app.settle().scene["points"][0][:2] == pytest.approx([1, 1], abs=0.1)


def test_present_mode(app):
    app.open().press("Present")
    caption = app.page.get_by_test_id("caption")
    expect(caption).to_have_text("The points")
    assert app.stage.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    expect(app.page.get_by_test_id("verdict")).to_be_hidden()
    stages = [
        "Boundary d12",
        "Boundary d13",
        "Boundary d23",
        "The regions",
        "The no-man's-land",
        "Shared out by the rule",
    ]
    for title, key in zip(stages, ["ArrowRight", "PageDown"] * 3, strict=True):
        app.page.keyboard.press(key)
        expect(caption).to_have_text(title)
    keys(app, "ArrowRight", "PageUp")
    expect(caption).to_have_text("The no-man's-land")
    app.drag(FIRST.points[0], (1, 1))
    assert app.settle().scene["points"][0][:2] == pytest.approx([1, 1], abs=0.15)
    app.press("QR code")
    expect(app.stage.get_by_role("dialog")).to_contain_text("--host 0.0.0.0")
    expect(app.stage.get_by_role("dialog").locator("canvas")).to_have_count(0)
    app.press("Close")
    keys(app, "Escape")
    expect(caption).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_our_markup(app, scheme):
    app.page.emulate_media(color_scheme=scheme)

    def faults():
        app.settle().page.evaluate(AXE)
        ours = app.page.locator(".svmviz.app").element_handles()
        results = app.page.evaluate("elements => axe.run(elements)", ours)
        assert len(results["passes"]) > 5
        serious = [fault for fault in results["violations"] if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]]

    busy = preset("digits").replace(strategy="ddag", kernel="rbf", probes=[[0, 0], [1, 1]])
    for path in ["", "compare", "inside", f"?scene={to_link(busy)}"]:
        app.open(path)
        assert faults() == []
    for tab in ("Table of points", "Classes"):
        app.page.get_by_role("tab", name=tab).click()
        assert faults() == []
    app.page.get_by_test_id("shelf").click()
    app.page.get_by_role("button", name="Save").click()
    app.page.get_by_role("button", name="to the lecture").click()
    assert faults() == []
    app.page.keyboard.press("Escape")
    app.press("More")
    assert faults() == []
    app.press("Keys")
    assert faults() == []
    app.press("Close")
    app.press("Present")
    assert faults() == []
