"""From a Chart to Plotly figures. Each plot is a figure of its own, so that a narrow page can stack them."""

from dataclasses import is_dataclass, replace
from typing import Any

import numpy as np

from svmviz.paint.plotly.markup import marked_up
from svmviz.paint.plotly.parts import Json, axis_json, colour_scale, legend_entry, plain_json, translucent
from svmviz.paint.plotly.space import still_space, turning_space
from svmviz.picture.charts.chart import Axis, Bars, Chart, Curves, HeatMap, Plot, Space
from svmviz.picture.style.palette import Palette

_TEXT_FIELDS = ("title", "name", "ticks", "here", "texts")  # the fields of a plot that can hold words
# A legend is taken to cover this share of a plot's width, and of its height.
_LEGEND_SIZE = (0.55, 0.35)


def chart_figures(chart: Chart, math: bool = False) -> list[Json]:
    """Return a figure for each of the chart's plots. `math` says whether $…$ in the user's text is mathematics."""
    return [plot_json(plot, chart.palette, math) for plot in chart.plots]


def plot_json(plot: Plot, palette: Palette, math: bool = False) -> Json:
    """Return one plot as plain JSON values: Plotly's `data` and `layout`, and a `label` for screen readers.

    A three-dimensional plot also has `still`: a flat figure, for a browser that lacks WebGL.
    """
    marked = _with_markup(plot, math)
    if isinstance(marked, Space):
        figure = _figure(marked, palette, *turning_space(marked, palette))
        figure["still"] = _figure(marked, palette, *still_space(marked, palette))
    else:
        traces, layout = _FLAT_PAINTERS[type(marked)](marked, palette)
        layout["xaxis"] = _flat_axis(marked.x, marked, palette)
        layout["yaxis"] = _flat_axis(marked.y, marked, palette)
        figure = _figure(marked, palette, traces, layout)
    figure["label"] = plot.title
    json: Json = plain_json(figure)
    return json


def _figure(plot: Plot, palette: Palette, traces: list[Json], layout_of_plot: Json) -> Json:
    """Put the traces together with the layout that all plots share."""
    layout: Json = {
        "font": {"color": palette.ink, "size": 14},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "title": {"text": plot.title, "font": {"size": 15, "weight": 600}, "x": 0.01, "xanchor": "left"},
        "margin": {"l": 8, "r": 12, "b": 8, "t": 32},
        "hoverlabel": {"bgcolor": palette.background, "font": {"color": palette.ink}},
        "showlegend": any(trace.get("showlegend") for trace in traces),
        **layout_of_plot,
    }
    legend: Json = {"font": {"size": 13}, "itemclick": False, "itemdoubleclick": False}
    legend["bgcolor"] = translucent(palette.background, 0.8)
    layout["legend"] = legend | layout_of_plot.get("legend", {})
    return {"data": traces, "layout": layout}


def _with_markup(part: Any, math: bool, is_text: bool = False) -> Any:
    """Return a copy of a plot, or of a part of one, with all its words escaped for Plotly.

    `math` says whether dollars enclose formulas. `is_text` says that the part holds words, and not a colour or a name.
    """
    if is_dataclass(part) and not isinstance(part, type):
        fields = {name: _with_markup(value, math, name in _TEXT_FIELDS) for name, value in vars(part).items()}
        return replace(part, **fields)
    if isinstance(part, tuple):
        return tuple(_with_markup(member, math, is_text) for member in part)
    if is_text and isinstance(part, str):
        return marked_up(part, math)
    return part


def _flat_axis(axis: Axis, plot: Plot, palette: Palette) -> Json:
    json = axis_json(axis, palette)
    json["title"]["standoff"] = 6
    return json | {"automargin": True, "fixedrange": True, "showgrid": not isinstance(plot, HeatMap)}


def _curves(plot: Curves, palette: Palette) -> tuple[list[Json], Json]:
    """Return Plotly's traces and its layout for a plot of curves."""
    traces = []
    for series in plot.series:
        trace = {
            "type": "scatter",
            "x": series.x,
            "y": series.y,
            "hovertemplate": "%{x:.4~g}: %{y:.6~g}<extra></extra>",
            **legend_entry(series.name),
        }
        if series.dash == "none":
            trace["mode"] = "markers"
            trace["marker"] = {"size": 10, "color": series.colour, "line": {"color": palette.background, "width": 1}}
        else:
            trace["mode"] = "lines+markers" if series.dots else "lines"
            trace["line"] = {"color": series.colour, "width": 2.4, "dash": series.dash}
            trace["marker"] = {"size": 7}
        traces.append(trace)

    layout: Json = {"legend": _emptiest_corner(plot), "shapes": []}
    if plot.here:
        x, name = plot.here
        upright = {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
        upright["line"] = {"color": palette.muted, "width": 1.4, "dash": "dot"}
        layout["shapes"].append(upright | legend_entry(name))
    return traces, layout


def _emptiest_corner(plot: Curves) -> Json:
    """Return the position for the legend at which it covers the fewest of the plot's values."""
    across = _share_along(plot.x, np.concatenate([series.x for series in plot.series]))
    up = _share_along(plot.y, np.concatenate([series.y for series in plot.series]))
    width, height = _LEGEND_SIZE
    covered = {
        ("left", "top"): (across < width) & (up > 1 - height) & (up <= 1),
        ("right", "top"): (across > 1 - width) & (up > 1 - height) & (up <= 1),
        ("right", "bottom"): (across > 1 - width) & (up < height),
        ("left", "bottom"): (across < width) & (up < height),
    }
    side, end = min(covered, key=lambda corner: covered[corner].sum())
    return {"x": 0.01 if side == "left" else 0.99, "xanchor": side, "y": 1 if end == "top" else 0.04, "yanchor": end}


def _share_along(axis: Axis, values: np.ndarray) -> np.ndarray:
    """Return where each value lies along the axis, from 0 to 1."""
    known = values[np.isfinite(values)]
    if not len(known):
        return values
    ends = np.array(axis.span or (known.min(), known.max()))
    with np.errstate(all="ignore"):
        if axis.log:
            values = np.log(values)
            ends = np.log(ends)
        return np.asarray((values - ends[0]) / (ends[1] - ends[0]))


def _bars(plot: Bars, palette: Palette) -> tuple[list[Json], Json]:
    """Return Plotly's traces and its layout for a bar chart, with a line at zero."""
    traces = [
        {
            "type": "bar",
            "x": series.x,
            "y": series.y,
            "width": 0.8,
            "marker": {"color": series.colour},
            "hoverinfo": "skip",
            **legend_entry(series.name),
        }
        for series in plot.series
    ]
    zero_line: Json = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 0, "y1": 0}
    zero_line["line"] = {"color": palette.muted, "width": 1}
    return traces, {"barmode": "overlay", "shapes": [zero_line], "legend": {"x": 1, "xanchor": "right", "y": 1}}


def _heat_map(plot: HeatMap, palette: Palette) -> tuple[list[Json], Json]:
    """Return Plotly's traces and its layout for a matrix: with a number in each cell, or else with a colour bar."""
    low, high = plot.scale.span or (None, None)
    cells: Json = {"type": "heatmap", "z": plot.values, "zmin": low, "zmax": high}
    cells["colorscale"] = colour_scale(plot.colours)
    if not plot.texts:
        cells["colorbar"] = {"thickness": 10, "outlinewidth": 0, "tickfont": {"color": palette.muted, "size": 13}}
        cells["hovertemplate"] = "%{z:.3~g}<extra></extra>"
        return [cells], {}

    # Each cell shows its own number, so there is no need for a colour bar or for a label under the pointer.
    cells |= {"xgap": 2, "ygap": 2, "showscale": False, "hoverinfo": "none"}
    numbers = [
        {"x": column, "y": row, "text": text, "font": {"color": colour, "size": 15}, "showarrow": False}
        for column, row, text, colour in plot.texts
    ]
    frames = [
        {
            "type": "rect",
            "x0": column - 0.5,
            "x1": column + 0.5,
            "y0": row - 0.5,
            "y1": row + 0.5,
            "line": {"color": palette.ink, "width": 3},
        }
        for column, row in plot.framed
    ]
    return [cells], {"annotations": numbers, "shapes": frames}


_FLAT_PAINTERS: dict[type, Any] = {Curves: _curves, Bars: _bars, HeatMap: _heat_map}
