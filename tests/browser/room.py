"""The two people of test_room.py, each run as a program in a network namespace. They print what they saw."""

import io
import json
import subprocess
import sys

import zxingcpp
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import App, launch
from tests.browser.server import Server


def lecturer(page, students_namespace):
    with Server("pinwheel", "--host", "0.0.0.0", "--workers", "0") as server:
        app = App(page, server.url).open()
        app.press("Present")
        app.press("QR code")
        menu = app.stage.get_by_role("dialog").get_by_role("combobox")
        menu.select_option(index=1)
        code = app.settle().stage.get_by_role("dialog").locator("canvas")
        link = zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text
        student = ["ip", "netns", "exec", students_namespace, sys.executable, "-m", __spec__.name, "student", link]
        points = json.loads(subprocess.run(student, stdout=subprocess.PIPE, check=True).stdout)
        return {"printed": server.output(), "port": server.port, "link": link, "points": points}


def student(page, link):
    page.goto(link)
    stage = page.get_by_test_id("stage")
    expect(stage).not_to_have_attribute("data-frame", "0")
    return int(stage.get_attribute("data-points"))


if __name__ == "__main__":
    with sync_playwright() as playwright:
        person = {"lecturer": lecturer, "student": student}[sys.argv[1]]
        print(json.dumps(person(launch(playwright).new_page(locale="en-GB"), sys.argv[2])))
