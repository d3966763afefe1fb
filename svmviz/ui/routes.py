"""Where the server offers the stage's modules, its socket, and the embed page."""

from typing import Any

import streamlit as st
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from svmviz.modules import WEB, edition
from svmviz.ui import embed
from svmviz.ui.socket import converse


def _root() -> str:
    """Streamlit does not put its base path before routes of ours."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/"))])


def module_url(name: str) -> str:
    """From the app's root, which only the browser knows: a proxy may have taken its prefix off."""
    return f"_svmviz/{edition()}/{name}"


class _Modules(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        """Their address changes whenever they do, so a browser need never ask again."""
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{_root()}/_svmviz/socket", converse),
        Mount(f"{_root()}/{module_url('')}", _Modules(directory=WEB)),
        Route(f"{_root()}/embed", embed.page),
    ]
