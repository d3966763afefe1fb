from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz import Scene, files
from svmviz.course.presets import DEFAULT, preset
from tests.browser.driver import App

CASES = Path(__file__).parents[1] / "files" / "cases"
MARKUP = (
    ":smile:",
    "**x**",
    "www.example.com",
    "a -> b",
    ":red[x]",
    "a@b.org",
    "&amp; `c`",
    "1. -- #",
    ":material/add:",
)
AWKWARD = (*files.load(CASES / "awkward-names.csv").classes, *MARKUP)


def dialog(app, name):
    app.page.get_by_test_id("stButton").get_by_role("button", name=name, exact=True).click()
    app.settle()
    return app.page.get_by_role("dialog")


def hand_in(root, data, name="points.csv"):
    root.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def upload(app, data, name="points.csv"):
    root = dialog(app, "Open")
    hand_in(root, data, name)
    return root


def confirm(app, button="Use these points"):
    app.page.get_by_role("button", name=button).click()
    expect(app.page.get_by_role("dialog")).to_have_count(0)
    return app.settle()


def download(app, button):
    with app.page.expect_download() as started:
        app.page.get_by_role("button", name=button).click()
    return files.load(started.value.path())


def seen(locator):
    """The text on the screen, without the invisible joiners that keep it from being read as Markdown."""
    return [text.replace("\u2060", "") for text in locator.all_text_contents()]


def test_an_uploaded_table_replaces_the_points_and_can_be_undone(app):
    before = app.open().points
    root = upload(app, (CASES / "european-excel.csv").read_bytes())
    expect(root).to_contain_text("6 points in 3 classes")
    expect(root).to_contain_text("Took x from 'X', y from 'Y' and the class from 'Class'.")
    assert app.points == before
    assert confirm(app).points == 6
    assert app.scene["classes"] == ["cat", "dog", "rabbit"]
    app.press("Undo")
    assert app.settle().points == before
    expect(dialog(app, "Open").get_by_role("button", name="Use these points")).to_have_count(0)


def test_every_choice_fits_a_projector_and_the_old_work_is_shelved(app):
    app.open().click(8, 1)
    drawn = app.settle().points
    rows = (f"{n % 7}.5,{n * n % 11},{n % 13},{n % 5 or 'z'},{'äö'[n % 2]}\n" for n in range(50))
    root = upload(app, ("a,b,c,d,kind\n" + "".join(rows)).encode("cp1252"))
    expect(root.locator(".xtitle")).to_have_text("a")
    root.get_by_text("PCA", exact=True).click()
    root.get_by_text("Skip the rows that cannot be read").click()
    expect(root.locator(".xtitle")).to_contain_text("PCA 1")
    app.settle().choose("Test points", "Hold some out")
    expect(root).to_contain_text("12 test points")
    expect(root.get_by_role("combobox", name="Encoding")).to_be_visible()
    box = root.bounding_box()
    assert box["y"] + box["height"] <= 768
    assert (confirm(app).points, len(app.scene["test"])) == (28, 12)
    app.page.get_by_test_id("shelf").click()
    expect(app.page.get_by_test_id("shelf-item")).to_have_attribute("data-points", str(drawn))


def test_pasted_cells_with_a_chosen_column(app):
    root = dialog(app.open(), "Open")
    root.get_by_role("tab", name="Paste text").click()
    app.settle()
    root.get_by_role("textbox").fill("a\tb\tc\tkind\n1\t2\t3\tp\n4\t6\t5\tq\n")
    root.get_by_role("button", name="Read the text").click()
    app.choose("Column for y", "c")
    expect(root).to_contain_text("y from 'c'")
    assert confirm(app).scene["points"] == [[1, 3, "p"], [4, 5, "q"]]


def test_a_bad_file_leaves_the_scene(app):
    before = app.open().points
    root = upload(app, (CASES / "bad-rows.csv").read_bytes())
    expect(root).to_contain_text("Line 5")
    hand_in(root, b"1,2,a\n" * 900_000)
    expect(root.get_by_test_id("stFileChips").get_by_role("alert")).to_have_count(1)
    said = root.get_by_test_id("stFileUploader").evaluate("each => getComputedStyle(each, '::after').content")
    assert "over 5 MB" in said
    expect(root.get_by_role("button", name="Use these points")).to_have_count(0)
    root.get_by_role("button", name="Close").click()
    assert app.settle().points == before


def test_the_files_and_the_link_hold_what_is_on_the_screen(new_page, server):
    app = App(new_page(permissions=["clipboard-read"]), server.url).open()
    app.choose("Kernel", "RBF")
    x0, x1, y0, y1 = app.settle().view
    app.click(0.95 * x0 + 0.05 * x1, 0.9 * y0 + 0.1 * y1)
    root = dialog(app.settle(), "Share")
    expect(root).to_contain_text("svmviz --host 0.0.0.0")
    scene, table = download(app, "Download the scene file"), download(app, "Download the points as CSV")
    assert (len(scene.points), scene.settings.kernel) == (len(preset(DEFAULT).points) + 1, "rbf")
    assert list(scene.view) == pytest.approx(app.view, rel=1e-2)
    assert (table.points.tolist(), table.labels) == (scene.points.tolist(), tuple(map(str, scene.labels)))

    root.get_by_role("button", name="Copy link").click()
    expect(root.get_by_role("button", name="Copied")).to_be_visible()
    link = app.page.evaluate("navigator.clipboard.readText()")
    assert files.from_link(link.partition("?scene=")[2]) == scene

    other = App(new_page(), server.url)
    other.page.goto(link)
    dialog(other.settle(), "Share")
    arrived = download(other, "Download the scene file")
    assert arrived.replace(view=scene.view) == scene
    assert other.view == pytest.approx(app.view, rel=1e-2)


def test_a_scene_file_opens_again(app):
    saved = preset("pinwheel").replace(strategy="ovr", title="Week 3")
    upload(app.open(), files.scene_json(saved).encode(), "scene.json")
    scene = confirm(app, "Open this scene").scene
    assert (app.points, scene["strategy"], scene["title"]) == (6, "ovr", "Week 3")


def test_a_damaged_link_gets_a_message(app):
    app.open(f"?scene={files.to_link(preset('pinwheel'))[:-9]}")
    expect(app.page.get_by_test_id("notices")).to_contain_text("This link is damaged")
    assert app.points == len(preset(DEFAULT).points)


def test_a_scene_too_large_for_a_link_is_offered_as_a_file(app):
    points = np.random.default_rng(0).normal(size=(400, 2))
    upload(app.open(), files.points_csv(Scene(points, points[:, 0].round().clip(0, 1).astype(int))))
    root = dialog(confirm(app), "Share")
    expect(root).to_contain_text("too large for a link")
    expect(root.get_by_test_id("link")).to_have_count(0)
    assert download(app, "Download the scene file").points.tolist() == points.tolist()


def test_names_stay_text_all_over_the_playground(app):
    page = app.page
    more = "".join(f"{12 + 4 * (i // 2)},{4 * (i % 2)},{name}\n" for i, name in enumerate(MARKUP))
    root = upload(app.open(), (CASES / "awkward-names.csv").read_bytes() + more.encode())
    expect(root).to_contain_text(" · ".join(f"{name}: 1" for name in AWKWARD))
    confirm(app)
    assert tuple(app.scene["classes"]) == AWKWARD

    buttons = app.stage.get_by_role("group", name="Classes").get_by_role("button")
    titles = buttons.evaluate_all("all => all.map((each) => each.title + each.ariaLabel + each.textContent)")
    assert all(name in title for name, title in zip(AWKWARD, titles, strict=False)), titles
    assert tuple(seen(page.locator(".confusion th[scope=row]"))) == AWKWARD

    app.press("Probe")
    app.settle().click(4.5, 1)
    expect(page.get_by_test_id("verdict")).to_contain_text("<b>bold</b>")

    app.choose("Strategy", "DDAG")
    order = app.control("order").get_by_role("button")
    expect(order).to_have_count(len(AWKWARD))
    assert tuple(seen(order)) == AWKWARD

    app.choose("Strategy", "Hierarchical")
    app.settle().choose("Tree", "My own")
    assert tuple(seen(app.settle().control("fork").first.get_by_role("button"))) == AWKWARD

    page.get_by_role("tab", name="Table of points").click()
    expect(app.control("points_class").nth(1).locator("option:checked")).to_have_text("<b>bold</b>")

    page.get_by_role("tab", name="Classes", exact=True).click()
    boxes = app.control("class_name")
    expect(boxes).to_have_count(len(AWKWARD))
    assert tuple(box.input_value() for box in boxes.all()) == AWKWARD
    app.type(boxes.first, "**x**")
    expect(page.get_by_test_id("notices")).to_contain_text("**x**")


def test_a_refusal_quotes_a_file_literally(app):
    root = upload(app.open(), f"x,y,class\n1,2,a\n{MARKUP[0]} {MARKUP[1]},1,b\n{MARKUP[2]} {MARKUP[3]},1,b\n".encode())
    alert = root.get_by_test_id("stAlert")
    expect(alert).to_contain_text("cannot be read")
    assert all(name in seen(alert)[0] for name in MARKUP[:4]), seen(alert)
    assert alert.locator("a, strong, code").count() == 0
