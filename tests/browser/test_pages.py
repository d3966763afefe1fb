"""What all pages share: Share and links, notices, boxes, sliders and the way from one page to another."""

import pytest
from playwright.sync_api import expect

from svmviz import files
from svmviz.course.presets import DEFAULT, preset
from tests.browser.driver import App


def download(app, label):
    with app.page.expect_download() as waiting:
        app.button(label).click()
    return files.read(waiting.value.path().read_bytes(), waiting.value.suggested_filename).scene


def test_the_files_and_the_link_hold_what_is_on_the_screen(new_page, server):
    app = App(new_page(permissions=["clipboard-read"]), server.url).open()
    app.choose("Kernel", "RBF")
    x0, x1, y0, y1 = app.settle().view
    app.click(0.95 * x0 + 0.05 * x1, 0.9 * y0 + 0.1 * y1)
    app.settle().button("Share").click()
    expect(app.page.get_by_role("dialog")).to_contain_text("svmviz --host 0.0.0.0")
    scene, table = download(app, "Download the scene file"), download(app, "Download the points as CSV")
    assert (len(scene.points), scene.settings.kernel) == (len(preset(DEFAULT).points) + 1, "rbf")
    assert list(scene.view) == pytest.approx(app.view, rel=1e-2)
    assert (table.points.tolist(), table.labels) == (scene.points.tolist(), tuple(map(str, scene.labels)))

    app.button("Copy link").click()
    expect(app.button("Copied")).to_be_visible()
    link = app.page.evaluate("navigator.clipboard.readText()")
    assert files.from_link(link.partition("?scene=")[2]) == scene

    other = App(new_page(), server.url)
    other.page.goto(link)
    other.settle().button("Share").click()
    assert download(other, "Download the scene file").replace(view=scene.view) == scene
    assert other.view == pytest.approx(app.view, rel=1e-2)


def test_a_link_is_opened_once_whatever_makes_streamlit_run_again(app):
    app.open(f"?scene={files.to_link(preset('pinwheel'))}").click(0, 0)
    app.settle().page.get_by_role("radio", name="中文").click()
    app.go_to("对比").page.go_back()
    assert app.settle().points == 7
    app.page.reload()
    assert app.settle().points == 7 and "scene" not in app.page.url


def test_a_damaged_link_gets_a_message_that_takes_no_click(app):
    app.open(f"?scene={files.to_link(preset('pinwheel'))[:-9]}")
    notice = app.page.get_by_test_id("notices").get_by_text("This link is damaged")
    box = notice.bounding_box()
    assert app.points == len(preset(DEFAULT).points)
    app.page.mouse.click(box["x"] + 5, box["y"] + 5)
    assert app.settle().points == len(preset(DEFAULT).points) + 1


def test_tab_reaches_every_control_of_share(app):
    app.open().button("Share").click()
    app.settle()
    for role, name in [
        ("textbox", "Link"),
        ("button", "Copy link"),
        ("textbox", "The iframe's code"),
        ("button", "Copy code"),
        ("button", "Download the scene file"),
        ("button", "Download the points as CSV"),
    ]:
        app.page.keyboard.press("Tab")
        expect(app.page.get_by_role(role, name=name, exact=True)).to_be_focused()


def test_the_keyboard_moves_c_to_infinity_and_back_and_a_box_shows_its_whole_number(app):
    slider = app.open().stage.locator("[data-slider=C] [type=range]")
    slider.press("End")
    expect(app.control("C")).to_have_value("∞")
    app.settle()
    slider.press("ArrowLeft")
    expect(app.control("C")).not_to_have_value("∞")
    app.settle()
    slider.press("ArrowRight")
    expect(app.control("C")).to_have_value("∞")
    app.choose("Kernel", "RBF")
    app.type(app.control("gamma"), "0.00000001234")
    assert app.control("gamma").evaluate("box => box.value.includes('e') && box.scrollWidth <= box.clientWidth")


def test_the_address_and_the_page_agree_after_back_forward_and_a_change_of_language(app):
    page = app.open().page
    page.get_by_role("button", name="Start lesson 1").click()
    expect(page.get_by_text("Lesson 1:")).to_be_visible()
    app.settle().button("Next").click()
    page.wait_for_url("**/lessons?lesson=widest-margin&step=2")
    app.settle().page.get_by_role("radio", name="中文").click()
    expect(page.get_by_role("link", name="课程")).to_be_visible()
    assert app.settle().page.url.endswith("/lessons?lesson=widest-margin&step=2")
    app.go_to("练习")
    page.wait_for_url("**/practice?kind=*")
    page.go_back()
    expect(page.locator("[aria-current=step]")).to_contain_text("2")
    page.go_back()
    page.go_back()
    expect(app.settle().control("example")).to_be_visible()


def test_without_the_socket_every_page_still_answers(app):
    app.page.route_web_socket("**/_svmviz/socket", lambda route: route.close())
    app.open("practice?kind=count&variant=1", stage=False).button("Show the solution").click()
    expect(app.button("Next question")).to_be_visible()


def test_the_navigation_leads_from_a_lesson_to_all_lessons(app):
    app.open("lessons?lesson=support-vectors&step=1").go_to("Lessons")
    expect(app.button("Start the course")).to_be_visible()
    app.page.go_back()
    expect(app.page.get_by_text("Lesson 2:")).to_be_visible()


def test_a_dialog_does_not_follow_back_to_another_page(app):
    app.open("compare").go_to("Playground").button("Share").click()
    expect(app.page.get_by_role("dialog")).to_be_visible()
    app.settle().page.go_back()
    expect(app.button("Edit panels")).to_be_visible()
    expect(app.page.get_by_role("dialog")).to_have_count(0)
