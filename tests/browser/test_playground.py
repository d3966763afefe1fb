import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from svmviz import Scene, fit
from svmviz.course.presets import preset
from svmviz.files import to_link
from svmviz.numerals import signed

FIRST = preset("triangle")
COUNT = len(FIRST.points)


def block_socket(app):
    app.page.route_web_socket("**/_svmviz/socket", lambda socket: socket.close())


@pytest.fixture(params=["socket", "no socket"])
def either(request, app):
    if request.param == "no socket":
        block_socket(app)
    return app.open()


def expect_points(app, count):
    """On the stage, and in the confusion matrix, which is asked for on its own."""
    assert app.points == count
    expect(app.page.locator("[data-name=confusion]").first).to_contain_text(f"of {count} training points")


def test_the_first_sight_fits_a_projector_and_has_a_large_triangle(app):
    app.open()
    assert float(app.text("ambiguity").split()[1]) > 5
    box, plane, (x0, x1, y0, y1) = app.stage.bounding_box(), app.plane.bounding_box(), app.view
    assert box["y"] + box["height"] <= 768
    assert plane["width"] / (x1 - x0) == pytest.approx(plane["height"] / (y1 - y0), rel=0.005)


CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']:not(canvas, main)"
ON_THE_SCREEN = """(elements) => elements.filter((element) => {
  const { top, left, right } = element.getBoundingClientRect();
  const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return isShown && top < innerHeight && left < innerWidth && right > 1;
}).map((element) => element.ariaLabel || element.textContent)"""


def test_the_first_screen_is_calm_and_every_tool_has_a_name(app):
    controls = app.open().page.locator(CONTROLS).locator("visible=true").evaluate_all(ON_THE_SCREEN)
    assert {"Erase", "Margins", "Confusion matrix", "Lessons", "My scenes"} <= set(controls)
    assert len(controls) <= 40, controls
    app.press("More")
    buttons = app.stage.get_by_role("button").all_inner_texts()
    assert {"Spray", "Zoom in"} <= set(buttons)
    assert all(text.strip() for text in buttons)


def test_what_is_in_use_stays_visible_and_the_plane_stays_put(app):
    box = app.open().plane.bounding_box()
    app.press("Weigh")
    expect(app.stage.get_by_role("button", name="Weigh")).to_have_attribute("aria-pressed", "true")
    app.button("More layers").click()
    app.button("Slack").click()
    app.settle().page.keyboard.press("Escape")
    expect(app.button("Slack")).to_have_attribute("aria-pressed", "true")
    expect(app.button("Redo")).to_be_visible()
    assert app.plane.bounding_box() == box


def test_a_poor_picture_is_mended_with_one_click(app):
    app.open(f"?scene={to_link(preset('rings', count=20).replace(kernel='linear'))}").press("Use the RBF kernel")
    assert app.settle().scene["kernel"] == "rbf"
    expect(app.stage.locator(".advice")).to_be_hidden()


def test_points_at_one_place_look_like_their_majority(app):
    def colour_of(labels):
        scene = Scene([[0, 0]] * 4 + [[4, 1], [-4, 1]], [*labels, 1, 2], layers=["points"], view=(-8, 8, -8, 8))
        x, y = app.open(f"?scene={to_link(scene)}").pixel(0, 0)
        shot = app.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
        return Image.open(io.BytesIO(shot)).getpixel((0, 0))

    assert colour_of([1, 1, 1, 2]) == colour_of([1, 1, 1, 1]) != colour_of([1, 2, 2, 2])


def test_add_drag_undo_switch_strategy_and_probe(either):
    app, view, share = either, either.view, either.text("ambiguity")
    app.press("Draw with 2")
    app.click(1, 1)
    app.settle()
    expect_points(app, COUNT + 1)
    assert app.scene["points"][-1] == pytest.approx([1, 1, 2], abs=0.05)
    added = app.text("ambiguity")
    assert added != share
    assert app.view == view

    app.drag((1, 1), (1, -1))
    assert app.settle().scene["points"][-1] == pytest.approx([1, -1, 2], abs=0.1)
    assert app.text("ambiguity") != added
    app.press("Undo")
    assert app.settle().text("ambiguity") == added
    app.page.keyboard.press("Control+z")
    assert app.settle().text("ambiguity") == share
    expect_points(app, COUNT)
    app.press("Redo")
    app.press("Undo")

    app.choose("Strategy", "One-vs-rest")
    expect(app.page.get_by_test_id("ambiguity")).to_contain_text("Unclaimed")
    app.press("Probe")
    app.click(8, 0)
    expect(app.page.get_by_test_id("verdict")).to_contain_text("Only d1-23 is positive")
    app.drag((8, 0), (0, 0))
    expect(app.page.get_by_test_id("verdict")).to_contain_text("No machine claims")
    for _step in range(3):
        app.press("Undo")
    expect(app.control("strategy")).to_have_value("ovo")


def test_rapid_edits_while_replies_are_on_their_way_lose_nothing(either):
    app = either
    pixels = [app.pixel(x, y) for x in (-9.5, -8.7, 7.5, 8.3, 9.1) for y in (-7, -6, -5, 3, 4, 5)]
    for number, pixel in enumerate(pixels):
        app.page.mouse.click(*pixel)
        if number == 10:
            app.page.get_by_role("button", name="Margins", exact=True).dispatch_event("click")
        if number == 20:
            app.choose("Kernel", "RBF")
    expect_points(app.settle(), COUNT + 30)
    assert (app.scene["kernel"], "margins" in app.scene["layers"]) == ("rbf", True)


def test_machines_are_solved_during_a_drag_and_a_scrub(app):
    app.open().choose("Kernel", "RBF")
    told = app.settle().page.get_by_test_id("ambiguity")
    share = told.text_content()
    app.drag(FIRST.points[0], (0, 0), release=False)
    expect(told).not_to_have_text(share)
    app.page.mouse.up()
    for setting in ("gamma", "C"):
        rows = app.settle().stage.locator(".machines").text_content()
        track = app.stage.locator(f"[data-slider={setting}] [type=range]")
        track.hover(position={"x": 40, "y": 12})
        app.page.mouse.down()
        expect(app.stage.locator(".machines")).not_to_have_text(rows)
        app.page.mouse.up()
    assert app.settle().scene["C"] < 1
    expect(app.stage.locator("[data-slider=gamma] small")).to_contain_text(
        f"σ = {(2 * app.scene['gamma']) ** -0.5:.3g}"
    )


def test_in_a_crowd_a_held_point_moves_alone_and_the_words_catch_up(app):
    X = np.random.default_rng(0).uniform(1, 7, (300, 2)).round(1)
    points, labels = [[-4, -4], *X[:150], *(X[150:] * (-1, 1))], [1] * 151 + [2] * 150
    app.open(
        f"?scene={to_link(Scene(points, labels, view=(-8, 8, -8, 8), probes=[[0, -6]], layers=['points', 'probes']))}"
    )
    rows = app.stage.locator(".machines")

    def picture():
        app.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return np.asarray(Image.open(io.BytesIO(app.plane.screenshot())), dtype=int)

    first = picture()
    app.drag((-4, -4), (0.5, -3), steps=30, release=False)
    expect(rows).to_contain_text(signed(fit([[0.5, -3], *points[1:]], labels).decision_function([[0, -6]])[0, 0])[:-1])
    held = picture()
    app.page.mouse.up()
    app.settle()
    assert np.abs(held - picture()).max() < 40 < np.abs(held - first).max()


def test_spray_relabel_erase_clear_and_a_new_class(app):
    app.open().press("Add a class")
    app.press("Spray")
    app.drag((-8.5, -6), (-8.5, -4))
    sprayed = app.settle().points - COUNT
    assert sprayed > 2
    assert [point[2] for point in app.scene["points"][COUNT:]] == [4] * sprayed
    app.press("Undo")
    assert app.settle().points == COUNT
    app.press("Relabel")
    app.click(*FIRST.points[0])
    assert app.settle().scene["points"][0][2] == 4
    app.press("Erase")
    app.click(*FIRST.points[0])
    app.click(*FIRST.points[-1], button="right")
    assert app.settle().points == COUNT - 2
    app.press("Clear all points")
    expect(app.stage.locator(".problem")).to_contain_text("no points yet")
    app.press("Undo")
    assert app.settle().points == COUNT - 2


def test_pan_zoom_fit_and_going_to_the_triangle(app):
    left = app.open().view[0]
    app.drag((8, -1), (6, -1))
    assert app.settle().view[0] == pytest.approx(left + 2, abs=0.1)
    width = app.view[1] - app.view[0]
    app.page.mouse.wheel(0, 300)
    assert app.settle().view[1] - app.view[0] > 1.5 * width
    for _step in range(4):
        app.press("Zoom out")
    app.page.keyboard.press("Escape")
    app.press("Go there")
    assert float(app.settle().text("ambiguity").split()[1]) > 5
    app.press("Fit the points")
    x0, x1, y0, y1 = app.settle().view
    assert all(x0 < x < x1 and y0 < y < y1 for x, y in FIRST.points)
    assert app.points == COUNT


def test_pointing_at_a_machine_shows_it_alone(either):
    app, told = either, either.page.get_by_test_id("ambiguity")
    app.stage.locator("[data-machine=d13]").hover()
    expect(told).to_have_text("Showing d13 alone")
    app.stage.locator(".hint").hover()
    expect(told).to_contain_text("No-man's-land")
    app.page.mouse.move(*app.pixel(2.78, 1))
    expect(told).to_have_text("Showing d12 alone")
    app.stage.locator("[data-machine=d23]").click()
    app.stage.locator(".hint").hover()
    assert app.settle().scene["focus"] == "d23"
    app.press("Show all")
    expect(told).to_contain_text("No-man's-land")


def test_a_typed_setting_is_taken_or_refused(app):
    box = app.open().stage.get_by_role("textbox", name="C", exact=True)
    for typed, kept in [("0,5", 0.5), ("10,000", 10000), ("inf", "inf"), ("-3", "inf")]:
        box.fill(typed)
        box.press("Enter")
        assert app.settle().scene["C"] == kept
    expect(app.stage.get_by_role("alert")).to_contain_text("(C) must be a positive number")


def test_work_and_its_history_survive_a_page_switch_and_a_reload(app):
    app.open().click(8, 1)
    app.page.get_by_role("link", name="Compare").click()
    expect(app.page.get_by_test_id("plane")).to_have_count(3)
    app.page.get_by_role("link", name="Playground").click()
    expect(app.page.get_by_test_id("plane")).to_have_count(1)
    app.settle().press("Undo")
    assert app.settle().points == COUNT
    app.press("Redo")
    app.choose("Kernel", "RBF")
    expect(app.stage.locator("[data-setting=gamma]")).to_be_visible()
    app.page.reload()
    expect_points(app.settle(), COUNT + 1)
    expect(app.stage.locator("[data-setting=gamma]")).to_be_visible()


def test_an_undone_setting_stays_undone_when_edits_follow_at_once(app):
    app.open().choose("Strategy", "One-vs-rest")
    expect(app.page.get_by_test_id("ambiguity")).to_contain_text("Unclaimed")
    pixels = [app.settle().pixel(8, y) for y in range(-2, 3)]
    app.press("Undo")
    for pixel in pixels:
        app.page.mouse.click(*pixel)
    assert app.settle().scene["strategy"] == "ovo"
    expect_points(app, COUNT + 5)
