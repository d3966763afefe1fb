"""Uses the app as a person would. Places are in the plane's own coordinates."""

import json
import os
import shutil
from functools import partial

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

_QUIET = """async (app) => {
  const deadline = performance.now() + 60000;
  for (let quiet = 0; quiet < 3; ) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    quiet = app.querySelector("[data-busy=true]") ? 0 : quiet + 1;
    if (performance.now() > deadline) throw new Error("The page is still busy.");
  }
}"""


def launch(playwright, profile=None, **options):
    """Chromium from $CHROMIUM or PATH, or else the one that Playwright installed. With a profile, its one context."""
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    start = partial(playwright.chromium.launch_persistent_context, profile) if profile else playwright.chromium.launch
    return start(executable_path=found, args=["--disable-gpu"], **options)


class App:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.stage = page.get_by_test_id("stage")
        self.plane = page.get_by_test_id("plane").first

    def open(self, path="", stage=True):
        self.page.goto(f"{self.url}/{path}")
        return self.settle(stage)

    def settle(self, stage=True):
        """Wait until every part of the page has had its answer. One answer may lead to the next question."""
        self.page.locator(".svmviz.header").wait_for(state="attached", timeout=60_000)
        if stage:
            expect(self.stage).to_have_attribute("data-busy", "false")
        self.page.locator(".svmviz.app").evaluate(_QUIET)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

    def go_to(self, title):
        """Another page, by the navigation."""
        self.page.get_by_role("link", name=title, exact=True).locator("visible=true").click()
        expect(self.page.locator("nav a[data-page][aria-current]")).to_have_attribute("aria-label", title)
        return self.settle(stage=False)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def points(self):
        return int(self.stage.get_attribute("data-points"))

    @property
    def frames(self):
        return int(self.stage.get_attribute("data-frame"))

    @property
    def view(self):
        return [float(edge) for edge in self.plane.get_attribute("data-view").split(",")]

    @property
    def scene(self):
        return self.scene_in("main")

    def scene_in(self, slot):
        """The scene as the browser last saved it; None before the first edit."""
        saved = self.page.evaluate("key => sessionStorage.getItem(key)", f"svmviz:2:work:{slot}")
        return saved and json.loads(saved)["scene"]

    def pixel(self, x, y):
        box, (x0, x1, y0, y1) = self.plane.bounding_box(), self.view
        return box["x"] + (x - x0) / (x1 - x0) * box["width"], box["y"] + (y1 - y) / (y1 - y0) * box["height"]

    def click(self, x, y, **options):
        self.page.mouse.click(*self.pixel(x, y), **options)

    def drag(self, start, end, steps=8, release=True):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=steps)
        if release:
            self.page.mouse.up()

    def press(self, name):
        """A button of the stage, also one that is under More."""
        button = self.stage.get_by_role("button", name=name, exact=True)
        if self.stage.locator(f'.menu:not(:popover-open) [aria-label="{name}"]').count() and not button.count():
            self.stage.get_by_role("button", name="More", exact=True).click()
        button.last.click()

    def control(self, name):
        return self.page.locator(f"[data-setting={name}]").locator("visible=true")

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).first.select_option(label=option)

    def type(self, box, text):
        box.fill(text)
        box.press("Enter")
        return self.settle(stage=False)

    def text(self, test_id):
        return self.page.get_by_test_id(test_id).text_content()
