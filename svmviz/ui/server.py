"""Starts the app: Streamlit's pages, with the stage's modules and socket beside them."""

import asyncio
import sys
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import streamlit as st
from threadpoolctl import threadpool_limits

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.launch import launch
from svmviz.live.qr import addresses, is_wildcard
from svmviz.scene import Scene
from svmviz.svm import backend
from svmviz.ui import socket
from svmviz.ui.no_delay import send_without_delay
from svmviz.ui.routes import routes

__all__ = ["SCRIPT", "lifespan", "routes", "serve"]

SCRIPT = Path(__file__).parent / "script" / "streamlit_script.py"
CONFIG = Path(__file__).with_name("config.toml")


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Open the browser when the server starts, and keep the workers until it stops."""
    host = st.get_option("server.address")
    if not st.get_option("server.headless"):
        asyncio.get_running_loop().call_later(0.3, webbrowser.open, _address())
    if is_wildcard(host):
        _print_addresses(host)
    send_without_delay(st.get_option("server.port"))
    # The matrices are small and many people solve at once, so BLAS's own threads only get in the way.
    backend.load()
    with threadpool_limits(1), closing(socket.workers()):
        yield


def _print_addresses(host: str | None) -> None:
    try:
        lines = [_("Others on your network can open:"), *addresses(_address(), host)]
    except SvmVizError as refusal:
        lines = [str(refusal)]
    print("", *(f"  {line}" for line in lines), sep="\n", flush=True)


def _address() -> str:
    host, port, path = map(st.get_option, ("browser.serverAddress", "server.port", "server.baseUrlPath"))
    return f"http://{host}:{port}/{path.strip('/')}"


def serve(
    scene: Scene | None = None,
    lessons: Sequence[Path] = (),
    host: str = "localhost",
    port: int | None = None,
    open_browser: bool = True,
    workers: int | None = None,
) -> None:
    """Run the app until it is stopped.

    `scene` is the first that a visitor sees, and `lessons` are the paths of more lessons to offer. `workers` is the
    number of processes that solve.
    """
    launch.scene = scene
    launch.workers = workers
    if lessons:
        from svmviz.course.lessons import load_lessons

        launch.lessons = load_lessons(lessons)
        for warning in (line for lesson in launch.lessons for line in lesson.warnings):
            print(warning, file=sys.stderr)
    options = dict(_dotted(tomllib.loads(CONFIG.read_text(encoding="utf-8")))) | {"server.address": host}
    if not is_wildcard(host):
        options["browser.serverAddress"] = host
    if port is not None:
        options["server.port"] = port
    if not open_browser:
        options["server.headless"] = True
    try:
        st.App(SCRIPT, routes=routes(), lifespan=lifespan).run(config=options)
    except OSError as error:
        message = _("Cannot listen on {host}: {reason}. Give an address of this computer, or 0.0.0.0 for all.")
        raise SvmVizError(message.format(host=host, reason=error.strerror)) from None


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        yield from _dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]
