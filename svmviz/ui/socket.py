"""The socket: each message goes to the visitor's `live` session, and its reply comes back when it is ready."""

import asyncio
import time
from contextlib import suppress
from fnmatch import fnmatch
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson
import psutil
import streamlit as st
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.i18n import _
from svmviz.live.launch import launch
from svmviz.live.messages import MAX_MESSAGE_BYTES
from svmviz.live.qr import is_loopback
from svmviz.live.session import refused
from svmviz.live.workers import Conversation, Workers

# The limits for one browser. Past them its further messages are not read for a while, and that includes "cancel".
MOST_PER_SECOND = 200
_BURST = 8  # so many may come at once, as they do when a page changes
_MOST_UNANSWERED = 200
_MOST_UNANSWERED_BYTES = 3 * MAX_MESSAGE_BYTES

_MOST_WORKERS = 8  # unless more are asked for; a container may see cores that it cannot use


@cache
def workers() -> Workers:
    """Return the server's workers.

    A server for this computer alone solves in its own process, which is a count of 0. A server that a class can reach
    gets one worker process for each core.
    """
    host = st.get_option("server.address")
    count = launch.workers
    if count is None:
        count = 0 if is_loopback(host or "") else min(usable_cores(), _MOST_WORKERS)
    return Workers(count, host)


def usable_cores() -> int:
    """Return the number of the machine's cores, or of those that this process is allowed to run on if that is less."""
    cores: int = psutil.cpu_count(logical=False) or 1
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):  # macOS has no affinity
        return min(cores, len(process.cpu_affinity()))
    return cores


def allowed(origin: str | None, host: str) -> bool:
    """Return whether a page may connect: our own may, and those of the origins that Streamlit's settings name."""
    allowed_hosts = st.get_option("server.allowedHosts")
    if allowed_hosts and not any(fnmatch(_host_name(host), pattern.lower()) for pattern in allowed_hosts):
        return False
    if origin is None or urlsplit(origin).netloc == host or not st.get_option("server.enableCORS"):
        return True
    allowed_origins = list(st.get_option("server.corsAllowedOrigins"))
    public_address = st.get_option("browser.serverAddress")
    if not is_loopback(public_address):
        allowed_origins.append(public_address)
    return _host_name(origin) in map(_host_name, allowed_origins)


def _host_name(address: str) -> str:
    return urlsplit(address if "//" in address else f"//{address}").hostname or ""


async def converse(socket: WebSocket) -> None:
    """Answer one browser's messages until it leaves, and then cancel its work."""
    if not allowed(socket.headers.get("origin"), socket.headers.get("host", "")):
        await socket.close(code=1008)
        return
    await socket.accept()
    connection = _Connection(socket)
    next_message_at = 0.0
    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            earliest = time.monotonic() - _BURST / MOST_PER_SECOND
            next_message_at = max(next_message_at, earliest) + 1 / MOST_PER_SECOND
            await connection.take(received.get("text") or received.get("bytes") or "")
            await connection.wait_for_room()
            await asyncio.sleep(next_message_at - time.monotonic())
    except WebSocketDisconnect:
        pass
    finally:
        connection.close()


class _Unanswered(NamedTuple):
    message_id: Any
    size: int


class _Connection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._conversation = Conversation(workers())
        self._unanswered: dict[asyncio.Task[None], _Unanswered] = {}

    async def take(self, text: str | bytes) -> None:
        """Begin to answer a message, or refuse it, or cancel the message that it names."""
        if len(text) > MAX_MESSAGE_BYTES:
            await self._socket.send_text(refused(None, _("This message is too large. Use fewer points.")))
            return
        message = _parsed(text)
        if not isinstance(message, dict):
            await self._socket.send_text(refused(None, _("A message must be a JSON object.")))
            return
        message_id = message.get("id") if isinstance(message.get("id"), int) else None
        if message.get("kind") == "cancel":
            for task, unanswered in self._unanswered.items():
                if unanswered.message_id == message_id:
                    task.cancel()
            return
        task = asyncio.create_task(self._answer(message, message_id))
        self._unanswered[task] = _Unanswered(message_id, len(text))
        task.add_done_callback(self._unanswered.pop)

    async def _answer(self, message: dict[str, Any], message_id: int | None) -> None:
        async def report(done: int, total: int) -> None:
            await self._socket.send_json({"id": message_id, "progress": [done, total]})

        with suppress(WebSocketDisconnect, RuntimeError):  # the browser has gone
            await self._socket.send_text(await self._conversation.answer(message, report))

    async def wait_for_room(self) -> None:
        while (
            len(self._unanswered) >= _MOST_UNANSWERED
            or sum(unanswered.size for unanswered in self._unanswered.values()) > _MOST_UNANSWERED_BYTES
        ):
            await asyncio.wait(self._unanswered, return_when=asyncio.FIRST_COMPLETED)

    def close(self) -> None:
        self._conversation.close()
        for task in self._unanswered:
            task.cancel()


def _parsed(text: str | bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
