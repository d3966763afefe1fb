"""The widget. The browser's store owns the scene while it is edited, and `scene` is Python's copy of it.

    from a page                               to the pages
    files                                     files    the modules
    join                                      welcome  the scene, the words and the layout
    ask     a message of `live`               reply    its answer, or its progress
    commit  the scene after a gesture         scene    a new scene, from Python or from another page
    rest    time to draw the saved picture

Each new scene has a revision. What a page commits before it has seen the newest is dropped, since that scene is on
its way to the page, where Undo leads back to the dropped one.
"""

import time
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import orjson
import traitlets
from IPython.display import display
from threadpoolctl import ThreadpoolController

from svmviz import i18n
from svmviz.course.presets import DEFAULT, preset
from svmviz.errors import SvmVizError
from svmviz.i18n import _, speaking
from svmviz.live.models import model_of
from svmviz.live.playground import example_of, layout
from svmviz.live.session import Session, refused
from svmviz.modules import modules
from svmviz.multiclass.model import Model
from svmviz.notebook import drawings
from svmviz.notebook.cell_thread import CellThread
from svmviz.notebook.still import still
from svmviz.progress import REPORT_EVERY, listening
from svmviz.scene import Scene, from_dict, to_dict, values
from svmviz.svm import backend

_LEAST_HEIGHT = 400  # pixels; with fewer, the stage's own words leave no room for the plane
_MOST_HEIGHT = 2000


class Playground(anywidget.AnyWidget):
    """The live plane. `scene` can be read, set and observed; `model` is trained on it."""

    _esm = Path(__file__).with_name("loader.js").read_text(encoding="utf-8")
    scene: Any = traitlets.Any()

    def __init__(self, scene: Scene | None = None, *, height: int = 560, language: str | None = None) -> None:
        """Make a live plane for the scene, or for the first example, `height` pixels high.

        Without a `language`, each page uses its browser's.
        """
        if not (isinstance(height, int) and _LEAST_HEIGHT <= height <= _MOST_HEIGHT):
            message = _("height must be a whole number of pixels from {least} to {most}, not {value}.")
            raise SvmVizError(message.format(least=_LEAST_HEIGHT, most=_MOST_HEIGHT, value=values.quoted(height)))
        first = _scene_of(preset(DEFAULT) if scene is None else scene)
        self._height = height
        self._language = None if language is None else values.choice("language", language, i18n.LANGUAGES)
        self._session = Session()
        self._cell_thread = CellThread()
        backend.load()  # The controller sees only the libraries that are loaded.
        self._blas = ThreadpoolController()  # Its threads only get in the way of a drag.
        self._revision = 0
        self._author: str | None = None  # the page that made the newest scene; None for Python
        self._committing: tuple[Scene, str] | None = None  # a scene that is being taken from a page, and that page
        self._example: list[Any] | None = None
        self._pictured: Scene | None = None  # the scene in the saved picture
        self._drawing, self._earlier_drawing = drawings.begin(first)
        super().__init__()
        self.scene = first
        self.on_msg(self._hear)

    @property
    def model(self) -> Model:
        """The model that the plane shows. If the scene cannot be trained, an SvmVizError says why."""
        return model_of(self.scene).showing(self.scene)

    @traitlets.validate("scene")
    def _check(self, proposal: Any) -> Scene:
        return _scene_of(proposal.value)

    def notify_change(self, change: Any) -> None:
        """Tell the pages before the user's observers, which may set another scene, or fail."""
        if change["name"] == "scene":
            self._announce(change["new"])
        if change["name"] != "_property_lock":  # This is ipywidgets' own bookkeeping, and no change to an observer.
            super().notify_change(change)

    def _announce(self, scene: Scene) -> None:
        """Send a new scene to every page that shows the widget, and say which page made it, if any did."""
        committed, page = self._committing or (None, None)
        self._committing = None
        self._author = page if committed is scene else None
        self._revision += 1
        if self._author is None:
            self._example = example_of(scene) or self._example
        else:
            self._drawing.latest = scene
        self.send({"kind": "scene", "page": self._author} | self._copy())

    def _copy(self) -> dict[str, Any]:
        return {"scene": to_dict(self.scene), "example": self._example, "revision": self._revision}

    def _hear(self, _widget: Any, content: dict[str, Any], _buffers: Any) -> None:
        self._cell_thread.run(partial(self._handle, content))

    def _handle(self, content: dict[str, Any]) -> None:
        """Act on one message from a page, according to its kind."""
        match content["kind"]:
            case "files":
                self.send({"kind": "files", "sources": modules("hosts/notebook.js")})
            case "join":
                self._welcome(content["page"], content["language"].partition("-")[0])
            case "ask":
                self._answer(content)
            case "commit":
                self._commit(content, content["scene"], content["example"])
            case "rest" if self._pictured is not None and self._pictured != self.scene:
                self._show_still(update=True)

    def _welcome(self, page: str, browser_language: str) -> None:
        """Send a page that has just joined all that it needs: the layout, the words and the scene."""
        language = self._language or (browser_language if browser_language in i18n.LANGUAGES else "en")
        with speaking(language):
            welcome = layout(self._height) | self._copy()
            welcome["words"] = {
                "silent": _("Waiting for the notebook's kernel. If it was restarted, run this cell again."),
                "bringBack": _("Bring back the earlier drawing"),
            }
        welcome["still"] = self._still_class
        welcome["earlier"] = None if self._earlier_drawing is None else to_dict(self._earlier_drawing)
        self.send({"kind": "welcome", "page": page} | welcome)

    def _answer(self, content: dict[str, Any]) -> None:
        """Have the session answer a page's request, and send the page its progress and its reply."""
        message = content["message"]
        reported_at = time.monotonic()

        def send_reply(json: str) -> None:
            self.send({"kind": "reply", "page": content["page"], "json": json})

        def report(done: int, total: int) -> None:
            nonlocal reported_at
            if time.monotonic() - reported_at > REPORT_EVERY:
                reported_at = time.monotonic()
                send_reply(orjson.dumps({"id": message["id"], "progress": [done, total]}).decode())

        try:
            with listening(report), self._blas.limit(limits=1):
                answer = self._session.handle(message)
        except KeyboardInterrupt:
            if self._pictured is not None:
                self._pictured = self.scene  # Otherwise the saved picture would begin the same solve again.
            with speaking(message["language"]):
                answer = refused(message, _("The solve was interrupted. Undo the last change, or make another."))
        send_reply(answer)
        if message["kind"] == "edit":
            self._commit_edit(content, orjson.loads(answer))

    def _commit_edit(self, content: dict[str, Any], reply: dict[str, Any]) -> None:
        """Take an edit as made. A cell that is run right after it comes before the page's own commit."""
        if "changes" not in reply:
            return
        message = content["message"]
        example = reply["source"]["example"] if "source" in reply else message["example"]
        self._commit(content, message["scene"] | reply["changes"], example)

    def _commit(self, sender: dict[str, Any], fields: dict[str, Any], example: list[Any] | None) -> None:
        """Take the scene that a page has made as the widget's, unless that page has missed a newer one.

        `sender` is the page's message, `fields` is the scene as JSON values, and `example` names the example that it
        came from.
        """
        has_seen_the_newest = sender["revision"] == self._revision or sender["page"] == self._author
        if not has_seen_the_newest:
            return
        try:
            scene = _as_seen(from_dict(fields), sender["size"])
        except SvmVizError:  # The plane shows why, and the last good scene stays.
            return
        self._committing = scene, sender["page"]
        self._example = example
        self.scene = scene

    @property
    def _still_class(self) -> str:
        return f"svmviz-still-{self.model_id}"

    def _still(self) -> tuple[dict[str, str], dict[str, Any]]:
        with speaking(self._language or i18n.language()):
            return still(self.scene, self._still_class)

    def _show_still(self, update: bool) -> None:
        self._pictured = self.scene
        data, metadata = self._still()
        display(data, metadata=metadata, raw=True, display_id=self.model_id, update=update)

    def _ipython_display_(self) -> None:
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)
        self._show_still(update=False)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the widget and its picture together, for a notebook that takes only one output."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        pictures, sizes = self._still()
        return data | {"image/png": pictures["image/png"]}, metadata | sizes

    def __repr__(self) -> str:
        return repr(self.scene).replace("Scene", "Playground", 1)


def _scene_of(value: object) -> Scene:
    if not isinstance(value, Scene):
        raise SvmVizError(_("The playground needs a Scene: from Scene(X, y), example or load, or a model's .scene."))
    return value


def _as_seen(scene: Scene, size: list[float]) -> Scene:
    """Return the scene with its view grown to the whole plane, if anything was drawn in the part that adds."""
    seen = scene.view.filling(size[0], size[1], scene.aspect)
    places = np.vstack([scene.points, scene.test_points, scene.probes, *(note.at for note in scene.annotations)])
    is_in_the_added_part = seen.contains(places) & ~scene.view.contains(places)
    return scene.replace(view=seen) if is_in_the_added_part.any() else scene
