"""Replies that are made at build time, so that a page shows its first text and picture before Python has loaded.

We ask a Session what a new visitor's browser would ask, and keep its replies. web/hosts/site/prepared.js hands them
out. When Python is ready, the page asks again for everything.
"""

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from svmviz.i18n import LANGUAGES, speaking
from svmviz.live.pages.lessons.course import PROGRESS, served
from svmviz.live.playground import layout
from svmviz.live.session import Session
from svmviz.site.archives import Files

Json = dict[str, Any]


class _Screen(NamedTuple):
    """A typical screen, in pixels. On another, the picture is stretched until Python draws it again."""

    width: int
    height: int
    plane: tuple[int, int]
    narrow: bool


_SCREENS = {
    "wide": _Screen(width=1330, height=690, plane=(750, 550), narrow=False),
    "narrow": _Screen(width=360, height=730, plane=(374, 330), narrow=True),
}
_SIDE_WIDTH = 260
_CLOSED_AT_FIRST = ("dialog", "popover", "fold")  # kinds of control


@dataclass
class _Recorder:
    """Asks for all that one page shows at first, in one language and palette and on one screen."""

    language: str
    palette: str
    screen: _Screen
    session: Session = field(default_factory=Session)
    scenes: list[Json] = field(default_factory=list)
    records: list[Json] = field(default_factory=list)
    stored_by_page: list[str] = field(default_factory=list)  # what the browser remembers as soon as it shows the page

    def panel(self, names: Sequence[str], start: Json, page: str, query: Json, any_scene: bool = False) -> None:
        """Ask for a panel's controls, and keep the reply, so that the site can show them before Python has loaded.

        The panels and the stage inside it are recorded too. `names` says which panel it is, and `start` holds its
        scene. `query` has the values after the ? in the page's address, such as the lesson. The browser uses the reply
        only for the same scene and query. `any_scene` is for a whole page, whose reply suits every scene.
        """
        message = {"kind": "controls", "names": list(names), "query": query, "page": page, "palette": self.palette}
        size = {"width": self.screen.width, "height": self.screen.height, "narrow": self.screen.narrow}
        reply = self._ask({**message, **size}, start)
        scene = None if any_scene else self._index_of_scene(start["scene"])
        self.records.append({"kind": "controls", "names": list(names), "query": query, "scene": scene, "reply": reply})
        for control in _shown_at_first(reply.get("controls", [])):
            inner_start = control.get("start") or start
            if control["kind"] == "panel" and control["names"]:
                self.panel(control["names"], inner_start, page, control["query"])
            elif control["kind"] == "stage-holder":
                self.stage(control["stage"], inner_start, page)
            elif control["kind"] == "effect":
                # This control makes the browser store some facts, such as that the lesson was opened.
                facts = control["value"].get("remember", {})
                self.stored_by_page.extend(facts.keys())

    def stage(self, options: Json, start: Json, page: str) -> None:
        """Ask for a stage's picture and its sliders, and keep the replies.

        `options` say what the stage shows, such as its title and its side panel. `start` holds its scene.
        """
        display = {name: options[name] for name in ("compare", "working", "notes", "show")}
        display |= {"size": self.screen.plane, "palette": self.palette, "texts": [options["title"], options["caption"]]}
        display["side"] = _SIDE_WIDTH if options["side"] else None
        reply = self._ask({"kind": "frame", "display": display}, start)
        self.records.append({"kind": "frame", "scene": self._index_of_scene(start["scene"]), "reply": reply})
        if options["sliders"]:
            self.panel(options["sliders"], start, page, {})

    def _ask(self, message: Json, start: Json) -> Json:
        about = {"scene": start["scene"], "example": start.get("example"), "language": self.language}
        reply: Json = json.loads(self.session.handle(message | about))
        return reply

    def _index_of_scene(self, scene: Json) -> int:
        if scene not in self.scenes:
            self.scenes.append(scene)
        return self.scenes.index(scene)

    def file(self, unless_remembered: str | None = None) -> bytes:
        """Return the records as JSON. They do not suit a visitor who has another fact whose name begins so."""
        contents = {
            "scenes": self.scenes,
            "records": self.records,
            "unlessRemembered": unless_remembered,
            "storedByPage": self.stored_by_page,
        }
        return json.dumps(contents, ensure_ascii=False, separators=(",", ":")).encode()


def _shown_at_first(controls: list[Json]) -> Iterator[Json]:
    """Yield these controls and those inside them, except what is folded away or behind another tab."""
    for control in controls:
        if control["kind"] in _CLOSED_AT_FIRST:
            continue
        yield control
        inner = control.get("controls", [])
        yield from _shown_at_first(inner[:1] if control["kind"] == "tabs" else inner)


def first_steps() -> list[Json]:
    """Return the query of each lesson's first step, in the order in which their files are numbered."""
    return [{"lesson": lesson.id, "step": lesson.addresses[0]} for lesson in served()]


def prepared_files(startup: Json) -> Files:
    """Return a file for each first page, named as in "lesson-3.en.light.wide.json". `startup` is `startup_data()`."""
    files = {}
    for language, palette, screen in itertools.product(LANGUAGES, ("light", "dark"), _SCREENS):
        start = startup["languages"][language]["start"]
        with speaking(language):
            for name, contents in _pages(start, language, palette, _SCREENS[screen]):
                files[f"{name}.{language}.{palette}.{screen}.json"] = contents
    return files


def _pages(start: Json, language: str, palette: str, screen: _Screen) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the contents of each page's file."""
    playground = _Recorder(language, palette, screen)
    playground.panel(["playground.page"], start, "playground", {}, any_scene=True)
    yield "playground", playground.file()

    embed = _Recorder(language, palette, screen)
    embed.stage(layout()["stage"], start, "playground")
    embed.panel(["example", "settings"], start, "playground", {})
    yield "embed", embed.file()

    overview = _Recorder(language, palette, screen)
    overview.panel(["lessons.page"], start, "lessons", {}, any_scene=True)
    yield "lessons", overview.file(unless_remembered=PROGRESS)

    for number, query in enumerate(first_steps(), start=1):
        first_step = _Recorder(language, palette, screen)
        first_step.panel(["lessons.page"], start, "lessons", query, any_scene=True)
        yield f"lesson-{number}", first_step.file(unless_remembered=f"{PROGRESS}{query['lesson']}:")
