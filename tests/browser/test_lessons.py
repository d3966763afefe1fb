import re

from playwright.sync_api import expect

from tests.browser.driver import App


def press(app, name):
    app.page.get_by_role("button", name=name).last.click()


def arrive(app, title):
    expect(app.page.get_by_role("heading", name=title)).to_be_visible()
    app.settle()


def test_a_student_finishes_a_lesson(app):
    page = app.page
    app.open().click(0, 0)
    own = app.settle().points
    page.get_by_role("link", name="Lessons").click()
    press(app, "2. Support vectors")
    arrive(app, "The points that touch")
    page.locator(".term", has_text="support vectors").hover(position={"x": 5, "y": 5})
    expect(page.get_by_role("tooltip")).to_contain_text("A training point with α > 0")
    page.mouse.move(5, 5)
    press(app, "Nothing at all")
    expect(app.stage).to_have_attribute("data-points", "3")
    press(app, "Next")
    arrive(app, "Feel the difference")
    press(app, "Next")
    arrive(app, "How hard each point pushes")
    app.drag((-2, -1), (-1, 0))
    expect(page.get_by_text("before you changed it")).to_be_visible()
    press(app, "The larger")
    expect(page.get_by_text("Not quite")).to_be_visible()
    press(app, "Next")
    arrive(app, "One point in the way")
    assert page.url.endswith("lessons?lesson=support-vectors&step=challenge")

    app.click(1.5, -0.5)
    expect(page.get_by_test_id("goals")).to_contain_text("3.16 ✗≥ 3.9Points changed1")
    press(app, "Start again")
    expect(app.stage).to_have_attribute("data-points", "16")
    app.settle().click(-1, 1.5)
    expect(page.get_by_text("Well done!")).to_be_visible()

    app.settle()
    page.reload()
    expect(page.get_by_text("Well done!")).to_be_visible()
    press(app, "All lessons")
    expect(page.get_by_text("1 of 16 lessons finished")).to_be_visible()
    page.get_by_role("link", name="Playground").click()
    expect(app.stage).to_have_attribute("data-points", str(own))


def test_a_link_opens_a_step_in_the_browsers_language_and_the_keys_present_it(new_page, server):
    app = App(new_page(locale="zh-CN"), server.url).open("lessons?lesson=kernels&step=1")
    caption = app.page.get_by_test_id("caption")
    app.stage.locator(".present").click()
    expect(caption).to_contain_text("才能用一个平面把两类分开")
    for key, words in [
        ("Right", "就是一个椭圆"),
        ("Right", "这样的捷径"),
        ("Left", "就是一个椭圆"),
        ("Left", "B. 平方和"),
    ]:
        app.settle().page.keyboard.press(f"Arrow{key}")
        expect(caption).to_contain_text(words)
        expect(caption).to_be_visible()


def test_a_figure_opens_live_and_undo_brings_the_own_scene_back(app):
    app.open().click(0, 0)
    own = app.settle().points
    app.page.get_by_role("link", name="Gallery").click()
    press(app, "1. The widest margin")
    expect(app.stage).to_have_attribute("data-points", "16")
    app.settle().press("Undo")
    expect(app.stage).to_have_attribute("data-points", str(own))


def test_challenges_can_be_done_with_the_controls_that_they_show(app):
    page = app.page

    def solve(lesson, *moves):
        app.open(f"lessons?lesson={lesson}&step=challenge")
        for move in moves:
            expect(page.get_by_text("Well done!")).to_have_count(0)
            move()
            app.settle()
        expect(page.get_by_text("Well done!")).to_be_visible()

    def drag(start, end):
        return lambda: app.drag(start, end)

    def button(name):
        return lambda: page.locator(".st-key-lesson-words").get_by_role("button", name=name, exact=True).last.click()

    def at_the_root(name):
        return app.control("fork").first.locator(f"[data-value='{name}']").click

    def slide():
        slider = app.stage.locator("[data-slider=positive_weight] [type=range]")
        slider.click(position={"x": 0.75 * slider.bounding_box()["width"], "y": 5})

    solve("widest-margin", drag((-4, -3.5), (-2.2, -3.8)), drag((4, 3.8), (2.3, 4)))
    solve("no-mans-land", drag((4.25, 0.02), (1, 0)), drag((-1.56, 3.99), (-0.5, 1)), drag((-2.4, -3.23), (-0.5, -1)))
    solve("imbalance", slide)
    solve("trees", lambda: app.choose("Tree", "My own"), at_the_root("2"), at_the_root("3"))
    solve("ddag", button("1"), button("3"))


def test_the_worked_formulas_follow_a_drag_before_it_ends(app):
    app.open("lessons?lesson=dual-by-hand&step=challenge")
    working = app.page.get_by_test_id("working")
    expect(working.locator("math").last).to_contain_text("4.472")
    app.drag((3, 2), (-1, 2), release=False)
    expect(working.locator("math").last).to_contain_text(re.compile(r"=(2|1\.9\d+|2\.0\d+)$"))
    app.page.mouse.up()
    expect(app.page.get_by_text("Well done!")).to_be_visible()


def test_a_click_on_the_map_sets_c_and_gamma(app):
    app.open("lessons?lesson=scale-first&step=challenge")
    app.control("standardize").click()
    app.settle()
    plot = app.page.locator(".st-key-lesson-beside .nsewdrag")
    box = plot.bounding_box()
    plot.click(position={"x": 5.5 / 7 * box["width"], "y": (1 - 2.5 / 8) * box["height"]}, force=True)
    expect(app.page.get_by_text("Well done!")).to_be_visible()


def test_the_plane_is_in_sight_beside_the_solvers_steps(app):
    app.open("lessons?lesson=solving&step=2")
    press(app, "It rises")
    expect(app.page.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    expect(app.settle().plane).to_be_in_viewport(ratio=1)
