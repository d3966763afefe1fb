"""The embed page, in an iframe of a course page that has another origin."""

import contextlib
import functools
import http.server
import threading

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz import Scene, SvmVizError, example, load
from svmviz.files import to_link
from tests.browser.driver import App
from tests.browser.jupyter import Widget

SCENE = Scene([[0, 0], [1, 2], [4, 1], [5, 3]], ["a", "a", "b", "b"], view=(-2, 7, -3, 6), title="</script><b>Week 3")


@pytest.fixture
def course(server, tmp_path):
    frame = f'<iframe src="{server.url}/embed?scene={to_link(SCENE)}" width="100%" height="700" style="border: 0">'
    page = f'<meta name="viewport" content="width=device-width">{frame}</iframe><p style="height: 300vh">Notes'
    (tmp_path / "index.html").write_text(f"<!doctype html>{page}")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def embedded(page, course):
    page.goto(course)
    return Widget(page, page.frame_locator("iframe").get_by_test_id("playground")).settle()


def test_it_is_live_and_leads_to_the_app(page, course, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    plane, frame = embedded(page, course), page.frames[1]
    assert all(url.startswith((course, f"{server.url}/embed?", f"{server.url}/_svmviz/")) for url in asked)
    expect(plane.root.locator(".title")).to_have_text(SCENE.title)
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")

    plane.click(2, -2)
    before = plane.settle().frames
    plane.drag((2, -2), (3, -1), release=False)
    expect(plane.stage).not_to_have_attribute("data-frame", str(before))
    page.mouse.up()
    plane.control("kernel").select_option("rbf")
    expect(plane.control("gamma")).to_be_visible()

    page.emulate_media(color_scheme="dark")
    expect(plane.stage).to_have_attribute("data-palette", "dark")

    view = plane.settle().view
    plane.plane.hover()
    page.mouse.wheel(0, 60)
    page.wait_for_function("scrollY > 0")
    assert plane.view == view

    with page.expect_popup() as opened:
        plane.root.get_by_role("link", name="Open in the full app").click()
    app = App(opened.value, server.url).settle()
    assert app.points == 5
    expect(app.control("kernel")).to_have_value("rbf")


def test_an_authors_class_names_stay_in_a_reader_of_another_language(page, server):
    page.goto(f"{server.url}/embed?lang=zh&scene={to_link(example('pets'))}")
    plane = Widget(page, page.get_by_test_id("playground")).settle()
    expect(plane.control("example")).to_have_value("pets")
    expect(plane.settle().stage.locator(".classes .name")).to_have_text(["cat", "dog", "rabbit"])


def fullest_link():
    """One more point, about 25 characters, would not fit."""
    points = np.random.default_rng(0).normal(size=(400, 2))
    for count in range(len(points), 0, -1):
        with contextlib.suppress(SvmVizError):
            return count, to_link(Scene(points[:count], 1 + (points[:count, 0] > 0), view=(-9, 9, -9, 9)))


def test_it_keeps_nothing_and_offers_a_scene_too_large_for_a_link_as_a_file(page, server, tmp_path):
    count, token = fullest_link()
    page.goto(f"{server.url}/embed?scene={token}")
    plane = Widget(page, page.get_by_test_id("playground")).settle()
    for step in range(10):
        plane.click(-5 - step / 3, step - 5.123)
    with page.expect_download() as saved:
        plane.settle().root.get_by_role("link", name="Download the scene").click()
    saved.value.save_as(tmp_path / "scene.json")
    assert len(load(tmp_path / "scene.json").points) == count + 10
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_on_a_phone_a_finger_drags_a_point_or_scrolls_the_page(new_page, course):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True, locale="zh-CN")
    plane, session = embedded(page, course), page.context.new_cdp_session(page)
    expect(plane.root.get_by_role("link", name="在完整应用中打开")).to_be_attached()
    assert page.frames[1].evaluate("document.documentElement.scrollWidth <= innerWidth")

    def swipe_up(x, y):
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        for step in range(1, 9):
            moved = [{"x": x, "y": y - 10 * step}]
            session.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": moved})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    top, view = plane.plane.bounding_box()["y"], plane.view
    swipe_up(*plane.pixel(0, 0))
    expect(plane.stage.get_by_role("button", name="撤销")).to_be_enabled()
    page.touchscreen.tap(*plane.pixel(6, -2))
    expect(plane.stage).to_have_attribute("data-points", "5")
    assert plane.plane.bounding_box()["y"] == top

    swipe_up(*plane.pixel(-1, -2))
    page.frames[1].wait_for_function("scrollY > 0")
    assert (plane.points, plane.view) == (5, view)
