from pathlib import Path

from playwright.sync_api import expect

from svmviz import files
from svmviz.course.presets import preset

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
    app.button(name).click()
    app.settle()
    return app.page.get_by_role("dialog")


def hand_in(root, data, name="points.csv"):
    root.locator("input[data-setting=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def upload(app, data, name="points.csv"):
    root = dialog(app, "Open")
    hand_in(root, data, name)
    return root


def confirm(app, button="Use these points"):
    app.button(button).click()
    expect(app.page.get_by_role("dialog")).to_have_count(0)
    return app.settle()


def download(app, button):
    with app.page.expect_download() as started:
        app.button(button).click()
    return files.load(started.value.path())


def seen(locator):
    return locator.all_text_contents()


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
    root.get_by_role("radio", name="PCA").click()
    root.get_by_role("switch", name="Skip the rows that cannot be read").click()
    expect(root).to_contain_text("PCA of the z-scores of 4 columns")
    app.choose("Test points", "Hold some out")
    expect(root).to_contain_text("12 test points")
    expect(root.get_by_role("combobox", name="Encoding")).to_be_in_viewport(ratio=1)
    expect(app.button("Use these points")).to_be_in_viewport(ratio=1)
    assert (confirm(app).points, len(app.scene["test"])) == (28, 12)
    app.page.get_by_test_id("shelf").click()
    expect(app.page.get_by_test_id("shelf-item")).to_have_attribute("data-points", str(drawn))


def test_pasted_cells_with_a_chosen_column(app):
    root = dialog(app.open(), "Open")
    root.get_by_role("radio", name="Paste text").click()
    root.get_by_role("textbox").fill("a\tb\tc\tkind\n1\t2\t3\tp\n4\t6\t5\tq\n")
    app.button("Read the text").click()
    app.choose("Column for y", "c")
    expect(root).to_contain_text("y from 'c'")
    assert confirm(app).scene["points"] == [[1, 3, "p"], [4, 5, "q"]]


def test_the_largest_table_is_sampled_by_a_size_that_was_typed_and_not_entered(app):
    root = upload(app.open(), "".join(f"{n % 97}.125,{n % 89}.25,{'ab'[n % 2]}\n" for n in range(330_000)).encode())
    app.button("Take a stratified sample").click()
    expect(root).to_contain_text("500 of the 330,000 points")
    app.control("sample").clear()
    app.control("sample").press_sequentially("40")
    assert confirm(app).points == 40


def test_a_bad_file_leaves_the_scene(app):
    before = app.open().points
    root = upload(app, (CASES / "bad-rows.csv").read_bytes())
    expect(root).to_contain_text("Line 5")
    hand_in(root, b"1,2,a\n" * 900_000)
    expect(root.get_by_role("status")).to_contain_text("5 MB")
    expect(app.button("Use these points")).to_have_count(0)
    root.get_by_role("button", name="Close").click()
    assert app.settle().points == before


def test_a_scene_file_opens_again(app):
    saved = preset("pinwheel").replace(strategy="ovr", title="Week 3")
    upload(app.open(), files.scene_json(saved).encode(), "scene.json")
    scene = confirm(app, "Open this scene").scene
    assert (app.points, scene["strategy"], scene["title"]) == (6, "ovr", "Week 3")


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
    assert tuple(seen(page.locator(".data-table[data-name=confusion] tbody th"))) == AWKWARD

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
    alert = root.get_by_test_id("open-refusal")
    expect(alert).to_contain_text("cannot be read")
    assert all(name in seen(alert)[0] for name in MARKUP[:4]), seen(alert)
    assert alert.locator("a, strong, code").count() == 0
