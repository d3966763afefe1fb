"""The controls that edit a scene, as they are used: quickly, twice, and by keyboard."""

import pytest
from playwright.sync_api import expect

from svmviz.course.presets import preset
from svmviz.files import to_link

FIRST = preset("triangle")
COUNT = len(FIRST.points)


def tab(app, name):
    app.page.get_by_role("tab", name=name, exact=True).click()
    return app.settle()


def keys(app, *names):
    for name in names:
        app.page.keyboard.press(name)


def test_a_row_is_typed_without_a_pause_and_the_table_stays_put(app):
    tab(app.open(), "Table of points")
    cell, table = app.control("points_x").nth(20), app.page.locator(".table[data-name=points]")
    cell.click()
    scrolled = table.evaluate("table => table.scrollTop")
    app.page.keyboard.press("Control+a")
    keys(app, *"4.5", "Tab", *"5.5", "Tab")
    assert app.settle().scene["points"][20][:2] == [4.5, 5.5]
    assert table.evaluate("table => table.scrollTop") == scrolled > 0
    expect(app.control("points_class").nth(20)).to_be_focused()
    app.type(cell, "four")
    expect(app.page.get_by_test_id("notices")).to_contain_text("'four' is not a number")
    expect(cell).to_have_value("4.5")
    cell.select_text()
    app.page.keyboard.type("4,125\n")
    expect(app.page.get_by_test_id("notices")).to_contain_text("4.125 or 4125?")
    expect(cell).to_have_value("4.5")
    app.control("add_point").click()
    expect(app.control("points_x").nth(COUNT)).to_be_focused()
    keys(app, *"1,5", "Tab", *"1e-3", "Enter")
    assert app.settle().scene["points"][-1][:2] == [1.5, 0.001]


def test_a_double_click_removes_one_class_and_the_chosen_one_stays(app):
    app.open(f"?scene={to_link(preset('tree'))}").press("Draw with 3")
    tab(app, "Classes").page.get_by_role("button", name="Remove 1").dblclick(delay=120)
    assert (app.settle().scene["classes"], app.scene["colours"]) == ([2, 3, 4], [1, 2, 3])
    expect(app.stage.get_by_role("button", name="Draw with 3")).to_have_attribute("aria-pressed", "true")
    expect(app.page.get_by_role("button", name="Remove 2")).to_be_focused()


def test_undo_in_a_box_or_a_menu_keeps_them_and_the_scene_alike(app):
    box = app.open().control("C")
    app.type(box, "5")
    box.press("End")
    app.page.keyboard.type("00")
    for shown, kept in [("5", 5), ("1", 1)]:
        box.press("Control+z")
        expect(box).to_have_value(shown)
        assert app.settle().scene["C"] == kept
    app.choose("Kernel", "RBF")
    app.settle().control("kernel").press("Control+z")
    expect(app.control("kernel")).to_have_value("linear")
    assert app.settle().scene["kernel"] == "linear"


def test_a_new_class_keeps_the_focus_and_hints_go_with_their_tool(app):
    more = app.open().stage.get_by_role("button", name="More")
    more.press("Enter")
    app.stage.get_by_role("button", name="Add a class").press("Enter")
    assert app.settle().scene["classes"] == [1, 2, 3, 4]
    expect(more).to_be_focused()
    app.press("Erase")
    expect(app.stage.locator(".hint")).to_contain_text("to remove them")
    app.press("Add")
    expect(app.stage.locator(".hint")).to_contain_text("yellow triangle")
    app.page.get_by_role("radio", name="中文").click()
    expect(app.page.get_by_role("link", name="课程")).to_be_visible()
    app.settle().click(8, 0)
    assert app.settle().scene["points"][-1][2] == 4


def test_clear_works_while_only_a_probe_is_left(app):
    app.open(f"?scene={to_link(preset('empty').replace(probes=[[0, 0]]))}").press("Clear all points")
    assert app.settle().scene["probes"] == []
    app.press("More")
    expect(app.stage.get_by_role("button", name="Clear all points")).to_be_disabled()


def test_test_points_are_placed_and_their_accuracy_follows_a_drag(app):
    app.open().press("Test")
    app.click(8, 0)
    assert (app.settle().points, len(app.scene["test"])) == (COUNT, 1)
    numbers = app.page.get_by_test_id("numbers")
    expect(numbers).to_contain_text("100.0 %training100.0 %test")
    app.drag((8, 0), (-8, -6), release=False)
    expect(numbers).to_contain_text("100.0 %training0.0 %test")


def test_a_point_is_weighed_on_the_plane_and_keeps_its_weight(app):
    app.open().press("Weigh")
    x, y = FIRST.points[5]
    app.click(x, y)
    assert app.settle().scene["sample_weight"][5] == 2
    app.click(*FIRST.points[0], button="right")
    assert app.settle().scene["sample_weight"] == [1] * 4 + [2] + [1] * (COUNT - 6)
    app.drag((x, y), (x, y - 5))
    assert app.settle().scene["sample_weight"][4] == 0


def test_a_note_is_drawn_with_its_arrow_typed_and_moved(app):
    app.open().press("Note")
    app.drag((0, 0), (7, -6))
    expect(app.control("annotation")).to_be_focused()
    app.page.keyboard.type("a tie\n")
    expect(app.stage.get_by_role("dialog")).to_have_count(0)
    app.settle().drag((7, -6), (7, 6))
    (note,) = app.settle().scene["annotations"]
    assert (note["text"], [*note["at"], *note["to"]]) == ("a tie", pytest.approx([7, 6, 0, 0], abs=0.1))


def test_present_mode_has_the_controls_and_the_arrows_stay_the_clickers(app):
    app.open().press("Present")
    caption = app.page.get_by_test_id("caption")
    app.stage.locator("[data-slider=C] [type=range]").click(position={"x": 20, "y": 8})
    C = app.settle().scene["C"]
    app.page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Boundary d12")
    menu = app.stage.locator("[data-setting=ties]")
    menu.focus()
    menu.select_option("sum")
    app.page.keyboard.press("ArrowDown")
    expect(caption).to_have_text("Boundary d13")
    assert (app.settle().scene["C"], app.scene["ties"]) == (C, "sum") and C < 1
    app.page.keyboard.press("Shift+Tab")
    app.page.keyboard.press("ArrowDown")
    assert app.settle().scene["strategy"] == "ovr"
    app.press("Show")
    app.press("Margins")
    app.settle().page.keyboard.press("PageUp")
    expect(caption).to_have_text("Boundary d1-23")


def test_a_presented_lesson_shows_the_control_that_it_asks_for(app):
    app.open("lessons?lesson=ddag&step=challenge").press("Present")
    app.stage.locator("[data-setting=order] [data-value='1']").click()
    assert app.settle().scene_in("lesson:ddag:challenge:1")["order"][-1] == 1


def test_the_table_of_machines_is_one_stop_for_the_keyboard(app):
    app.open().stage.locator("[data-machine=d12]").focus()
    keys(app, "ArrowDown", "Enter")
    assert app.settle().scene["focus"] == "d13"
    keys(app, "Tab")
    expect(app.stage.locator(".machines :focus")).to_have_count(0)


def test_leaving_full_screen_over_the_qr_code_closes_only_the_code(app):
    """That is what Esc does in Firefox and WebKit."""
    app.open().press("Present")
    app.press("QR code")
    app.page.evaluate("document.exitFullscreen()")
    expect(app.stage.get_by_role("dialog")).to_have_count(0)
    app.page.keyboard.press("ArrowRight")
    expect(app.page.get_by_test_id("caption")).to_have_text("Boundary d12")


def boxes_that_overlap(locator):
    boxes = [(each.bounding_box(), each.evaluate("e => e.outerHTML.slice(0, 90)")) for each in locator.all()]

    def shared(a, b, start, length):
        return min(a[start] + a[length], b[start] + b[length]) - max(a[start], b[start])

    return [
        (first, second)
        for i, (a, first) in enumerate(boxes)
        for b, second in boxes[:i]
        if shared(a, b, "x", "width") > 1 and shared(a, b, "y", "height") > 1
    ]


@pytest.mark.parametrize("path", ["", "compare"])
def test_nothing_overlaps_in_a_small_window_and_four_panels_fit(app, path):
    scene = preset("tree").replace(strategy="ovr", kernel="rbf", panels=[{"C": C} for C in (1, 2, 3, 4)])
    app.page.set_viewport_size({"width": 1024, "height": 640})
    app.open(f"{path}?scene={to_link(scene)}")
    ours = ".svmviz :is(button, input, select, [data-testid=plane]), [data-testid=stHeader] button:not([aria-hidden] *)"
    assert boxes_that_overlap(app.page.locator(ours).locator("visible=true")) == []
    stage = app.stage.bounding_box()
    assert stage["y"] + stage["height"] <= 640


def test_weights_that_balancing_set_aside_come_back_after_a_reload(app):
    def switch_balancing():
        app.page.locator("[data-name=advanced] > summary").click()
        app.control("class_weight").click()
        return app.settle().scene["class_weight"]

    app.open(f"?scene={to_link(FIRST.replace(class_weight={2: 2.5}))}")
    assert switch_balancing() == "balanced"
    app.open()
    assert switch_balancing() == {"2": 2.5}
