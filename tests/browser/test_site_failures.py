"""When things go wrong on the static site, the student is told and loses nothing. It also works offline."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from svmviz import example
from svmviz.cli import main
from svmviz.course.lessons import built_in
from svmviz.course.presets import DEFAULT
from svmviz.files import to_link
from tests.browser.driver import App
from tests.browser.site_visits import MARKS, first_picture, host, visitor, wait_until_stored  # noqa: F401 (fixtures)
from tests.site.hosting import BASE

# ruff: noqa: F811 (a test names the fixtures that it uses)
pytestmark = MARKS
COUNT = len(example(DEFAULT).points)
LESSON = """
version = 1
id = "week-3"
title = "Week 3"

[scene]
points = [[-1, 0, 1], [1, 0, 2]]
C = "inf"

[[step]]
title = "The gap"
text = "The margin is {width} wide."
claims = { width = 2.00 }
"""
# A page waits only so long for a new build, and a busy computer may take longer to store it.
UNTIL_CURRENT = """async ([list, build]) => {
  while ((await (await caches.match(list)).json()).build !== build) await new Promise((go) => setTimeout(go, 50));
}"""


def failure(app):
    return app.page.get_by_test_id("site-failure")


def test_a_failed_download_and_a_crashed_worker_lose_nothing(visitor, host):
    host.missing = ["packages.bin"]
    app = first_picture(visitor())
    expect(failure(app)).to_contain_text("could not be downloaded")
    app.click(8, 1)
    host.missing = []
    app.button("Try again").click()
    assert app.settle().points == COUNT + 1
    expect(failure(app)).to_be_hidden()

    for number, crash in enumerate(["setTimeout(() => { throw new Error('out of memory'); })", "setTimeout(close)"]):
        app.page.workers[-1].evaluate(crash)
        expect(app.page.get_by_test_id("site-loading")).to_contain_text("starting again")
        frames = app.frames
        app.click(8, -1 - number)
        assert app.settle().points == COUNT + 2 + number
        assert app.frames > frames


def test_a_link_outlasts_a_failed_download_and_a_reload(visitor, host):
    host.missing = ["worker.js"]
    app = visitor(locale="zh-CN")
    app.page.goto(f"{app.url}/?scene={to_link(example('moons', count=7))}")
    expect(failure(app)).to_contain_text("下载")
    host.missing = []
    app.page.reload()
    assert app.settle().points == 14


def test_without_webassembly_the_page_says_so_and_keeps_the_drawing(visitor):
    app = visitor()
    app.page.add_init_script("delete window.WebAssembly")
    first_picture(app)
    expect(failure(app)).to_contain_text("no WebAssembly")
    app.click(8, 1)
    expect(app.stage).to_have_attribute("data-points", str(COUNT + 1))
    app.page.reload()
    expect(app.stage).to_have_attribute("data-points", str(COUNT + 1))


@pytest.mark.parametrize("page", ["index.html", "lessons/index.html", "embed/index.html"])
def test_a_page_that_is_opened_as_a_file_says_what_to_do(visitor, host, page):
    app = visitor()
    app.page.goto((host.folders[BASE] / page).as_uri())
    expect(failure(app)).to_contain_text("python -m http.server")


def test_after_one_visit_it_works_offline_until_another_page_takes_its_place(visitor, host, tmp_path):
    app = visitor().open()
    wait_until_stored(app)
    host.offline = True
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app.open("lessons?lesson=kernels&step=2")
    assert app.frames > 0
    loaded = app.page.workers[-1].evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    # Python came from the unpacked copy, whose compiled code the browser can keep.
    assert [url.split("#")[0].rsplit("/", 1)[1] for url in loaded if "asm.wasm" in url] == ["pyodide.asm.wasm"]
    app.go_to("Playground").control("strategy").select_option("ww-lp")
    expect(app.stage).to_contain_text("needs one more download")

    host.offline = False
    app.page.goto(f"{app.url}/about/")
    app.button("Download them now").first.click()
    expect(app.page.get_by_role("status").first).to_contain_text("Everything now works offline")
    host.offline = True
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    assert app.open().frames > 0
    assert app.scene["strategy"] == "ww-lp"
    app.control("strategy").select_option("ovo")
    app.go_to("Inside the machine").control("view").locator("[data-value=sweep]").click()
    expect(app.page.locator(".plot .main-svg").first).to_be_visible()

    host.offline = False
    (tmp_path / "index.html").write_text("<h1>Next year's course</h1>", encoding="utf-8")
    host.folders[BASE] = tmp_path
    app.page.goto(f"{app.url}/")
    expect(app.page.get_by_role("heading")).to_have_text("Next year's course")


def test_a_new_build_arrives_whole_and_another_site_on_the_host_is_left_alone(visitor, host, tmp_path):
    usual = host.folders[BASE]
    host.folders = {BASE: shutil.copytree(usual, tmp_path / "site"), f"{BASE}/other": usual}
    app = visitor().open("lessons/", stage=False)
    wait_until_stored(app)
    app.go_to("Playground").click(8, 1)
    other = App(app.page, f"{app.url}/other").open()
    wait_until_stored(other)

    (tmp_path / "week-3.toml").write_text(LESSON, encoding="utf-8")
    assert main(["site", "moons", "--lessons", str(tmp_path / "week-3.toml"), "-o", str(tmp_path / "site")]) == 0
    host.missing = ["svmviz.bin"]  # the upload is not finished
    app.open("lessons/", stage=False)
    expect(app.page.get_by_text("Week 3")).to_have_count(0)
    expect(failure(app)).to_be_hidden()

    host.missing = []
    host.requests.clear()
    app.page.goto(f"{app.url}/about/")
    new_build = json.loads((tmp_path / "site" / "svmviz-site.json").read_bytes())["build"]
    app.page.evaluate(UNTIL_CURRENT, [f"{app.url}/svmviz-site.json", new_build])
    app.open("lessons/?lesson=week-3")
    expect(app.page.get_by_text("is 2.00 wide.").first).to_be_visible()
    assert not [path for path in host.requests if "/runtime-" in path]
    # The new first scene takes the place of the student's drawing, which goes to My scenes.
    assert app.go_to("Playground").points == len(example("moons").points)
    app.page.get_by_test_id("shelf").click()
    app.page.get_by_test_id("shelf-item").first.click()
    expect(app.stage).to_have_attribute("data-points", str(COUNT + 1))

    host.offline = True
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    other.open("lessons/", stage=False)
    expect(app.page.get_by_text(built_in()[0].title.say()).first).to_be_visible()
    expect(app.page.get_by_text("Week 3")).to_have_count(0)
