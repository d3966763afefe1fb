"""Solved frames painted in Chromium during a drag, against the updates of the baseline page."""

from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.common import Row, report, ring_of_blobs
from svmviz.files import to_link
from tests.browser.driver import App, launch
from tests.browser.server import Server

SECONDS = 8
_BASELINE = ("-m", "streamlit", "run", "benchmarks/baseline_page.py", "--server.port", "{port}", "--server.headless=1")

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

# Presses the button as soon as the last press's picture has loaded.
_PRESS = """async (button, seconds) => {
  const picture = () => document.querySelector("[data-testid=stMain] img");
  const began = performance.now();
  let updates = 0;
  for (; performance.now() - began < 1000 * seconds; updates++) {
    const old = picture().src;
    button.click();
    while (!(picture()?.complete && picture().src !== old)) await new Promise(requestAnimationFrame);
  }
  return (1000 * updates) / (performance.now() - began);
}"""


def _ours(page: Any) -> list[float]:
    scene = ring_of_blobs(3, 150, probes=[[0, 0]])
    with Server() as server:
        app = App(page, server.url).open(f"?scene={to_link(scene)}")
        app.drag(scene.points[0], (1, 1), release=False)
        rates: list[float] = app.plane.evaluate(_CIRCLE, [*app.pixel(0, 0), SECONDS])
        page.mouse.up()
        assert app.settle().scene["points"][0][:2] != scene.points[0].tolist(), "the drag moved no point"
        page.close()
    return rates


def _baseline(page: Any) -> float:
    with Server(command=_BASELINE) as server:
        page.goto(server.url)
        page.get_by_test_id("stMain").locator("img").wait_for()
        button = page.get_by_role("button", name="Move")
        button.evaluate(_PRESS, 1)
        return float(button.evaluate(_PRESS, SECONDS))


def rows() -> list[Row]:
    with sync_playwright() as playwright:
        browser = launch(playwright).new_context(viewport={"width": 1366, "height": 768})
        frames, refreshes = _ours(browser.new_page())
        updates = _baseline(browser.new_page())
    measured = (
        f"{frames / updates:.1f}× ({frames:.1f} against {updates:.2f} a second; the display ran at {refreshes:.0f})"
    )
    return [("solved frames during a drag: 3 classes, 150 points, RBF", measured, "20×, or the display's rate")]


if __name__ == "__main__":
    report(rows())
