"""Paint a Chart's plots with Plotly, for the screen. Each is a figure of its own, so that a page can reflow them."""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.paint.plotly.picture import FONT, SYMBOLS
from svmviz.paint.text.markup import marked_up
from svmviz.picture.charts.chart import BOX, Axis, Bars, Cloud, Curves, Flat, HeatMap, Plot, Space
from svmviz.picture.style.palette import Palette, blend

Json = dict[str, Any]

# In three dimensions Plotly has only a few markers, so the others are the characters that look most like them.
_IN_SPACE = {"circle": ("circle", 5.5), "square": ("square", 5.5), "diamond": ("diamond", 4.5), "plus": ("cross", 8)}
_CHARACTERS = {
    "triangle": "▲", "triangle-down": "▼", "triangle-left": "◄", "triangle-right": "►", "star": "★", "pentagon": "⬟",
    "hourglass": "⧗", "bowtie": "⧓", "sparkle": "✦", "burst": "✸", "bar": "▬", "pillar": "▮", "dome": "◓", "bowl": "◒",
    "slant": "▰", "dart": "➤", "times": "✖", "thin-times": "×", "thin-plus": "+", "thin-diamond": "⧫", "hexagon": "⬢",
    "hexagon-flat": "⬣", "octagon": "●", "dot": "•",
}  # fmt: skip
_EYE_DISTANCE = 2.1
_WORDS = ("title", "name", "ticks", "here", "texts")  # the fields that hold them


def plot_figure(plot: Plot, palette: Palette, math: bool = False) -> go.Figure:
    """`math` is that of the scene whose names the plot shows."""
    plot = _in_markup(plot, math)
    traces, own = _PAINTERS[type(plot)](plot, palette)
    layout = {
        "template": "none",
        "font": {"family": FONT, "color": palette.ink, "size": 14},
        "paper_bgcolor": palette.background,
        "plot_bgcolor": palette.background,
        "title": {"text": plot.title, "font": {"size": 16, "weight": 600}, "x": 0.01, "xanchor": "left"},
        "margin": {"l": 8, "r": 12, "b": 8, "t": 36},
        "hoverlabel": {"bgcolor": palette.background, "font": {"color": palette.ink}},
        "showlegend": any(trace.get("showlegend") for trace in traces),
        "legend": {"bgcolor": "rgba(0,0,0,0)", "itemclick": False, "itemdoubleclick": False} | own.pop("legend", {}),
    }
    if not isinstance(plot, Space):
        flat = {"automargin": True, "fixedrange": True, "title_standoff": 6, "showgrid": not isinstance(plot, HeatMap)}
        layout |= {"xaxis": _axis(plot.x, palette) | flat, "yaxis": _axis(plot.y, palette) | flat}
    return go.Figure(traces, layout | own)


def _in_markup(part: Any, math: bool, words: bool = False) -> Any:
    """A copy of a plot, or of a part of one, with all its words as Plotly is to be given them."""
    if is_dataclass(part) and not isinstance(part, type):
        return replace(part, **{name: _in_markup(each, math, name in _WORDS) for name, each in vars(part).items()})
    if isinstance(part, tuple):
        return tuple(_in_markup(each, math, words) for each in part)
    return marked_up(part, math) if words and isinstance(part, str) else part


def _axis(axis: Axis, palette: Palette) -> Json:
    json: Json = {
        "title": {"text": axis.name, "font": {"size": 14}},
        "type": "log" if axis.log else "linear",
        "gridcolor": blend(palette.ink, palette.background, 0.9),
        "tickfont": {"color": palette.muted, "size": 13},
        "zeroline": False,
        "exponentformat": "power",
        "minexponent": 4,
        "nticks": 6,
    }
    if axis.span:
        json["range"] = (np.log10(axis.span) if axis.log else np.array(axis.span)).tolist()
    return json | _ticks(axis)


def _ticks(axis: Axis) -> Json:
    if not axis.ticks:
        return {}
    return {"tickvals": [at for at, _text in axis.ticks], "ticktext": [text for _at, text in axis.ticks]}


def _named(name: str) -> Json:
    return {"name": name, "showlegend": bool(name)}


def _scale(colours: tuple[str, ...]) -> list[tuple[float, str]]:
    return list(zip(np.linspace(0, 1, len(colours)).tolist(), colours, strict=True))


def _curves(plot: Curves, palette: Palette) -> tuple[list[Json], Json]:
    traces = [
        {"type": "scatter", "x": series.x, "y": series.y, "mode": "lines+markers" if series.dots else "lines"}
        | {"line": {"color": series.colour, "width": 2.4, "dash": series.dash}, "marker": {"size": 7}}
        | {"hovertemplate": "%{x:.4~g}: %{y:.6~g}<extra></extra>"}
        | _named(series.name)
        for series in plot.series
    ]
    # A curve that rises leaves the top left corner free, and one that falls the top right.
    first = plot.series[0].y
    rise = first[-1] - first[0] if len(first) else 1.0
    right = {"x": 0.98, "xanchor": "right", "y": 1 if rise < 0 else 0.04}
    layout: Json = {"legend": right if rise <= 0 else {"x": 0.02, "y": 1}}
    if plot.here:
        line = {"color": palette.muted, "width": 1.4, "dash": "dot"}
        span = {"x0": plot.here[0], "x1": plot.here[0], "y0": 0, "y1": 1, "yref": "paper"}
        layout["shapes"] = [{"type": "line", "line": line, "layer": "below"} | span | _named(plot.here[1])]
    return traces, layout


def _bars(plot: Bars, palette: Palette) -> tuple[list[Json], Json]:
    traces = [
        {"type": "bar", "x": series.x, "y": series.y, "width": 0.8, "marker": {"color": series.colour}}
        | {"hoverinfo": "skip"}
        | _named(series.name)
        for series in plot.series
    ]
    zero = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 0, "y1": 0}
    shapes = [zero | {"line": {"color": palette.muted, "width": 1}}]
    return traces, {"barmode": "overlay", "shapes": shapes, "legend": {"x": 1, "xanchor": "right", "y": 1}}


def _heat_map(plot: HeatMap, palette: Palette) -> tuple[list[Json], Json]:
    """Plotly reports clicks on markers only, so each cell with a text has an unseen one."""
    low, high = plot.scale.span or (None, None)
    cells: Json = {"type": "heatmap", "z": plot.values, "zmin": low, "zmax": high, "colorscale": _scale(plot.colours)}
    cells["colorbar"] = {"thickness": 10, "outlinewidth": 0, "tickfont": {"color": palette.muted, "size": 13}}
    if not plot.texts:
        return [cells | {"hovertemplate": "%{z:.3~g}<extra></extra>"}], {}
    columns, rows, texts, inks = zip(*plot.texts, strict=True)
    targets = {"type": "scatter", "x": columns, "y": rows, "mode": "markers", "hoverinfo": "none", "showlegend": False}
    targets["marker"] = {"symbol": "square", "size": 30, "color": "rgba(0,0,0,0)"}
    annotations = [
        {"x": column, "y": row, "text": text, "font": {"color": ink, "size": 16}, "showarrow": False}
        for column, row, text, ink in zip(columns, rows, texts, inks, strict=True)
    ]
    frames = [
        {"type": "rect", "x0": i - 0.5, "x1": i + 0.5, "y0": j - 0.5, "y1": j + 0.5}
        | {"line": {"color": palette.ink, "width": 3}}
        for i, j in plot.framed
    ]
    layout = {"annotations": annotations, "shapes": frames, "hovermode": "closest", "hoverdistance": 70}
    return [cells | {"xgap": 2, "ygap": 2, "hoverinfo": "skip"}, targets], layout


def _space(plot: Space, palette: Palette) -> tuple[list[Json], Json]:
    traces = [trace for cloud in plot.clouds for trace in _cloud(cloud)]
    traces += [trace for flat in plot.flats for trace in _flat(flat)]
    traces += [_path(path, palette.ink, 6) for path in plot.paths]
    if sheet := plot.sheet:
        shade = np.where(sheet.z > 0, sheet.z / max(sheet.z.max(), 1), sheet.z / max(-sheet.z.min(), 1))
        traces.append(
            {"type": "surface", "x": sheet.xs, "y": sheet.ys, "z": sheet.z, "opacity": 0.72, "hoverinfo": "skip"}
            | {"surfacecolor": shade, "cmin": -1, "cmax": 1, "colorscale": _scale(sheet.colours), "showscale": False}
            | {"lighting": {"ambient": 0.9, "diffuse": 0.25}, "contours": {k: {"highlight": False} for k in "xyz"}}
        )
    up, around = np.radians(plot.eye)
    eye = _EYE_DISTANCE * np.array([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
    wall = {"showspikes": False, "gridcolor": blend(palette.ink, palette.background, 0.82), "showbackground": True}
    wall["backgroundcolor"] = blend(palette.ink, palette.background, 0.96)
    scene: Json = {
        f"{k}axis": _axis(axis, palette) | wall for k, axis in zip("xyz", (plot.x, plot.y, plot.z), strict=True)
    }
    scene["aspectratio"] = dict(zip("xyz", BOX, strict=True))
    scene["camera"] = {"eye": dict(zip("xyz", eye.tolist(), strict=True)), "center": {"z": -0.12}}
    unseen = {"visible": False}  # the axes of the keys' flat traces
    return traces, {
        "scene": scene,
        "xaxis": unseen,
        "yaxis": unseen,
        "legend": {"x": 0, "y": 1, "itemsizing": "constant"},
    }


def _xyz(places: np.ndarray) -> Json:
    return dict(zip("xyz", places.T, strict=True))


def _cloud(cloud: Cloud) -> list[Json]:
    trace: Json = {"type": "scatter3d"} | _xyz(cloud.at)
    trace |= (
        {"hoverinfo": "skip"} if cloud.ring else {"hovertemplate": "%{x:.3~g}, %{y:.3~g}, %{z:.3~g}<extra></extra>"}
    )
    if cloud.ring or cloud.marker in _IN_SPACE:
        symbol, size = ("circle-open", 11) if cloud.ring else _IN_SPACE[cloud.marker]
        marker = {"symbol": symbol, "size": size, "color": cloud.colour}
        return [trace | {"mode": "markers", "marker": marker} | _named(cloud.name)]
    font = {"color": cloud.colour, "size": 14}
    trace |= {"mode": "text", "text": _CHARACTERS[cloud.marker], "textposition": "middle center", "textfont": font}
    return [trace | {"showlegend": False}, _cloud_key(cloud)]


def _cloud_key(cloud: Cloud) -> Json:
    """A character has no sample in Plotly's legend, so an empty flat trace stands in for it."""
    marker = {"symbol": SYMBOLS[cloud.marker][0], "size": 11, "color": cloud.colour}
    return {"type": "scatter", "x": [None], "y": [None], "mode": "markers", "marker": marker} | _named(cloud.name)


def _flat(flat: Flat) -> list[Json]:
    fan = np.arange(1, len(flat.corners) - 1)
    mesh = {"type": "mesh3d", "i": 0 * fan, "j": fan, "k": fan + 1, "color": flat.colour, "opacity": 0.3}
    mesh |= {"hoverinfo": "skip", "lighting": {"ambient": 1, "diffuse": 0, "specular": 0}}
    outline = _path(np.vstack([flat.corners, flat.corners[:1]]), flat.colour, 3)
    return [mesh | _xyz(flat.corners) | _named(flat.name), outline]


def _path(path: np.ndarray, colour: str, width: float) -> Json:
    line = {"type": "scatter3d", "mode": "lines", "line": {"color": colour, "width": width}, "hoverinfo": "skip"}
    return line | _xyz(path) | _named("")


_PAINTERS: dict[type, Callable[[Any, Palette], tuple[list[Json], Json]]] = {
    Curves: _curves,
    Bars: _bars,
    HeatMap: _heat_map,
    Space: _space,
}
