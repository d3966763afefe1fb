import re

import pytest
from playwright.sync_api import expect

from svmviz.live.pages import PAGES
from svmviz.live.pages.views import VIEWS
from tests.browser.driver import App

# The text that can be seen, also inside components, apart from formulas, code and icons.
VISIBLE_TEXT = """() => {
  const texts = [];
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      if (node.parentElement?.checkVisibility({visibilityProperty: true})) texts.push(node.data);
    } else if (!node.matches?.("style, script, pre, code, .katex, [translate=no], [role=img]:not(svg)")) {
      for (const child of [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]) visit(child);
    }
  };
  visit(document.body);
  return texts;
}"""
# Words that Chinese writes in Latin letters too. Abbreviations in capitals are not words.
NAMES = {"English", "Gram", "Mercer", "Sigmoid", "sigmoid", "Weston", "Watkins", "Shift", "Delete", "Enter", "Ctrl"}
NAMES |= {"svmviz", "host", "coef", "Esc", "inf", "sgn", "Home", "iframe", "Safari"}
NAMES |= {"min", "max", "log"}
NAMES |= {"xlsx", "xls", "ods", "arff", "tab", "mat"}


def english(page):
    texts = [text.replace("\u2060", "") for text in page.evaluate(VISIBLE_TEXT)]
    texts = [text for text in texts if text != "Skip to main content"]  # Streamlit's own, for the keyboard
    return [text for text in texts if set(re.findall(r"(?<![A-Za-z])[A-Za-z][a-z]{2,}(?![A-Za-z])", text)) - NAMES]


@pytest.fixture
def app(new_page, server):
    return App(new_page(locale="zh-CN"), server.url)


def test_the_switch_overrides_the_browser_and_survives_a_reload(app):
    page = app.open().page
    expect(app.stage).to_contain_text("三不管地带")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    page.get_by_role("radio", name="English").click()
    for _time in range(2):
        expect(app.stage).to_contain_text("No-man's-land")
        expect(page.locator("[data-name=sidebar]").first).to_contain_text("Strategy")
        assert "Why here?" in english(app.settle().page)
        app.click(-9, -6)
        expect(app.settle().control("strategy").locator(":checked")).to_have_text("One-vs-one")
        expect(page.get_by_test_id("notices")).to_be_empty()
        page.reload()
    expect(app.stage).to_contain_text("No-man's-land")
    app.settle().page.get_by_role("radio", name="中文").click()
    expect(app.stage).to_contain_text("三不管地带")


def test_an_examples_class_names_follow_the_language_and_the_drawing_stays(app):
    app.open().control("example").select_option("pets")
    app.settle().click(7, 0)
    places = [point[:2] for point in app.settle().scene["points"]]
    assert app.scene["classes"] == ["猫", "狗", "兔"]
    app.page.get_by_role("radio", name="English").click()
    expect(app.stage.get_by_role("button", name="Draw with cat")).to_be_visible()
    assert app.settle().scene["classes"] == ["cat", "dog", "rabbit"]
    assert [point[:2] for point in app.scene["points"]] == places


def test_the_playground_and_its_dialogs_are_in_chinese(app):
    page = app.open().page
    page.get_by_text("高级").click()
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert english(app.settle().page) == []
    for menu in ("更多", "更多图层"):
        app.button(menu).click()
        assert english(app.settle().page) == []
        page.keyboard.press("Escape")
    for button in ("打开", "导出", "分享", "我的场景"):
        app.button(button).click()
        expect(page.get_by_role("dialog").get_by_role("button").nth(1)).to_be_visible()
        assert english(app.settle().page) == []
        page.get_by_role("dialog").get_by_role("button", name="关闭").click()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_other_pages_are_in_chinese(app):
    paths = [name for name in PAGES if name not in ("playground", "inside", "practice")]
    paths += ["practice?kind=code&variant=61767"]
    paths += ["lessons?lesson=no-mans-land", *(f"inside?view={view}" for view in VIEWS)]
    left = {}
    for path in paths:
        app.open(path, stage=False)
        expect(app.page.locator(".controls.page")).to_contain_text(re.compile(r"[，。]"))
        left[path] = english(app.settle(stage=app.stage.count() > 0).page)
    assert {path: texts for path, texts in left.items() if texts} == {}
