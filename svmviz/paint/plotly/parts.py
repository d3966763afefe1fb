"""The pieces of Plotly's JSON that several kinds of plot share."""

import math
from typing import Any

import numpy as np

from svmviz.picture.charts.chart import Axis
from svmviz.picture.style.palette import Palette, blend

Json = dict[str, Any]

# Plotly has a fixed set of markers. These are the nearest to ours.
SYMBOLS = {
    "circle": "circle", "triangle": "triangle-up", "square": "square", "diamond": "diamond",
    "triangle-down": "triangle-down", "star": "star", "plus": "cross", "pentagon": "pentagon",
    "triangle-left": "triangle-left", "hourglass": "hourglass", "triangle-right": "triangle-right",
    "sparkle": "star-diamond", "bar": "diamond-wide", "bowtie": "bowtie", "dome": "triangle-ne",
    "pillar": "diamond-tall", "burst": "hexagram", "bowl": "triangle-sw", "slant": "star-square",
    "dart": "star-triangle-up", "times": "x", "thin-times": "x", "thin-plus": "cross", "dot": "circle",
    "thin-diamond": "diamond-tall", "hexagon": "hexagon", "hexagon-flat": "hexagon2", "octagon": "octagon",
}  # fmt: skip


def plain_json(value: Any) -> Any:
    """Return a copy made only of what JSON has. A number that is not finite becomes None, a gap to Plotly."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: plain_json(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [plain_json(member) for member in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def axis_json(axis: Axis, palette: Palette) -> Json:
    """Describe an axis of a flat or a three-dimensional plot."""
    json: Json = {
        "title": {"text": axis.name, "font": {"size": 14}},
        "type": "log" if axis.log else "linear",
        "gridcolor": blend(palette.ink, palette.background, share=0.9),
        "tickfont": {"color": palette.muted, "size": 13},
        "zeroline": False,
        "exponentformat": "power",
        "minexponent": 4,
        "nticks": 6,
    }
    if axis.span:
        json["range"] = np.log10(axis.span) if axis.log else axis.span
    if axis.ticks:
        json["tickvals"] = [position for position, _text in axis.ticks]
        json["ticktext"] = [text for _position, text in axis.ticks]
    return json


def legend_entry(name: str) -> Json:
    """Return the fields that put a trace in the legend. An empty name keeps it out."""
    return {"name": name, "showlegend": bool(name)}


def translucent(colour: str, opacity: float) -> str:
    """Return a "#rrggbb" colour with an opacity from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def colour_scale(colours: tuple[str, ...]) -> list[tuple[float, str]]:
    """Spread the colours evenly from 0 to 1."""
    return list(zip(np.linspace(0, 1, len(colours)).tolist(), colours, strict=True))
