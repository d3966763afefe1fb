"""What stands around a plane: ticks, axis names and a title. Lengths are in a Picture's pixels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from svmviz import numerals
from svmviz.arrays import Floats
from svmviz.paint.paper import TYPE
from svmviz.paint.style import Style
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Area, Line, Picture
from svmviz.picture.style.palette import blend

TITLE_FONT = 14.0
TICK = 4.0  # a tick's length
PAD = 4.0  # between a tick and its number, and between that and the axis's name
TITLE_PAD = 2.2 * PAD  # from the plane to its title's baseline
SIDES = {"box": ("left", "bottom", "right", "top"), "open": ("left", "bottom"), "none": ()}
_SHORTEST_NAME_LINE = 150.0
_SHORTEST_TITLE_LINE = 90.0
# The first try has a step from tick to tick for every _TICK_SPACING of the axis, but a count within _TICK_STEPS.
_TICK_SPACING = 36.0
_TICK_STEPS = (4, 7)
_BETWEEN_LABELS = 1.2 * TYPE


class Insets(NamedTuple):
    """The room that a frame takes on each side of its plane."""

    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    top: float = 0.0

    @property
    def total(self) -> Floats:
        return np.array([self.left + self.right, self.bottom + self.top])


class _TicksInView(MaxNLocator):
    """Finds round values within the view. Matplotlib would also build a tick beyond each end, and ticks are slow."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        values = np.asarray(super().tick_values(vmin, vmax))
        inside = values[np.abs(values - (vmin + vmax) / 2) <= abs(vmax - vmin) * 0.500001]
        return list(inside if len(inside) > 1 else values)


class Ruler(NamedTuple):
    """One of a plane's two axes."""

    name: str  # broken into lines
    locator: _TicksInView
    ticks: dict[float, str]  # each tick's value, and its label
    depth: float  # the room that the ticks and their labels take beside the plane

    @property
    def depth_with_name(self) -> float:
        return self.depth + (fonts.height(self.name, TYPE) + PAD if self.name else 0)


def rulers(picture: Picture, style: Style) -> tuple[Ruler, Ruler]:
    """Return the picture's x axis and its y axis."""
    view = picture.view
    width, height = picture.size
    x_ruler = _ruler(picture.x_name, (view.x0, view.x1), width, style, horizontal=True)
    y_ruler = _ruler(picture.y_name, (view.y0, view.y1), height, style, horizontal=False)
    return x_ruler, y_ruler


def _ruler(name: str, span: tuple[float, float], length: float, style: Style, horizontal: bool) -> Ruler:
    """Return an axis over `span`, `length` pixels long, with as many round ticks as have room for their labels."""
    low, high = span
    most_steps = int(np.clip(length / _TICK_SPACING, *_TICK_STEPS))
    for count in range(most_steps, 0, -1):
        locator = _TicksInView(count, steps=[1, 2, 4, 5, 10], min_n_ticks=min(2, count))
        values = list(locator.tick_values(low, high))
        labels = numerals.ticks(values)
        spacing = (values[1] - values[0]) / (high - low) * length
        if spacing >= (_widest(labels) if horizontal else 0) + _BETWEEN_LABELS:
            break
    slack = 1e-6 * (high - low)
    ticks = {value: label for value, label in zip(values, labels, strict=True) if low - slack <= value <= high + slack}
    depth = 0.0
    if style.ticks:
        depth = TICK + PAD + (fonts.LEADING * TYPE if horizontal else _widest(labels))
    lines = fonts.wrap(name, TYPE, max(length, _SHORTEST_NAME_LINE) / fonts.SLACK)
    return Ruler(lines, locator, ticks, depth)


def _widest(labels: Sequence[str]) -> float:
    return fonts.width(max(labels, key=len, default=""), TYPE)


def title_of(picture: Picture) -> str:
    """Return the picture's title, in lines no wider than the picture."""
    return fonts.wrap(picture.title, TITLE_FONT, max(picture.size[0], _SHORTEST_TITLE_LINE))


def insets(picture: Picture, style: Style) -> Insets:
    """Return the room that the picture's title, ticks and axis names take."""
    title = title_of(picture)
    top = fonts.height(title, TITLE_FONT) + 2 * PAD if title else 0.0
    if not picture.axes:
        return Insets(top=top)
    x_ruler, y_ruler = rulers(picture, style)
    overhang = 0.0
    if style.ticks:  # the label of a tick at a corner sticks out by half its size
        overhang = _widest(list(x_ruler.ticks.values())) / 2
        top = max(top, TYPE / 2)
    return Insets(left=max(y_ruler.depth_with_name, overhang), right=overhang, bottom=x_ruler.depth_with_name, top=top)


def with_grid(picture: Picture, style: Style) -> Picture:
    """Return the picture with a line at each tick, if the style asks for that: over the regions and under all else."""
    if not (style.grid and picture.axes):
        return picture
    view = picture.view
    x_ruler, y_ruler = rulers(picture, style)
    paths = [np.array([[x, view.y0], [x, view.y1]]) for x in x_ruler.ticks]
    paths += [np.array([[view.x0, y], [view.x1, y]]) for y in y_ruler.ticks]
    grid = Line("grid", paths, picture.ink, width=0.7, opacity=0.2)
    shapes = picture.shapes
    after_areas = next((number for number, shape in enumerate(shapes) if not isinstance(shape, Area)), len(shapes))
    return replace(picture, shapes=(*shapes[:after_areas], grid, *shapes[after_areas:]))


def frame_colour(picture: Picture) -> str:
    """Return the colour of the frame and its numbers: a little paler than the ink."""
    return blend(picture.ink, picture.background, share=0.25)
