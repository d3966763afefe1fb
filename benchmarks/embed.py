"""The embed page against the app, from the address to the first solved picture, in a browser with an empty cache."""

import statistics
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.common import Row, report
from svmviz.course.presets import DEFAULT, preset
from svmviz.files import to_link
from tests.browser.driver import launch
from tests.browser.server import Server

ROUNDS = 5
# Notes, in the page's own clock, when a stage first shows a solved picture.
_WATCH = """{
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attach.call(this, options);
    new MutationObserver((changes) => {
      if (changes.some(({ target }) => target.dataset.frame > 0)) window.pictured ??= performance.now();
    }).observe(root, { subtree: true, attributeFilter: ["data-frame"] });
    return root;
  };
}"""


def _first_picture(browser: Any, address: str) -> tuple[float, float]:
    """Milliseconds, and the bytes received over HTTP and sockets."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page, sizes = context.new_page(), []
        page.add_init_script(_WATCH)
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        network.on("Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"])))
        network.send("Network.enable")
        page.goto(address)
        return page.wait_for_function("window.pictured").json_value(), sum(sizes)


def rows() -> list[Row]:
    token = to_link(preset(DEFAULT))
    with Server() as server, sync_playwright() as playwright:
        browser, addresses = launch(playwright), [f"{server.url}/{page}?scene={token}" for page in ("embed", "")]
        _warm_up, *rounds = ([_first_picture(browser, each) for each in addresses] for _round in range(ROUNDS + 1))
    (ours, size), (apps, app_size) = (
        map(statistics.median, zip(*results, strict=True)) for results in zip(*rounds, strict=True)
    )
    time = f"{ours / apps:.2f} of the app's ({ours:,.0f} ms against {apps:,.0f} ms)"
    return [
        ("the embed page: time to its first picture", time, "a quarter of the app's"),
        ("the embed page: received by then", f"{size / 1000:,.0f} kB (the app: {app_size / 1000:,.0f} kB)", "300 kB"),
    ]


if __name__ == "__main__":
    report(rows())
