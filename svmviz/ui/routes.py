"""Where the server offers the stage's modules and its socket."""

import hashlib
from functools import cache

import streamlit as st
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from svmviz.live.setup import WEB
from svmviz.ui.socket import converse


def _root() -> str:
    """Streamlit does not put its base path before routes of ours."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/"))])


@cache
def _edition() -> str:
    """Changes with the modules, so that no browser keeps those of an older release."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(WEB.glob("*.js")))).hexdigest()[:12]


def module_url(name: str) -> str:
    """From the app's root, which only the browser knows: a proxy may have taken its prefix off."""
    return f"_svmviz/{_edition()}/{name}"


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{_root()}/_svmviz/socket", converse),
        Mount(f"{_root()}/{module_url('')}", StaticFiles(directory=WEB)),
    ]
