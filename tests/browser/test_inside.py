import re

import pytest
from playwright.sync_api import expect

from svmviz.course.presets import preset
from svmviz.files import to_link
from svmviz.scene import Scene
from tests.browser.driver import chart

SQUARE = Scene([[0, 0], [0, 2], [4, 0], [4, 2]], [1, 1, 2, 2], C=10, view=(-3, 7, -4, 6))


def open_view(app, view, scene, stage=False):
    app.open(f"inside?view={view}&scene={to_link(scene)}", stage)
    return app.page


def click_marker(page, figure, number):
    """The last trace of a figure holds the markers that answer clicks."""
    marker = chart(page, figure).locator(".scatterlayer .trace").last.locator(".point").nth(number)
    marker.hover(force=True)
    # Plotly takes a click only on what it has seen the pointer over.
    hovered = "([key, n]) => document.querySelector(`.st-key-${key} .js-plotly-plot`)._hoverdata?.[0].pointIndex === n"
    page.wait_for_function(hovered, arg=[figure, number])
    marker.click(force=True)


def metric(page, name):
    return page.get_by_test_id("stMetric").filter(has_text=name).get_by_test_id("stMetricValue")


def test_the_formulas_follow_a_drag(app):
    page = open_view(app, "formulas", Scene([[0, 0], [4, 0]], [1, 2], C=10, view=SQUARE.view), stage=True)
    expect(metric(page, "Width")).to_have_text("4")
    app.drag((4, 0), (2.5, 0))
    expect(metric(page, "Width")).to_have_text(re.compile(r"^2\.[45]"))
    expect(page.locator(".st-key-formulas .katex")).to_have_count(3)
    expect(page.locator(".katex-error")).to_have_count(0)


def test_the_table_and_the_plane_light_each_other(app):
    page = open_view(app, "points", Scene([[-3, 0], [-1, 0], [1, 0], [3, 0], [-2, 0], [-9, 0]], list("aabbba")))
    grid = page.get_by_test_id("stDataFrame")
    for _time in range(2):
        click_marker(page, "points-plane", 0)
        expect(page.get_by_text("Point 5: α = 1, ξ = 1.5")).to_be_visible()
        app.settle(stage=False)
        grid.click(position={"x": 15, "y": 80})  # the second row's box
        expect(page.get_by_text("Point 2: α = 1, ξ = 1,")).to_be_visible()
        app.settle(stage=False)
        plot = "document.querySelector('.st-key-points-plane .js-plotly-plot')"
        page.wait_for_function(f"String({plot}?.data?.find((trace) => trace.meta == 'lit').x) === '-1'")


def test_dragging_the_handles_draws_with_the_svm_and_leaves_no_line_behind(app):
    page = open_view(app, "beat", SQUARE, stage=True)
    expect(page.get_by_text("Your line separates the classes")).to_be_visible()
    across, up = 0.34, 0.73  # from the middle to a handle of the first line
    app.drag((2 + across, 1 - up), (2, -1))
    app.drag((2 - across, 1 + up), (2, 3))
    expect(page.get_by_text("A draw!")).to_be_visible()
    assert not app.settle().scene["lines"]


def test_play_runs_to_the_optimum(app):
    page = open_view(app, "steps", preset("pets"))
    page.get_by_role("radio", name="Chunking").click()
    app.settle(stage=False)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("Optimum reached")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(page.get_by_text("KKT violation:")).to_be_visible()
    expect(page.get_by_role("figure", name="Dual objective")).to_have_count(1)


def test_a_click_on_the_map_applies_its_setting_and_the_map_downloads(app):
    page = open_view(app, "map", preset("moons", count=5))
    click_marker(page, "map-0", 7 * 5 + 4)
    expect(page.get_by_text("C = 100, γ = 0.3").first).to_be_visible()
    app.settle(stage=False)
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save map.pdf").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_long_map_can_be_stopped_and_taken_up_again(app):
    page = app.page
    page.goto(f"{app.url}/inside?view=map&scene={to_link(preset('moons', count=450, noise=2.0))}")
    view = page.locator(".st-key-view-map")
    expect(view.get_by_text(re.compile(r"Measuring ([2-9]|\d\d) of 56"))).to_be_visible()
    view.get_by_role("button", name="Stop").click()
    expect(view.get_by_text(re.compile(r"Stopped after \d+ of 56"))).to_be_visible()
    expect(view.get_by_role("figure", name="Cross-validated accuracy")).to_be_visible()
    view.get_by_role("button", name="Carry on").click()
    page.get_by_role("radio", name="Gram matrix").click()  # going elsewhere abandons it too
    expect(page.get_by_text("Mercer's condition holds")).to_be_visible()
    expect(page).to_have_url(re.compile("view=gram"))


def test_a_probe_feeds_the_network_and_stays_out_of_the_scene(app):
    page = open_view(app, "network", SQUARE, stage=True)
    app.click(5, 4)
    expect(chart(page, "network")).to_contain_text(re.compile(r"f = −1\.[45]"))
    assert not app.settle().scene["probes"]


@pytest.mark.parametrize("view", ["points", "lift"])
def test_class_names_stay_text(app, view):
    name = "<b>$x$</b>"
    page = open_view(app, view, Scene(SQUARE.points, [name, name, "z", "z"]))
    expect(page.locator(".legend").last).to_contain_text(name)


def test_c_can_be_changed_from_a_view_that_has_no_stage(app):
    page = open_view(app, "points", SQUARE)
    page.get_by_text("C = 10").click()
    app.type(page.get_by_role("textbox", name="C").locator("visible=true"), "0.01")
    expect(page.get_by_text("Inside the margin 4")).to_be_visible()


@pytest.mark.parametrize("C", [10, 1.234e-7])
def test_the_formulas_fit_a_window_of_1280_pixels(app, C):
    app.page.set_viewport_size({"width": 1280, "height": 720})
    scene = preset("wine").replace(strategy="ovr", kernel="rbf", C=C, positive_weight=3.3, standardize=False)
    formulas = open_view(app, "formulas", scene, stage=True).locator(".st-key-formulas .katex-display")
    expect(formulas).to_have_count(3)
    app.page.evaluate("document.fonts.ready")
    for formula in formulas.all():
        hidden, box = formula.evaluate("e => e.scrollWidth - e.clientWidth"), formula.bounding_box()
        assert hidden <= 2 and box["x"] + box["width"] <= 1280 and box["y"] + box["height"] <= 720


def test_without_webgl_the_lift_is_a_still_picture(app):
    app.page.add_init_script(
        "const get = HTMLCanvasElement.prototype.getContext;"
        "HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {"
        "  return kind.includes('webgl') ? null : get.call(this, kind, ...rest) }"
    )
    page = open_view(app, "lift", SQUARE)
    expect(page.get_by_role("img", name="The surface f(x)")).to_have_js_property("complete", True)
    expect(page.get_by_text("WebGL is not supported")).to_have_count(0)


def test_compare_asks_for_plotly_only_when_its_planes_are_painted(app):
    frames = []
    app.page.route(re.compile("plotly", re.I), lambda route: (frames.append(app.frames), route.continue_()))
    app.open("compare")
    expect(app.page.get_by_role("figure", name="Machines trained")).to_be_visible()
    assert frames and min(frames) >= 1


def test_no_toolbar_covers_download(app):
    page = open_view(app, "points", SQUARE)
    page.get_by_test_id("stDataFrame").hover()
    toolbar = page.locator(".st-key-points-table").get_by_test_id("stElementToolbar")
    expect(toolbar).to_have_css("opacity", "1")
    button = page.locator(".st-key-download").bounding_box()
    assert toolbar.bounding_box()["y"] >= button["y"] + button["height"]


def test_the_comparisons_table_follows_an_edit(app):
    app.open(f"compare?scene={to_link(SQUARE)}")
    row = app.page.get_by_role("row").filter(has_text="One-vs-rest")
    expect(row).to_contain_text("100.0 %")
    app.click(5, 1)  # a point of class 1, beyond class 2
    expect(row).not_to_contain_text("100.0 %")
