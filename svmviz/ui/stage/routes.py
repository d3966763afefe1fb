"""Where the server offers the stage's modules and its socket."""

import hashlib
from functools import cache, partial
from pathlib import Path

import streamlit as st
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from svmviz.ui.stage.socket import converse
from svmviz.ui.stage.turns import Turns

WEB = Path(__file__).parent / "web"


def _root() -> str:
    """Streamlit does not put its base path before routes of ours."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/")), "_svmviz"])


@cache
def _edition() -> str:
    """Changes with the modules, so that no browser keeps those of an older release."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(WEB.glob("*.js")))).hexdigest()[:12]


def module_url(name: str) -> str:
    return f"{_root()}/{_edition()}/{name}"


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{_root()}/socket", partial(converse, Turns())),
        Mount(module_url(""), StaticFiles(directory=WEB)),
    ]
