"""Where the server offers the stage's modules, its socket, and the embed page."""

from importlib.resources import files
from typing import Any

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from svmviz.modules import WEB, edition
from svmviz.ui import embed
from svmviz.ui.ask import ask
from svmviz.ui.socket import converse


def module_url(name: str) -> str:
    """Return the relative URL of one of our JavaScript modules.

    It starts from the app's root, which only the browser knows: a proxy may have taken its prefix off.
    """
    return f"_svmviz/{edition()}/{name}"


class _Modules(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        """Their address changes whenever they do, so a browser need never ask again."""
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def _plotly(_request: Request) -> Response:
    """Serve Plotly's own script, from the installed package."""
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"), media_type="text/javascript")


def routes() -> list[BaseRoute]:
    """Streamlit does not put its base path before routes of ours, so each answers under any base path."""
    found: list[BaseRoute] = []
    for base in ("", "/{base:path}"):
        found += [
            WebSocketRoute(f"{base}/_svmviz/socket", converse),
            Route(f"{base}/_svmviz/ask", ask, methods=["POST"]),
            Route(f"{base}/{module_url('plotly.min.js')}", _plotly),
            Mount(f"{base}/{module_url('')}", _Modules(directory=WEB)),
            Route(f"{base}/embed", embed.page),
        ]
    return found
