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
TITLE_PAD = 2 * PAD  # from the plane to its title's baseline
SIDES = {"box": ("left", "bottom", "right", "top"), "open": ("left", "bottom"), "none": ()}
_SHORTEST_NAME_LINE = 150.0
# Over a panel that is narrower than the second of these widths, the title shrinks towards the smallest font.
_TITLE_WIDTHS = (130.0, 200.0)
_SMALLEST_TITLE_FONT = 10.0
_BETWEEN_PARTS = " · "  # as in the title "C = 10 · γ = 0.5"
# The first try has a step from tick to tick for every _TICK_SPACING of the axis, but a count within _TICK_STEPS.
_TICK_SPACING = 36.0
_TICK_STEPS = (4, 7)
_BETWEEN_LABELS = 1.2 * TYPE
_LEAST_BETWEEN_LABELS = 0.5 * TYPE  # if the axis would otherwise have a single number, and so no scale


class Insets(NamedTuple):
    """The room that a frame takes on each side of its plane."""

    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    top: float = 0.0

    @property
    def total(self) -> Floats:
        return np.array([self.left + self.right, self.bottom + self.top])


class Title(NamedTuple):
    """A panel's title."""

    text: str  # broken into lines
    font: float

    @property
    def width(self) -> float:
        return fonts.SLACK * fonts.width(self.text, self.font)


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
    most_steps = int(np.clip(length / _TICK_SPACING, *_TICK_STEPS))
    locator, ticks = _round_ticks(span, length, most_steps, _BETWEEN_LABELS, horizontal)
    if len(ticks) < 2:
        locator, ticks = _round_ticks(span, length, most_steps, _LEAST_BETWEEN_LABELS, horizontal)
    depth = 0.0
    if style.ticks:
        depth = TICK + PAD + (fonts.LEADING * TYPE if horizontal else _widest(list(ticks.values())))
    lines = fonts.wrap(name, TYPE, max(length, _SHORTEST_NAME_LINE) / fonts.SLACK)
    return Ruler(lines, locator, ticks, depth)


def _round_ticks(
    span: tuple[float, float], length: float, most_steps: int, gap: float, horizontal: bool
) -> tuple[_TicksInView, dict[float, str]]:
    """Return the densest round ticks whose labels are `gap` pixels apart: their locator, and each value's label."""
    low, high = span
    for count in range(most_steps, 0, -1):
        locator = _TicksInView(count, steps=[1, 2, 4, 5, 10], min_n_ticks=min(2, count))
        values = list(locator.tick_values(low, high))
        labels = numerals.ticks(values)
        spacing = (values[1] - values[0]) / (high - low) * length
        label_length = _widest(labels) if horizontal else TYPE / 2
        if spacing >= label_length + gap:
            break
    slack = 1e-6 * (high - low)
    ticks = {value: label for value, label in zip(values, labels, strict=True) if low - slack <= value <= high + slack}
    return locator, ticks


def _widest(labels: Sequence[str]) -> float:
    return fonts.width(max(labels, key=len, default=""), TYPE)


def title_of(picture: Picture, width: float) -> Title:
    """Return the picture's title, in lines no wider than `width`. A title of several parts is broken between them."""
    font = float(np.interp(width, _TITLE_WIDTHS, (_SMALLEST_TITLE_FONT, TITLE_FONT)))
    room = width / fonts.SLACK
    lines = []
    for line in picture.title.split("\n"):
        has_formula = picture.math and "$" in line  # a formula may hold the sign that stands between parts
        lines += [line] if has_formula else _broken_between_parts(line, font, room)
    return Title(fonts.wrap("\n".join(lines), font, room), font)


def _broken_between_parts(line: str, font: float, room: float) -> list[str]:
    """Return the line's parts, joined again as long as they fit in `room`."""
    first, *others = line.split(_BETWEEN_PARTS)
    lines = [first]
    for part in others:
        joined = lines[-1] + _BETWEEN_PARTS + part
        if fonts.width(joined, font) <= room:
            lines[-1] = joined
        else:
            lines.append(part)
    return lines


def insets(picture: Picture, style: Style, title_width: float) -> Insets:
    """Return the room that the picture's title, ticks and axis names take."""
    title = title_of(picture, title_width)
    top = fonts.height(title.text, title.font) + 2 * PAD if title.text else 0.0
    if not picture.axes:
        return Insets(top=top)
    x_ruler, y_ruler = rulers(picture, style)
    overhang = 0.0
    if style.ticks:  # the label of a tick at a corner sticks out by half its size
        overhang = _widest(list(x_ruler.ticks.values())) / 2
        top = max(top, TYPE / 2)
    return Insets(left=max(y_ruler.depth_with_name, overhang), right=overhang, bottom=x_ruler.depth_with_name, top=top)


def with_grid(picture: Picture, framed: Picture, style: Style) -> Picture:
    """Return the picture with a line at each tick, if the style asks for that: over the regions and under all else.

    `framed` is the same picture at its size on the page, which decides the ticks.
    """
    if not (style.grid and picture.axes):
        return picture
    view = picture.view
    x_ruler, y_ruler = rulers(framed, style)
    paths = [np.array([[x, view.y0], [x, view.y1]]) for x in x_ruler.ticks]
    paths += [np.array([[view.x0, y], [view.x1, y]]) for y in y_ruler.ticks]
    grid = Line("grid", paths, picture.ink, width=0.7, opacity=0.2)
    shapes = picture.shapes
    after_areas = next((number for number, shape in enumerate(shapes) if not isinstance(shape, Area)), len(shapes))
    return replace(picture, shapes=(*shapes[:after_areas], grid, *shapes[after_areas:]))


def frame_colour(picture: Picture) -> str:
    """Return the colour of the frame and its numbers: a little paler than the ink."""
    return blend(picture.ink, picture.background, share=0.25)
