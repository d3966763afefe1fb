"""From a choice in the sidebar to its painted frame, against release bdf8fe6, whose menus were Streamlit's."""

import statistics
from typing import Any

from playwright.sync_api import expect, sync_playwright

from benchmarks.common import Row, ratio, release, report
from tests.browser.driver import App, launch
from tests.browser.server import Server

ROUNDS = 5
_CHOICES = [("Strategy", "One-vs-rest"), ("Kernel", "RBF"), ("Strategy", "One-vs-one"), ("Kernel", "Linear")]

# The time from the last click or change to the next solved picture.
_STOPWATCH = """stage => {
  let began;
  for (const kind of ["pointerup", "input"]) addEventListener(kind, () => { began = performance.now(); }, true);
  window.taken = new Promise((resolve) =>
    new MutationObserver(() => resolve(performance.now() - began)).observe(stage, { attributeFilter: ["data-frame"] }));
}"""


def _seconds(app: Any, label: str, option: str) -> float:
    expect(app.stage).to_have_attribute("data-busy", "false")
    expect(app.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    app.page.wait_for_timeout(700)  # as between two choices of a person's
    app.stage.evaluate(_STOPWATCH)
    app.choose(label, option)
    return float(app.page.evaluate("taken")) / 1000


def rows() -> list[Row]:
    with release() as folder, sync_playwright() as playwright, Server() as ours, Server(folder=folder) as theirs:
        browser = launch(playwright)
        apps = [App(browser.new_page(viewport={"width": 1366, "height": 768}), s.url) for s in (ours, theirs)]
        for app in apps:
            app.page.goto(app.url)
        times = [[_seconds(app, *choice) for app in apps] for choice in _CHOICES * (ROUNDS + 1)]
    now, before = (statistics.median(each) for each in zip(*times[len(_CHOICES) :], strict=True))
    return [("a change of strategy or kernel, to its picture", ratio(now, before), "3×")]


if __name__ == "__main__":
    report(rows())
