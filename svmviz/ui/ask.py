"""One message and its reply over plain HTTP, for a browser whose socket is blocked by a proxy."""

import asyncio
import json
from contextlib import closing

from starlette.requests import Request
from starlette.responses import Response

from svmviz.live.messages import MAX_MESSAGE_BYTES
from svmviz.live.workers import Conversation
from svmviz.ui.socket import allowed, workers


async def ask(request: Request) -> Response:
    """Answer one message over HTTP, for a browser that has no WebSocket. The work stops if the browser leaves."""
    if not allowed(request.headers.get("origin"), request.headers.get("host", "")):
        return Response(status_code=403)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            return Response(status_code=413)
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        return Response(status_code=400)

    async def stop_if_gone(_done: int, _total: int) -> None:
        if await request.is_disconnected():
            raise asyncio.CancelledError

    with closing(Conversation(workers())) as conversation:
        try:
            reply = await conversation.answer(message, stop_if_gone)
        except asyncio.CancelledError:
            return Response(status_code=204)
    return Response(reply, media_type="application/json")
