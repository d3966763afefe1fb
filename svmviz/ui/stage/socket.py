"""The socket: a scene comes in, a frame goes out. It keeps nothing but the last models, for warm starts."""

import time
from urllib.parse import urlsplit

import anyio
import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.errors import SvmVizError
from svmviz.i18n import _, speaking
from svmviz.scene import from_dict
from svmviz.ui.stage.ask import read_ask
from svmviz.ui.stage.frames import FrameMaker

MAX_MESSAGE_BYTES = 2_000_000  # 5,000 points with the longest class names
_MOST_PER_SECOND = 150


async def converse(socket: WebSocket) -> None:
    origin = socket.headers.get("origin")
    if origin and urlsplit(origin).netloc != socket.headers.get("host"):
        await socket.close(code=1008)
        return
    await socket.accept()
    maker = FrameMaker()
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            began = time.monotonic()
            reply = await anyio.to_thread.run_sync(answer, maker, message.get("text") or message.get("bytes") or "")
            await socket.send_text(reply)
            await anyio.sleep(max(0, began + 1 / _MOST_PER_SECOND - time.monotonic()))
    except WebSocketDisconnect:
        pass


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
        return orjson.dumps({"error": str(refusal)}).decode()
