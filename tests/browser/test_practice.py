import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from svmviz.course.practice import make_question
from tests.browser.driver import App


def test_a_student_errs_sees_the_solution_and_is_reminded_after_a_reload(either_app):
    app = either_app.open("practice?kind=margin&variant=1", stage=False)
    page = app.page
    expect(page.get_by_role("row")).to_have_count(4)
    page.get_by_role("textbox").first.click()
    for text in ("1/2", "0,5", "-2"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.type("9")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not quite")).to_be_visible()
    expect(page.get_by_role("table").last).to_contain_text(re.compile("✗ 1/2.*✗ 0,5.*✗ -2.*✗ 9"))
    expect(page.get_by_text("come closest")).to_be_visible()
    app.settle(stage=False).page.reload()
    expect(page.get_by_role("radio", name=re.compile("⚑.*the width"))).to_be_visible()


def test_on_a_phone_every_column_is_seen_or_announced_and_the_last_answer_needs_no_enter(new_page, either_app):
    app = App(new_page(viewport={"width": 390, "height": 844}), either_app.url)
    page = app.open("practice?kind=code&variant=61767", stage=False).page
    cue = page.get_by_text("This table has more columns")
    page.get_by_role("table").scroll_into_view_if_needed()
    expect(page.get_by_role("columnheader").nth(7)).to_be_in_viewport(ratio=0.99)
    expect(cue).to_have_count(0)
    page.set_viewport_size({"width": 260, "height": 844})
    expect(cue).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 844})

    *distances, winner = make_question("code", 61767).all_blanks
    page.get_by_role("radio", name=winner.key, exact=True).click()
    for box, blank in zip(page.get_by_role("textbox").all(), distances, strict=True):
        box.press_sequentially(blank.key)
    expect(page.get_by_test_id("question-plane")).to_be_in_viewport(ratio=0.99)
    app.button("Check").click()
    expect(page.get_by_text("Correct!")).to_be_visible()


def test_the_key_of_a_variant_that_was_typed_without_enter_downloads_in_the_visitors_language(new_page, server):
    app = App(new_page(locale="zh-CN"), server.url).open("practice", stage=False)
    app.button("打印").click()
    for kind in ("margin", "role", "votes", "rest", "tree", "ddag", "code", "alpha", "hinge", "evaluate", "smo"):
        app.control("kinds").locator(f"[data-value={kind}]").click()
    app.control("variant").click(click_count=3)
    app.page.keyboard.type("42")
    with app.page.expect_download() as download:
        app.control("key").click()
    (page,) = PdfReader(io.BytesIO(download.value.path().read_bytes())).pages
    assert download.value.suggested_filename == "key-42.pdf"
    assert "K(x," in page.extract_text() and "Variant" not in page.extract_text()  # Chinese may be drawn as outlines
