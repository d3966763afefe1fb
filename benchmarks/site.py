"""The static site against the app: its first picture, its download, a second visit, a drag, and its memory."""

import statistics
import tempfile
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.common import Row, report, ring_of_blobs
from benchmarks.drag import compare_drags
from svmviz import save
from svmviz.course.lessons import built_in
from svmviz.site.builder import build_site
from tests.browser.driver import App, launch
from tests.browser.server import Server
from tests.browser.site_visits import wait_until_stored
from tests.site.hosting import FileServer

ROUNDS = 3
RETURN_VISITS = 4
_SCREEN = {"width": 1366, "height": 768}
# Notes, in the page's own clock, when a stage first shows a picture, and when the solver has first answered everything.
_WATCH = """{
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attach.call(this, options);
    new MutationObserver((changes) => {
      for (const { target } of changes) {
        if (target.dataset.frame > 0) window.pictured ??= performance.now();
        if (target.dataset.frame > 0 && target.dataset.busy === "false") window.answered ??= performance.now();
      }
    }).observe(root, { subtree: true, attributeFilter: ["data-frame", "data-busy"] });
    return root;
  };
}"""
_GO = "url => { history.pushState(null, '', url); dispatchEvent(new Event('popstate')); }"


def _milliseconds(context: Any, address: str, moment: str) -> float:
    """Open an address in a new tab, and return when the moment "pictured" or "answered" came."""
    with context.new_page() as page:
        page.add_init_script(_WATCH)
        page.goto(address)
        return float(page.wait_for_function(f"window.{moment}", timeout=120_000).json_value())


def _first_visit(browser: Any, address: str, moment: str = "pictured") -> float:
    with browser.new_context(viewport=_SCREEN) as context:
        return _milliseconds(context, address, moment)


def _first_picture(browser: Any, site: FileServer, app: Server, path: str, work: str) -> list[Row]:
    """Return the rows about one page's first picture."""
    times = [[_first_visit(browser, f"{host.url}/{path}") for host in (site, app)] for _round in range(ROUNDS + 1)]
    ours, theirs = map(statistics.median, zip(*times[1:], strict=True))
    site.requests.clear()
    site.missing = ["/solver-"]  # so the picture is known to need no Python
    _first_visit(browser, f"{site.url}/{path}")
    size = site.gzipped_size()
    site.missing = []
    return [
        (f"the site: {work}", f"{ours / theirs:.2f} of the app's ({ours:,.0f} ms against {theirs:,.0f} ms)", "a third"),
        ("the site: downloaded for that, without Python, gzipped", f"{size / 1000:,.0f} kB", "400 kB"),
    ]


def _download(browser: Any, site: FileServer) -> Row:
    site.requests.clear()
    seconds = _first_visit(browser, f"{site.url}/", "answered") / 1000
    assert not [path for path in site.requests if "plotly" in path or "highs" in path]
    measured = f"{site.gzipped_size() / 1e6:.1f} MB ({seconds:.1f} s from this computer)"
    return "the site: downloaded until the solver answers, gzipped", measured, "15 MB"


def _return_visits(playwright: Any, site: FileServer) -> list[float]:
    """Return the times until the solver answers, on the visits after the first. The profile is on disk, as usual."""
    with tempfile.TemporaryDirectory() as profile, launch(playwright, profile, viewport=_SCREEN) as context:
        with context.new_page() as page:
            wait_until_stored(App(page, site.url).open())
        return [_milliseconds(context, f"{site.url}/", "answered") for _visit in range(RETURN_VISITS)]


def _returning(playwright: Any, browser: Any, site: FileServer, app: Server) -> list[Row]:
    """Return the rows about the second visit and a later one, by which the browser has kept Python's compiled code."""
    rounds = []
    for _round in range(ROUNDS):
        apps_times = [_first_visit(browser, f"{app.url}/")]
        second, *_between, later = _return_visits(playwright, site)
        apps_times.append(_first_visit(browser, f"{app.url}/"))
        rounds.append((second, later, statistics.mean(apps_times)))
    second, later, apps_time = map(statistics.median, zip(*rounds, strict=True))
    found = []
    for visit, ours in (("a second visit", second), ("a fifth visit", later)):
        measured = f"{ours / apps_time:.2f} of the app's first picture ({ours:,.0f} ms against {apps_time:,.0f} ms)"
        found.append((f"the site: {visit}, until the solver answers", measured, "at most 2"))
    return found


def _dragging(browser: Any, folder: Path) -> Row:
    scene = ring_of_blobs(3, 150, aspect=1, probes=[[0, 0]])
    save(scene, folder / "scene.json")
    build_site(folder / "drag", scene)
    with FileServer(folder / "drag") as site, Server(folder / "scene.json") as app:
        measured = compare_drags(browser, site, app, scene)
    return "the site: solved frames during a drag, against the app: 3 classes, 150 points, RBF", measured, "0.6"


def _take_the_course(app: App) -> None:
    """Show every page of every lesson, and the outcome of every prediction, without loading the page again."""
    for lesson in built_in():
        for step in lesson.addresses:
            address = f"{app.url}/lessons/?lesson={lesson.id}&step={step}"
            app.page.evaluate(_GO, address)
            app.settle(stage=False)
            reveal = app.page.locator("[data-testid=choice], [data-setting=show]").first
            if reveal.is_visible():
                reveal.click()
                app.settle(stage=False)


def _tabs_megabytes(browser: Any) -> tuple[float, float]:
    """Return two sizes of the largest renderer, which holds the page and its workers. It needs Linux.

    The first is its private memory, which is what Chrome's task manager shows for a tab. The second adds the memory
    that it shares with other processes, such as the browser's own program.
    """
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(process["id"]) for process in processes if process["type"] == "renderer"]
    memory = max((renderer.memory_info() for renderer in renderers), key=lambda memory: memory.rss)
    return (memory.rss - memory.shared) / 1e6, memory.rss / 1e6


def _memory(browser: Any, site: FileServer) -> Row:
    sizes = []
    with browser.new_context(viewport=_SCREEN) as context:
        app = App(context.new_page(), site.url).open()
        for _round in range(ROUNDS):
            _take_the_course(app)
            app.page.request_gc()
            sizes.append(_tabs_megabytes(browser))
    measured = (
        ", ".join(f"{private:.0f}" for private, _all in sizes) + f" MB ({sizes[-1][1]:.0f} MB with shared memory)"
    )
    return (
        "the site: the tab's memory after each of three rounds of all the lessons",
        measured,
        "under 500 MB, and level",
    )


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright, launch(playwright) as browser:
        folder = Path(name)
        build_site(folder / "site")
        with FileServer(folder / "site") as site:
            with Server() as app:
                playground = _first_picture(browser, site, app, "", "the first picture")
                path = f"lessons?lesson={built_in()[0].id}"
                lesson = _first_picture(browser, site, app, path, "a lesson's first text and picture")
                returning = _returning(playwright, browser, site, app)
            found = [*playground, *lesson, _download(browser, site), *returning]
            return [*found, _dragging(browser, folder), _memory(browser, site)]


if __name__ == "__main__":
    report(rows())
