import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import App, launch
from tests.browser.server import Server


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Makes pages, each in a fresh browser profile. An error in our scripts fails the test."""
    contexts, errors = [], []

    def make(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1366, "height": 768}, "locale": "en-GB"} | options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack) if "_svmviz" in (error.stack or "") else None)
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def app(page, server):
    return App(page, server.url)
