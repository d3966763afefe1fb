"""The Open dialog, spoken to as the browser does."""

import base64

import pytest

from svmviz import files
from svmviz.course.presets import preset
from svmviz.live.launch import launch
from svmviz.scene import from_dict, to_dict
from svmviz.scene.scaling import scale_gamma
from tests.files.test_better_pair import WIDE
from tests.files.test_tables import CASES
from tests.live.talk import change, controls

BEFORE = preset("pinwheel").replace(strategy="ddag", order=[3, 1, 2], kernel="rbf", gamma=7, C=10, title="Old")


def as_upload(data, name):
    return {"name": name, "base64": base64.b64encode(data.encode() if isinstance(data, str) else data).decode()}


class Dialog:
    """Keeps the panel's local values, as web/panels/controls.js does."""

    def __init__(self, data=None, name="points.csv"):
        self.local = {}
        if data is not None:
            self.set("file", as_upload(data, name))

    @property
    def shown(self):
        return controls(BEFORE, "open.dialog", local=self.local)

    def get(self, name):
        return next((control for control in self.shown if control["name"] == name), None)

    def set(self, name, value=None):
        if self.get(name).get("local"):
            reply = {"local": {name: value}}
        else:
            reply = change(BEFORE, "open.dialog", name, value, local=self.local)
        assert "error" not in reply
        assert name == "confirm" or "changes" not in reply
        self.local = {key: kept for key, kept in (self.local | reply.get("local", {})).items() if kept is not None}
        return reply

    def confirm(self):
        reply = self.set("confirm")
        assert (reply["close"], self.local) == (True, {})
        return from_dict(to_dict(BEFORE) | reply["changes"])

    @property
    def chosen(self):
        return [self.get(role)["value"] for role in ("x", "y", "label")]

    @property
    def axes(self):
        scatter = self.get("scatter")["value"]
        return scatter["x_name"], scatter["y_name"]

    @property
    def text(self):
        spans = [span["text"] for control in self.shown if control["kind"] == "prose" for span in control["value"]]
        return "\n".join([*spans, *(control["label"] for control in self.shown)])


def case(name):
    return Dialog((CASES / name).read_bytes(), name)


def test_a_table_keeps_the_strategy_and_kernel_but_not_what_belonged_to_the_old_points():
    dialog = case("clean.csv")
    assert "6 points in 3 classes\ncat: 2" in dialog.text
    scene = dialog.confirm()
    table = files.load(CASES / "clean.csv")
    assert scene == table.replace(strategy="ddag", kernel="rbf", C=10)
    assert scene.settings.gamma == scale_gamma(table.points, False)


def test_a_scene_file_is_opened_as_it_is():
    saved = preset("iris").replace(kernel="poly", title="Mine")
    assert Dialog(files.scene_json(saved), "scene.json").confirm() == saved


def test_pasted_text_and_a_file_are_both_kept():
    dialog = case("clean.csv")
    dialog.set("source", "paste")
    assert dialog.get("confirm") is None
    dialog.set("text", "1\t2\tp\n3\t4\tq")
    assert "2 points in 2 classes" in dialog.text
    dialog.set("source", "file")
    assert dialog.set("confirm")["source"] == {"name": "clean.csv", "onlyCopy": True}


def test_columns_can_be_chosen_and_change_places():
    dialog = Dialog("a,b,c,kind\n1,2,3,p\n4,6,5,q\n7,9,8,p\n")
    assert dialog.chosen == ["a", "b", "kind"]
    assert "Took x from 'a', y from 'b' and the class from 'kind'." in dialog.text
    dialog.set("y", "c")
    dialog.set("x", "c")
    assert (dialog.chosen, dialog.axes) == (["c", "a", "kind"], ("c", "a"))
    assert dialog.confirm().points.tolist() == [[3, 1], [5, 4], [8, 7]]


def test_a_projection_with_weights_and_held_out_points():
    dialog = case("flags.csv")
    dialog.set("x", "smoker")
    dialog.set("project", "pca")
    assert dialog.axes[0].startswith("PCA 1")
    dialog.set("weight", "smoker")
    dialog.set("testing", "hold_out")
    dialog.set("share", "0.4")
    dialog.set("seed")
    expected = files.load(CASES / "flags.csv", project="pca", weight="smoker", hold_out=0.4, seed=1)
    scene = dialog.confirm()
    assert scene.test_points.tolist() == expected.test_points.tolist() != []
    assert scene.weights.tolist() == expected.weights.tolist()


def test_choosing_an_axis_ends_a_projection():
    dialog = case("flags.csv")
    dialog.set("project", "pca")
    dialog.set("y", "weight")
    assert (dialog.get("project")["value"], dialog.axes) == ("", ("pulse", "weight"))


def test_a_much_better_pair_is_one_click():
    dialog = Dialog(WIDE)
    assert "With 'c' and 'd' it got 100.0 %." in dialog.text
    dialog.set("best_pair")
    assert (dialog.axes, dialog.get("best_pair")) == (("c", "d"), None)


def test_test_points_from_a_second_file():
    dialog = case("clean.csv")
    dialog.set("testing", "test")
    dialog.set("test", as_upload("nonsense", "more.csv"))
    assert "In the test file" in dialog.text
    assert dialog.get("testing")["value"] == "test"
    dialog.set("test", as_upload("class,y,x\ndog,8,7\n", "more.csv"))
    assert "1 test point" in dialog.text
    assert dialog.confirm().test_points.tolist() == [[7, 8]]


def test_the_encoding_can_be_named():
    dialog = case("big5.csv")
    dialog.set("x", dialog.chosen[1])
    dialog.set("encoding", "utf-8")
    assert dialog.get("confirm") is None
    dialog.set("encoding", "big5")
    assert dialog.confirm().classes == ("貓", "狗")


def test_choices_do_not_carry_over_to_another_file():
    dialog = case("bad-rows.csv")
    dialog.set("skip_bad_rows", True)
    dialog.set("x", "y")
    dialog.set("file", as_upload("u,v,class\n1,2,p\nz,6,q\n3,1,q\n", "other.csv"))
    assert dialog.chosen == ["u", "v", "class"]
    assert (dialog.get("skip_bad_rows")["value"], dialog.get("confirm")) == (False, None)


@pytest.mark.parametrize("wanted", [True, False])
def test_standardizing_is_offered_for_lopsided_scales(wanted):
    dialog = Dialog("age,income,class\n20,30000,a\n40,90000,b\n60,50000,a\n")
    assert dialog.get("standardize")["value"] is True
    dialog.set("standardize", wanted)
    scene = dialog.confirm()
    assert scene.settings.standardize is wanted
    assert scene.settings.gamma == scale_gamma(scene.points, wanted)
    assert scene.aspect > 1000


def test_bad_rows_are_left_out_only_on_request():
    dialog = case("bad-rows.csv")
    assert "Line 5" in dialog.text
    assert dialog.get("confirm") is None
    dialog.set("skip_bad_rows", True)
    assert "Skipped the bad row on line 5.\nLeft out line 4" in dialog.text
    assert len(dialog.confirm().points) == 2


@pytest.mark.parametrize(("mark", "x"), [(",", 1.5), (".", 1500)])
def test_the_decimal_mark_can_be_chosen(mark, x):
    dialog = Dialog("x;y;class\n1,500;2;a\n3;4;b\n")
    assert dialog.get("confirm") is None
    dialog.set("decimal", mark)
    assert dialog.get("decimal")["value"] == mark
    assert dialog.confirm().points[0, 0] == x


def test_too_many_points_can_be_sampled():
    dialog = Dialog("".join(f"{i % 97},{i % 89},{'aaab'[i % 4]}\n" for i in range(6000)))
    assert dialog.get("confirm") is None
    dialog.set("take_sample")
    assert "500 of the 6,000 points" in dialog.text
    dialog.set("sample", "many")
    assert "from 2 to 5,000, not 'many'" in dialog.text
    dialog.set("sample", "40")
    labels = dialog.confirm().labels
    assert (labels.count("a"), labels.count("b")) == (30, 10)


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b'{"points": [[1, 2', b"a,b\n1,2\n", b"a,b,c\n"])
def test_a_failed_import_cannot_be_confirmed(data):
    dialog = Dialog(data)
    assert dialog.get("refusal")["testid"] == "open-refusal"
    assert "changes" not in change(BEFORE, "open.dialog", "confirm", local=dialog.local)


def test_the_same_choices_do_not_read_the_file_again(monkeypatch):
    reads = []
    read = files.read
    monkeypatch.setattr(files, "read", lambda *given, **options: reads.append(options) or read(*given, **options))
    assert len(Dialog("1,2,p\n3,4,read once\n").confirm().points) == 2
    assert len(reads) == 1


def test_the_static_site_says_what_needs_the_app(monkeypatch):
    assert "installed app" not in Dialog().text
    monkeypatch.setattr(launch, "static", True)
    assert "Spreadsheets need the installed app." in Dialog().text
