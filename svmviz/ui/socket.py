"""The socket: each message goes to the visitor's `live` session, and its reply comes back when it is ready."""

import asyncio
import time
from contextlib import suppress
from fnmatch import fnmatch
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import orjson
import psutil
import streamlit as st
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.i18n import _
from svmviz.live.messages import MAX_MESSAGE_BYTES
from svmviz.live.qr import is_loopback
from svmviz.live.session import refused
from svmviz.live.workers import Conversation, Workers
from svmviz.live.launch import launch

# From one browser; further messages wait.
MOST_PER_SECOND = 200
_MOST_AT_ONCE = 8
_MOST_WORKERS = 8  # unasked: each takes about 150 MB, and a container may see cores that it cannot use


@cache
def workers() -> Workers:
    """One user gains nothing from a second process. A room gets one for each core."""
    host = st.get_option("server.address")
    usual = 0 if is_loopback(host or "") else min(psutil.cpu_count(logical=False) or 1, _MOST_WORKERS)
    return Workers(usual if launch.workers is None else launch.workers, host)


def allowed(origin: str | None, host: str) -> bool:
    """Pages of our own, and of the origins that Streamlit's settings name. Like Streamlit, it compares their names."""

    def name(address: str) -> str:
        return urlsplit(address if "//" in address else f"//{address}").hostname or ""

    hosts, own = st.get_option("server.allowedHosts"), st.get_option("browser.serverAddress")
    if hosts and not any(fnmatch(name(host), pattern.lower()) for pattern in hosts):
        return False
    if origin is None or urlsplit(origin).netloc == host or not st.get_option("server.enableCORS"):
        return True
    named = [*st.get_option("server.corsAllowedOrigins"), *([] if is_loopback(own) else [own])]
    return name(origin) in map(name, named)


async def converse(socket: WebSocket) -> None:
    if not allowed(socket.headers.get("origin"), socket.headers.get("host", "")):
        await socket.close(code=1008)
        return
    await socket.accept()
    conversation = Conversation(workers())
    working: dict[asyncio.Task[None], Any] = {}  # with each one's id

    async def answer(message: dict[str, Any]) -> None:
        async def tell(done: int, total: int) -> None:
            await socket.send_json({"id": message.get("id"), "progress": [done, total]})

        with suppress(WebSocketDisconnect, RuntimeError):  # the browser has gone
            await socket.send_text(await conversation.answer(message, tell))

    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            began, text = time.monotonic(), received.get("text") or received.get("bytes") or ""
            if len(text) > MAX_MESSAGE_BYTES:
                await socket.send_text(refused(None, _("This message is too large. Use fewer points.")))
            elif not isinstance(message := _parsed(text), dict):
                await socket.send_text(refused(None, _("A message must be a JSON object.")))
            elif message.get("kind") == "cancel":
                for task in [task for task, number in working.items() if number == message.get("id")]:
                    task.cancel()
            else:
                task = asyncio.create_task(answer(message))
                working[task] = message.get("id")
                task.add_done_callback(working.pop)
            if len(working) >= _MOST_AT_ONCE:
                await asyncio.wait(working, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.sleep(began + 1 / MOST_PER_SECOND - time.monotonic())
    except WebSocketDisconnect:
        pass
    finally:
        conversation.close()
        for task in working:
            task.cancel()


def _parsed(text: str | bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
