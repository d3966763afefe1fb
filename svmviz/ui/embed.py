"""The page /embed?scene=…: the live plane and its controls without Streamlit, for an iframe or a phone.

Its addresses are relative, since a proxy may have taken its prefix off. Its script is web/hosts/embed.js.
"""

from functools import cache
from html import escape
from urllib.parse import quote

import orjson
from starlette.requests import Request
from starlette.responses import HTMLResponse

from svmviz.course.presets import DEFAULT, preset
from svmviz.errors import SvmVizError
from svmviz.files import from_link
from svmviz.i18n import LANGUAGES, _, speaking
from svmviz.live.launch import launch
from svmviz.live.playground import embed_data
from svmviz.modules import WEB, import_map
from svmviz.scene import Scene, values

_ICON = quote((WEB / "icon.svg").read_text(encoding="utf-8"))
_PAGE = """<!doctype html>
<html lang="{language}" style="color-scheme: {theme}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<body style="margin: 0">
{body}
"""


def page(request: Request) -> HTMLResponse:
    """Return the page that shows one live plane alone, for an iframe.

    `lang` and `theme` in the query overrule the browser's.
    """
    query = request.query_params
    preferred = request.headers.get("accept-language", "")[:2].lower()
    language = preferred if preferred in LANGUAGES else "en"
    theme = "light dark"
    try:
        with speaking(language):
            language = values.choice("lang", query.get("lang", language), LANGUAGES)
        with speaking(language):
            theme = values.choice("theme", query["theme"], ("light", "dark")) if "theme" in query else theme
            scene = from_link(query["scene"]) if "scene" in query else launch.scene or preset(DEFAULT)
            return _response(language, theme, scene.title, _playground(scene), status=200)
    except SvmVizError as refusal:
        with speaking(language):
            return _response(language, theme, "", _refusal(str(refusal)), status=400)


def _response(language: str, theme: str, title: str, body: str, status: int) -> HTMLResponse:
    text = _PAGE.format(language=language, theme=theme, title=escape(title or "svmviz"), icon=_ICON, body=body)
    return HTMLResponse(text, status, {"Cache-Control": "no-cache", "Vary": "Accept-Language"})


def _playground(scene: Scene) -> str:
    return f"""<script type="importmap">{_import_map()}</script>
<script id="page-data" type="application/json">{_json(embed_data(scene))}</script>
<script type="module">import "svmviz/hosts/embed.js";</script>"""


@cache
def _import_map() -> str:
    """Return the import map from which the embed page loads its JavaScript.

    The modules come inside the page: as twenty requests they took two fifths of the time to the picture.
    """
    return _json(import_map("hosts/embed.js"))


def _json(value: object) -> str:
    return orjson.dumps(value).decode().replace("<", "\\u003c")  # or a text could end the script


def _refusal(reason: str) -> str:
    label = _("Open the full app")
    onward = f'<a href="./" target="_blank">{escape(label)}</a>'
    return f'<main style="margin: 2em; font-family: system-ui"><p role="alert">{escape(reason)}</p>{onward}</main>'
