import json
from pathlib import Path

import pytest

from svmviz import files
from svmviz.course.presets import preset
from svmviz.scene.scaling import scale_gamma
from tests.ui.harness import open_page, scene_of

CASES = Path(__file__).parents[1] / "files" / "cases"
BEFORE = preset("pinwheel").replace(strategy="ddag", order=[3, 1, 2], kernel="rbf", gamma=7, C=10, title="Old")


def upload(data, name="points.csv"):
    app = open_page("playground", BEFORE)
    app.button("data_dialog").click().run()
    return again(app, data, name)


def again(app, data, name="points.csv"):
    app.file_uploader("open:file").set_value((name, data.encode() if isinstance(data, str) else data, "text/csv")).run()
    assert not app.exception
    return app


def confirm(app):
    assert scene_of(app) == BEFORE
    app.button("open:confirm").click().run()
    assert not app.exception
    assert "dialog" not in app.session_state
    return scene_of(app)


def chosen(app):
    return [app.selectbox(f"open:{role}").value for role in ("x", "y", "label")]


def said(app):
    return "\n".join(each.value for each in [*app.markdown, *app.text, *app.warning]).replace("\\", "")


def can_confirm(app):
    return any(button.key == "open:confirm" for button in app.button)


def scatter(app):
    """The names of the preview's axes."""
    (chart,) = (each for each in app.get("plotly_chart") if each.proto.id.endswith("open:scatter"))
    layout = json.loads(chart.proto.spec)["layout"]
    return layout["xaxis"]["title"]["text"], layout["yaxis"]["title"]["text"]


def test_a_table_keeps_the_strategy_and_kernel_but_not_what_belonged_to_the_old_points():
    app = upload((CASES / "clean.csv").read_bytes())
    assert "6 points in 3 classes" in said(app)
    assert "cat: 2" in said(app)
    scene, table = confirm(app), files.load(CASES / "clean.csv")
    assert scene == table.replace(strategy="ddag", kernel="rbf", C=10)
    assert scene.settings.gamma == scale_gamma(table.points, False)


def test_a_scene_file_is_opened_as_it_is():
    saved = preset("iris").replace(kernel="poly", title="Mine")
    assert confirm(upload(files.scene_json(saved), "scene.json")) == saved


def test_columns_can_be_chosen_and_change_places():
    app = upload("a,b,c,kind\n1,2,3,p\n4,6,5,q\n7,9,8,p\n")
    assert chosen(app) == ["a", "b", "kind"]
    assert "Took x from 'a', y from 'b' and the class from 'kind'." in said(app)
    app.selectbox("open:y").select("c").run()
    app.selectbox("open:x").select("c").run()
    assert chosen(app) == ["c", "a", "kind"]
    assert scatter(app) == ("c", "a")
    assert confirm(app).points.tolist() == [[3, 1], [5, 4], [8, 7]]


def test_a_projection_with_weights_and_held_out_points():
    app = upload((CASES / "flags.csv").read_bytes())
    app.selectbox("open:x").select("smoker").run()
    app.segmented_control("open:project").set_value("pca").run()
    assert app.selectbox("open:x").disabled
    assert scatter(app)[0].startswith("PCA 1")
    app.selectbox("open:weight").select("smoker").run()
    app.selectbox("open:testing").select("hold_out").run()
    app.button("open:seed").click().run()
    expected = files.load(CASES / "flags.csv", project="pca", weight="smoker", hold_out=0.3, seed=1)
    scene = confirm(app)
    assert scene.test_points.tolist() == expected.test_points.tolist() != []
    assert scene.weights.tolist() == expected.weights.tolist()


def test_test_points_from_a_second_file():
    app = upload((CASES / "clean.csv").read_bytes())
    app.selectbox("open:testing").select("test").run()
    app.file_uploader("open:test").set_value(("more.csv", b"class,y,x\ndog,8,7\n", "text/csv")).run()
    assert "1 test point" in said(app)
    assert confirm(app).test_points.tolist() == [[7, 8]]


def test_the_encoding_can_be_named():
    app = upload((CASES / "big5.csv").read_bytes())
    app.selectbox("open:x").select_index(1).run()
    app.selectbox("open:encoding").select("utf-8").run()
    assert not can_confirm(app)
    app.selectbox("open:encoding").select("big5").run()
    assert confirm(app).classes == ("貓", "狗")


def test_choices_do_not_carry_over_to_another_file():
    app = upload((CASES / "bad-rows.csv").read_bytes())
    app.checkbox("open:skip_bad_rows").check().run()
    app.selectbox("open:x").select("y").run()
    again(app, "u,v,class\n1,2,p\nz,6,q\n3,1,q\n")
    assert chosen(app) == ["u", "v", "class"]
    assert not app.checkbox("open:skip_bad_rows").value
    assert not can_confirm(app)


@pytest.mark.parametrize("wanted", [True, False])
def test_standardizing_is_offered_for_lopsided_scales(wanted):
    app = upload("age,income,class\n20,30000,a\n40,90000,b\n60,50000,a\n")
    app.checkbox("open:standardize").set_value(wanted).run()
    scene = confirm(app)
    assert scene.settings.standardize is wanted
    assert scene.settings.gamma == scale_gamma(scene.points, wanted)
    assert scene.aspect > 1000


def test_bad_rows_are_left_out_only_on_request():
    app = upload((CASES / "bad-rows.csv").read_bytes())
    assert "Line 5" in said(app)
    assert not can_confirm(app)
    app.checkbox("open:skip_bad_rows").check().run()
    assert "Skipped the bad row on line 5." in said(app)
    assert "Left out line 4" in said(app)
    assert len(confirm(app).points) == 2


@pytest.mark.parametrize(("mark", "x"), [(",", 1.5), (".", 1500)])
def test_the_decimal_mark_can_be_chosen(mark, x):
    app = upload("x;y;class\n1,500;2;a\n3;4;b\n")
    assert not can_confirm(app)
    app.radio("open:decimal").set_value(mark).run()
    assert confirm(app).points[0, 0] == x


def test_too_many_points_can_be_sampled():
    app = upload("".join(f"{i % 97},{i % 89},{'aaab'[i % 4]}\n" for i in range(6000)))
    assert not can_confirm(app)
    app.button("open:take").click().run()
    assert "500 of the 6,000 points" in said(app)
    app.number_input("open:sample").set_value(40).run()
    labels = confirm(app).labels
    assert (labels.count("a"), labels.count("b")) == (30, 10)


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b'{"points": [[1, 2', b"a,b\n1,2\n", b"a,b,c\n"])
def test_a_failed_import_leaves_the_scene_alone(data):
    app = upload(data)
    assert len(app.warning) == 1
    assert not can_confirm(app)
    assert scene_of(app) == BEFORE


def test_a_rerun_does_not_read_the_file_again(monkeypatch):
    reads, read = [], files.read
    monkeypatch.setattr(files, "read", lambda *given, **options: reads.append(options) or read(*given, **options))
    upload((CASES / "clean.csv").read_bytes()).run().run()
    assert reads == [{}]
