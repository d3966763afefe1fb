"""The plane as one HTML file that needs no network. What it says on hover was worked out here, by the model."""

import html
import textwrap
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from svmviz.analysis.equations import place_digits
from svmviz.arrays import Floats
from svmviz.i18n import _, language
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import exact, signed
from svmviz.paint.options import Options
from svmviz.paint.picture_plotly import FONT, literal, to_plotly
from svmviz.picture import plane
from svmviz.picture.points import PROBE_NAMES
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene

_SIZE = 900.0, 680.0
_STEP = 13.0  # pixels between the places that are explained
_MOST_READINGS = 6

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
body {{ margin: 0 auto; max-width: calc((100vh - 160px) * {shape:.3f} + 340px); }}
body {{ font: 13px {font}; color: {ink}; background: {background}; }}
p {{ margin: 4px 16px; text-align: center; }}
</style>
</head>
<body>
{plane}
<p>{hint}</p>
<p>{credit}</p>
</body>
</html>
"""


def html_bytes(scene: Scene, model: Model, options: Options) -> bytes:
    picture = plane.draw(scene, model, _SIZE, options.palette)
    background = "rgba(0,0,0,0)" if options.transparent else picture.background
    figure = to_plotly(picture).add_trace(_explanations(scene, model, picture))
    figure.update_layout(
        paper_bgcolor=background,
        plot_bgcolor=background,
        margin={"t": 60, "r": 20},
        hovermode="closest",
        hoverlabel={"bgcolor": picture.background, "bordercolor": picture.ink, "font": {"color": picture.ink}},
    )
    config = {"displaylogo": False, "showSendToCloud": False, "modeBarButtonsToRemove": ["select2d", "lasso2d"]}
    return _PAGE.format(
        language=language(),
        title=html.escape(scene.title or "svmviz"),
        shape=picture.size[0] / picture.size[1],
        font=FONT,
        ink=picture.ink,
        background=background,
        plane=figure.to_html(config, full_html=False, div_id="plane", default_height="calc(100vh - 56px)"),
        hint=html.escape(_("Point anywhere to see why that place gets its class.")),
        credit=html.escape(scene.credit),
    ).encode()


def _explanations(scene: Scene, model: Model, picture: Picture) -> dict[str, Any]:
    """An invisible marker on each probe and point, and on a grid between them."""
    probes = scene.probes if "probes" in scene.layers else scene.probes[:0]
    shown = scene.view.contains(scene.points) & ("points" in scene.layers)
    marked = np.vstack([probes, scene.points[shown]])
    headings = [_("Probe {name}").format(name=name) for name in PROBE_NAMES[: len(probes)]]
    headings += [_("A point of {name}").format(name=spoken(scene.classes[code])) for code in scene.codes[shown]]
    places = np.vstack([marked, _grid(picture, marked)])
    headings += [""] * (len(places) - len(marked))
    return {
        "type": "scatter",
        "mode": "markers",
        "meta": "explanations",
        "x": places[:, 0].tolist(),
        "y": places[:, 1].tolist(),
        "marker": {"color": "rgba(0,0,0,0)", "size": 1},
        "showlegend": False,
        "hoverinfo": "text",
        "hoverlabel": {"align": "left"},
        "hovertext": [
            _explained(scene, model, place, heading) for place, heading in zip(places, headings, strict=True)
        ],
    }


def _grid(picture: Picture, marked: Floats) -> Floats:
    """Round places all over the view, but not so near to a marked one as to take the pointer from it."""
    view = picture.view
    origin, unit = np.array([view.x0, view.y0]), np.divide((view.width, view.height), picture.size)
    across, up = (np.arange(min(_STEP, length) / 2, length, _STEP) for length in picture.size)
    pixels = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    free = pixels[KDTree((marked - origin) / unit).query(pixels)[0] > 0.8 * _STEP] * unit + origin
    return np.column_stack([axis.round(digits) for axis, digits in zip(free.T, place_digits(view), strict=True)])


def _explained(scene: Scene, model: Model, place: Floats, heading: str) -> str:
    explanation = model.explain(place)
    readings = [reading for reading in explanation.readings if reading.asked]
    if left_out := len(readings) > _MOST_READINGS:  # the winner's own machines, the closest calls first
        sides = {machine.name: machine.positive + machine.negative for machine in model.machines}
        readings.sort(key=lambda reading: (explanation.label not in sides[reading.name], abs(reading.value)))
        if not model.rule.pairwise and explanation.path is None:  # scores: the largest first
            readings.sort(key=lambda reading: -reading.value)
    x, y = (exact(round(value, digits)) for value, digits in zip(place, place_digits(scene.view), strict=True))
    lines = [f"{reading.name} = {signed(reading.value)}" for reading in readings[:_MOST_READINGS]]
    lines += ["…"] * left_out + textwrap.wrap(explanation.verdict, 30 if language() == "zh" else 48)
    return f"<b>{literal(f'{heading} ({x}, {y})'.strip())}</b><br>" + "<br>".join(map(literal, lines))
