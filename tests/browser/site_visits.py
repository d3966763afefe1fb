"""What the tests of the static site share: a host of their own, and visitors whose errors fail the test."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App
from tests.site.hosting import FileServer, built_site

MARKS = [pytest.mark.node, pytest.mark.timeout(600)]
_IS_STORED = """async (root) => {
  await navigator.serviceWorker.ready;
  while (!navigator.serviceWorker.controller?.scriptURL.startsWith(root)) await new Promise((go) => setTimeout(go, 50));
}"""


@pytest.fixture
def host(tmp_path_factory):
    with FileServer(built_site(tmp_path_factory)) as running:
        yield running


@pytest.fixture
def visitor(host, new_page):
    """Makes visitors. None may meet a Python traceback, or ask another host for anything."""
    faults = []

    def note_request(request):
        if not request.url.startswith((host.origin, "blob:", "data:", "file:")):
            faults.append(request.url)

    def make(**options):
        page = new_page(**options)
        page.on("console", lambda message: faults.append(message.text) if "Traceback" in message.text else None)
        page.context.on("request", note_request)
        return App(page, host.url)

    yield make
    assert not faults


def first_picture(app, path=""):
    """Open a page, and wait only for its prepared picture."""
    app.page.goto(f"{app.url}/{path}")
    expect(app.stage).to_have_attribute("data-frame", re.compile("[1-9]"))
    return app


def wait_until_stored(app):
    """Wait until the service worker holds the whole site, and serves this page."""
    app.page.evaluate(_IS_STORED, f"{app.url}/")


def downloaded(app, button):
    with app.page.expect_download() as download:
        app.button(button).click()
    return download.value.path().read_bytes()
