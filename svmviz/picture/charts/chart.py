"""The Chart: a grid of plots, described once, so that the screen and the printed page cannot disagree.

As in a Picture, colours are "#rrggbb" and text is always literal.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.analysis.notation import PLAIN
from svmviz.arrays import Floats
from svmviz.numerals import short
from svmviz.picture.style.palette import Palette


@dataclass(frozen=True)
class Axis:
    name: str = ""
    log: bool = False
    span: tuple[float, float] | None = None  # if None, the painter fits it to the values
    ticks: tuple[tuple[float, str], ...] = ()  # each a position and its text; if empty, the painter chooses


def log_axis(values: Floats) -> Axis:
    """Return a logarithmic axis that runs between whole powers of ten. The values must be positive, or nan."""
    if np.isnan(values).all():
        return Axis(span=(0, 1), ticks=((0, ""),))
    low = math.floor(np.log10(np.nanmin(values)))
    high = max(math.ceil(np.log10(np.nanmax(values))), low + 1)

    ticks = []
    for power in range(low, high + 1, math.ceil((high - low) / 5)):
        text = short(10.0**power) if abs(power) <= 4 else "10" + PLAIN.above(power)
        ticks.append((10.0**power, text))
    padding = 0.04 * (high - low)
    return Axis(log=True, span=(10 ** (low - padding), 10 ** (high + padding)), ticks=tuple(ticks))


@dataclass(frozen=True, eq=False)
class Series:
    """A curve, broken where y is nan. One with a name is in the legend."""

    x: Floats
    y: Floats
    colour: str
    name: str = ""
    dash: str = "solid"  # or "dash", "dot", "dashdot"; or "none" for dots without a line
    dots: bool = False  # whether each value is marked


@dataclass(frozen=True, eq=False)
class Curves:
    """A plot of curves."""

    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    here: tuple[float, str] | None = None  # an upright line at this x, and its name


@dataclass(frozen=True, eq=False)
class Bars:
    """A bar chart."""

    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]  # a bar at each x, from 0 to y


@dataclass(frozen=True, eq=False)
class HeatMap:
    """The cell in column i and row j is centred on (i, j)."""

    title: str
    x: Axis
    y: Axis
    values: Floats  # (rows, columns); nan leaves a cell empty
    scale: Axis  # what the colours measure, and over which span
    colours: tuple[str, ...]  # evenly spread over that span
    texts: tuple[tuple[int, int, str, str], ...] = ()  # column, row, text, colour
    framed: tuple[tuple[int, int], ...] = ()  # column, row


@dataclass(frozen=True, eq=False)
class Surface:
    """A surface z over a grid, coloured by its height: the middle colour is at z = 0."""

    xs: Floats
    ys: Floats
    z: Floats  # (len(ys), len(xs))
    colours: tuple[str, str, str]


@dataclass(frozen=True, eq=False)
class Flat:
    """A see-through convex polygon."""

    corners: Floats  # (k, 3)
    colour: str
    name: str


@dataclass(frozen=True, eq=False)
class Cloud:
    """Points in space that share a marker."""

    at: Floats  # (n, 3)
    marker: str  # a key of markers.OUTLINES
    colour: str
    name: str
    ring: bool = False  # a larger, open marker around other points


@dataclass(frozen=True, eq=False)
class Space:
    """Points and surfaces in a box. Each axis has a span."""

    title: str
    x: Axis
    y: Axis
    z: Axis
    clouds: tuple[Cloud, ...]
    flats: tuple[Flat, ...]
    eye: tuple[float, float]  # elevation and azimuth, in degrees
    sheet: Surface | None = None
    paths: tuple[Floats, ...] = ()  # each (n, 3), drawn in ink


# The proportions in which a Space's box is drawn.
BOX = (1.0, 1.0, 0.8)

Plot = Curves | Bars | HeatMap | Space


@dataclass(frozen=True, eq=False)
class Chart:
    """Plots in a grid."""

    plots: tuple[Plot, ...]  # row by row
    palette: Palette
    columns: int = 1

    @property
    def rows(self) -> int:
        return math.ceil(len(self.plots) / self.columns)
