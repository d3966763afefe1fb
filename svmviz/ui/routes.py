"""Where the server offers the stage's modules and its socket."""

import hashlib
from functools import cache, partial

import streamlit as st
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from svmviz.live.setup import WEB
from svmviz.ui.socket import converse
from svmviz.ui.turns import Turns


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
