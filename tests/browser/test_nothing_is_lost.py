"""Links, reloads, Back, second tabs, My scenes, and storage that is old, full or off."""

import json

import pytest
from playwright.sync_api import expect

from svmviz import load
from svmviz.course.presets import preset
from svmviz.files import to_link
from svmviz.scene import to_dict
from tests.browser.driver import App
from tests.browser.server import ROOT

COUNT = len(preset("triangle").points)
LINK = f"?scene={to_link(preset('pinwheel'))}"


def drawn(app):
    app.open().click(8, 1)
    return app.settle()


def shelf(app):
    app.page.get_by_test_id("shelf").click()
    expect(app.page.get_by_role("dialog", name="My scenes")).to_be_visible()
    return app.page.get_by_test_id("shelf-item")


def counts(items):
    return [int(item.get_attribute("data-points")) for item in items.all()]


def button(app, name):
    return app.page.get_by_role("button", name=name, exact=True)


def downloaded(app, name):
    with app.page.expect_download() as download:
        button(app, name).click()
    return download.value.path()


def test_a_link_shelves_the_work_and_says_so_with_a_way_back(app):
    assert drawn(app).open(LINK).points == 6
    expect(app.page.get_by_test_id("notices")).to_contain_text("kept in My scenes")
    button(app, "Go back to it").click()
    expect(app.stage).to_have_attribute("data-points", str(COUNT + 1))
    app.open(LINK).page.reload()
    assert app.settle().points == 6
    items = shelf(app)
    assert counts(items) == [COUNT + 1]
    items.click()
    expect(app.stage).to_have_attribute("data-points", str(COUNT + 1))


@pytest.mark.parametrize("figure", [4, 5])
def test_a_figure_on_the_inside_page_can_be_undone_after_a_reload(app, figure):
    own = drawn(app).scene
    app.page.get_by_role("link", name="Gallery").click()
    app.control(f"figure-{figure}").click()
    expect(button(app, "Undo")).to_be_enabled()
    assert app.settle(stage=False).scene != own
    app.page.reload()
    app.settle(stage=False)
    button(app, "Undo").click()
    assert app.settle(stage=False).scene == own


def test_back_does_not_apply_a_link_again(app):
    app.open(LINK).click(0, 6)
    app.settle().page.get_by_role("link", name="Compare").click()
    expect(app.page.get_by_test_id("plane")).to_have_count(3)
    app.page.go_back()
    expect(app.page.get_by_test_id("plane")).to_have_count(1)
    assert (app.settle().points, "scene=" in app.page.url) == (7, False)
    app.page.reload()
    assert app.settle().points == 7


def test_undo_and_redo_survive_a_reload(app):
    drawn(app).choose("Kernel", "RBF")
    app.settle().press("Undo")
    app.page.reload()
    app.settle().press("Redo")
    expect(app.control("kernel")).to_have_value("rbf")
    app.press("Undo")
    app.press("Undo")
    assert app.settle().points == COUNT


def solve_a_challenge(app):
    app.open("lessons?lesson=support-vectors&step=challenge").click(-1, 1.5)
    expect(app.page.get_by_text("Well done!")).to_be_visible()
    return app.settle()


def test_tabs_overwrite_neither_progress_nor_work(app):
    drawn(app)
    other = solve_a_challenge(App(app.page.context.new_page(), app.url))
    other.open().click(8, -1)
    other.settle().page.close()
    for y in (2, 3):
        app.click(8, y)
    third = App(app.settle().page.context.new_page(), app.url).open("lessons", stage=False)
    expect(third.page.get_by_text("1 of ")).to_be_visible()
    items = shelf(third)
    assert counts(items) == [COUNT + 2]
    items.click()
    expect(third.stage).to_have_attribute("data-points", str(COUNT + 2))
    app.page.reload()
    assert app.settle().points == COUNT + 3


def test_a_drawing_that_a_second_tab_clears_is_in_my_scenes(app):
    other = App(drawn(app).page.context.new_page(), app.url).open()
    other.press("Clear all points")
    expect(other.stage.get_by_role("alert")).to_have_text("Cleared: points, probes. Undo brings them back.")
    assert counts(shelf(other)) == [COUNT + 1]


def test_saving_asks_for_lasting_storage_and_a_used_name_gets_a_number(app):
    app.page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    app.open()
    for y in (1, 2):
        app.click(8, y)
        items = shelf(app.settle())
        app.type(app.page.get_by_role("textbox", name="A name for the current scene"), "Week 1")
        expect(app.page.get_by_role("dialog")).to_contain_text("seven days")
        button(app, "Close").click()
    assert items.locator("b").all_text_contents() == ["Week 1 (2)", "Week 1"]
    assert app.page.evaluate("window.asked")


def test_a_restore_into_full_storage_says_what_it_could_not_keep(app, tmp_path):
    scenes = [{"name": f"Seed {seed}", "scene": to_dict(preset("moons", seed=seed))} for seed in (1, 2)]
    (tmp_path / "all.json").write_text(json.dumps({"format": "svmviz-shelf", "version": 1, "scenes": scenes}))
    items = shelf(app.open())
    app.page.evaluate(f"() => {{ {FULL} }}")
    app.page.get_by_role("dialog").locator("[accept='.json']").set_input_files(tmp_path / "all.json")
    expect(app.page.get_by_role("dialog").get_by_role("status")).to_contain_text("Restored 0 of 2. This browser's")
    expect(items).to_contain_text(["No room", "No room"])


def test_forgotten_progress_starts_afresh(app):
    page = solve_a_challenge(app).page
    page.get_by_text("All lessons").click()
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Forget").click()
    expect(page.get_by_text("0 of ")).to_be_visible()
    app.settle(stage=False).open("lessons?lesson=support-vectors&step=challenge")
    assert app.points == 16
    expect(page.get_by_text("Well done!")).to_have_count(0)


def test_the_overview_never_shows_progress_that_has_not_loaded(app):
    solve_a_challenge(app).page.add_init_script("""
        window.seen = new Set();
        const attach = Element.prototype.attachShadow;
        Element.prototype.attachShadow = function (options) {
          const root = attach.call(this, options);
          const look = () => seen.add(root.querySelector("[data-name=progress]")?.textContent.match(/(\\d+) of/)?.[1]);
          new MutationObserver(look).observe(root, { subtree: true, childList: true, characterData: true });
          return root;
        };""")
    app.open("lessons", stage=False)
    assert app.page.evaluate("[...seen].filter(Boolean)") == ["1"]


def test_an_attempt_outlasts_a_change_of_language(app):
    app.open("lessons?lesson=one-vs-one&step=challenge")
    slot = "lesson:one-vs-one:challenge:1"
    app.drag((2.2, 2.8), (0, 0))
    attempt, goals = app.settle().scene_in(slot), app.page.get_by_test_id("goals").locator("td").all_text_contents()
    app.page.get_by_role("radio", name="中文").click()
    expect(app.page.get_by_role("link", name="课程")).to_be_visible()
    expect(app.stage.locator(".classes")).to_contain_text("猫")
    translated = app.settle().scene_in(slot)
    assert translated["probes"] == attempt["probes"] != [[2.2, 2.8]]
    assert [point[:2] for point in translated["points"]] == [point[:2] for point in attempt["points"]]
    assert app.page.get_by_test_id("goals").locator("td").all_text_contents() == goals


def test_scenes_are_saved_renamed_deleted_and_taken_to_another_browser(app, new_page, tmp_path):
    items = shelf(drawn(app))
    app.type(app.page.get_by_role("textbox", name="A name for the current scene"), "<b>Week 1</b>")
    expect(items).to_contain_text("<b>Week 1</b>")
    colours = "c => new Set(c.getContext('2d').getImageData(0, 0, c.width, c.height).data).size"
    assert items.locator("canvas").evaluate(colours) > 50
    button(app, "Close").click()
    app.choose("Example", "Six points, to solve on paper")
    assert counts(shelf(app.settle())) == [COUNT + 1]
    app.type(app.page.get_by_role("textbox", name="A name for the current scene"), "Six")
    button(app, "Rename Six").click()
    app.type(app.page.get_by_role("textbox", name="New name"), "Week 2")
    button(app, "Delete Week 2").dblclick()
    assert counts(items) == [COUNT + 1]
    button(app, "Undo delete").click()
    file = downloaded(app, "Download all")

    other = App(new_page(), app.url).open()
    (tmp_path / "other.json").write_text("{}")
    items, told = shelf(other), other.page.get_by_role("dialog").get_by_role("status")
    for path, words in [(file, "Restored 2 of 2"), (tmp_path / "other.json", "not a file"), (file, "Restored 2 of 2")]:
        other.page.get_by_role("dialog").locator("[accept='.json']").set_input_files(path)
        expect(told).to_contain_text(words)
    assert (counts(items), items.locator("b").all_text_contents()) == ([6, COUNT + 1], ["Week 2", "<b>Week 1</b>"])


OFF = """for (const area of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, area, { get() { throw new DOMException('', 'SecurityError'); } })"""
FULL = """for (let size = 2 ** 22, i = 0; size >= 1; i++)
    try { localStorage.setItem(i, 'x'.repeat(size)); } catch { size /= 2; }"""


@pytest.mark.parametrize("script", [OFF, FULL], ids=["off", "full"])
def test_storage_that_fails_is_reported_and_the_file_offered(app, script, tmp_path):
    app.page.add_init_script(script)
    expect(drawn(app).page.get_by_test_id("notices")).to_contain_text("full or switched off")
    (tmp_path / "scene.json").write_bytes(downloaded(app, "Download the scene").read_bytes())
    assert len(load(tmp_path / "scene.json").points) == COUNT + 1
    app.choose("Example", "Moons")
    (kept,) = json.loads(downloaded(app, "Download all").read_bytes())["scenes"]
    assert len(kept["scene"]["points"]) == COUNT + 1


def test_the_storage_of_version_1_opens_whole(app):
    old = json.loads((ROOT / "tests/web/fixtures/storage-version-1.json").read_text(encoding="utf-8"))
    app.page.add_init_script(f"for (const item of Object.entries({json.dumps(old)})) localStorage.setItem(...item)")
    assert app.open().points == 32
    expect(app.control("strategy")).to_have_value("ovr")
    expect(app.control("example")).to_have_value("pets")
    app.page.get_by_role("radio", name="English").click()
    app.settle().click(7, 0)
    assert app.settle().scene["points"][:-1] == json.loads(old["svmviz:1:scene:main"])["scene"]["points"]
    assert app.open("lessons?lesson=support-vectors&step=challenge").points == 15
    expect(app.page.get_by_text("Well done!")).to_be_visible()
    expect(app.open("lessons", stage=False).page.get_by_text("1 of ")).to_be_visible()
