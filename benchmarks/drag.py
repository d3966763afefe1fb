"""Solved frames painted in Chromium during a drag, against the release."""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
from playwright.sync_api import expect, sync_playwright

from benchmarks.common import Row, plain_ring, release, report
from svmviz import Scene, load
from tests.browser.driver import App, launch
from tests.browser.server import ROOT, Server

SECONDS = 2.5  # once round the circle
ROUNDS = 15

# Moves the held pointer once for each refresh of the display, and counts the refreshes and the solved frames.
_CIRCLE = """async (plane, [x, y, seconds]) => {
  const stage = plane.closest("[data-testid=stage]");
  const [first, began] = [Number(stage.dataset.frame), performance.now()];
  let refreshes = 0;
  for (; performance.now() - began < 1000 * seconds; refreshes++) {
    const turn = (performance.now() - began) / 400;
    const at = { clientX: x + 110 * Math.cos(turn), clientY: y + 110 * Math.sin(turn) };
    plane.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
    await new Promise(requestAnimationFrame);
  }
  return [(stage.dataset.frame - first) / seconds, refreshes / seconds];
}"""


@contextmanager
def _serving(classes: int, points: int, folder: Path = ROOT) -> Iterator[tuple[Server, Scene]]:
    """The app of that folder, opened on a file that the release can read too."""
    with tempfile.TemporaryDirectory() as name:
        file = Path(name, "scene.json")
        file.write_bytes(orjson.dumps({"format": "svmviz-scene", "version": 1} | plain_ring(classes, points)))
        with Server(file, folder=folder) as server:
            yield server, load(file)


def _holding_a_point(browser: Any, host: Any, scene: Scene) -> App:
    """Return a new page of the host's, in which the pointer holds the scene's first point."""
    app = App(browser.new_page(viewport={"width": 1366, "height": 768}), host.url)
    app.page.goto(f"{host.url}/")
    expect(app.stage).to_have_attribute("data-points", str(len(scene.points)))
    expect(app.stage).to_have_attribute("data-busy", "false")
    app.page.wait_for_timeout(2000)  # for the rest of the page
    app.drag(scene.points[0], (1, 1), release=False)
    return app


def _frames_a_second(app: App) -> float:
    """Move the held point for one round, and return the rate of solved frames."""
    before = (app.view, app.points)
    frames, _refreshes = app.plane.evaluate(_CIRCLE, [*app.pixel(0, 0), SECONDS])
    assert (app.view, app.points) == before, "the drag held no point"
    app.page.wait_for_timeout(300)  # for the last frame, which must not disturb the other side
    return float(frames)


def compare_drags(browser: Any, ours: Any, theirs: Any, scene: Scene) -> str:
    """Return the ratio of two hosts' frame rates. The rounds are short and alternate, so both meet the same noise."""
    apps = [_holding_a_point(browser, host, scene) for host in (ours, theirs)]
    rounds = [[_frames_a_second(app) for app in apps] for _round in range(ROUNDS)]
    for app in apps:
        app.page.context.close()
    our_rate, their_rate = map(statistics.median, zip(*rounds, strict=True))
    return f"{our_rate / their_rate:.2f}× ({our_rate:.1f} against {their_rate:.1f} a second)"


def rows() -> list[Row]:
    found = []
    with sync_playwright() as playwright, release() as old:
        browser = launch(playwright)
        for classes, points in ((3, 150), (10, 1000)):
            with _serving(classes, points) as (ours, scene), _serving(classes, points, old) as (theirs, _scene):
                figure = compare_drags(browser, ours, theirs, scene)
            work = f"solved frames during a drag, against the release: {classes} classes, {points} points"
            found.append((work, figure, "1×"))
    return found


if __name__ == "__main__":
    report(rows())
