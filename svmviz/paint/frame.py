"""What stands around a plane: ticks, axis names and a title. Lengths are in a Picture's pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Formatter, MaxNLocator

from svmviz.arrays import Floats
from svmviz.paint import fonts
from svmviz.picture.palette import blend
from svmviz.picture.shapes import Picture

TITLE_FONT, NAME_FONT, TICK_FONT, CREDIT_FONT = 14.0, 13.0, 11.5, 10.0
_TICK, _PAD = 4.0, 4.0


class Insets(NamedTuple):
    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    top: float = 0.0

    @property
    def total(self) -> Floats:
        return np.array([self.left + self.right, self.bottom + self.top])


class _Numbers(Formatter):
    """Each tick's whole value, in as few digits as tell it from its neighbours. No offset hides in a corner."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{x:.6g}"

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        if len(values) < 2:
            return [self(value) for value in values]
        step, largest = abs(values[1] - values[0]), max(map(abs, values))
        last = math.floor(math.log10(step * 1.01))  # the place of the last digit that changes
        if 1e-4 <= largest < 1e7:
            texts = [f"{value:z.{max(0, -last)}f}" for value in values]
        else:
            digits = max(0, math.floor(math.log10(largest)) - last)
            texts = [f"{value:.{digits}e}" if abs(value) > step / 2 else "0" for value in values]
        return [text.replace("-", "−").replace("e+", "e") for text in texts]


class _Places(MaxNLocator):
    """Round places within the view. Matplotlib would also build a tick beyond each end, and ticks are slow."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        places = np.asarray(super().tick_values(vmin, vmax))
        inside = places[np.abs(places - (vmin + vmax) / 2) <= abs(vmax - vmin) * 0.500001]
        return list(inside if len(inside) > 1 else places)


def _ticks(low: float, high: float, length: float, across: bool) -> tuple[_Places, list[str]]:
    """As many round ticks as have room for their numbers."""
    for count in range(int(np.clip(length / 36, 4, 7)), 0, -1):
        locator = _Places(count, steps=[1, 2, 4, 5, 10], min_n_ticks=min(2, count))
        places = list(locator.tick_values(low, high))
        texts, apart = _Numbers().format_ticks(places), (places[1] - places[0]) / (high - low) * length
        if apart >= (_widest(texts) if across else 0) + 1.3 * TICK_FONT:
            break
    return locator, texts


def _widest(texts: list[str]) -> float:
    return fonts.width(max(texts, key=len), TICK_FONT)


def _texts(picture: Picture) -> tuple[str, str, str]:
    width, height = (max(length, 150.0) for length in picture.size)
    return (
        fonts.wrap(picture.title, TITLE_FONT, width),
        fonts.wrap(picture.x_name, NAME_FONT, width),
        fonts.wrap(picture.y_name, NAME_FONT, height),
    )


def margins(picture: Picture) -> Insets:
    """The room that `add_frame` takes on each side."""
    title, x_name, y_name = _texts(picture)
    top = fonts.height(title, TITLE_FONT) + 2 * _PAD if title else 0.0
    if not picture.axes:
        return Insets(top=top)
    view, (width, height) = picture.view, picture.size
    across, up = _ticks(view.x0, view.x1, width, True)[1], _ticks(view.y0, view.y1, height, False)[1]
    left = _widest(up) + (fonts.height(y_name, NAME_FONT) + _PAD if y_name else 0)
    bottom = fonts.LEADING * TICK_FONT + (fonts.height(x_name, NAME_FONT) + _PAD if x_name else 0)
    overhang = _widest(across) / 2
    return Insets(max(_TICK + _PAD + left, overhang), overhang, _TICK + _PAD + bottom, max(top, TICK_FONT / 2))


def add_frame(ax: Axes, picture: Picture, scale: float, numbered: tuple[bool, bool]) -> None:
    title, x_name, y_name = _texts(picture)
    ink, view = picture.ink, picture.view
    style = fonts.literal(title, TITLE_FONT * scale)
    ax.set_title(title, loc="center", y=1.0, pad=2.2 * _PAD * scale, color=ink, **style)
    if not picture.axes:
        return
    quiet = blend(ink, picture.background, 0.25)
    sides = (ax.xaxis, x_name, view.x0, view.x1), (ax.yaxis, y_name, view.y0, view.y1)
    for (axis, name, low, high), length, shown in zip(sides, picture.size, numbered, strict=True):
        across = axis is ax.xaxis
        locator, numbers = _ticks(low, high, length, across)
        axis.set_major_locator(locator)
        axis.set_major_formatter(_Numbers())
        axis.set_tick_params(tick1On=shown, label1On=shown)
        axis.set_label_text(name * shown, color=ink, **fonts.literal(name, NAME_FONT * scale))
        # Told where the name goes, Matplotlib need not measure all the numbers twice.
        away = _TICK + 2 * _PAD + (TICK_FONT * fonts.LEADING if across else _widest(numbers))
        x, y = (0.5, -away / picture.size[1]) if across else (-away / picture.size[0], 0.5)
        axis.set_label_coords(x, y)
    ax.tick_params(colors=quiet, labelsize=TICK_FONT * scale, length=_TICK * scale, pad=_PAD * scale, width=scale)
    ax.spines[:].set(color=quiet, linewidth=scale)
