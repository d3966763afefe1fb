"""One visitor's conversation. It keeps nothing but the last models, for warm starts."""

import logging
from typing import Any

import orjson

from svmviz.errors import SvmVizError
from svmviz.files import to_link
from svmviz.files.scene_file import read_scene
from svmviz.i18n import LANGUAGES, _, speaking
from svmviz.live import controls, lectures
from svmviz.live.controls.kinds import Context
from svmviz.live.frames import FrameMaker, thumbnail
from svmviz.live.messages import Message
from svmviz.scene import from_dict, to_dict
from svmviz.scene.validation import checked


class Session:
    def __init__(self, listening: str | None = "localhost") -> None:
        """`listening` is the server's address, which says whether a QR code can work."""
        self._frames = FrameMaker(listening)

    def handle(self, given: Any) -> str:
        """The reply as JSON. Whatever goes wrong becomes its `error`, and the conversation goes on."""
        try:
            message = checked(Message, given, "message")
        except SvmVizError as refusal:
            return refused(given, str(refusal))
        with speaking(message.language):
            try:
                return _json({"id": message.id} | self._answer(message))
            except SvmVizError as refusal:
                return refused(given, str(refusal))
            except Exception:
                logging.getLogger(__name__).exception("A message could not be answered")
                return failed(given)

    def _answer(self, message: Message) -> dict[str, Any]:
        if message.kind in lectures.ANSWERS:
            return lectures.ANSWERS[message.kind](message)
        if message.kind == "read":
            return {"scene": to_dict(read_scene(orjson.dumps(message.scene)))}
        context = Context(from_dict(message.scene), message.example, message.local)
        if message.kind == "frame":
            return {"frame": self._frames.frame(context, message.display)}
        if message.kind == "link":
            return {"link": to_link(context.scene)}
        if message.kind == "thumbnail":
            return {"picture": thumbnail(context.scene, message.palette)}
        if message.kind == "controls":
            return {"controls": controls.describe(context, message.names)}
        outcome = controls.edit(context, message.names, message.name, message.of, message.value)
        if outcome is None:
            return {}
        scene, told = outcome
        changes = {name: value for name, value in to_dict(scene).items() if value != message.scene.get(name, ...)}
        return {"changes": changes, **told}


def refused(message: Any, reason: str) -> str:
    number = message.get("id") if isinstance(message, dict) else None
    return _json({"id": number if isinstance(number, int) else None, "error": reason})


def failed(message: dict[str, Any]) -> str:
    """The reply to a message that has met a fault of ours."""
    with speaking(next((code for code in LANGUAGES if code == message.get("language")), "en")):
        return refused(message, _("This scene could not be drawn. Undo the last change."))


def _json(reply: dict[str, Any]) -> str:
    return orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY).decode()
