"""From its address to its painted planes: the Compare page against the Playground, each in a new browser profile."""

import statistics
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.common import Row, report
from tests.browser.driver import App, launch
from tests.browser.server import Server

ROUNDS = 5

# Streamlit mounts the stage in a shadow root. It gives the seconds since the address, and the bytes fetched by then.
_PAINTED = """async () => {
  const painted = ({ shadowRoot }) => Number(shadowRoot?.querySelector("[data-testid=stage]")?.dataset.frame);
  while (![...document.querySelectorAll("[data-testid=stMain] div")].some(painted))
    await new Promise(requestAnimationFrame);
  const bytes = performance.getEntriesByType("resource").reduce((sum, each) => sum + each.transferSize, 0);
  return [performance.now() / 1000, bytes];
}"""


def _visit(browser: Any, url: str, path: str) -> list[float]:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script("performance.setResourceTimingBufferSize(1000)")
    page.goto(f"{url}/{path}", wait_until="commit")
    measured: list[float] = page.evaluate(_PAINTED)
    App(page, url).settle()  # or what is left of this visit would slow the next
    page.close()
    return measured


def rows() -> list[Row]:
    with Server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        _warm_up, *visits = ([_visit(browser, server.url, path) for path in ("compare", "")] for _ in range(ROUNDS + 1))
    (ours, our_bytes), (theirs, their_bytes) = (
        [statistics.median(visit[page][figure] for visit in visits) for figure in (0, 1)] for page in (0, 1)
    )
    sizes = f"{our_bytes / 1e6:.1f} against {their_bytes / 1e6:.1f} MB"
    measured = f"{ours / theirs:.2f}× ({ours:.2f} against {theirs:.2f} s; {sizes})"
    return [("Compare, from its address to its planes, against the Playground", measured, "at most 1.3×")]


if __name__ == "__main__":
    report(rows())
