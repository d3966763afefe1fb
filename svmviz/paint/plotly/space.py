"""A three-dimensional plot for Plotly: a box that can be turned, or a still drawing of it that needs no WebGL."""

import html
from itertools import combinations, product

import numpy as np

from svmviz.arrays import Floats
from svmviz.paint.plotly.parts import SYMBOLS, Json, axis_json, colour_scale, legend_entry, translucent
from svmviz.picture.charts.chart import BOX, Cloud, Flat, Space, Surface
from svmviz.picture.style.palette import Palette, blend

# In three dimensions Plotly has only these markers, each given here with its size.
_MARKERS = {"circle": ("circle", 5.5), "square": ("square", 5.5), "diamond": ("diamond", 4.5), "plus": ("cross", 8)}
# The other markers are drawn as the characters that look most like them.
_CHARACTERS = {
    "triangle": "▲", "triangle-down": "▼", "triangle-left": "◄", "triangle-right": "►", "star": "★", "pentagon": "⬟",
    "hourglass": "⧗", "bowtie": "⧓", "sparkle": "✦", "burst": "✸", "bar": "▬", "pillar": "▮", "dome": "◓", "bowl": "◒",
    "slant": "▰", "dart": "➤", "times": "✖", "thin-times": "×", "thin-plus": "+", "thin-diamond": "⧫", "hexagon": "⬢",
    "hexagon-flat": "⬣", "octagon": "●", "dot": "•",
}  # fmt: skip
_EYE_DISTANCE = 2.1
_WIRE_STEP = 4  # The still drawing shows every fourth line of a surface's grid.
_LEGEND = {"x": 0, "y": 0, "yanchor": "top", "orientation": "h", "itemsizing": "constant"}
_HIDDEN_AXIS = {"visible": False, "fixedrange": True}


def turning_space(plot: Space, palette: Palette) -> tuple[list[Json], Json]:
    """Return the traces and the layout of a box that the user can turn."""
    traces = []
    for cloud in plot.clouds:
        traces += _cloud(cloud)
    for flat in plot.flats:
        traces += _flat(flat)
    for path in plot.paths:
        traces.append(_path(path, palette.ink, width=6))
    if plot.sheet:
        traces.append(_surface(plot.sheet))

    scene: Json = {
        "aspectratio": _xyz(np.array(BOX)),
        "camera": {"eye": _xyz(_EYE_DISTANCE * _towards_eye(plot)), "center": {"z": -0.12}},
    }
    for letter, axis in zip("xyz", (plot.x, plot.y, plot.z), strict=True):
        json = axis_json(axis, palette)
        json["title"]["text"] = _for_webgl(axis.name)
        json["gridcolor"] = blend(palette.ink, palette.background, share=0.82)
        json["backgroundcolor"] = blend(palette.ink, palette.background, share=0.96)
        scene[f"{letter}axis"] = json | {"showspikes": False, "showbackground": True}

    # While `uirevision` stays the same, Plotly keeps the box as the user has turned it.
    layout = {"scene": scene, "xaxis": _HIDDEN_AXIS, "yaxis": _HIDDEN_AXIS, "legend": _LEGEND, "uirevision": plot.title}
    return traces, layout


def _for_webgl(markup: str) -> str:
    """Return a text in the form that a 3D plot shows correctly.

    Plotly's WebGL text reads tags such as <b>, but does not read entities such as &amp;.

    So each entity becomes its character. An invisible joiner after the user's < keeps it from opening a tag.
    """
    return html.unescape(markup.replace("&lt;", "<\N{WORD JOINER}"))


def _towards_eye(plot: Space) -> Floats:
    """Return the unit vector (3,) from the middle of the box to the viewer."""
    elevation, azimuth = np.radians(plot.eye)
    return np.array([np.cos(elevation) * np.cos(azimuth), np.cos(elevation) * np.sin(azimuth), np.sin(elevation)])


def _xyz(points: Floats) -> Json:
    return dict(zip("xyz", points.T, strict=True))


def _cloud(cloud: Cloud) -> list[Json]:
    """Return the traces of points in three dimensions. A marker that Plotly lacks there is drawn as a character."""
    trace: Json = {"type": "scatter3d", **_xyz(cloud.at)}
    if cloud.ring:
        marker = {"symbol": "circle-open", "size": 11, "color": cloud.colour}
        return [trace | {"mode": "markers", "marker": marker, "hoverinfo": "skip", **legend_entry(cloud.name)}]

    trace["hovertemplate"] = "%{x:.3~g}, %{y:.3~g}, %{z:.3~g}<extra></extra>"
    if cloud.marker in _MARKERS:
        symbol, size = _MARKERS[cloud.marker]
        marker = {"symbol": symbol, "size": size, "color": cloud.colour}
        return [trace | {"mode": "markers", "marker": marker, **legend_entry(cloud.name)}]

    trace |= {"mode": "text", "text": _CHARACTERS[cloud.marker], "textposition": "middle center", "showlegend": False}
    trace["textfont"] = {"color": cloud.colour, "size": 14}
    # A character has no sample in Plotly's legend, so a flat trace without points stands in for it.
    return [trace, _flat_markers(cloud, np.full((1, 2), np.nan))]


def _flat(flat: Flat) -> list[Json]:
    """Draw a convex polygon as a fan of triangles from its first corner, with an outline."""
    second_corners = np.arange(1, len(flat.corners) - 1)
    mesh = {
        "type": "mesh3d",
        "i": np.zeros_like(second_corners),
        "j": second_corners,
        "k": second_corners + 1,
        "color": flat.colour,
        "opacity": 0.3,
        "hoverinfo": "skip",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
        **_xyz(flat.corners),
        **legend_entry(flat.name),
    }
    return [mesh, _path(_closed(flat.corners), flat.colour, width=3)]


def _closed(corners: Floats) -> Floats:
    return np.vstack([corners, corners[:1]])


def _path(path: Floats, colour: str, width: float) -> Json:
    line = {"color": colour, "width": width}
    return {"type": "scatter3d", "mode": "lines", "line": line, "hoverinfo": "skip", "showlegend": False, **_xyz(path)}


def _surface(sheet: Surface) -> Json:
    """Return the trace of a surface, coloured by the sign and the size of its height."""
    # The shade runs from −1 to 1, and is 0 where the height is 0.
    shade = np.where(sheet.z > 0, sheet.z / max(sheet.z.max(), 1), sheet.z / max(-sheet.z.min(), 1))
    return {
        "type": "surface",
        "x": sheet.xs,
        "y": sheet.ys,
        "z": sheet.z,
        "surfacecolor": shade.round(3),
        "cmin": -1,
        "cmax": 1,
        "colorscale": colour_scale(sheet.colours),
        "showscale": False,
        "opacity": 0.72,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.9, "diffuse": 0.25},
        "contours": {letter: {"highlight": False} for letter in "xyz"},
    }


def still_space(plot: Space, palette: Palette) -> tuple[list[Json], Json]:
    """Return the traces and the layout of a flat drawing of the box, seen from the plot's own eye."""
    corners = np.array(list(product(plot.x.span or (), plot.y.span or (), plot.z.span or ())))
    edges = [np.array([a, b]) for a, b in combinations(corners, 2) if (a != b).sum() == 1]
    traces = [_flat_lines(plot, edges, blend(palette.ink, palette.background, share=0.75), width=1)]

    if plot.sheet:
        grid = np.dstack([*np.meshgrid(plot.sheet.xs, plot.sheet.ys), plot.sheet.z])
        wires = [*grid[::_WIRE_STEP], *grid.swapaxes(0, 1)[::_WIRE_STEP]]
        traces.append(_flat_lines(plot, wires, palette.faint, width=1))
    for flat in plot.flats:
        polygon = _flat_lines(plot, [_closed(flat.corners)], flat.colour, width=1.5)
        polygon |= {"fill": "toself", "fillcolor": translucent(flat.colour, 0.2), **legend_entry(flat.name)}
        traces.append(polygon)
    if plot.paths:
        traces.append(_flat_lines(plot, list(plot.paths), palette.ink, width=3))
    for cloud in plot.clouds:
        traces.append(_flat_markers(cloud, _projected(plot, cloud.at)))

    layout = {
        "xaxis": _HIDDEN_AXIS,
        "yaxis": _HIDDEN_AXIS | {"scaleanchor": "x"},
        "annotations": _axis_names(plot, edges),
        "legend": _LEGEND,
    }
    return traces, layout


def _projected(plot: Space, points: Floats) -> Floats:
    """Return where the points (n, 3) appear on the screen, as an (n, 2) array."""
    low, high = np.array([plot.x.span, plot.y.span, plot.z.span]).T
    in_box = ((points - low) / (high - low) - 0.5) * BOX
    azimuth = np.radians(plot.eye[1])
    right = np.array([-np.sin(azimuth), np.cos(azimuth), 0.0])
    up = np.cross(_towards_eye(plot), right)
    return np.column_stack([in_box @ right, in_box @ up]).round(4)


def _flat_lines(plot: Space, paths: list[Floats], colour: str, width: float) -> Json:
    """Draw several paths as one trace, with a gap after each."""
    gap = np.full((1, 2), np.nan)
    x, y = np.vstack([part for path in paths for part in (_projected(plot, path), gap)]).T
    line = {"color": colour, "width": width}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip", "showlegend": False}


def _flat_markers(cloud: Cloud, at: Floats) -> Json:
    """Return a trace in two dimensions that has the cloud's markers at the places `at` (n, 2)."""
    symbol, size = ("circle-open", 17) if cloud.ring else (SYMBOLS[cloud.marker], 10)
    return {
        "type": "scatter",
        "mode": "markers",
        "x": at[:, 0],
        "y": at[:, 1],
        "marker": {"symbol": symbol, "size": size, "color": cloud.colour},
        "hoverinfo": "skip",
        **legend_entry(cloud.name),
    }


def _axis_names(plot: Space, edges: list[Floats]) -> list[Json]:
    """Name x and y under their lowest edges of the box, and z beside its leftmost edge."""
    names = []
    for index, axis in enumerate((plot.x, plot.y, plot.z)):
        parallel_edges = [edge for edge in edges if edge[0, index] != edge[1, index]]
        middles = _projected(plot, np.mean(parallel_edges, axis=1))
        if axis is plot.z:
            x, y = middles[middles[:, 0].argmin()]
            placement: Json = {"xanchor": "right", "textangle": -90}
        else:
            x, y = middles[middles[:, 1].argmin()]
            placement = {"yanchor": "top", "xanchor": "right" if x < 0 else "left"}
        names.append({"x": x, "y": y, "text": axis.name, "showarrow": False, **placement})
    return names
