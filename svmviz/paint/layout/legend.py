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
from svmviz.paint.paper import TYPE
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Area, Key, Line, Marks

GAP = 14.0  # between the legend and its neighbour
INSET = 11.0  # between the frame and the entries of a legend inside it

# These lengths are multiples of the font's size.
SAMPLE = 2.2  # the width of an entry's sample of colour, line or marker
SAMPLE_HEIGHT = 1.25
PAD = 0.55  # between a sample and its text
ROW_SPACE = 0.42
COLUMN_SPACE = 1.3
RIM = 0.5  # around a legend inside the plane
_AROUND_SEVERAL_LINES = 0.35  # Matplotlib leaves this much more room around a text of several lines
_UNDER_LAST_ROW = 0.3

_SELF_EXPLAINING_ROLES = ("idle", "positive side", "probes", "weight")
_ESSENTIAL_ROLES = ("points", "test", "ambiguity", "disagreement")
_SHRINKING = 0.85  # the factor on the font's size, from one attempt to the next
_FONT_SIZES = 8  # that are tried
_SAMPLE_MARKER_SIZES = (9.5, 17.0)  # the least and the most
_COVERING_COST = 1.3  # a legend that covers some share of the plane counts as losing this multiple of that share
_WIDTH_TOLERANCE = 0.15  # the plane gives up this share of its width for a legend that looks better


class _EntryBox(NamedTuple):
    """The room of one entry, from the legend's top left corner, with y down."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Arrangement:
    """A legend's keys in columns, with their place and their font."""

    keys: tuple[Key, ...]
    place: str  # "right", "below", or a corner such as "upper left"
    columns: int
    font: float
    texts: tuple[str, ...]  # each key's text, broken into lines

    @property
    def inside(self) -> bool:
        return self.place not in ("right", "below")

    @cached_property
    def _boxes(self) -> list[_EntryBox]:
        """The room of each entry. The entries fill the first column from the top, and then the next."""
        if not self.keys:
            return []
        boxes = []
        left = 0.0
        for column in np.array_split(np.array(self.texts, dtype=object), self.columns):
            widest = max(map(fonts.width, column))
            right = left + (widest * fonts.SLACK + SAMPLE + PAD) * self.font
            top = 0.0
            for text in column:
                height = fonts.height(text, self.font)
                if "\n" in text:
                    height += _AROUND_SEVERAL_LINES * self.font
                boxes.append(_EntryBox(left, top, right, top + height))
                top += height + ROW_SPACE * self.font
            left = right + COLUMN_SPACE * self.font
        return boxes

    @property
    def size(self) -> tuple[float, float]:
        if not self.keys:
            return 0.0, 0.0
        width = max(box.right for box in self._boxes)
        height = max(box.bottom for box in self._boxes) + _UNDER_LAST_ROW * self.font
        return width, height

    @property
    def starts(self) -> list[Floats]:
        """The middle of each entry's left edge, from the legend's top left corner, with y up."""
        return [np.array([box.left, -(box.top + box.bottom) / 2]) for box in self._boxes]

    @property
    def taken(self) -> tuple[float, float]:
        """The width and the height that the plane has to give up."""
        if not self.keys or self.inside:
            return 0.0, 0.0
        if self.place == "right":
            return self.size[0] + GAP, 0.0
        return 0.0, self.size[1] + GAP

    @property
    def held_at(self) -> Floats:
        """The corner by which the legend is placed: (0, 0) is its lower left, and (1, 1) its upper right."""
        at_right = self.inside and "right" in self.place
        at_top = "lower" not in self.place
        return np.array([at_right, at_top], dtype=float)

    def showing(self, keys: Sequence[Key]) -> "Arrangement":
        """Return the same arrangement with samples only for these keys, as in an early stage of a build-up."""
        samples = {key.text: key.samples for key in keys}
        return replace(self, keys=tuple(Key(key.text, samples.get(key.text, ())) for key in self.keys))


class SharedRoom(NamedTuple):
    """The room that a plane and its legend share."""

    size: tuple[float, float]
    shape: float  # the plane's height, as a share of its width
    tallest: float  # the most height that the plane may have
    extra_width: float = 0.0  # a legend below may also reach under the numbers and the name of the y axis

    def plane_width(self, arrangement: Arrangement) -> float:
        """Return the width that this legend leaves to the plane, or −∞ if the legend does not fit."""
        width, height = np.subtract(self.size, arrangement.taken)
        width = min(width, min(height, self.tallest) / self.shape)
        if arrangement.inside:
            room = np.array([width, width * self.shape]) - 2 * INSET
        else:
            room = np.add(self.size, (self.extra_width if arrangement.place == "below" else 0, 0))
        if (arrangement.size > room).any():
            return -math.inf
        if arrangement.inside:  # what it covers counts as lost
            width *= 1 - _COVERING_COST * np.prod(arrangement.size / room)
        return width


class _Attempt(NamedTuple):
    """Keys and a font to try, and what the result must be like to be accepted."""

    keys: tuple[Key, ...]
    font: float
    least_width: float  # of the plane, as a share of its width without a legend
    most_height: float = math.inf  # of a legend below, as a share of the plane's width or height, if that is more


def arrange(
    keys: Sequence[Key], room: SharedRoom, place: str = "auto", font: float = TYPE, exact_type: bool = False
) -> Arrangement:
    """Return an arrangement of the keys that leaves much room to the plane.

    `place` is "auto", "none", "right", "below", or a corner such as "upper left". `exact_type` says that the user chose
    the size of the font, so keys are left out before it shrinks.
    """
    if place == "none" or not keys:
        return Arrangement((), "right", columns=1, font=font, texts=())
    widest = min(room.size[0], room.tallest / room.shape)
    is_in_corner = " " in place
    for attempt in _attempts(tuple(keys), font, drop_keys=exact_type or is_in_corner):
        best, width = _best_arrangement(attempt, room, place)
        is_low = best.place != "below" or best.size[1] <= attempt.most_height * width * max(1.0, room.shape)
        if width >= attempt.least_width * widest and is_low:
            break
    return best


def _attempts(keys: tuple[Key, ...], font: float, drop_keys: bool) -> Iterator[_Attempt]:
    """Yield ever smaller legends. With `drop_keys`, the less important keys go before the type shrinks."""
    if drop_keys:
        yield _Attempt(keys, font, least_width=0.75, most_height=0.45)
        keys = tuple(key for key in keys if key.samples[-1].role not in _SELF_EXPLAINING_ROLES) or keys
        yield _Attempt(keys, font, least_width=0.6, most_height=0.65)
        keys = tuple(key for key in keys if key.samples[-1].role in _ESSENTIAL_ROLES) or keys
    for step in range(_FONT_SIZES):
        yield _Attempt(keys, font * _SHRINKING**step, least_width=0.4 if drop_keys else 0.5)


def _best_arrangement(attempt: _Attempt, room: SharedRoom, place: str) -> tuple[Arrangement, float]:
    """Return the best-looking arrangement of those that leave the plane nearly the most width, and that width."""
    candidates = []
    if place != "below":
        candidates += _beside(attempt, room.size[0], place)
    if place in ("auto", "below"):
        candidates += _below(attempt, room.size[0] + room.extra_width)
    widths = [room.plane_width(candidate) for candidate in candidates]
    enough = max(widths) - _WIDTH_TOLERANCE * abs(max(widths))
    best = next(number for number, width in enumerate(widths) if width >= enough)
    return candidates[best], widths[best]


def _beside(attempt: _Attempt, room: float, place: str) -> list[Arrangement]:
    """Return arrangements on the right or in a corner, in one, two and three columns."""
    place = "right" if place == "auto" else place
    text_width = room / 4 if place == "right" else room / 2.5
    texts = _wrapped(attempt, min(12 * attempt.font, text_width))
    counts = range(1, min(3, len(attempt.keys)) + 1)
    return [Arrangement(attempt.keys, place, columns, attempt.font, texts) for columns in counts]


def _below(attempt: _Attempt, room: float) -> list[Arrangement]:
    """Return arrangements below the plane, the lowest first."""
    keys = attempt.keys
    font = attempt.font
    counts = sorted({math.ceil(len(keys) / rows) for rows in range(1, len(keys) + 1)})
    long_lines = _wrapped(attempt, room - 4 * font)
    arrangements = [Arrangement(keys, "below", columns, font, long_lines) for columns in counts]
    if len(keys) > 1:
        short_lines = _wrapped(attempt, room / 2 - 4.5 * font)
        arrangements.append(Arrangement(keys, "below", columns=2, font=font, texts=short_lines))
    return sorted(arrangements, key=lambda arrangement: arrangement.size[1])


def _wrapped(attempt: _Attempt, width: float) -> tuple[str, ...]:
    """Return each key's text in lines of this width, or a little wider if that keeps the words whole."""
    font = attempt.font
    longest_word = max(fonts.width(word.strip(), font) for key in attempt.keys for word in fonts.words(key.text))
    width = max(width, 7.5 * font, min(longest_word, 9 * font))
    return tuple(fonts.wrap(key.text, font, width) for key in attempt.keys)


def sample_shapes(key: Key, centre: Floats, half: Floats) -> list[Area | Line | Marks]:
    """Return the key's samples, placed in the box with this centre and half this size."""
    largest = max((sample.size for sample in key.samples if isinstance(sample, Marks)), default=1.0)
    marker_at = centre
    if any(isinstance(sample, Area) and sample.hatch for sample in key.samples):
        marker_at = centre - (0.5 * half[0], 0)  # so that the marker does not hide the pattern
    shapes: list[Area | Line | Marks] = []
    for sample in key.samples:
        if isinstance(sample, Area):
            ring = centre + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
            shapes.append(replace(sample, rings=[ring]))
            shapes.append(Line("swatch", [ring], sample.hatch_colour, width=0.6))
        elif isinstance(sample, Line):  # a second arrowhead would leave no room for its dashes
            path = centre + half * np.array([[-1, 0], [1, 0]])
            shapes.append(replace(sample, paths=[path], heads=min(1, sample.heads)))
        else:  # points that shrank in a crowd are still shown large enough to tell their shape
            size = sample.size * float(np.clip(largest, *_SAMPLE_MARKER_SIZES)) / largest
            shapes.append(replace(sample, at=marker_at[None], size=size, scales=None))
    return shapes
