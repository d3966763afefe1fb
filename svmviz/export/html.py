"""The plane as one HTML file that needs no network. What it says on hover was worked out here, by the model."""

import html
import re
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from svmviz.analysis.equations import place_digits
from svmviz.arrays import Floats
from svmviz.export.subjects import accuracies
from svmviz.i18n import _, language
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import exact, short, signed
from svmviz.paint import output
from svmviz.paint.layout import frame
from svmviz.paint.options import Options
from svmviz.paint.plotly.picture import FONT, to_plotly
from svmviz.paint.style import Style
from svmviz.paint.text.font_search import GENERIC
from svmviz.paint.text.markup import marked_up
from svmviz.picture import plane
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.captions.maths import words_of
from svmviz.picture.shapes import Picture, text_ems
from svmviz.scene import Scene

_SIZE = 900.0, 680.0
_POINTS = 0.75  # to a browser's pixel
_STEP = 13.0  # pixels between the places that are explained
_MOST_READINGS = 6
_WIDEST = 28.0  # a line of an explanation, in ems

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
body {{ margin: 0 auto; {width}; }}
body {{ font: 13px {font}; color: {ink}; background: {background}; }}
p {{ margin: 4px 16px; text-align: center; }}
</style>
</head>
<body>
{plane}
<p>{scores}</p>
<p>{hint}</p>
<p>{credit}</p>
</body>
</html>
"""


def html_bytes(scene: Scene, model: Model, options: Options) -> bytes:
    """It fills the window, unless a width and a height were given."""
    paper = options.paper._replace(scale=_POINTS)
    sized = paper.fixed and not paper.name
    font = options.style.font_size / _POINTS if options.style.font_size else None
    palette = replace(options.style.palette(options.grey, paper), font=font)
    picture = plane.draw(scene, model, np.multiply(paper.pixels, 0.8).tolist() if sized else _SIZE, palette)
    background = "rgba(0,0,0,0)" if options.transparent else picture.background
    with output.styled(options, scene.math, "html"):
        figure = _styled(picture, options.style)
    figure.add_trace(_explanations(scene, model, picture))
    figure.update_layout(
        paper_bgcolor=background,
        plot_bgcolor=background,
        margin={"t": 60 if scene.title or not sized else 10, "r": 20},
        hovermode="closest",
        hoverlabel={"bgcolor": picture.background, "bordercolor": picture.ink, "font": {"color": picture.ink}},
    )
    config = {"displaylogo": False, "showSendToCloud": False, "modeBarButtonsToRemove": ["select2d", "lasso2d"]}
    width, height = f"width: {paper.width:f}in", f"{paper.height:f}in"
    if not sized:
        width = f"max-width: calc((100vh - 160px) * {picture.size[0] / picture.size[1]:.3f} + 340px)"
        height = "calc(100vh - 76px)"
    return _PAGE.format(
        language=language(),
        title=html.escape(scene.title or "svmviz"),
        width=width,
        font=figure.layout.font.family,
        ink=picture.ink,
        background=background,
        plane=figure.to_html(config, full_html=False, div_id="plane", default_height=height),
        scores=html.escape(accuracies(scene, model)),
        hint=html.escape(_("Point anywhere to see why that place gets its class.")),
        credit=html.escape(scene.credit),
    ).encode()


def _styled(picture: Picture, style: Style) -> Any:
    figure = to_plotly(frame.with_grid(picture, style))
    lines: dict[str, Any] = {"showline": style.frame != "none", "mirror": style.frame == "box"}
    lines |= {"showticklabels": style.ticks, "ticks": "outside" * style.ticks}
    width = {"linewidth": style.frame_width / _POINTS} if style.frame_width else {}
    for axis, ruler in zip((figure.layout.xaxis, figure.layout.yaxis), frame.rulers(picture, style), strict=True):
        axis.update(lines | width, tickvals=list(ruler.ticks) if style.grid else None)
    if style.font:
        name = re.sub(r"[^\w -]", "", style.font)
        figure.layout.font.family = f"{name if name in GENERIC else repr(name)}, {FONT}"
    if style.font_size:
        figure.layout.font.size = style.font_size / _POINTS
    if style.legend == "none":
        figure.layout.showlegend = False
    elif style.legend == "below":
        figure.layout.legend.update(orientation="h", x=0.5, xanchor="center", y=0, yref="container", yanchor="bottom")
    elif " " in style.legend:
        up, side = style.legend.split()
        figure.layout.legend.update(x=float(side == "right"), xanchor=side, bgcolor=picture.background)
        figure.layout.legend.update(y=float(up == "upper"), yanchor="top" if up == "upper" else "bottom")
    return figure


def _explanations(scene: Scene, model: Model, picture: Picture) -> dict[str, Any]:
    """An invisible marker on each probe and point, and on a grid between them."""
    probes = scene.probes if "probes" in scene.layers else scene.probes[:0]
    shown = scene.view.contains(scene.points) & ("points" in scene.layers)
    tests = scene.view.contains(scene.test_points) & ("test" in scene.layers)
    marked = np.vstack([probes, scene.points[shown], scene.test_points[tests]])
    headings = [_("Probe {name}").format(name=name) for name in probe_names(scene)[: len(probes)]]
    for code, weight in zip(scene.codes[shown], scene.weights[shown], strict=True):
        heading = _("A point of {name}") if weight == 1 else _("A point of {name}, with weight {weight}")
        headings.append(heading.format(name=spoken(scene.classes[code]), weight=short(weight)))
    headings += [_("A test point of {name}").format(name=spoken(scene.classes[k])) for k in scene.test_codes[tests]]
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
        if len(model.machines) == len(model.classes):  # a score for each class: the largest first
            readings.sort(key=lambda reading: -reading.value)
    x, y = (exact(round(value, digits)) for value, digits in zip(place, place_digits(scene.view), strict=True))
    lines = [f"{reading.caption} = {signed(reading.value)}" for reading in readings[:_MOST_READINGS]]
    lines += ["…"] * left_out + _wrapped(explanation.verdict, scene.math)
    title, *rows = (marked_up(line, scene.math) for line in (f"{heading} ({x}, {y})".strip(), *lines))
    return "<br>".join([f"<b>{title}</b>", *rows])


def _wrapped(text: str, math: bool) -> list[str]:
    lines = [""]
    for word in words_of(text, math):
        if lines[-1] and text_ems(lines[-1] + word) > _WIDEST:
            lines.append("")
        lines[-1] += word
    return lines
