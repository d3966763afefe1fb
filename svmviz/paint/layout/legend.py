"""Where the legend and its entries stand. Lengths are in a Picture's pixels.

Unless a style puts it inside, it stands beside or below the plane, and so can cover nothing.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.paint.layout.paper import TYPE
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Area, Key, Line, Marks

GAP = 14.0  # between the legend and its neighbour
INSET = 11.0  # between the frame and the entries of a legend inside it
_PLAIN_TO_SEE = ("idle", "positive side", "probes", "weight")  # roles that need no key
_ESSENTIAL = ("points", "test", "ambiguity", "disagreement")
_SACRIFICE = 0.15  # of the plane's width, for a legend that looks better
# In multiples of the font's size: a sample's width and height, the spaces after it, a row and a column, and the
# rim of a legend inside the plane.
SAMPLE, SAMPLE_HEIGHT, PAD, ROW_SPACE, COLUMN_SPACE, RIM = 2.2, 1.25, 0.55, 0.42, 1.3, 0.5


@dataclass(frozen=True)
class Arrangement:
    keys: tuple[Key, ...]
    place: str  # "right", "below", or a corner such as "upper left"
    columns: int
    font: float
    texts: tuple[str, ...]  # each key's text, in lines

    @property
    def inside(self) -> bool:
        return self.place not in ("right", "below")

    @cached_property
    def _cells(self) -> list[tuple[float, float, float, float]]:
        """Each entry's left, top, right and bottom, from the legend's top left corner, y down."""
        cells, left = [], 0.0
        for texts in np.array_split(np.array(self.texts, dtype=object), self.columns) if self.keys else ():
            top, right = 0.0, left + (max(map(fonts.width, texts)) * fonts.SLACK + SAMPLE + PAD) * self.font
            for text in texts:
                height = fonts.height(text, self.font) + 0.35 * self.font * ("\n" in text)  # as Matplotlib spaces them
                cells.append((left, top, right, top + height))
                top = cells[-1][3] + ROW_SPACE * self.font
            left = right + COLUMN_SPACE * self.font
        return cells

    @property
    def size(self) -> tuple[float, float]:
        if not self.keys:
            return 0.0, 0.0
        return max(cell[2] for cell in self._cells), max(cell[3] for cell in self._cells) + 0.3 * self.font

    @property
    def starts(self) -> list[Floats]:
        """The middle of each entry's left edge, from the legend's top left corner, y up."""
        return [np.array([left, -(top + bottom) / 2]) for left, top, _right, bottom in self._cells]

    @property
    def taken(self) -> tuple[float, float]:
        """The width and the height that the plane has to give up."""
        if not self.keys or self.inside:
            return 0.0, 0.0
        return (self.size[0] + GAP, 0.0) if self.place == "right" else (0.0, self.size[1] + GAP)

    @property
    def held_at(self) -> Floats:
        """The corner by which it is placed, in shares of its size: inside a plane, the one nearest the frame."""
        return np.array([self.inside and "right" in self.place, "lower" not in self.place], dtype=float)

    def showing(self, keys: Sequence[Key]) -> "Arrangement":
        """The same places for some of the keys, as in an early stage of a build-up."""
        shown = {key.text: key.samples for key in keys}
        return replace(self, keys=tuple(Key(key.text, shown.get(key.text, ())) for key in self.keys))


class Vacancy(NamedTuple):
    """The room that a plane and its legend share."""

    room: tuple[float, float]
    shape: float  # the plane's height, as a share of its width
    tallest: float  # that it may be

    def plane_width(self, arrangement: Arrangement) -> float:
        """A legend inside the plane counts against it by what it covers."""
        width, height = np.subtract(self.room, arrangement.taken)
        width = min(width, min(height, self.tallest) / self.shape)
        room = np.array([width, width * self.shape]) - 2 * INSET if arrangement.inside else np.array(self.room)
        if (arrangement.size > room).any():
            return -math.inf
        return width * (1 - arrangement.inside * 1.3 * np.prod(arrangement.size / room))


def arrange(
    keys: Sequence[Key], vacancy: Vacancy, place: str = "auto", font: float = TYPE, true_type: bool = False
) -> Arrangement:
    """The arrangement that leaves most room to the plane. `place` is a Style's `legend`."""
    if place == "none" or not keys:
        return Arrangement((), "right", 1, font, ())
    widest = min(vacancy.room[0], vacancy.tallest / vacancy.shape)
    for shown, size, share in _concessions(tuple(keys), font, true_type or " " in place):
        choices = list(_arrangements(shown, vacancy.room[0], size, place))
        widths = list(map(vacancy.plane_width, choices))
        good = max(widths) - _SACRIFICE * abs(max(widths))
        best, width = next(pair for pair in zip(choices, widths, strict=True) if pair[1] >= good)
        if width >= share * widest:
            break
    return best


def _concessions(keys: tuple[Key, ...], font: float, true_type: bool) -> Iterator[tuple[tuple[Key, ...], float, float]]:
    """The keys and the font to try, each with the share of its width that the plane must keep.

    Only a great many long names need smaller type. Where its size was asked for, or inside the plane, the
    lesser keys go first.
    """
    if true_type:
        yield keys, font, 0.75
        keys = tuple(key for key in keys if key.samples[-1].role not in _PLAIN_TO_SEE) or keys
        yield keys, font, 0.6
        keys = tuple(key for key in keys if key.samples[-1].role in _ESSENTIAL) or keys
    for step in range(8):
        yield keys, font * 0.85**step, 0.4 if true_type else 0.5


def _arrangements(keys: tuple[Key, ...], room: float, font: float, place: str) -> Iterator[Arrangement]:
    """The earlier, the better it looks."""
    longest = max(fonts.width(word.strip(), font) for key in keys for word in fonts.words(key.text))

    def wrapped(width: float) -> tuple[str, ...]:
        return tuple(fonts.wrap(key.text, font, max(width, 7.5 * font, min(longest, 9 * font))) for key in keys)

    if place != "below":
        where, share = ("right", 4) if place in ("auto", "right") else (place, 2.5)
        for columns in range(1, min(3, len(keys)) + 1):
            yield Arrangement(keys, where, columns, font, wrapped(min(12 * font, room / share)))
    if place in ("auto", "below"):
        counts, wide = (
            sorted({math.ceil(len(keys) / rows) for rows in range(1, len(keys) + 1)}),
            wrapped(room - 4 * font),
        )
        below = [Arrangement(keys, "below", columns, font, wide) for columns in counts]
        below += [Arrangement(keys, "below", 2, font, wrapped(room / 2 - 4.5 * font))] * (len(keys) > 1)
        yield from sorted(below, key=lambda each: each.size[1])


def sample_shapes(key: Key, centre: Floats, half: Floats) -> list[Area | Line | Marks]:
    """The key's samples, given a place in the box with this centre and half this size."""
    largest = max((sample.size for sample in key.samples if isinstance(sample, Marks)), default=1.0)
    patterned = any(isinstance(sample, Area) and sample.hatch for sample in key.samples)
    aside = np.array([0.5 * half[0] * patterned, 0])  # so that the marker does not hide the pattern
    shapes: list[Area | Line | Marks] = []
    for sample in key.samples:
        if isinstance(sample, Area):
            ring = centre + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
            shapes += [replace(sample, rings=[ring]), Line("swatch", [ring], sample.hatch_colour, 0.6)]
        elif isinstance(sample, Line):  # a second arrowhead would leave no room for its dashes
            shapes.append(
                replace(sample, paths=[centre + half * np.array([[-1, 0], [1, 0]])], heads=min(1, sample.heads))
            )
        else:  # points that shrank in a crowd are still shown large enough to tell their shape
            size = sample.size * float(np.clip(largest, 9.5, 17)) / largest
            shapes.append(replace(sample, at=(centre - aside)[None], size=size, scales=None))
    return shapes
