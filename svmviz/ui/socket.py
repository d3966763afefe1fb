"""The socket: each message goes to the visitor's `live` session, and its reply comes back when it is ready."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import orjson
import streamlit as st
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.i18n import _
from svmviz.live.messages import MAX_MESSAGE_BYTES
from svmviz.live.session import Session, refused
from svmviz.ui.turns import Turns

# From one browser; further messages wait.
MOST_PER_SECOND = 200
_MOST_AT_ONCE = 8


async def converse(turns: Turns, socket: WebSocket) -> None:
    origin = socket.headers.get("origin")
    if origin and urlsplit(origin).netloc != socket.headers.get("host"):
        await socket.close(code=1008)
        return
    await socket.accept()
    session = Session(st.get_option("server.address"))
    working: dict[asyncio.Task[None], Any] = {}  # with each one's id

    async def answer(message: dict[str, Any]) -> None:
        async def tell(done: int, total: int) -> None:
            await socket.send_json({"id": message.get("id"), "progress": [done, total]})

        with suppress(WebSocketDisconnect, RuntimeError):  # the browser has gone
            await socket.send_text(await turns.run(partial(session.handle, message), tell))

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
        for task in working:
            task.cancel()


def _parsed(text: str | bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
