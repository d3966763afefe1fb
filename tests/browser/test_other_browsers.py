"""The basic gestures in Firefox and WebKit, through Selenium: Playwright drives only its own builds of them."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.support.wait import WebDriverWait

from svmviz.course.presets import DEFAULT, preset

pytestmark = pytest.mark.other_browser
COUNT = len(preset(DEFAULT).points)
# The stage may stand in a shadow root, where a selector does not reach.
FIND = """const find = (selector, root = document) => root.querySelector(selector) ??
    [...root.querySelectorAll("*")].map((each) => each.shadowRoot && find(selector, each.shadowRoot)).find(Boolean);"""


def program(name):
    found = shutil.which(name) or shutil.which(name, path=Path(sys.prefix, "geckodriver", "bin"))
    assert found, f"{name} is not installed. With CI set, tools/prepare_tests.sh installs it."
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a virtual screen, on which it cannot composite."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            more = {"DISPLAY": f":{screen.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | more)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        driver.command_executor.client_config.timeout = 60  # or a browser that hangs could not even be closed

    def run(self, script):
        return self.driver.execute_script(f"{FIND} return {script}")

    def until(self, condition):
        return WebDriverWait(self.driver, 60, 0.1, [JavascriptException]).until(lambda _driver: condition())

    def settle(self, points):
        """Wait for a solved picture of so many points."""
        stage = f"find('[data-testid=stage][data-busy=false][data-points=\"{points}\"]')"
        self.until(lambda: self.run(f"{stage}.dataset.frame > 0"))

    @property
    def last_point(self):
        return json.loads(self.run("sessionStorage.getItem('svmviz:2:work:main')"))["scene"]["points"][-1][:2]

    def pixel(self, x, y):
        left, top, width, height, view = self.run(
            "[find('[data-testid=plane]')].flatMap((plane) => { const box = plane.getBoundingClientRect();"
            "return [box.x, box.y, box.width, box.height, plane.dataset.view]; })"
        )
        x0, x1, y0, y1 = map(float, view.split(","))
        return round(left + (x - x0) / (x1 - x0) * width), round(top + (y1 - y) / (y1 - y0) * height)

    def stroke(self, first, *others):
        """Press at the first place, pass through the others and let go."""
        actions = webdriver.ActionChains(self.driver, duration=50).w3c_actions
        actions.pointer_action.move_to_location(*self.pixel(*first)).pointer_down()
        for place in others:
            actions.pointer_action.move_to_location(*self.pixel(*place))
        actions.pointer_action.pointer_up()
        actions.perform()

    def click(self, selector):
        self.until(lambda: self.run(f"find({json.dumps(selector)})")).click()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_add_drag_undo_and_reload(server, start):
    with start() as driver:
        driver.set_window_size(1366, 900)
        driver.get(server.url)
        visitor = Visitor(driver)
        visitor.settle(COUNT)
        visitor.stroke((8, 1))
        visitor.settle(COUNT + 1)
        added = visitor.last_point
        assert added == pytest.approx([8, 1], abs=0.15)

        visitor.stroke(added, (8, -1), (7, -3), (7, -5))
        visitor.until(lambda: visitor.last_point == pytest.approx([7, -5], abs=0.15))
        visitor.click("[data-testid=stage] button[aria-label=Undo]")
        visitor.until(lambda: visitor.last_point == added)

        driver.refresh()
        visitor.settle(COUNT + 1)
        assert visitor.last_point == added
