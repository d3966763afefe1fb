"""The widget's Python half, spoken to as a page does."""

import asyncio
import base64
import json
import re
import signal
import subprocess
import sys
import threading

import pytest

import svmviz
from svmviz import Scene, SvmVizError
from svmviz.modules import WEB
from svmviz.notebook import widget as module
from svmviz.progress import listening
from svmviz.scene import to_dict

TWO = Scene([[0, 0], [2, 0]], ["a", "b"], view=(-4, 4, -4, 4))


class Page:
    def __init__(self, widget, name="first", language="en-GB"):
        self.widget, self.name, self.revision, self.heard = widget, name, 0, []
        earlier = widget.send
        widget.send = lambda content: (self.heard.append(content), earlier(content))
        self.welcome = self.say("join", language=language)[-1]
        self.revision = self.welcome["revision"]

    def say(self, kind, **content):
        """Returns what was heard in answer."""
        count, sender = len(self.heard), {"page": self.name, "revision": self.revision, "size": [800, 400]}
        self.widget._hear(self.widget, json.loads(json.dumps({"kind": kind} | sender | content)), [])
        return self.heard[count:]

    def commit(self, scene):
        return self.say("commit", scene=to_dict(scene), example=None)

    def ask(self, scene, **message):
        return self.say("ask", message={"id": 1, "language": "en", "scene": to_dict(scene), "example": None} | message)


def observed(scene=TWO):
    widget, seen = svmviz.playground(scene), []
    widget.observe(lambda change: seen.append(change.new))
    return widget, seen


def test_with_no_argument_it_is_the_apps_first_example():
    widget = svmviz.playground()
    assert widget.scene == svmviz.example("triangle")
    assert Page(widget).welcome["example"] == ["triangle"]
    assert repr(widget).startswith("<Playground: 36 points")
    assert Page(svmviz.playground(TWO)).welcome["example"] is None


def test_a_gesture_is_one_change_and_the_model_follows():
    widget, seen = observed()
    page, moved = Page(widget), TWO.replace(points=[[0, 0], [0.5, 0]], C=100)
    (told,) = page.commit(moved)
    assert told["page"] == page.name
    assert not page.commit(moved)
    assert seen == [moved]
    assert widget.model.machines[0].w == pytest.approx([-4, 0])


def test_an_edit_is_seen_before_the_page_commits_it_and_only_once():
    widget, seen = observed()
    page = Page(widget)
    reply, _scene = page.ask(TWO, kind="edit", names=["settings"], name="strategy", value="ovr")
    assert json.loads(reply["json"])["changes"] == {"strategy": "ovr"}
    assert widget.scene.settings.strategy == "ovr"
    page.commit(TWO.replace(strategy="ovr"))
    assert len(seen) == 1


def test_a_scene_from_python_wins_over_a_commit_that_crossed_it():
    widget, seen = observed()
    page = Page(widget)
    widget.scene = svmviz.example("moons")
    told = page.heard[-1]
    assert (told["page"], told["example"], told["scene"]) == (None, ["moons"], to_dict(widget.scene))
    page.commit(TWO.replace(C=5))
    page.ask(TWO, kind="edit", names=["settings"], name="strategy", value="ovr")
    assert seen == [svmviz.example("moons")]
    page.revision = told["revision"]
    page.commit(TWO.replace(C=5))
    assert widget.scene.settings.C == 5


def test_an_observer_may_set_the_scene():
    widget = svmviz.playground(TWO)
    widget.observe(lambda change: setattr(widget, "scene", change.new.replace(C=1)), "scene")
    told = Page(widget).commit(TWO.replace(C=7))
    assert [(each["page"], each["scene"]["C"]) for each in told] == [("first", 7), (None, 1)]


def test_of_two_pages_the_earlier_commit_wins():
    widget = svmviz.playground(TWO)
    first, second = Page(widget), Page(widget, "second")
    first.commit(TWO.replace(C=2))
    second.commit(TWO.replace(C=3))
    assert widget.scene.settings.C == second.heard[-1]["scene"]["C"] == 2


def test_a_point_drawn_beside_the_view_is_in_the_scenes_view():
    widget = svmviz.playground(TWO)
    page = Page(widget)
    page.commit(TWO.replace(points=[[0, 0], [7, 0]]))
    assert tuple(widget.scene.view) == (-8, 8, -4, 4)
    page.commit(TWO.replace(points=[[0, 0], [70, 0]]))
    assert widget.scene.view == TWO.view


def test_an_interrupt_answers_the_message():
    def interrupt(_done, _total):
        raise KeyboardInterrupt

    with listening(interrupt):
        (reply,) = Page(svmviz.playground(TWO)).ask(svmviz.example("moons", C=1.2345), kind="frame")
    assert "interrupted" in json.loads(reply["json"])["error"]


def test_a_long_solve_tells_its_progress(monkeypatch):
    monkeypatch.setattr(module, "REPORT_EVERY", -1)
    *reports, last = Page(svmviz.playground(TWO)).ask(svmviz.example("rings", C=2.345), kind="frame")
    assert [2, 3] in [json.loads(each["json"])["progress"] for each in reports]
    assert "frame" in json.loads(last["json"])


@pytest.mark.parametrize(
    ("chosen", "browser", "spoken"), [(None, "zh-CN", "zh"), (None, "fr", "en"), ("en", "zh-CN", "en")]
)
def test_the_language_is_the_browsers_unless_chosen(chosen, browser, spoken):
    assert Page(svmviz.playground(TWO, language=chosen), language=browser).welcome["setup"]["language"] == spoken


def test_a_scene_that_cannot_be_trained_has_a_picture_and_no_model():
    widget = svmviz.playground(Scene([[0, 0]], ["<b>"]))
    data, _metadata = widget._still()
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert "&lt;b&gt;" in data["text/html"]
    with pytest.raises(SvmVizError, match="Only one class"):
        widget.model  # noqa: B018


def test_bad_input_is_refused_and_loses_nothing():
    widget = svmviz.playground(TWO)
    with pytest.raises(SvmVizError, match="needs a Scene"):
        widget.scene = [[0, 0]]
    Page(widget).say("commit", scene=to_dict(TWO) | {"C": -1}, example=None)
    assert widget.scene == TWO
    for options in ({"scene": "moons"}, {"height": "500px"}, {"height": 10}, {"language": "fr"}):
        with pytest.raises(SvmVizError, match=f"(?i){next(iter(options))}"):
            svmviz.playground(**options)


def test_without_anywidget_the_message_gives_a_command_that_works():
    script = "import sys, svmviz; sys.modules['anywidget'] = None; svmviz.playground()"
    done = subprocess.run([sys.executable, "-c", script], cwd=WEB.parents[1], capture_output=True, text=True)
    assert re.search(r"SvmVizError: .*pip install anywidget", done.stderr)


def test_the_loader_can_link_every_module():
    """It knows one form of import, and blobs cannot import each other in a circle."""
    sources = Page(svmviz.playground(TWO)).say("files")[0]["sources"]

    def link(name, importers):
        assert name not in importers
        imported = re.findall(r' from "(svmviz/.+)";', sources[name])
        assert len(imported) == len(re.findall(r"^import\b", sources[name], re.M)), name
        return {name}.union(*(link(other, [*importers, name]) for other in imported))

    assert "svmviz/stage/painter.js" in link("svmviz/hosts/notebook.js", [])


def test_a_widget_that_starts_like_an_earlier_one_offers_its_drawing():
    first = TWO.replace(title="Drawn on")
    drawn = first.replace(C=7)
    page = Page(svmviz.playground(first))
    assert page.welcome["earlier"] is None
    page.commit(drawn)
    for _run in range(2):
        assert Page(svmviz.playground(first)).welcome["earlier"] == to_dict(drawn)
    assert Page(svmviz.playground(TWO.replace(title="Another"))).welcome["earlier"] is None


def test_messages_from_a_subshell_are_handled_in_order_on_the_cells_thread_and_can_be_interrupted(no_event_loop):
    seen = []

    def observer(change):
        seen.append((change.new.settings.C, threading.current_thread(), signal.getsignal(signal.SIGINT)))

    async def cell():
        widget = svmviz.playground(TWO)
        widget.observe(observer, "scene")
        page = Page(widget)
        subshell = threading.Thread(target=lambda: [page.commit(TWO.replace(C=C)) for C in (2, 3)])
        subshell.start()
        subshell.join()
        assert widget.scene == TWO  # The scene does not change under a running cell.
        await asyncio.sleep(0)

    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # as a kernel has it between cells
    try:
        asyncio.run(cell())
        assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGINT, usual)
    assert seen == [(C, threading.main_thread(), signal.default_int_handler) for C in (2, 3)]
