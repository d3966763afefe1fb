import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import App, launch
from tests.browser.server import Server
from tests.site.hosting import FileServer, built_site

USUAL = {"viewport": {"width": 1366, "height": 768}, "locale": "en-GB"}


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with FileServer(built_site(tmp_path_factory)) as running:
        yield running


@pytest.fixture(params=["server", pytest.param("site", marks=pytest.mark.node)])
def either_app(request, page):
    """The installed app, and then the static site."""
    return App(page, request.getfixturevalue(request.param).url)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def profile(playwright, tmp_path_factory):
    """A profile on disk keeps Streamlit's compiled JavaScript, which halves the cost of opening a page."""
    with launch(playwright, tmp_path_factory.mktemp("profile"), **USUAL) as context:
        yield context


@pytest.fixture
def watched():
    """An error in our scripts fails the test."""
    errors = []

    def watch(page):
        page.on("pageerror", lambda error: errors.append(error.stack) if "_svmviz" in (error.stack or "") else None)
        return page

    yield watch
    assert not errors


@pytest.fixture
def new_page(browser, watched):
    """Makes pages, each in a browser profile of its own."""
    contexts = []

    def make(**options):
        contexts.append(browser.new_context(**USUAL | options))
        return watched(contexts[-1].new_page())

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def page(profile, watched):
    """A tab of a browser that holds nothing of an earlier test's but its caches."""
    page, origins = watched(profile.new_page()), set()
    page.on("framenavigated", lambda frame: origins.add("/".join(frame.url.split("/")[:3])))
    yield page
    blank, *opened = profile.pages
    for each in opened:
        each.close()
    for origin in origins:
        wipe = {"origin": origin, "storageTypes": "local_storage,cookies,indexeddb"}
        profile.new_cdp_session(blank).send("Storage.clearDataForOrigin", wipe)
    profile.clear_permissions()


@pytest.fixture
def app(page, server):
    return App(page, server.url)
