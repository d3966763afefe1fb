"""Paints a Picture as a Plotly figure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.arrays import Floats
from svmviz.paint import geometry
from svmviz.paint.text.markup import marked_up
from svmviz.picture.shapes import Area, Key, Line, Marks, Picture, Text
from svmviz.picture.style.palette import blend

FONT = "system-ui, -apple-system, 'Segoe UI', 'DejaVu Sans', sans-serif"
# The nearest of Plotly's patterns.
_PATTERNS = {"/\\": "x", "-|": "+", ":": ".", "`": "\\", "'": "\\", "=": "-", "!": "|"}
# Plotly has a fixed set of markers. These are the nearest to ours, each with its size for the same weight.
SYMBOLS = {
    "circle": ("circle", 1.0), "triangle": ("triangle-up", 1.15), "square": ("square", 0.9),
    "diamond": ("diamond", 1.0), "triangle-down": ("triangle-down", 1.15), "star": ("star", 1.1),
    "plus": ("cross", 1.0), "pentagon": ("pentagon", 1.1), "triangle-left": ("triangle-left", 1.15),
    "hourglass": ("hourglass", 1.0), "triangle-right": ("triangle-right", 1.15), "sparkle": ("star-diamond", 1.1),
    "bar": ("diamond-wide", 1.1), "bowtie": ("bowtie", 1.0), "dome": ("triangle-ne", 1.1),
    "pillar": ("diamond-tall", 1.1), "burst": ("hexagram", 1.1), "bowl": ("triangle-sw", 1.1),
    "slant": ("star-square", 1.0), "dart": ("star-triangle-up", 1.1),
    "times": ("x", 1.0), "thin-times": ("x-thin", 0.8), "thin-plus": ("cross-thin", 0.9), "dot": ("circle", 0.64),
    "thin-diamond": ("diamond-tall", 1.1), "hexagon": ("hexagon", 1.1), "hexagon-flat": ("hexagon2", 1.1),
    "octagon": ("octagon", 1.05),
    "negative": ("line-ew", 0.7), "zero": ("circle-open", 0.7),
    "cross": ("x-thin", 0.65), "sight": ("cross-thin", 0.7), "positive": ("cross-thin", 0.7),
}  # fmt: skip


def to_plotly(picture: Picture) -> go.Figure:
    """Nothing in it answers the pointer. Each trace's `meta` is its shape's role."""
    view = picture.view
    unit = np.divide((view.width, view.height), picture.size)
    shapes = geometry.still_shapes(picture)
    traces = [trace for shape in shapes if not isinstance(shape, Text) for trace in _traces(shape, unit)]
    axis = {
        "visible": picture.axes,
        "constrain": "domain",
        "showgrid": False,
        "zeroline": False,
        "showline": True,
        "mirror": True,
        "ticks": "outside",
        "automargin": True,
        "linecolor": blend(picture.ink, picture.background, 0.35),
    }
    layout = {
        "template": "none",
        "font": {"family": FONT, "color": picture.ink, "size": 14},
        "paper_bgcolor": picture.background,
        "plot_bgcolor": picture.background,
        "title": {"text": marked_up(picture.title, picture.math)},
        "margin": {"l": 10, "r": 10, "b": 10, "t": 50 if picture.title else 10},
        "xaxis": axis | {"range": [view.x0, view.x1], "title": {"text": marked_up(picture.x_name, picture.math)}},
        "yaxis": axis | {"range": [view.y0, view.y1], "title": {"text": marked_up(picture.y_name, picture.math)}},
        "legend": {"itemclick": False, "itemdoubleclick": False, "traceorder": "normal"},
        "showlegend": bool(picture.legend),
        "annotations": [_annotation(shape) for shape in shapes if isinstance(shape, Text)],
    }
    layout["yaxis"] |= {"scaleanchor": "x", "scaleratio": float(unit[0] / unit[1])}  # type: ignore[operator]
    return go.Figure([*traces, *(_legend_entry(key, picture.math) for key in picture.legend)], layout)


def _traces(shape: Area | Line | Marks, unit: Floats) -> Iterator[dict[str, Any]]:
    common = {"type": "scatter", "hoverinfo": "skip", "showlegend": False, "meta": shape.role}
    if isinstance(shape, Line):
        shafts, heads = geometry.arrow_parts(shape, unit)
        yield common | _style(shape) | _joined(shafts)
        if heads:
            yield common | _style(Area(shape.role, heads, shape.colour, opacity=shape.opacity)) | _joined(heads)
    else:
        yield common | _style(shape) | _joined(shape.rings if isinstance(shape, Area) else [shape.at])


def _style(shape: Area | Line | Marks) -> dict[str, Any]:
    style: dict[str, Any] = {"opacity": shape.opacity}
    if isinstance(shape, Line):
        dash = ",".join(f"{length}px" for length in shape.dash) or "solid"
        return style | {"mode": "lines", "line": {"color": shape.colour, "width": shape.width, "dash": dash}}
    if isinstance(shape, Area):
        fill, first = shape.fill or "rgba(0,0,0,0)", shape.hatch[:1]
        pattern: dict[str, Any] = {"shape": _PATTERNS.get(shape.hatch) or _PATTERNS.get(first, first), "solidity": 0.1}
        pattern["size"] = 1.3 * geometry.HATCHES[first].step if first else 8
        pattern |= {"fgcolor": shape.hatch_colour, "bgcolor": fill, "fgopacity": 1}
        return style | {"mode": "none", "fill": "toself", "fillcolor": fill, "fillpattern": pattern}
    symbol, weight = SYMBOLS[shape.marker]
    stroke, width = shape.stroke, shape.width * bool(shape.stroke)
    if symbol.endswith(("thin", "-ew")):  # these have no inside, so a hollow one can only be finer
        stroke, width = (shape.stroke, 1) if shape.role == "test" else (shape.fill, 2)
    size = shape.size * weight if shape.scales is None else (shape.size * weight * shape.scales).tolist()
    marker = {"symbol": symbol, "size": size, "opacity": 1, "color": shape.fill or "rgba(0,0,0,0)"}
    return style | {"mode": "markers", "marker": marker | {"line": {"color": stroke, "width": width}}}


def _joined(paths: list[Floats]) -> dict[str, list[float | None]]:
    """Several paths in one trace, with gaps between them."""
    places = [place for path in paths for place in (*path.tolist(), (None, None))][:-1]
    return {"x": [x for x, _y in places], "y": [y for _x, y in places]}


def _legend_entry(key: Key, math: bool) -> dict[str, Any]:
    """Plotly shows one sample for each entry: the first marker if there is one."""
    sample = next((replace(each, scales=None) for each in key.samples if isinstance(each, Marks)), key.samples[0])
    return {"type": "scatter", "x": [None], "y": [None], "name": marked_up(key.text, math), "meta": "key"} | _style(
        sample
    )


def _annotation(text: Text) -> dict[str, Any]:
    words = f"<i>{marked_up(text.text)}</i>" if text.italic else marked_up(text.text, bool(text.runs))
    words += f"<sub>{marked_up(text.sub)}</sub>" if text.sub else ""
    return {
        "x": text.at[0],
        "y": text.at[1],
        "text": words + marked_up(text.tail),
        "showarrow": False,
        "font": {"size": text.size, "color": text.colour, "weight": "bold" if text.bold else "normal"},
        "bgcolor": text.background,
        "bordercolor": text.border,
    }
