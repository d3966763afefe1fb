"""The static site as a student uses it. It is the real build, behind a plain file server and under a sub-path."""

import io
import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from svmviz import Scene, example, fit
from svmviz.course.lessons import built_in
from svmviz.course.presets import DEFAULT
from svmviz.files import from_link, read, scene_json, to_link
from svmviz.live.pages.inside import MENU
from svmviz.multiclass.rule import STRATEGIES
from tests.browser.driver import App
from tests.browser.site_visits import MARKS, downloaded, first_picture, host, visitor  # noqa: F401 (fixtures)
from tests.browser.test_other_browsers import Visitor, firefox, webkit
from tests.site.hosting import BASE

# ruff: noqa: F811 (a test names the fixtures that it uses)
pytestmark = MARKS
COUNT = len(example(DEFAULT).points)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def open_file(app, name, contents):
    app.button("Open").click()
    app.page.locator("input[data-setting=file]").set_input_files({"name": name, "mimeType": "", "buffer": contents})


def test_the_first_picture_comes_before_python_and_what_is_done_meanwhile_is_solved(visitor, host):
    host.missing = ["/solver-"]  # so that nothing of the solver's is counted
    app = first_picture(visitor())
    assert host.gzipped_size() < 400_000

    host.missing = []
    host.python_may_load.clear()
    first_picture(app)
    expect(app.page.get_by_test_id("site-loading").get_by_role("progressbar")).to_be_visible()
    expect(app.stage).to_contain_text("The votes tie")
    app.click(8, 1)
    app.choose("Kernel", "RBF")
    expect(app.stage).to_have_attribute("data-points", str(COUNT + 1))
    expect(app.stage).to_have_attribute("data-busy", "true")

    host.python_may_load.set()
    app.settle()
    assert (len(app.scene["points"]), app.scene["kernel"]) == (COUNT + 1, "rbf")
    model = fit(example(DEFAULT).replace(kernel="rbf").replace(**points_of(app.scene)))
    expect(app.stage).to_contain_text(re.compile(rf"{len(model.support)}\s*support vectors"))
    expect(app.page.get_by_test_id("site-loading")).to_be_hidden()
    assert not [path for path in host.requests if "plotly" in path or "highs" in path]
    assert host.gzipped_size() < 15_000_000


def points_of(fields):
    return {"points": [row[:2] for row in fields["points"]], "labels": [row[2] for row in fields["points"]]}


def test_every_strategy_kernel_view_and_page_works_in_both_languages(visitor, host):
    app = visitor().open()
    for setting, names in (("strategy", STRATEGIES), ("kernel", ("poly", "sigmoid", "rbf"))):
        for name in names:
            before = app.frames
            app.control(setting).select_option(name)
            app.settle()
            assert app.frames > before or name == "ovo", name  # only a solved picture is counted
        app.control("strategy").select_option("ovo")
    assert [path for path in host.requests if "highs.wasm" in path]

    app.go_to("Inside the machine")
    for view in MENU:
        app.control("view").locator(f"[data-value={view}]").click()
        if view in ("sweep", "map"):  # they take seconds to finish, and the next view must not wait for that
            expect(app.page.locator(f"[data-name='views.{view}'] .plot .main-svg").first).to_be_visible()
        else:
            app.settle(stage=False)
        expect(app.page.locator("[data-name=refusal], [data-kind=said]")).to_have_count(0)
    app.go_to("Compare")
    expect(app.page.get_by_test_id("plane")).to_have_count(3)
    for title in ("Gallery", "Practice", "Lessons"):
        app.go_to(title)
        assert app.page.url.startswith(f"{app.url}/{title.lower()}/")
        expect(app.page.locator("[data-name=refusal], [data-kind=said]")).to_have_count(0)

    app.page.get_by_role("radio", name="中文").click()
    app.page.locator("nav a[data-page=playground]").click()
    expect(app.settle().stage).to_contain_text("支持向量")
    assert len([path for path in host.requests if path.endswith("/")]) == 1  # so Python was started once


def test_scenes_pass_to_and_from_the_app(visitor):
    sent = example("moons", count=10).replace(kernel="rbf", C=3, title="月亮 <b>")
    app = visitor(accept_downloads=True).open(f"?scene={to_link(sent)}")
    assert app.points == 20
    assert "scene=" not in app.page.url

    app.button("Share").click()
    link = app.settle().page.get_by_test_id("link").input_value()
    assert link.startswith(f"{app.url}/?scene=")
    assert from_link(parse_qs(urlsplit(link).query)["scene"][0]).replace(view=sent.view) == sent
    assert read(downloaded(app, "Download the scene file")).scene.replace(view=sent.view) == sent
    app.page.keyboard.press("Escape")

    app.button("Export").click()
    expect(app.page.get_by_role("dialog", name="Export")).to_contain_text("need the installed app")
    picture = Image.open(io.BytesIO(downloaded(app, "Download PNG")))
    assert picture.width > 600
    assert len(picture.convert("RGB").getcolors(1_000_000)) > 50
    app.page.keyboard.press("Escape")

    open_file(app, "marks.xlsx", b"PK\x03\x04" + bytes(100))
    expect(app.page.get_by_test_id("open-refusal")).to_contain_text("installed app")
    app.page.keyboard.press("Escape")
    open_file(app, "pets.csv", "x;y;class\r\n0,5;1;猫\r\n1,5;2;猫\r\n4;1;狗\r\n5;2,5;狗\r\n".encode("utf-8-sig"))
    app.control("confirm").click()
    expect(app.stage).to_have_attribute("data-points", "4")
    assert app.settle().scene["points"] == [[0.5, 1, "猫"], [1.5, 2, "猫"], [4, 1, "狗"], [5, 2.5, "狗"]]


def test_a_link_says_that_it_waits_and_then_its_formulas_are_typeset(visitor, host):
    sent = example("pinwheel").replace(math=True, title=r"$\frac{2}{\|w\|}$", x_name=r"$\nosuch$")
    host.python_may_load.clear()
    app = visitor()
    app.page.goto(f"{app.url}/?scene={to_link(sent)}")
    expect(app.page.get_by_test_id("site-loading")).to_contain_text("will appear by itself")
    host.python_may_load.set()
    app.settle()
    expect(app.page.get_by_test_id("site-loading")).to_be_hidden()
    # The note lists the formulas that are shown as typed.
    note = app.stage.locator(".note", has_text="as typed")
    expect(note).to_contain_text("nosuch")
    expect(note).not_to_contain_text("frac")


def test_two_sites_on_one_host_keep_their_own_drawings(visitor, host):
    host.folders[f"{BASE}/other"] = host.folders[BASE]
    app = first_picture(visitor())
    app.click(8, 1)
    expect(app.stage).to_have_attribute("data-points", str(COUNT + 1))
    other = first_picture(App(app.page, f"{app.url}/other"))
    assert other.points == COUNT
    other.click(8, 1)
    other.click(8, -1)
    expect(other.stage).to_have_attribute("data-points", str(COUNT + 2))
    assert app.open().points == COUNT + 1
    assert other.open().points == COUNT + 2


def noise(count, classes, **settings):
    points = np.random.default_rng(0).normal(size=(count, 2)).round(3)
    return Scene(points, np.arange(count) % classes, **settings)


def open_scene(app, scene):
    open_file(app, "scene.json", scene_json(scene).encode())
    app.control("confirm").click()
    expect(app.stage).to_have_attribute("data-points", str(len(scene.points)))


def test_long_work_shows_progress_and_ends_and_too_much_is_refused(visitor):
    app = visitor().open()
    worker = app.page.workers[0]
    # The worker tells the page how each job has ended.
    worker.evaluate("""() => {
      const post = self.postMessage;
      self.news = [];
      self.postMessage = (message) => { self.news.push(message.kind); post(message); };
    }""")
    open_scene(app, noise(300, 3, strategy="ww-qp", kernel="rbf", gamma=3, C=100))
    expect(app.stage.locator(".waiting")).to_contain_text("Solving")
    app.control("example").select_option(DEFAULT)
    expect(app.stage).to_have_attribute("data-points", str(COUNT))
    app.settle()
    assert {"progress", "stopped"} <= set(worker.evaluate("self.news"))

    open_scene(app, noise(2001, 2))
    expect(app.stage).to_contain_text("up to 2000 points, and there are 2001")
    expect(app.stage).to_contain_text("installed app")


def test_a_lesson_begins_on_a_dark_phone_before_python_has_loaded(visitor, host):
    lesson = built_in()[0]
    host.python_may_load.clear()
    app = first_picture(visitor(**PHONE, color_scheme="dark"), f"lessons?lesson={lesson.id}")
    expect(app.stage).to_have_attribute("data-palette", "dark")
    expect(app.page.locator("nav a").first).to_have_css("color", "rgb(233, 237, 242)")
    expect(app.page.get_by_role("heading", name=lesson.steps[0].title.say())).to_be_in_viewport()
    expect(app.plane).to_be_in_viewport(ratio=0.7)
    app.page.reload()  # the page has remembered that it was opened, and that must not make it wait
    expect(app.page.get_by_role("heading", name=lesson.steps[0].title.say())).to_be_in_viewport()
    app.control("next").tap()
    host.python_may_load.set()
    expect(app.page.get_by_role("heading", name=lesson.steps[1].title.say())).to_be_in_viewport()
    app.settle()
    assert app.page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_embed_page_follows_its_address_and_keeps_nothing(visitor, host):
    app = visitor()
    host.python_may_load.clear()
    first_picture(app, "embed/")
    host.python_may_load.set()
    app.page.goto(f"{app.url}/embed?lang=zh&theme=dark&scene={to_link(example('xor', count=3))}")
    expect(app.stage).to_have_attribute("data-busy", "false")
    expect(app.stage).to_have_attribute("data-palette", "dark")
    expect(app.stage).to_contain_text("支持向量")
    before = app.points
    app.click(*np.reshape(app.view, (2, 2)).mean(axis=1))
    expect(app.stage).to_have_attribute("data-points", str(before + 1))
    expect(app.stage).to_have_attribute("data-busy", "false")
    link = app.page.get_by_test_id("full-app").get_attribute("href")
    assert len(from_link(link.removeprefix(f"{app.url}/?scene=")).points) == before + 1
    assert app.page.evaluate("localStorage.length + sessionStorage.length") == 0

    app.page.goto(f"{app.url}/embed/?scene=1-broken")
    expect(app.page.locator("main").get_by_role("alert")).to_contain_text("damaged")


@pytest.mark.other_browser
@pytest.mark.parametrize("start", [firefox, webkit])
def test_other_browsers_solve(host, start):
    with start() as driver:
        driver.set_window_size(1366, 900)
        driver.get(f"{host.url}/")
        student = Visitor(driver)
        student.settle(COUNT)
        frames = int(student.run("find('[data-testid=stage]').dataset.frame"))
        student.stroke((8, 1))
        student.settle(COUNT + 1)
        assert int(student.run("find('[data-testid=stage]').dataset.frame")) > frames
        assert student.last_point == pytest.approx([8, 1], abs=0.15)
        assert student.run("find('#failure').hidden")

        # The next visit is served from the offline copy.
        driver.set_script_timeout(120)
        driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
        host.requests.clear()
        driver.get(f"{host.url}/")
        student.settle(COUNT + 1)
        assert not [path for path in host.requests if "/runtime-" in path]
