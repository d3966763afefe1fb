"""Gives Matplotlib Axes the title, ticks, names and frame that layout/frame.py has measured."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Formatter

from svmviz import numerals
from svmviz.paint.layout import frame
from svmviz.paint.layout.arrangement import PlacedPicture
from svmviz.paint.paper import TYPE
from svmviz.paint.style import Style
from svmviz.paint.text import fonts


class _WholeValues(Formatter):
    """Writes each tick's whole value. Matplotlib would put a common offset in a corner, where it is overlooked."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return numerals.short(x, 6)

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        return numerals.ticks(values)


def add_frame(ax: Axes, placed: PlacedPicture, scale: float, style: Style) -> None:
    """Give the Axes the picture's title, ticks and frame, at `scale` points to a pixel."""
    picture = placed.framed
    ax.set_title("", loc="center", y=1.0, pad=frame.TITLE_PAD * scale, color=picture.ink)
    ax.title.set(**fonts.typeset(placed.title.text, placed.title.font * scale))
    if not picture.axes:
        return
    rulers = frame.rulers(picture, style)
    for axis, ruler, is_numbered in zip((ax.xaxis, ax.yaxis), rulers, placed.numbered, strict=True):
        has_ticks = is_numbered and style.ticks
        axis.set_major_locator(ruler.locator)
        axis.set_major_formatter(_WholeValues())
        axis.set_tick_params(tick1On=has_ticks, label1On=has_ticks, gridOn=False)
        axis.label.set(color=picture.ink, **fonts.typeset(ruler.name if is_numbered else "", TYPE * scale))
        # If Matplotlib is told where the name goes, it need not measure all the numbers twice.
        x, y = -(ruler.depth + frame.PAD) / np.array(picture.size)
        axis.set_label_coords(*((0.5, y) if axis is ax.xaxis else (x, 0.5)))
    colour = frame.frame_colour(picture)
    width = style.frame_width or scale
    ax.tick_params(colors=colour, length=frame.TICK * scale, pad=frame.PAD * scale, width=width)
    ax.tick_params(labelsize=TYPE * scale, labelfontfamily=list(fonts.families("0−")))
    for side, spine in ax.spines.items():
        spine.set(color=colour, linewidth=width, visible=side in frame.SIDES[style.frame])
