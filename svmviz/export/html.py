"""The plane as one HTML file that needs no network. The app's own painter draws it, in web/hosts/html_file.js."""

import base64
import gzip
import html
import json
from dataclasses import replace
from typing import Any

import orjson

from svmviz.export.accuracy import accuracies
from svmviz.export.browser_figure import Texts, figure_json
from svmviz.export.explanations import explained_places
from svmviz.i18n import _, language
from svmviz.modules import WEB, import_map
from svmviz.multiclass.model import Model
from svmviz.paint.options import Options
from svmviz.paint.style import Style
from svmviz.paint.wire import picture_json
from svmviz.picture import plane
from svmviz.scene import Scene

# Labels are placed for one size, so the plane is drawn twice. The browser takes the nearer of the two.
_WINDOW_SIZE = 860.0, 620.0
_PHONE_SIZE = 330.0, 480.0
_POINTS_PER_PIXEL = 0.75  # in a browser
_ENTRY = "hosts/html_file.js"

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{css}</style>
</head>
<body>
<noscript>{no_script}</noscript>
<script id="figure" type="application/gzip">{data}</script>
<script type="importmap">{modules}</script>
<script type="module">import "svmviz/{entry}";</script>
</body>
</html>
"""


def html_bytes(scene: Scene, model: Model, options: Options) -> bytes:
    """Return the file. Its plane fills the window, unless the options give a width and a height."""
    data = orjson.dumps(_data(scene, model, options), option=orjson.OPT_SERIALIZE_NUMPY)
    page = _PAGE.format(
        language=language(),
        title=html.escape(scene.title or "svmviz"),
        css=(WEB / "figure" / "html_file.css").read_text(encoding="utf-8"),
        no_script=html.escape(_("This figure needs JavaScript. Allow it, and open the file again.")),
        data=base64.b64encode(gzip.compress(data, mtime=0)).decode(),
        modules=json.dumps(import_map(_ENTRY)).replace("<", "\\u003c"),  # so that no text can end the script
        entry=_ENTRY,
    )
    return page.encode()


def _data(scene: Scene, model: Model, options: Options) -> dict[str, Any]:
    """Return all that the page shows: the type HtmlFile of web/figure/types.d.ts."""
    style = options.style
    paper = options.paper._replace(scale=_POINTS_PER_PIXEL)
    has_own_size = paper.fixed and not paper.name
    palette = replace(style.palette(options.grey, paper), font=_pixels(style.font_size))
    size = (0.8 * paper.pixels[0], 0.8 * paper.pixels[1]) if has_own_size else _WINDOW_SIZE
    picture = plane.draw(scene, model, size, palette)
    small_picture = plane.draw(scene, model, _PHONE_SIZE, palette)

    texts = Texts(picture.math)
    figure = figure_json(picture, texts)
    places = [
        [place.x, place.y, int(place.marked), *map(texts.parts, place.lines)]
        for place in explained_places(scene, model, picture)
    ]
    return figure | {
        "caption": accuracies(scene, model),
        "formulas": texts.formulas,
        "small_picture": picture_json(small_picture, held=()),
        "places": places,
        "size": paper.pixels if has_own_size else None,
        "transparent": options.transparent,
        "style": _style_json(style),
        "words": {
            "hint": _("Point anywhere to see why that place gets its class."),
            "plane": _("The plane. The arrow keys choose a place to explain."),
            "closer": _("Zoom in"),
            "further": _("Zoom out"),
            "whole": _("Whole view"),
        },
    }


def _style_json(style: Style) -> dict[str, Any]:
    """Return the parts of a style that the HTML file's script uses, with sizes in pixels."""
    return {
        "font": style.font,
        "font_size": _pixels(style.font_size),
        "frame": style.frame,
        "frame_width": _pixels(style.frame_width),
        "ticks": style.ticks,
        "grid": style.grid,
        "legend": style.legend,
    }


def _pixels(points: float | None) -> float | None:
    return None if points is None else points / _POINTS_PER_PIXEL
