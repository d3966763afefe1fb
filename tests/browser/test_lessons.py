import json
import re

import pytest
from playwright.sync_api import expect

from svmviz.course.lessons import built_in, built_in_lesson
from svmviz.course.lessons.model import numbers
from svmviz.i18n import speaking
from tests.browser.driver import App

PHONE = {"width": 390, "height": 844}


@pytest.fixture
def app(either_app):
    return either_app


def press(app, name):
    app.page.get_by_role("button", name=name).last.click()


def arrive(app, lesson, step):
    page = lesson.pages[lesson.addresses.index(step)]
    expect(app.page.get_by_role("heading", name=page.title.say(numbers(page)))).to_be_visible()
    return app.settle()


def visit(app, lesson, step):
    """By the browser's history, which does not load the page anew."""
    script = "query => { history.pushState(null, '', query); dispatchEvent(new PopStateEvent('popstate')) }"
    app.page.evaluate(script, f"?lesson={lesson}&step={step}")
    return arrive(app, built_in_lesson(lesson), step)


def steps_with(view):
    return [
        (lesson, address)
        for lesson in built_in()
        for address, step in zip(lesson.addresses, lesson.steps, strict=False)
        if view in (step.beside, step.prediction and step.prediction.beside)
    ]


def test_a_student_finishes_a_lesson(app):
    page, lesson = app.page, built_in_lesson("support-vectors")
    app.open().click(0, 0)
    own = app.settle().points
    app.go_to("Lessons")
    press(app, "2. Support vectors")
    arrive(app, lesson, "1")
    page.locator(".term", has_text="support vectors").first.hover(position={"x": 5, "y": 5})
    expect(page.get_by_role("tooltip")).to_contain_text("α > 0")
    page.mouse.move(5, 5)
    page.get_by_test_id("choice").nth(lesson.steps[0].prediction.answer - 1).click()
    expect(page.get_by_text("Correct!")).to_be_visible()
    expect(app.stage).to_have_attribute("data-points", "3")
    for step in lesson.addresses[1:]:
        press(app, "Next")
        arrive(app, lesson, step)
    assert page.url.endswith("?lesson=support-vectors&step=challenge")
    page.go_back()
    arrive(app, lesson, lesson.addresses[-2])
    page.go_forward()
    arrive(app, lesson, "challenge")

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
    expect(page.get_by_text(f"1 of {len(built_in())} lessons finished")).to_be_visible()
    app.go_to("Gallery")
    press(app, "1. The widest margin")
    expect(app.stage).to_have_attribute("data-points", "16")
    app.settle().press("Undo")
    expect(app.stage).to_have_attribute("data-points", str(own))


def test_a_number_that_is_typed_without_enter_is_the_answer(app):
    app.open("lessons?lesson=widest-margin&step=2")
    app.page.get_by_test_id("typed-answer").press_sequentially("4,0")
    press(app, "Check")
    expect(app.page.get_by_text("Correct!")).to_be_visible()


def test_a_link_opens_a_step_in_the_browsers_language_and_a_quick_clicker_presents_it(new_page, app):
    app = App(new_page(locale="zh-CN"), app.url).open("lessons?lesson=support-vectors&step=1")
    first, second = built_in_lesson("support-vectors").steps[:2]
    with speaking("zh"):
        question = first.prediction.question.say(numbers(first, first.prediction))
        answer = first.prediction.answered(numbers(first, first.prediction))
        following = second.text.say(numbers(second))[:20]
    caption = app.page.get_by_test_id("caption")
    app.stage.locator(".present").click()
    expect(caption).to_contain_text(question)
    for keys, words in [("Right Right", following), ("Left", answer), ("Left", question)]:
        for key in keys.split():
            app.page.keyboard.press(f"Arrow{key}")
        expect(caption).to_contain_text(words)
        expect(caption).to_be_visible()
        app.settle()


def test_present_mode_shows_each_side_view_beside_the_plane(app):
    app.open("lessons?lesson=kernels&step=1")
    app.stage.locator(".present").click()
    beside = app.page.get_by_test_id("beside")
    for view, part in [("lift", "canvas, svg"), ("sweep", ".main-svg"), ("steps", "button")]:
        lesson, step = steps_with(view)[0]
        visit(app, lesson.id, step)
        if lesson.steps[lesson.addresses.index(step)].prediction:
            app.page.keyboard.press("PageDown")
        expect(app.stage).to_have_class(re.compile("presenting"))
        expect(beside.locator(part).locator("visible=true").first).to_be_in_viewport(ratio=0.95)
        expect(app.settle().plane).to_be_in_viewport(ratio=1)


def test_challenges_can_be_done_with_the_controls_that_they_show(app):
    page = app.open("lessons", stage=False).page

    def solve(lesson, *moves):
        visit(app, lesson, "challenge")
        for move in moves:
            expect(page.get_by_text("Well done!")).to_have_count(0)
            move()
            app.settle()
        expect(page.get_by_text("Well done!")).to_be_visible()

    def drag(start, end):
        return lambda: app.drag(start, end)

    def option(setting, name):
        return app.control(setting).first.locator(f"[data-value='{name}']").click

    solve("widest-margin", drag((-4, -3.5), (-2.2, -3.8)), drag((4, 3.8), (2.3, 4)))
    solve("no-mans-land", drag((4.25, 0.02), (1, 0)), drag((-1.56, 3.99), (-0.5, 1)), drag((-2.4, -3.23), (-0.5, -1)))
    solve("trees", lambda: app.choose("Tree", "My own"), option("fork", 2), option("fork", 3))
    solve("ddag", option("order", 1), option("order", 3))

    visit(app, "dual-by-hand", "challenge")
    working = page.get_by_test_id("working")
    expect(working.locator("math").last).to_contain_text("4.472")
    app.drag((3, 2), (-1, 2), release=False)
    expect(working.locator("math").last).to_contain_text(re.compile(r"=(2|1\.9\d+|2\.0\d+)$"))
    page.mouse.up()
    expect(page.get_by_text("Well done!")).to_be_visible()


def test_on_a_phone_the_plane_stays_in_view_with_the_question_the_goals_and_the_slider(new_page, app):
    app = App(new_page(viewport=PHONE, has_touch=True), app.url).open("lessons?lesson=support-vectors&step=1")

    def is_uncovered(part):
        expect(part).to_be_in_viewport(ratio=0.99)
        box = part.bounding_box()
        return box["y"] + box["height"] <= app.page.locator("[data-name=lesson-words]").bounding_box()["y"]

    app.page.get_by_test_id("choice").last.scroll_into_view_if_needed()
    assert is_uncovered(app.plane)
    visit(app, "scale-first", "challenge")
    app.page.get_by_role("button", name="Give me a hint").scroll_into_view_if_needed()
    expect(app.page.get_by_test_id("goals")).to_be_in_viewport(ratio=0.99)
    assert is_uncovered(app.plane) and is_uncovered(app.stage.get_by_role("slider").last)
    for title in ("Playground", "Compare", "Inside the machine", "Lessons", "Practice", "Gallery"):
        expect(app.page.get_by_role("link", name=title, exact=True).locator("visible=true")).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_button_leads_to_the_side_view_and_back(new_page, app):
    app = App(new_page(viewport=PHONE, has_touch=True), app.url).open("lessons?lesson=solving&step=4")
    sheet = app.page.locator("[data-name=lesson-words]")
    for label, part in [("Chart ↓", app.page.get_by_test_id("beside")), ("Plane ↑", app.plane)]:
        expect(app.button("Next")).to_be_in_viewport(ratio=1)
        app.button(label).tap()
        box = part.bounding_box()
        assert 0 <= box["y"] <= sheet.bounding_box()["y"] - box["height"]

    app.stage.locator(".present").tap()
    plane = app.settle().plane.bounding_box()
    assert plane["y"] + plane["height"] <= app.page.get_by_test_id("beside").bounding_box()["y"]


def test_a_side_view_fits_its_place_when_the_caption_grows(app):
    app.open("lessons?lesson=solving&step=3").stage.locator(".present").click()
    beside = app.page.get_by_test_id("beside")
    for _press in range(3):
        app.settle().page.keyboard.press("PageDown")
        app.settle()
        assert beside.evaluate("place => place.scrollHeight <= place.clientHeight + 2")
    expect(beside.locator("[data-name=network]")).to_be_visible()


def test_the_next_steps_picture_is_there_before_python_is_asked_for_it(page, server):
    withheld_kinds = set()

    def relay(route):
        python = route.connect_to_server()
        route.on_message(lambda text: None if json.loads(text)["kind"] in withheld_kinds else python.send(text))

    page.route_web_socket("**/_svmviz/socket", relay)
    app = App(page, server.url).open("lessons?lesson=support-vectors&step=1")
    painted = app.frames
    withheld_kinds.add("frame")
    press(app, "Next")
    expect(app.stage).to_have_attribute("data-frame", str(painted + 1))
