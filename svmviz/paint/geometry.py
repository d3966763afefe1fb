"""The outlines of arrowheads, hatching and label boxes, which Matplotlib and TikZ draw alike."""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.picture.shapes import Line, Picture, Shape


class Hatch(NamedTuple):
    degrees: float
    step: float  # pixels between its lines
    width: float
    dash: tuple[float, ...] = ()  # on, off. With round ends, a dash of next to no length is a dot


# The first three are dense, and mark ambiguity and disagreement. The open ones tell classes apart without colour.
HATCHES = {
    "/": Hatch(45, 6, width=0.7),
    "\\": Hatch(135, 6, width=0.7),
    ".": Hatch(45, 6, width=1.5, dash=(0.01, 5.99)),
    ":": Hatch(45, 8.5, width=1.3, dash=(0.01, 8.49)),
    "-": Hatch(0, 12, width=0.55),
    "|": Hatch(90, 12, width=0.55),
    "`": Hatch(135, 12, width=0.55),
    "=": Hatch(0, 8, width=0.55, dash=(3, 5)),
    "!": Hatch(90, 8, width=0.55, dash=(3, 5)),
    "'": Hatch(135, 8, width=0.55, dash=(3, 5)),
}


def still_shapes(picture: Picture) -> list[Shape]:
    """Return the shapes without the handles for dragging, which would look like data points in a figure."""
    return [shape for shape in picture.shapes if shape.role != "handles"]


def hatch_lines(symbol: str, rings: list[Floats], origin: Floats, unit: Floats) -> Floats:
    """Return parallel lines, shape (n, 2, 2), that cover the rings.

    `unit` is a pixel's width and height in data coordinates. All lines start at whole steps from `origin`, so that
    the hatching of neighbouring areas lines up.
    """
    low, high = hatch_extent(symbol, (np.vstack(rings) - origin) / unit)
    lines_in_steps = np.array([[[low[0], row], [high[0], row]] for row in np.arange(low[1], high[1] + 1)])
    lines_in_pixels = lines_in_steps * HATCHES[symbol].step @ _rotation(symbol)
    return lines_in_pixels * unit + origin


def hatch_extent(symbol: str, pixels: Floats) -> tuple[Floats, Floats]:
    """Return the first and the last whole step, along the hatching and across it, between which these pixels lie."""
    steps = pixels @ _rotation(symbol).T / HATCHES[symbol].step
    return np.floor(steps.min(axis=0)), np.ceil(steps.max(axis=0))


def _rotation(symbol: str) -> Floats:
    angle = np.radians(HATCHES[symbol].degrees)
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


# An arrowhead is _HEAD_LENGTH pixels long, and _HEAD_GROWTH more for each pixel of its line's width.
_HEAD_LENGTH = 5.0
_HEAD_GROWTH = 2.2
# These two are shares of that length.
_HEAD_HALF_WIDTH = 0.38
_SHAFT_SHORTENING = 0.8


def arrow_parts(line: Line, unit: Floats) -> tuple[list[Floats], list[Floats]]:
    """Return the line's paths, shortened to make room for its heads, and the heads as closed triangles."""
    # For each end that has a head: the index of its last vertex, and of the vertex before that.
    ends = [(-1, -2), (0, 1)][: line.heads]
    shafts = []
    heads = []
    for path in line.paths:
        shaft = np.array(path, dtype=float)
        for tip, before in ends:
            segment = (path[tip] - path[before]) / unit
            length = np.hypot(*segment)
            if length == 0:
                continue
            head_length = min(_HEAD_LENGTH + _HEAD_GROWTH * line.width, length / line.heads)
            forward = segment / length * head_length
            sideways = _HEAD_HALF_WIDTH * np.array([-forward[1], forward[0]])
            heads.append(path[tip] + np.array([[0, 0], sideways - forward, -sideways - forward, [0, 0]]) * unit)
            shaft[tip] = path[tip] - _SHAFT_SHORTENING * forward * unit
        shafts.append(shaft)
    return shafts, heads


def rounded_box(width: float, height: float) -> Floats:
    """Return the closed outline of a box with round corners, centred on (0, 0)."""
    radius = min(width, height) / 4
    corners = []
    for quarter, signs in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        angles = (quarter + np.linspace(0, 1, 6)) * np.pi / 2
        centre = np.multiply(signs, (width / 2 - radius, height / 2 - radius))
        corners.append(centre + radius * np.c_[np.cos(angles), np.sin(angles)])
    return np.vstack([*corners, corners[0][:1]])
