import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.driver import chart


def test_a_student_errs_sees_the_solution_and_is_reminded_after_a_reload(app):
    page = app.open("practice?kind=margin&variant=1", stage=False).page
    expect(page.get_by_role("row")).to_have_count(4)
    boxes = page.get_by_test_id("stForm").get_by_role("textbox")
    for number, text in enumerate(("1/2", "0,5", "-2", "9")):
        boxes.nth(number).fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not quite")).to_be_visible()
    expect(page.get_by_text("The two classes come closest")).to_be_visible()
    expect(chart(page, "practice-plane")).to_contain_text("Δ = 2/‖w‖")
    app.settle(stage=False).page.reload()
    expect(page.get_by_role("radio", name=re.compile("flag.*the width"))).to_be_visible()


def test_the_key_of_any_variant_downloads_in_the_visitors_language(new_page, server):
    page = new_page(locale="zh-CN")
    page.goto(f"{server.url}/practice")
    page.get_by_role("button", name="打印").click()
    page.get_by_role("spinbutton").fill("42")
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.locator(".st-key-key-42").get_by_role("button").click()
    text = PdfReader(io.BytesIO(download.value.path().read_bytes())).pages[0].extract_text()
    assert download.value.suggested_filename == "key-42.pdf"
    assert "K(x," in text and "Variant" not in text  # Chinese itself may be drawn as outlines
