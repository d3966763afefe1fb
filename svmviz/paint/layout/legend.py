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
SAMPLE = 2.0  # the width of an entry's sample of colour, line or marker
SAMPLE_HEIGHT = 1.25
PAD = 0.55  # between a sample and its text
ROW_SPACE = 0.42
COLUMN_SPACE = 1.3
RIM = 0.5  # around a legend inside the plane
_AROUND_SEVERAL_LINES = 0.35  # Matplotlib leaves this much more room around a text of several lines
_UNDER_LAST_ROW = 0.3
_BESIDE_THE_TEXT = SAMPLE + PAD + COLUMN_SPACE  # all that a column needs but its text
_SHORTEST_LINE = 7.5
_LONGEST_LINE_BESIDE = 12.0
_LONGEST_WHOLE_WORD = 9.0  # a longer word may be broken

# The most width that a text may have, as a share of the room for the plane and the legend.
_TEXT_SHARE_ON_THE_RIGHT = 0.25
_TEXT_SHARE_IN_A_CORNER = 0.4
_MOST_COLUMNS_BESIDE = 3

_SELF_EXPLAINING_ROLES = ("idle", "positive side", "probes", "weight", "stack box")
_ESSENTIAL_ROLES = ("points", "test", "ambiguity", "disagreement")
_SHRINKING = 0.85  # the factor on the font's size, from one attempt to the next
_FONT_SIZES = 8  # that are tried
_SAMPLE_MARKER_SIZES = (9.5, 17.0)  # the least and the most
_COVERING_COST = 1.3  # a legend that covers some share of the plane counts as losing this multiple of that share
_WIDTH_TOLERANCE = 0.12  # the plane gives up this share of its width for a legend that looks better


class _EntryBox(NamedTuple):
    """The room of one entry, from the legend's top left corner, with y down."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Arrangement:
    """A legend's keys in columns, with their position and their font."""

    keys: tuple[Key, ...]
    position: str  # "right", "below", or a corner such as "upper left"
    columns: int
    font: float
    texts: tuple[str, ...]  # each key's text, broken into lines

    @property
    def inside(self) -> bool:
        return self.position not in ("right", "below")

    @property
    def zoom(self) -> float:
        """The factor on the samples' lines and markers, which shrink with the font."""
        return min(1.0, self.font / TYPE)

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
        if self.position == "right":
            return self.size[0] + GAP, 0.0
        return 0.0, self.size[1] + GAP

    @property
    def held_at(self) -> Floats:
        """The corner by which the legend is placed: (0, 0) is its lower left, and (1, 1) its upper right."""
        at_right = self.inside and "right" in self.position
        at_top = "lower" not in self.position
        return np.array([at_right, at_top], dtype=float)

    def showing(self, keys: Sequence[Key]) -> "Arrangement":
        """Return the same arrangement with samples only for these keys, as in an early stage of a build-up."""
        samples = {key.text: key.samples for key in keys}
        return replace(self, keys=tuple(Key(key.text, samples.get(key.text, ())) for key in self.keys))


class SharedRoom(NamedTuple):
    """The room that a plane and its legend share."""

    size: tuple[float, float]
    aspect_ratio: float  # the plane's height, as a share of its width
    tallest: float  # the most height that the plane may have
    extra_width: float = 0.0  # a legend below may also reach under the numbers and the name of the y axis

    def plane_width(self, arrangement: Arrangement) -> float:
        """Return the width that this legend leaves to the plane, or −∞ if the legend does not fit."""
        width, height = np.subtract(self.size, arrangement.taken)
        width = min(width, min(height, self.tallest) / self.aspect_ratio)
        if arrangement.inside:
            room = np.array([width, width * self.aspect_ratio]) - 2 * INSET
        else:
            room = np.add(self.size, (self.extra_width if arrangement.position == "below" else 0, 0))
        if (arrangement.size > room).any():
            return -math.inf
        if arrangement.inside:  # what it covers counts as lost
            width *= 1 - _COVERING_COST * np.prod(arrangement.size / room)
        return width


class _Demands(NamedTuple):
    """What a legend must leave to the plane, to be accepted."""

    least_width: float  # of the plane, as a share of its width without a legend
    # The legend's greatest height, as a share of the plane's.
    most_height_below: float = math.inf
    most_height_beside: float = math.inf


# The fewer keys are left to drop, the less is demanded.
_WITH_ALL_KEYS = _Demands(least_width=0.75, most_height_below=0.45, most_height_beside=0.7)
_WITH_MOST_KEYS = _Demands(least_width=0.65, most_height_below=0.6, most_height_beside=0.7)
_AT_THE_LEAST = _Demands(least_width=0.5)


class _Attempt(NamedTuple):
    """Keys and a font to try."""

    keys: tuple[Key, ...]
    font: float
    demands: _Demands


def arrange(
    keys: Sequence[Key], room: SharedRoom, position: str, font: float, exact_type: bool, finest: float = 1.0
) -> Arrangement:
    """Return an arrangement of the keys that leaves much room to the plane.

    `position` is "auto", "none", "right", "below", or a corner such as "upper left". `exact_type` says that the font is
    to keep its size. It may then shrink by the factor `finest`, but keys are left out before it shrinks any more.
    """
    if position == "none" or not keys:
        return Arrangement((), "right", columns=1, font=font, texts=())
    is_in_corner = " " in position
    for attempt in _attempts(tuple(keys), font, finest, drop_keys=exact_type or is_in_corner):
        candidates = _candidates(attempt, room, position)
        accepted = [candidate for candidate in candidates if _meets(candidate, attempt.demands, room)]
        if accepted:
            return _best(accepted, room)
    return _best(candidates, room)


def _attempts(keys: tuple[Key, ...], font: float, finest: float, drop_keys: bool) -> Iterator[_Attempt]:
    """Yield ever smaller legends. With `drop_keys`, the less important keys go before the type gets very small."""
    if drop_keys:
        yield _Attempt(keys, font, _WITH_ALL_KEYS)
        font *= finest
        if finest < 1:
            yield _Attempt(keys, font, _WITH_ALL_KEYS)
        keys = tuple(key for key in keys if key.samples[-1].role not in _SELF_EXPLAINING_ROLES) or keys
        yield _Attempt(keys, font, _WITH_MOST_KEYS)
        keys = tuple(key for key in keys if key.samples[-1].role in _ESSENTIAL_ROLES) or keys
    for step in range(_FONT_SIZES):
        yield _Attempt(keys, font * _SHRINKING**step, _AT_THE_LEAST)


def _candidates(attempt: _Attempt, room: SharedRoom, position: str) -> list[Arrangement]:
    """Return the arrangements that this position allows, the best-looking first."""
    candidates = []
    if position != "below":
        candidates += _beside(attempt, room.size[0], position)
    if position in ("auto", "below"):
        candidates += _below(attempt, room.size[0] + room.extra_width)
    return candidates


def _meets(arrangement: Arrangement, demands: _Demands, room: SharedRoom) -> bool:
    """Return whether a legend leaves the plane wide enough, and is low enough beside or below it."""
    width = room.plane_width(arrangement)
    width_without_legend = min(room.size[0], room.tallest / room.aspect_ratio)
    if width < demands.least_width * width_without_legend:
        return False
    most_height = demands.most_height_below if arrangement.position == "below" else demands.most_height_beside
    return arrangement.size[1] <= most_height * width * room.aspect_ratio


def _best(candidates: list[Arrangement], room: SharedRoom) -> Arrangement:
    """Return the first of the candidates that leave the plane nearly the most width."""
    widths = [room.plane_width(candidate) for candidate in candidates]
    enough = max(widths) - _WIDTH_TOLERANCE * abs(max(widths))
    return next(candidate for candidate, width in zip(candidates, widths, strict=True) if width >= enough)


def _beside(attempt: _Attempt, room: float, position: str) -> list[Arrangement]:
    """Return arrangements on the right or in a corner, in one column and in more."""
    position = "right" if position == "auto" else position
    share = _TEXT_SHARE_ON_THE_RIGHT if position == "right" else _TEXT_SHARE_IN_A_CORNER
    texts = _wrapped(attempt, min(_LONGEST_LINE_BESIDE * attempt.font, share * room))
    counts = range(1, min(_MOST_COLUMNS_BESIDE, len(attempt.keys)) + 1)
    return [Arrangement(attempt.keys, position, columns, attempt.font, texts) for columns in counts]


def _below(attempt: _Attempt, room: float) -> list[Arrangement]:
    """Return arrangements below the plane, the lowest first."""
    keys = attempt.keys
    font = attempt.font
    counts = sorted({math.ceil(len(keys) / rows) for rows in range(1, len(keys) + 1)})
    long_lines = _wrapped(attempt, room - _BESIDE_THE_TEXT * font)
    arrangements = [Arrangement(keys, "below", columns, font, long_lines) for columns in counts]
    if len(keys) > 1:
        short_lines = _wrapped(attempt, room / 2 - _BESIDE_THE_TEXT * font)
        arrangements.append(Arrangement(keys, "below", columns=2, font=font, texts=short_lines))
    return sorted(arrangements, key=lambda arrangement: arrangement.size[1])


def _wrapped(attempt: _Attempt, width: float) -> tuple[str, ...]:
    """Return each key's text in lines of this width, or a little wider if that keeps the words whole."""
    font = attempt.font
    longest_word = max(fonts.width(word.strip(), font) for key in attempt.keys for word in fonts.words(key.text))
    width = max(width, _SHORTEST_LINE * font, min(longest_word, _LONGEST_WHOLE_WORD * font))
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
