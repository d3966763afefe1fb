"""The Picture, and the four kinds of shape that it is made of.

Positions are in data coordinates. Widths and sizes are in pixels of a picture that is `Picture.size` large;
a painter that draws it larger scales them all alike. Colours are "#rrggbb". Text is literal but for its `runs`.
`role` and `name` say what a shape stands for, for tests, tooltips and dragging; they never change its look.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from svmviz.arrays import Floats
from svmviz.picture.captions.maths import Run, runs_of
from svmviz.scene import View


@dataclass(frozen=True, eq=False)
class Area:
    role: str
    rings: list[Floats]  # closed; outlines run anticlockwise and holes clockwise
    fill: str | None
    hatch: str = ""  # any of / \ - | . together; the grey palette, for print alone, has more
    hatch_colour: str = "#000000"
    opacity: float = 1.0
    name: str = ""


@dataclass(frozen=True, eq=False)
class Line:
    role: str
    paths: list[Floats]  # each (n, 2)
    colour: str
    width: float
    dash: tuple[float, ...] = ()  # on, off
    heads: int = 0  # arrowheads: none, at the end, or at both ends
    opacity: float = 1.0
    name: str = ""


@dataclass(frozen=True, eq=False)
class Marks:
    role: str
    at: Floats  # (n, 2)
    marker: str  # a key of markers.OUTLINES
    size: float  # the diameter of a circle of the same weight
    fill: str | None
    stroke: str | None = None
    width: float = 1.0
    opacity: float = 1.0
    name: str = ""
    scales: Floats | None = None  # (n,) a factor on `size` for each mark; `width` stays


@dataclass(frozen=True, eq=False)
class Text:
    """Centred on `at`. `text`, then `sub` small and below, then `tail`: d, 12, and " = 0"."""

    role: str
    at: tuple[float, float]
    text: str
    colour: str
    size: float
    sub: str = ""
    tail: str = ""
    background: str | None = None  # a rounded box of the size `box`
    border: str | None = None
    bold: bool = False
    name: str = ""  # a label's key in Scene.label_positions, or the machine that a diagram's node stands for
    italic: bool = False  # `text` is a symbol, as it always is before a subscript
    runs: tuple[Run, ...] = ()  # if `text` holds a formula: what to set, side by side, in its place

    def __post_init__(self) -> None:
        if self.sub:
            object.__setattr__(self, "italic", True)

    @property
    def box(self) -> tuple[float, float]:
        """Its width and height, with padding. This is an estimate, generous enough for any usual font."""
        ems = runs_ems(self.runs) if self.runs else text_ems(self.text)
        ems += SUBSCRIPT * text_ems(self.sub) + text_ems(self.tail)
        reach = max((max(run.ascent - _MIDDLE, run.descent + _MIDDLE) for run in self.runs), default=0.0)
        return self.size * (ems + 0.5), self.size * max(1.45, 2 * reach + 0.2)


SUBSCRIPT = 0.72  # a subscript's size, relative to its symbol
_MIDDLE = 0.35  # of a line of text: this many ems above its baseline


@lru_cache(maxsize=1024)
def text_ems(text: str) -> float:
    """Return roughly how wide a text is, in ems: multiples of its font size."""
    return sum(map(_character_ems, text))


def _character_ems(character: str) -> float:
    if ord(character) >= 0x2E80:  # Chinese characters are square
        return 1.0
    return 0.36 if character in " .,:;-il'|()/" else 0.64


def runs_ems(runs: tuple[Run, ...]) -> float:
    return sum(run.width if run.math else text_ems(run.text) for run in runs)


def formula_runs(text: str, math: bool) -> tuple[Run, ...]:
    """Return the `runs` of a Text, which are empty if the text is to be shown just as it is."""
    runs = runs_of(text, math)
    unchanged = not any(run.math for run in runs) and "".join(run.text for run in runs) == text
    return () if unchanged else runs


Shape = Area | Line | Marks | Text


@dataclass(frozen=True, eq=False)
class Key:
    """One entry of the legend: the style of each sample is shown, the first at the back."""

    text: str
    samples: tuple[Area | Line | Marks, ...]


@dataclass(frozen=True, eq=False)
class Picture:
    view: View
    size: tuple[float, float]  # width and height of the view, in pixels
    shapes: tuple[Shape, ...]  # back to front
    background: str
    ink: str
    legend: tuple[Key, ...] = ()
    axes: bool = True  # false for a diagram
    aspect: float = 1.0  # as in Scene
    title: str = ""
    x_name: str = ""
    y_name: str = ""
    credit: str = ""
    math: bool = False  # whether the title, the axes' names and the legend are to pass through maths.runs_of
    label_choices: Mapping[str, int] = field(default_factory=dict)  # for the next picture of a drag, not for painters
