"""The ways to start the app, and what happens when the server or the socket goes away."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from svmviz import save
from svmviz.course.presets import DEFAULT, preset
from tests.browser.driver import App
from tests.browser.server import ROOT, Server
from tests.samples import endless

COUNT = len(preset(DEFAULT).points)
STREAMLIT_RUN = ("-m", "streamlit", "run", "app.py", "--server.port", "{port}", "--server.headless=true")


def assert_live(app):
    """The picture follows while the button is still down, which takes the socket."""
    app.click(1, 1)
    before = app.settle().frames
    app.drag((1, 1), (1, -1), release=False)
    app.page.wait_for_function("([stage, n]) => stage.dataset.frame > n", arg=[app.stage.element_handle(), before])
    app.page.mouse.up()
    expect(app.settle().stage.locator(".hint")).not_to_contain_text("connection")


@pytest.mark.parametrize("how", [{"command": STREAMLIT_RUN}, {"base": "course/svm"}], ids=["app.py", "base path"])
def test_the_app_is_live_and_asks_nothing_of_any_other_host(page, how):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    with Server(**how) as server:
        app = App(page, server.url).open()
        assert_live(app)
        app.go_to("Inside the machine")
        assert not re.search("Traceback|restart streamlit|usage statistics|Email", server.output())
    assert [url for url in asked if url.startswith("http") and not url.startswith(server.url)] == []


def test_the_app_works_with_the_oldest_streamlit_that_it_allows(new_page, tmp_path, monkeypatch):
    oldest = re.search(r'"streamlit>=([\d.]+)', (ROOT / "pyproject.toml").read_text(encoding="utf-8"))[1]
    folder = tmp_path / "site-packages"  # in a folder of any other name, Streamlit takes itself to be in development
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", folder]
    subprocess.run([*pip, f"streamlit=={oldest}"], check=True)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    script = "import streamlit, svmviz.cli; print(streamlit.__version__, flush=True); svmviz.cli.main()"
    with Server(command=("-c", script, "--port", "{port}", "--no-browser")) as server:
        app = App(new_page(), server.url).open()
        assert_live(app)
        app.page.get_by_role("radio", name="中文").click()
        expect(app.go_to("练习").page.get_by_test_id("question-plane")).to_be_visible()
        app.page.go_back()
        assert app.settle().points == COUNT + 1
        assert server.output().startswith(oldest) and "Traceback" not in server.output()


def test_a_wheel_holds_all_that_the_app_needs(page, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target"]
    subprocess.run([*pip, tmp_path, ROOT], check=True)
    script = "import svmviz.cli as cli; print(cli.__file__, flush=True); cli.main()"
    with Server(command=("-c", script, "--port", "{port}", "--no-browser"), folder=tmp_path) as server:
        app = App(page, server.url).open()
        assert_live(app)
        app.open("lessons?lesson=kernels&step=1")
        page.get_by_role("radio", name="中文").click()
        expect(page.get_by_role("link", name="课程")).to_be_visible()
        assert server.output().startswith(str(tmp_path))


def test_no_point_is_lost_when_the_server_restarts(page):
    with Server() as server:
        app = App(page, server.url).open()
        app.choose("Strategy", "One-vs-rest")
        app.settle().click(-9, -6)
        app.settle()
        server.stop()
        app.click(-9, -5)
        expect(page.get_by_test_id("notices")).to_contain_text("server does not answer")
        with page.expect_console_message(lambda said: "Is Streamlit still running" in said.text, timeout=60_000):
            pass
        expect(page.get_by_role("dialog")).to_have_count(0)
        app.choose("Kernel", "RBF")
        server.start()
        expect(page.get_by_text(f"of {COUNT + 2} training points")).to_be_attached(timeout=90_000)
        assert_live(app.settle())
        assert (app.points, app.scene["strategy"], app.scene["kernel"]) == (COUNT + 3, "ovr", "rbf")


def test_the_socket_comes_back_after_a_drop(app):
    sockets = []
    app.page.route_web_socket("**/_svmviz/socket", lambda route: sockets.append((route, route.connect_to_server())))
    app.open()
    sockets[0][0].close()
    app.click(-9, -6)
    expect(app.stage.locator(".hint")).not_to_contain_text("connection")
    assert_live(app.settle())
    assert (app.points, len(sockets)) == (COUNT + 2, 2)


def test_a_long_solve_shows_progress_and_gives_way_to_a_new_setting(page, tmp_path):
    save(endless(), tmp_path / "slow.json")
    with Server(tmp_path / "slow.json") as server:
        page.goto(server.url)
        app = App(page, server.url)
        expect(app.stage.get_by_role("status")).to_contain_text("/ 20")
        app.choose("Example", "Six points, to solve on paper")
        assert app.settle().points == 6
        assert "Traceback" not in server.output()


def test_a_port_that_is_taken_is_one_line(server):
    done = subprocess.run(server.command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert re.fullmatch(f".*Port {server.port} is not available\n", done.stderr)


def test_the_stage_appears_when_its_modules_come_after_a_rerun(app):
    held = []
    app.page.route("**/stage.js", lambda route: held.append(route))
    with app.page.expect_request("**/stage.js"):
        app.page.goto(app.url)
    expect(app.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    app.page.get_by_role("link", name="Compare").click()
    app.page.wait_for_url("**/compare")
    held[0].continue_()
    expect(app.settle().page.get_by_test_id("plane")).to_have_count(3)
