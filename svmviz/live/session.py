"""One visitor's conversation. It keeps nothing but the last models, for warm starts."""

import base64
import logging
from collections.abc import Callable
from typing import Any

import orjson
from pydantic import BaseModel

from svmviz.errors import SvmVizError
from svmviz.files import from_link, to_link
from svmviz.files.scene_file import read_scene
from svmviz.i18n import LANGUAGES, _, speaking
from svmviz.live import lectures, panels
from svmviz.live.controls.kinds import Context, Outcome
from svmviz.live.frames import FrameMaker
from svmviz.live.messages import (
    EditMessage,
    FrameMessage,
    LectureMessage,
    LinkMessage,
    Message,
    PanelMessage,
    SceneMessage,
    ThumbnailMessage,
)
from svmviz.live.thumbnails import thumbnail
from svmviz.paint.wire import picture_json
from svmviz.scene import Scene, from_dict, to_dict, values
from svmviz.scene.naming import naming_by_title
from svmviz.scene.validation import checked

Reply = dict[str, Any]


class Session:
    def __init__(self, listening: str | None = "localhost") -> None:
        """`listening` is the server's address, which says whether a QR code can work."""
        self._listening = listening
        self._frames = FrameMaker(listening)

    def handle(self, received: Any) -> str:
        """Return the reply to a message, as JSON. Whatever goes wrong becomes its `error`."""
        try:
            kind = checked(_Envelope, received, "message").kind
            record, answer = KINDS[values.choice("kind", kind, KINDS)]
            message = checked(record, received, "message")
        except SvmVizError as refusal:
            return refused(received, str(refusal))
        with speaking(message.language), naming_by_title():
            try:
                return _json({"id": message.id} | answer(self, message))
            except SvmVizError as refusal:
                return refused(received, str(refusal))
            except Exception:
                logging.getLogger(__name__).exception("A message could not be answered")
                return failed(received)

    def _frame(self, message: FrameMessage) -> Reply:
        context = Context(from_dict(message.scene), message.example)
        return {"frame": self._frames.frame(context, message.display)}

    def _next_frame(self, message: FrameMessage) -> Reply:
        """Return the frame of a lesson's next step. It is made apart, so a drag still starts from the present step."""
        frames = FrameMaker(self._listening)
        return {"frame": frames.frame(Context(from_dict(message.scene)), message.display)}

    def _controls(self, message: PanelMessage) -> Reply:
        return {"controls": panels.describe(self._context(message), message.names)}

    def _edit(self, message: EditMessage) -> Reply:
        outcome = panels.edit(self._context(message), message.names, message.name, message.of, message.value)
        return _outcome_json(outcome, message.scene)

    def _context(self, message: PanelMessage) -> Context:
        """Return what a panel needs to know, from a message that asks for its controls or changes one."""
        try:
            scene = from_dict(message.scene)
        except SvmVizError:
            # A scene that was damaged in the browser's storage must leave the page there, and Open with it.
            if not all("." in name for name in message.names):
                raise
            scene = Scene()
        fields = {name: value for name, value in message if name in Context._fields}
        fields["scene"] = scene
        return Context(**fields, listening=self._listening)

    def _read(self, message: SceneMessage) -> Reply:
        return {"scene": to_dict(read_scene(orjson.dumps(message.scene)))}

    def _link(self, message: SceneMessage) -> Reply:
        return {"link": to_link(from_dict(message.scene))}

    def _read_link(self, message: LinkMessage) -> Reply:
        return {"scene": to_dict(from_link(message.link))}

    def _thumbnail(self, message: ThumbnailMessage) -> Reply:
        picture = thumbnail(from_dict(message.scene), message.palette)
        return {"picture": picture_json(picture, held=())}

    def _lecture(self, message: LectureMessage) -> Reply:
        return lectures.ANSWERS[message.kind](message)


# Each kind of message, with its record and the method that answers it.
KINDS: dict[str, tuple[type[Message], Callable[[Session, Any], Reply]]] = {
    "frame": (FrameMessage, Session._frame),
    "next_frame": (FrameMessage, Session._next_frame),
    "controls": (PanelMessage, Session._controls),
    "edit": (EditMessage, Session._edit),
    "read": (SceneMessage, Session._read),
    "link": (SceneMessage, Session._link),
    "read_link": (LinkMessage, Session._read_link),
    "thumbnail": (ThumbnailMessage, Session._thumbnail),
    **dict.fromkeys(lectures.ANSWERS, (LectureMessage, Session._lecture)),
}


class _Envelope(BaseModel):
    kind: str


def _outcome_json(outcome: Outcome, sent: Any) -> Reply:
    """Return the parts of an outcome that it has. Of its scene, only the fields that differ from the one `sent`."""
    reply = {name: value for name, value in vars(outcome).items() if name != "scene" and value}
    if outcome.scene is not None:
        before = sent if isinstance(sent, dict) else {}
        fields = to_dict(outcome.scene).items()
        reply["changes"] = {name: value for name, value in fields if name not in before or value != before[name]}
    if outcome.go:
        reply["go"] = outcome.go.json()
    if outcome.download:
        reply["download"] = {"name": outcome.download.name, "base64": base64.b64encode(outcome.download.data).decode()}
    return reply


def refused(message: Any, reason: str) -> str:
    number = message.get("id") if isinstance(message, dict) else None
    return _json({"id": number if isinstance(number, int) else None, "error": reason})


def failed(message: dict[str, Any]) -> str:
    """Return the reply to a message that has met a fault of ours."""
    with speaking(next((code for code in LANGUAGES if code == message.get("language")), "en")):
        return refused(message, _("This scene could not be drawn. Undo the last change."))


def _json(reply: Reply) -> str:
    return orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY).decode()
