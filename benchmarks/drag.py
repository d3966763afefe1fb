"""Solved frames painted in Chromium during a drag, against the release."""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import orjson
from playwright.sync_api import expect, sync_playwright

from benchmarks.common import Row, plain_ring, release, report
from svmviz import Scene, load
from tests.browser.driver import App, launch
from tests.browser.server import ROOT, Server

SECONDS, ROUNDS = 8, 3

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


def _drag(page: Any, server: Server, scene: Scene) -> list[float]:
    """Solved frames, and refreshes of the display, a second."""
    app = App(page, server.url)
    page.goto(server.url)
    expect(app.stage).to_have_attribute("data-points", str(len(scene.points)))
    expect(app.stage).to_have_attribute("data-busy", "false")
    page.wait_for_timeout(2000)  # for the rest of the page
    view = app.view
    app.drag(scene.points[0], (1, 1), release=False)
    rates: list[float] = app.plane.evaluate(_CIRCLE, [*app.pixel(0, 0), SECONDS])
    assert (app.view, app.points) == (view, len(scene.points)), "the drag held no point"
    page.context.close()
    return rates


def rows() -> list[Row]:
    found = []
    with sync_playwright() as playwright, release() as old:
        page = partial(launch(playwright).new_page, viewport={"width": 1366, "height": 768})
        for classes, points in ((3, 150), (10, 1000)):
            with _serving(classes, points) as ours, _serving(classes, points, old) as theirs:
                rates = [[_drag(page(), *side)[0] for side in (ours, theirs)] for _round in range(ROUNDS)]
            now, before = map(statistics.median, zip(*rates, strict=True))
            work = f"solved frames during a drag, against the release: {classes} classes, {points} points"
            found.append((work, f"{now / before:.2f}× ({now:.1f} against {before:.1f} a second)", "1×"))
    return found


if __name__ == "__main__":
    report(rows())
