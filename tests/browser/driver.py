"""Uses the app as a person would. Places are in the plane's own coordinates."""

import json
import os
import shutil

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def launch(playwright):
    """Chromium from $CHROMIUM or PATH, or else the one that Playwright installed."""
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    return playwright.chromium.launch(executable_path=found, args=["--disable-gpu"])


class App:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.stage = page.get_by_test_id("stage")
        self.plane = page.get_by_test_id("plane").first

    def open(self, path="", stage=True):
        self.page.goto(f"{self.url}/{path}")
        return self.settle(stage)

    def settle(self, stage=True):
        """Wait until the stage has painted and Streamlit has finished, twice in a row."""
        for _time in range(2):
            if stage:
                expect(self.stage).to_have_attribute("data-busy", "false")
            expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
            self.page.wait_for_timeout(120)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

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
        """The scene as the browser last saved it; None before the first edit."""
        saved = self.page.evaluate("sessionStorage.getItem('svmviz:1:scene:main')")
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
        """A button of the stage."""
        self.stage.get_by_role("button", name=name, exact=True).click()

    def choose(self, label, option):
        """An option of one of Streamlit's select boxes."""
        self.page.get_by_test_id("stSelectbox").filter(has_text=label).first.get_by_role("combobox").click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def text(self, test_id):
        return self.page.get_by_test_id(test_id).text_content()
