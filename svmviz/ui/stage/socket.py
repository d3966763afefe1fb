"""The socket: a scene comes in, a frame goes out. It keeps nothing but the last models, for warm starts."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.errors import SvmVizError
from svmviz.i18n import _, speaking
from svmviz.scene import from_dict
from svmviz.ui.stage.ask import read_ask
from svmviz.ui.stage.frames import FrameMaker
from svmviz.ui.stage.turns import Turns

MAX_MESSAGE_BYTES = 2_000_000  # 5,000 points with the longest class names
MOST_PER_SECOND = 150  # messages from one browser; further ones wait


async def converse(turns: Turns, socket: WebSocket) -> None:
    origin = socket.headers.get("origin")
    if origin and urlsplit(origin).netloc != socket.headers.get("host"):
        await socket.close(code=1008)
        return
    await socket.accept()
    maker = FrameMaker()

    async def tell(done: int, total: int) -> None:
        await socket.send_json({"progress": [done, total]})

    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            began = time.monotonic()
            work = partial(_safely, maker, message.get("text") or message.get("bytes") or "")
            await socket.send_text(await turns.run(work, tell))
            await asyncio.sleep(began + 1 / MOST_PER_SECOND - time.monotonic())


def _safely(maker: FrameMaker, message: str | bytes) -> str:
    """A fault of ours with one scene must not end the conversation."""
    try:
        return answer(maker, message)
    except Exception:
        logging.getLogger(__name__).exception("A frame could not be made")
        return _error(_("This scene could not be drawn. Undo the last change."))


def answer(maker: FrameMaker, message: str | bytes) -> str:
    """The reply to {"scene": …, "ask": …}: a frame, or {"error": …}."""
    try:
        if len(message) > MAX_MESSAGE_BYTES:
            raise SvmVizError(_("This message is too large. Use fewer points."))
        try:
            request = orjson.loads(message)
        except orjson.JSONDecodeError:
            request = None
        if not isinstance(request, dict):
            raise SvmVizError(_("A message must be a JSON object with a scene and an ask."))
        ask = read_ask(request.get("ask"))
        with speaking(ask.language):
            return maker.frame(from_dict(request.get("scene")), ask)
    except SvmVizError as refusal:
        return _error(str(refusal))


def _error(text: str) -> str:
    return orjson.dumps({"error": text}).decode()
