"""What stands around a plane: ticks, axis names and a title. Lengths are in a Picture's pixels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Formatter, MaxNLocator

from svmviz import numerals
from svmviz.arrays import Floats
from svmviz.paint.layout.paper import TYPE
from svmviz.paint.style import Style
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Area, Line, Picture
from svmviz.picture.style.palette import blend

TITLE_FONT = 14.0
TICK, PAD = 4.0, 4.0
TITLE_PAD = 2.2 * PAD  # from the plane to its title's baseline
SIDES = {"box": ("left", "bottom", "right", "top"), "open": ("left", "bottom"), "none": ()}


class Insets(NamedTuple):
    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    top: float = 0.0

    @property
    def total(self) -> Floats:
        return np.array([self.left + self.right, self.bottom + self.top])


class _Numbers(Formatter):
    """Each tick's whole value. No offset hides in a corner."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return numerals.short(x, 6)

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        return numerals.ticks(values)


class _Places(MaxNLocator):
    """Round places within the view. Matplotlib would also build a tick beyond each end, and ticks are slow."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        places = np.asarray(super().tick_values(vmin, vmax))
        inside = places[np.abs(places - (vmin + vmax) / 2) <= abs(vmax - vmin) * 0.500001]
        return list(inside if len(inside) > 1 else places)


class Ruler(NamedTuple):
    """One of a plane's two axes."""

    name: str  # in lines
    locator: _Places
    ticks: dict[float, str]  # each place in the view, and its number
    depth: float  # what the ticks and their numbers take beside the plane


def rulers(picture: Picture, style: Style) -> tuple[Ruler, Ruler]:
    view, (width, height) = picture.view, picture.size
    return (
        _ruler(picture.x_name, view.x0, view.x1, width, True, style),
        _ruler(picture.y_name, view.y0, view.y1, height, False, style),
    )


def _ruler(name: str, low: float, high: float, length: float, across: bool, style: Style) -> Ruler:
    """As many round ticks as have room for their numbers."""
    for count in range(int(np.clip(length / 36, 4, 7)), 0, -1):
        locator = _Places(count, steps=[1, 2, 4, 5, 10], min_n_ticks=min(2, count))
        places = list(locator.tick_values(low, high))
        numbers, apart = numerals.ticks(places), (places[1] - places[0]) / (high - low) * length
        if apart >= (_widest(numbers) if across else 0) + 1.2 * TYPE:
            break
    slack = 1e-6 * (high - low)
    ticks = {at: number for at, number in zip(places, numbers, strict=True) if low - slack <= at <= high + slack}
    depth = TICK + PAD + (fonts.LEADING * TYPE if across else _widest(numbers))
    return Ruler(fonts.wrap(name, TYPE, max(length, 150.0) / fonts.SLACK), locator, ticks, depth * style.ticks)


def _widest(numbers: Sequence[str]) -> float:
    return fonts.width(max(numbers, key=len, default=""), TYPE)


def title_of(picture: Picture) -> str:
    return fonts.wrap(picture.title, TITLE_FONT, max(picture.size[0], 150.0))


def insets(picture: Picture, style: Style) -> Insets:
    """The room that the frame takes on each side."""
    title = title_of(picture)
    top = fonts.height(title, TITLE_FONT) + 2 * PAD if title else 0.0
    if not picture.axes:
        return Insets(top=top)
    x, y = rulers(picture, style)
    bottom, left = (each.depth + (fonts.height(each.name, TYPE) + PAD if each.name else 0) for each in (x, y))
    overhang = _widest(list(x.ticks.values())) / 2 * style.ticks
    return Insets(max(left, overhang), overhang, bottom, max(top, TYPE / 2 * style.ticks))


def with_grid(picture: Picture, style: Style) -> Picture:
    """If the style asks for one, a line at each tick: over the regions, and under all else."""
    if not (style.grid and picture.axes):
        return picture
    view, (x, y) = picture.view, rulers(picture, style)
    paths = [np.array([[at, view.y0], [at, view.y1]]) for at in x.ticks]
    paths += [np.array([[view.x0, at], [view.x1, at]]) for at in y.ticks]
    areas = next((n for n, shape in enumerate(picture.shapes) if not isinstance(shape, Area)), len(picture.shapes))
    grid = Line("grid", paths, picture.ink, 0.7, opacity=0.2)
    return replace(picture, shapes=(*picture.shapes[:areas], grid, *picture.shapes[areas:]))


def quiet(picture: Picture) -> str:
    """The colour of the frame and its numbers."""
    return blend(picture.ink, picture.background, 0.25)


def add_frame(ax: Axes, picture: Picture, scale: float, numbered: tuple[bool, bool], style: Style) -> None:
    ax.set_title("", loc="center", y=1.0, pad=TITLE_PAD * scale, color=picture.ink)
    ax.title.set(**fonts.typeset(title_of(picture), TITLE_FONT * scale))
    if not picture.axes:
        return
    for axis, ruler, shown in zip((ax.xaxis, ax.yaxis), rulers(picture, style), numbered, strict=True):
        axis.set_major_locator(ruler.locator)
        axis.set_major_formatter(_Numbers())
        axis.set_tick_params(tick1On=shown and style.ticks, label1On=shown and style.ticks, gridOn=False)
        axis.label.set(color=picture.ink, **fonts.typeset(ruler.name * shown, TYPE * scale))
        # Told where the name goes, Matplotlib need not measure all the numbers twice.
        across, up = -(ruler.depth + PAD) / np.array(picture.size)
        axis.set_label_coords(*((0.5, up) if axis is ax.xaxis else (across, 0.5)))
    width = style.frame_width or scale
    ax.tick_params(colors=quiet(picture), length=TICK * scale, pad=PAD * scale, width=width)
    ax.tick_params(labelsize=TYPE * scale, labelfontfamily=list(fonts.families("0−")))
    for side, spine in ax.spines.items():
        spine.set(color=quiet(picture), linewidth=width, visible=side in SIDES[style.frame])
