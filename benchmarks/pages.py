"""From a click to its result on the screen, against the release: a lesson's next step, and a practice answer."""

import statistics
from collections.abc import Callable
from typing import Any

from playwright.sync_api import expect, sync_playwright

from benchmarks.common import Row, ratio, release, report
from svmviz.course.practice import make_question
from tests.browser.driver import App, launch
from tests.browser.server import Server

ROUNDS = 15
_PAUSE = 1000  # milliseconds, as between two clicks of a person's

# It is settled with the milliseconds from the next click until a text is on the page, and a stage, if one is given,
# has painted a new frame. The text may be in Streamlit's page, or in the shadow root of ours.
_STOPWATCH = """([text, stage]) => {
  const roots = [document.body, ...[...document.querySelectorAll("div")].flatMap((div) => div.shadowRoot ?? [])];
  const frame = stage?.dataset.frame;
  const done = () => roots.some((root) => root.textContent.includes(text)) && (!stage || stage.dataset.frame !== frame);
  window.taken = new Promise((resolve) =>
    addEventListener("click", async () => {
      const began = performance.now();
      do await new Promise(requestAnimationFrame);
      while (!done());
      resolve(performance.now() - began);
    }, { capture: true, once: true }));
}"""


def _time(app: App, button: str, text: str, stage: Any = None) -> float:
    app.page.wait_for_timeout(_PAUSE)
    app.page.evaluate(_STOPWATCH, [text, stage])
    app.page.get_by_role("button", name=button).last.click()
    return float(app.page.evaluate("taken")) / 1000


def _next_step(app: App, _round: int) -> float:
    app.page.goto(f"{app.url}/lessons?lesson=support-vectors&step=1")
    expect(app.stage).to_have_attribute("data-busy", "false")
    return _time(app, "Next", "Feel the difference", app.stage.element_handle())


def _check_an_answer(app: App, round: int) -> float:
    app.page.goto(f"{app.url}/practice?kind=margin&variant={round + 1}")
    for number, blank in enumerate(make_question("margin", round + 1).all_blanks):
        app.page.get_by_role("textbox").nth(number).fill(f"{blank.value:.2f}")
    return _time(app, "Check", "Correct!")


def _compare(apps: list[App], measure: Callable[[App, int], float]) -> str:
    _warm_up, *times = ([measure(app, round) for app in apps] for round in range(ROUNDS + 1))
    now, before = (statistics.median(side) for side in zip(*times, strict=True))
    return ratio(now, before)


def rows() -> list[Row]:
    with release() as folder, sync_playwright() as playwright, Server() as ours, Server(folder=folder) as theirs:
        browser = launch(playwright)
        window = {"width": 1366, "height": 768}
        apps = [App(browser.new_page(viewport=window), server.url) for server in (ours, theirs)]
        return [
            ("the next step of a lesson, to its text and its picture", _compare(apps, _next_step), "3×"),
            ("checking a practice answer", _compare(apps, _check_an_answer), "3×"),
        ]


if __name__ == "__main__":
    report(rows())
