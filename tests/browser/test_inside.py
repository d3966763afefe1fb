import re

import pytest
from playwright.sync_api import expect

from svmviz.course.presets import preset
from svmviz.files import to_link
from svmviz.live.pages.views.beat import SLOT as BEAT_SLOT
from svmviz.scene import Scene

SQUARE = Scene([[0, 0], [0, 2], [4, 0], [4, 2]], [1, 1, 2, 2], C=10, view=(-3, 7, -4, 6))
LINE = Scene([[-3, 0], [-1, 0], [1, 0], [3, 0], [-2, 0], [-9, 0]], list("aabbba"))
PHONE = {"width": 390, "height": 844}


def open_view(app, view, scene, stage=False):
    app.open(f"inside?view={view}&scene={to_link(scene)}", stage)
    return app.page


def named(page, name):
    return page.locator(f"[data-name={name}]")


def click_picture(page, name, x, y):
    canvas = named(page, name).get_by_role("img").first
    x0, x1, y0, y1 = map(float, canvas.get_attribute("data-view").split(","))
    box = canvas.bounding_box()
    canvas.click(position={"x": (x - x0) / (x1 - x0) * box["width"], "y": (y1 - y) / (y1 - y0) * box["height"]})


def click_cell(page, column, row):
    """The map has seven columns and eight rows, and its numbers are drawn row by row from the bottom."""
    box = named(page, "map").locator(".annotation").nth(7 * row + column).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_formulas_follow_a_drag(app):
    page = open_view(app, "formulas", Scene([[0, 0], [4, 0]], [1, 2], C=10, view=SQUARE.view), stage=True)
    expect(named(page, "width-value")).to_have_text("4")
    app.drag((4, 0), (2.5, 0))
    expect(named(page, "width-value")).to_have_text(re.compile(r"^2\.[45]"))
    expect(page.locator(".programme")).to_have_count(3)
    assert not re.search(r"[\\&]", "".join(page.locator(".programme math").all_text_contents()))


@pytest.mark.parametrize(
    "settings", [{"strategy": "ovr", "C": 1.234e-7, "positive_weight": 3.3}, {"strategy": "ww-qp"}]
)
def test_the_formulas_fit_a_window_of_1280_pixels(app, settings):
    app.page.set_viewport_size({"width": 1280, "height": 720})
    scene = preset("wine").replace(kernel="rbf", standardize=False, **settings)
    rows = open_view(app, "formulas", scene, stage=True).locator(".programme .mathml")
    assert rows.count() >= 8
    for row in rows.all():
        assert row.evaluate("row => row.scrollWidth - row.clientWidth") <= 2
        expect(row).to_be_in_viewport(ratio=0.9)


def test_the_table_and_the_plane_light_each_other_and_c_can_be_changed(app):
    page = open_view(app, "points", LINE)
    click_picture(page, "points-plane", -2, 0)
    expect(named(page, "about")).to_contain_text("Point 5: α = 1, ξ = 1.5")
    expect(page.locator("tr.chosen")).to_contain_text("Misclassified")
    page.get_by_role("row").filter(has_text="Inside the margin").click()
    expect(named(page, "about")).to_contain_text("Point 2: α = 1, ξ = 1,")

    app.button("C = 1").click()
    app.type(page.get_by_role("textbox", name="C").locator("visible=true"), "0.01")
    expect(named(page, "about")).to_contain_text("Point 2: α = 0.01")


def test_undo_in_the_game_takes_back_the_line_and_leaves_the_users_scene_alone(app):
    page = open_view(app, "points", SQUARE)
    app.button("C = 10").click()
    app.type(page.get_by_role("textbox", name="C").locator("visible=true"), "3")
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="Beat the SVM").click()
    app.settle()

    verdict = named(page, "verdict")
    expect(verdict).to_contain_text("Your line separates the classes")
    across, up = 0.34, 0.73  # from the middle to a handle of the first line
    first_width = named(page, "your-width-value").text_content()
    app.drag((2 + across, 1 - up), (2, -1))
    app.drag((2 - across, 1 + up), (2, 3))
    expect(verdict).to_contain_text("A draw!")

    app.button("Undo").click()
    expect(verdict).not_to_contain_text("A draw!")
    page.keyboard.press("Control+z")
    expect(named(page, "your-width-value")).to_have_text(first_width)
    app.settle()
    assert (app.scene["C"], app.scene["lines"]) == (3, []) and len(app.scene_in(BEAT_SLOT)["lines"]) == 1


def test_the_player_counts_every_click_plays_to_the_optimum_and_keeps_its_chart(app):
    page = open_view(app, "steps", preset("pets").replace(kernel="rbf"))
    commentary = named(page, "commentary")
    chart = page.get_by_role("figure", name="Dual objective").locator(".main-svg").first.element_handle()
    app.button("Step").click(click_count=3)
    expect(commentary).to_contain_text("Step 3 of")
    app.button("Back").click()
    expect(commentary).to_contain_text("Step 2 of")

    page.get_by_role("radio", name="Chunking").click()
    expect(commentary).to_contain_text("Step 0 of")
    app.button("Play").click()
    expect(commentary).to_contain_text("Optimum reached")
    expect(app.button("Play")).to_be_visible()
    assert chart.evaluate("svg => svg.isConnected")


def test_a_click_on_the_map_applies_its_setting_and_the_map_downloads(app):
    page = open_view(app, "map", preset("moons", count=5))
    expect(named(page, "use-best")).to_be_visible()
    app.settle(stage=False)
    click_cell(page, 4, 5)
    expect(app.button("C = 100, γ = 0.3")).to_be_visible()
    app.button("Download").click()
    with page.expect_download() as download:
        app.button("Save map.pdf").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_long_map_can_be_stopped_and_taken_up_again(app):
    page = app.page
    page.goto(f"{app.url}/inside?view=map&scene={to_link(preset('moons', count=450, noise=2.0))}")
    progress = named(page, "work")
    expect(progress).to_contain_text(re.compile(r"Measuring \d+ of 56"))
    app.button("Stop").click()
    app.settle(stage=False)
    done = int(re.search(r"Stopped after (\d+) of 56", progress.text_content())[1])
    expect(named(page, "map").locator(".annotation")).to_have_count(done)

    app.button("Carry on").click()
    expect(named(page, "map").locator(".annotation").nth(done)).to_be_attached()
    page.get_by_role("radio", name="Gram matrix").click()  # Going elsewhere ends the work too.
    expect(page.get_by_text("Mercer's condition holds")).to_be_visible()
    expect(page).to_have_url(re.compile("view=gram"))


def test_a_probe_feeds_the_network_and_stays_out_of_the_scene(app):
    page = open_view(app, "network", SQUARE, stage=True)
    diagram = named(page, "network").get_by_role("img").first
    before = diagram.evaluate("canvas => canvas.toDataURL()")
    app.click(5, 4)
    app.settle()
    assert diagram.evaluate("canvas => canvas.toDataURL()") != before
    assert app.scene_in("inside:network")["probes"] == [pytest.approx([5, 4], abs=0.1)]
    assert not app.scene["probes"]


@pytest.mark.parametrize("webgl", [True, False])
def test_the_lift_shows_names_as_text_with_and_without_webgl(app, webgl):
    if not webgl:
        app.page.add_init_script(
            "const get = HTMLCanvasElement.prototype.getContext;"
            "HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {"
            "  return kind.includes('webgl') ? null : get.call(this, kind, ...rest) }"
        )
    name = "<b>$x$</b>"
    page = open_view(app, "lift", Scene(SQUARE.points, [name, name, "z", "z"], y_name="R&D < 5"))
    box = page.get_by_role("figure", name="The surface f(x)")
    expect(box.locator(".legend")).to_contain_text(name)
    expect(page.get_by_text("WebGL is not supported")).to_have_count(0)
    if not webgl:
        expect(box.locator(".annotation").filter(has_text="R&D < 5")).to_be_visible()
        expect(page.get_by_text("the box cannot be turned")).to_be_visible()


def test_a_chart_whose_library_cannot_be_loaded_says_so(app):
    app.page.route(re.compile(r"plotly[^/]*\.js"), lambda route: route.abort())
    expect(open_view(app, "loss", SQUARE).get_by_text("The charts could not be loaded")).to_be_visible()


def test_compare_follows_an_edit_and_loads_plotly_only_for_a_chart_on_the_screen(app):
    asked = []
    app.page.on("request", lambda request: asked.append(request.url))
    app.open(f"compare?scene={to_link(SQUARE)}")
    row = app.page.get_by_role("row").filter(has_text="One-vs-rest")
    expect(row).to_contain_text("100.0 %")
    app.click(5, 1)  # a point of class 1, beyond class 2
    expect(row).not_to_contain_text("100.0 %")
    assert not any("plotly" in url for url in asked)

    growth = app.page.get_by_role("figure", name="Machines trained")
    growth.scroll_into_view_if_needed()
    expect(growth).to_contain_text("499,500")


def test_on_a_phone_the_plane_is_in_view_with_its_control_and_a_wide_table_says_so(app):
    page = app.page
    page.set_viewport_size(PHONE)
    open_view(app, "steps", preset("pets"))
    together = {
        "Solver steps": ["[data-name=player]", "[data-name=steps-plane]"],
        "α and ξ": ["[data-name=points-plane]", "[data-name=points-table]"],
        "Beat the SVM": ["[data-testid=plane]", "[data-name=widths]"],
    }
    for view, parts in together.items():
        app.choose("View", view)
        for part in parts:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    app.open("compare")
    expect(named(page, "comparison")).to_contain_text("more columns")


@pytest.mark.parametrize(("view", "part"), [("formulas", "math"), ("network", "canvas"), ("beat", "[role=switch]")])
def test_a_view_with_a_plane_is_presented_whole(app, view, part):
    app.open(f"inside?view={view}").stage.locator(".present").click()
    beside = app.page.get_by_test_id("beside")
    expect(beside.locator(part).first).to_be_in_viewport(ratio=0.95)
    expect(app.settle().stage.locator(".count")).to_be_empty()
    app.page.keyboard.press("Escape")
    expect(beside).to_have_count(0)


def test_a_chart_is_presented_as_it_stands_and_its_controls_work(app):
    page = open_view(app, "steps", preset("triangle"))
    app.button("Step").click()
    app.button("Present").click()
    app.settle(stage=False)
    expect(page.get_by_role("heading", name="Solver steps")).to_be_visible()
    expect(named(page, "commentary")).to_contain_text("Step 1 of")
    expect(named(page, "steps")).to_be_in_viewport(ratio=1)
    assert named(page, "commentary").evaluate("text => parseFloat(getComputedStyle(text).fontSize)") > 20
    app.button("Step").click()
    expect(named(page, "commentary")).to_contain_text("Step 2 of")
    page.keyboard.press("Escape")
    expect(app.button("Present")).to_be_focused()
    expect(named(page, "commentary")).to_contain_text("Step 2 of")
