"""A lecture is made in My scenes, presented, saved, and opened by a student."""

import re

from playwright.sync_api import expect
from pypdf import PdfReader

from svmviz.course.lessons import Slide, lecture_toml, read_lesson, slides_of
from svmviz.course.presets import preset
from tests.browser.driver import App
from tests.browser.test_nothing_is_lost import button, downloaded, shelf

SIX, MOONS = preset("pinwheel"), preset("moons")


def prepare(app):
    """Two slides: the six points in stages, and then the moons."""
    for example in ("Moons", "Six points, to solve on paper"):
        app.choose("Example", example)
        shelf(app.settle())
        app.type(app.page.get_by_role("textbox", name="A name for the current scene"), example[:5].strip())
        button(app, "Close").click()
    shelf(app)
    for name in ("Add Moons to the lecture", "Add Six p to the lecture", "Move slide 2 up"):
        button(app, name).click()
    texts = {"The lecture's title": "Week 3", "Title of slide 1": "Ties", "Caption of slide 2": "50% <i>curved</i>"}
    for label, text in texts.items():
        app.page.get_by_role("textbox", name=label).fill(text)
    app.page.get_by_role("switch", name="Reveal in stages").first.check()
    return app


def test_a_lecture_is_presented_with_a_clicker_and_is_not_changed_by_it(app):
    page = prepare(app.open()).page
    button(app, "Present the lecture").click()
    caption, count = page.get_by_test_id("caption"), app.stage.locator(".count")
    expect(caption).to_have_text("Ties · The points")
    expect(count).to_have_text("1 / 2 (1 / 7)")
    app.settle().drag(SIX.points[0], (5, 5))
    expect(app.settle().stage.get_by_role("button", name="Undo")).to_be_enabled()
    for _stage in range(7):
        app.settle().page.keyboard.press("PageDown")
    expect(caption).to_have_text("Moons50% <i>curved</i>")
    app.settle().page.keyboard.press("PageDown")
    assert (app.settle().points, count.text_content()) == (len(MOONS.points), "2 / 2")
    app.stage.locator("[data-setting=kernel]").select_option("poly")
    app.settle().page.keyboard.press("ArrowLeft")
    expect(count).to_have_text(re.compile(r"1 / 2 \((\d) / \1\)"))
    app.settle().page.reload()
    expect(app.settle().stage.get_by_role("button", name="Undo")).to_be_disabled()
    expect(page.get_by_role("heading", name="Ties")).to_be_visible()


def test_a_lecture_is_a_lesson_file_for_students_and_a_pdf(app, new_page, tmp_path):
    prepare(app.open())
    button(app, "Remove slide 1").click()
    app.page.get_by_test_id("lecture").get_by_role("button", name="Undo").click()
    file = tmp_path / "week.toml"
    file.write_bytes(downloaded(app, "Download the lesson file").read_bytes())
    slides = slides_of(read_lesson(file.read_bytes(), file.name))
    assert slides == [Slide(SIX, "Ties", "", True), Slide(MOONS, "Moons", "50% <i>curved</i>", False)]
    pages = PdfReader(downloaded(app, "Download the slides")).pages
    assert len(pages) == 8 and "50% <i>curved</i>" in pages[-1].extract_text()
    everything = downloaded(app, "Download all")
    app.page.get_by_test_id("lecture").locator("input[type=file]").set_input_files(file)
    expect(app.settle().page.get_by_test_id("lecture").locator("option")).to_have_text(["Week 3", "A new lecture"])

    student = App(new_page(), app.url).open("lessons", stage=False)
    student.page.get_by_role("button", name="Open a lesson file").click()
    student.page.locator("[data-name=lesson-file] input[type=file]").set_input_files(file)
    expect(student.stage).to_have_attribute("data-points", "6")
    student.settle().page.reload()
    expect(student.page.get_by_role("heading", name="Ties")).to_be_visible()
    shelf(student.settle())
    for ending, path in [(".toml", file), (".json", everything)]:
        student.page.locator(f".shelf input[accept='{ending}']").set_input_files(path)
        expect(student.page.get_by_test_id("slide")).to_have_count(2)
        expect(student.settle().page.get_by_test_id("lecture").locator("option")).to_have_text(
            ["Week 3", "A new lecture"]
        )


def test_a_quick_clicker_ends_on_the_right_slide(app):
    shelf(app.open())
    for _slide in range(3):
        app.page.get_by_test_id("lecture").evaluate("details => details.open = true")
        button(app, "Add the current scene").click()
    button(app, "Remove slide 3").click()
    app.page.keyboard.press("Control+z")
    button(app, "Present the lecture").click()
    count = app.stage.locator(".count")
    expect(count).to_have_text("1 / 3")
    for keys, shown in [(["PageDown", "PageUp"], 1), (["PageDown", "PageDown", "PageUp"] * 3, None)]:
        for key in keys:
            app.page.keyboard.press(key, delay=40)
        app.settle()
        expect(count).to_have_text(f"{shown or re.search(r'step=(.)', app.page.url)[1]} / 3")
    expect(app.page.get_by_test_id("notices")).to_be_empty()


def add_current_scene(app):
    shelf(app)
    app.page.get_by_test_id("lecture").evaluate("details => details.open = true")
    button(app, "Add the current scene").click()


def test_a_slide_is_the_picture_that_was_saved(app):
    planes = app.page.get_by_test_id("plane")
    add_current_scene(app.open("compare"))
    button(app, "Close").click()
    button(app, "Kernels").click()
    add_current_scene(app.settle().go_to("Playground"))
    button(app, "Present the lecture").click()
    expect(app.stage.locator(".count")).to_have_text("1 / 2")
    expect(planes).to_have_count(3)
    app.settle().page.keyboard.press("PageDown")
    expect(app.stage.locator(".count")).to_have_text("2 / 2")
    expect(planes).to_have_count(1)


def test_an_automatic_copy_is_the_picture_that_was_last_seen(app):
    app.open("compare").button("Kernels").click()
    app.settle().go_to("Playground").click(0, 0)
    app.settle().choose("Example", "Moons")
    expect(shelf(app.settle())).not_to_contain_text("Panels")
    button(app, "Close").click()
    app.go_to("Compare").click(0, 0)
    app.settle().choose("Example", "XOR")
    expect(shelf(app.settle()).first).to_contain_text("Panels")


def test_a_typed_value_belongs_to_the_slide_on_which_it_was_typed(app):
    add_current_scene(app.open())
    button(app, "Add the current scene").click()
    button(app, "Present the lecture").click()
    count = app.stage.locator(".count")
    box = app.stage.locator("[data-setting=C]")
    expect(count).to_have_text("1 / 2")
    app.settle()
    box.select_text()
    app.page.keyboard.type("0.02")
    for key, slide, C in [("PageDown", "2 / 2", "1"), ("PageUp", "1 / 2", "0.02")]:
        app.page.keyboard.press(key)
        expect(count).to_have_text(slide)
        app.settle()
        assert box.input_value() == C


def test_a_slide_of_text_alone_keeps_its_formula_and_the_clicker_goes_on(app, tmp_path):
    slides = [Slide(SIX, "The goal", "Minimize:", formulas=(r"\frac{1}{2}",), text_only=True), Slide(MOONS, "Moons")]
    (tmp_path / "talk.toml").write_text(lecture_toml("Talk", slides), encoding="utf-8")
    shelf(app.open())
    app.page.get_by_test_id("lecture").locator("input[type=file]").set_input_files(tmp_path / "talk.toml")
    button(app, "Present the lecture").click()
    expect(app.stage.locator(".formulas mfrac")).to_be_visible()
    expect(app.plane).to_be_hidden()
    app.settle().page.keyboard.press("PageDown")
    expect(app.plane).to_be_visible()
    assert app.settle().points == len(MOONS.points)
    assert app.plane.bounding_box()["height"] > 300


def test_on_a_lesson_the_current_scene_is_the_lessons(app):
    items = shelf(app.open("lessons?lesson=support-vectors&step=challenge"))
    button(app, "Save").click()
    expect(items).to_have_attribute("data-points", "16")
