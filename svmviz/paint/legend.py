"""The legend, which stands beside or below the plane and so can cover nothing. Lengths are in a Picture's pixels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerBase
from matplotlib.lines import Line2D
from matplotlib.transforms import Transform

from svmviz.paint import fonts
from svmviz.paint.picture_matplotlib import Brush
from svmviz.picture.shapes import Area, Key, Line, Marks

FONT = 12.5
GAP = 14.0  # between the legend and its neighbour
_SACRIFICE = 0.15  # of the plane's width, for a legend that looks better
# In multiples of the font's size: a sample's width and height, and the spaces after it, a row and a column.
_SAMPLE, _SAMPLE_HEIGHT, _PAD, _ROW_SPACE, _COLUMN_SPACE = 2.5, 1.3, 0.55, 0.4, 1.3


@dataclass(frozen=True)
class Arrangement:
    keys: tuple[Key, ...]
    beside: bool  # otherwise below
    columns: int
    font: float
    texts: tuple[str, ...]  # each key's text, in lines

    @cached_property
    def size(self) -> tuple[float, float]:
        if not self.keys:
            return 0.0, 0.0
        columns = np.array_split(np.array(self.texts, dtype=object), self.columns)
        width = sum(max(map(fonts.width, texts)) * fonts.SLACK + _SAMPLE + _PAD + _COLUMN_SPACE for texts in columns)
        height = max(sum(fonts.height(text, 1) + 0.1 + _ROW_SPACE for text in texts) for texts in columns)
        return (width - _COLUMN_SPACE) * self.font, (height - _ROW_SPACE + 0.3) * self.font

    @property
    def taken(self) -> tuple[float, float]:
        """The width and the height that the plane has to give up."""
        if not self.keys:
            return 0.0, 0.0
        return (self.size[0] + GAP, 0.0) if self.beside else (0.0, self.size[1] + GAP)

    def showing(self, keys: Sequence[Key]) -> "Arrangement":
        """The same places for some of the keys, as in an early stage of a build-up."""
        shown = {key.text: key.samples for key in keys}
        return replace(self, keys=tuple(Key(key.text, shown.get(key.text, ())) for key in self.keys))


def arrange(keys: Sequence[Key], room: tuple[float, float], shape: float, tallest: float) -> Arrangement:
    """The arrangement that leaves most room to a plane `shape` times as high as wide, and at most `tallest`."""

    def plane_width(arrangement: Arrangement) -> float:
        if arrangement.size[0] > room[0] or arrangement.size[1] > room[1]:
            return -math.inf
        width, height = np.subtract(room, arrangement.taken)
        return min(width, min(height, tallest) / shape)

    for font in FONT * 0.85 ** np.arange(8):  # only a great many long names need smaller type
        choices = list(_arrangements(keys, room, font))
        widest = max(map(plane_width, choices))
        best = next(choice for choice in choices if plane_width(choice) >= widest - _SACRIFICE * abs(widest))
        if plane_width(best) >= 0.5 * min(room[0], tallest / shape):
            break
    return best


def _arrangements(keys: Sequence[Key], room: tuple[float, float], font: float) -> Iterator[Arrangement]:
    """The earlier, the better it looks."""

    def wrapped(width: float) -> tuple[str, ...]:
        return tuple(fonts.wrap(key.text, font, max(width, 6 * font)) for key in keys)

    narrow, wide = wrapped(min(12 * font, room[0] / 4)), wrapped(room[0] - 4 * font)
    for columns in range(1, min(3, max(1, len(keys))) + 1):
        yield Arrangement(tuple(keys), True, columns, font, narrow)
    counts = sorted({math.ceil(len(keys) / rows) for rows in range(1, len(keys) + 1)})
    below = [Arrangement(tuple(keys), False, columns, font, wide) for columns in counts]
    below += [Arrangement(tuple(keys), False, 2, font, wrapped(room[0] / 2 - 4.5 * font))] * (len(keys) > 1)
    yield from sorted(below, key=lambda each: each.size[1])


def add_legend(ax: Axes, arrangement: Arrangement, corner: Transform, ink: str, scale: float) -> Legend:
    """Give the Axes this legend, with its top left corner at the origin of `corner`."""
    handles: list[Any] = list(arrangement.keys)
    legend = ax.legend(
        handles,
        ["key"] * len(arrangement.keys),
        handler_map={Key: _Sample(scale, arrangement.font / FONT)},
        loc="upper left",
        bbox_to_anchor=(0, 0),
        bbox_transform=corner,
        ncols=arrangement.columns,
        fontsize=arrangement.font * scale,
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        handlelength=_SAMPLE,
        handleheight=0.7,
        handletextpad=_PAD,
        labelspacing=_ROW_SPACE + 0.1,
        columnspacing=_COLUMN_SPACE,
    )
    for lettering, key, text in zip(legend.get_texts(), arrangement.keys, arrangement.texts, strict=True):
        style = fonts.literal(text, arrangement.font * scale)
        lettering.set(text=text, color=ink if key.samples else "none", **style)
    return legend


class _Sample(HandlerBase):
    """Paints a Key's samples with the brush that painted the plane."""

    def __init__(self, scale: float, zoom: float) -> None:
        super().__init__()
        self.scale = scale * zoom

    def create_artists(self, legend: Legend, key: Any, *box: Any) -> list[Artist]:
        _left, _bottom, width, height, font, transform = box
        brush = Brush(transform, np.zeros(2), np.full(2, self.scale), self.scale)
        centre, half = np.array([width, height]) / 2, np.array([width, _SAMPLE_HEIGHT * font]) / 2
        largest = max((sample.size for sample in key.samples if isinstance(sample, Marks)), default=1.0)
        patterned = any(isinstance(sample, Area) and sample.hatch for sample in key.samples)
        aside = np.array([0.25 * width * patterned, 0])  # so that the marker does not hide the pattern
        shapes: list[Area | Line | Marks] = []
        for sample in key.samples:
            if isinstance(sample, Area):
                ring = centre + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
                shapes += [replace(sample, rings=[ring]), Line("frame", [ring], sample.hatch_colour, 0.6)]
            elif isinstance(sample, Line):
                shapes.append(replace(sample, paths=[centre + half * np.array([[-1, 0], [1, 0]])]))
            else:  # points that shrank in a crowd are still shown large enough to tell their shape
                size = sample.size * float(np.clip(largest, 9.5, 17)) / largest
                shapes.append(replace(sample, at=(centre - aside)[None], size=size))
        return [artist for shape in shapes for artist in brush.artists(shape)] or [Line2D([], [])]
