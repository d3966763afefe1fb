"""The Picture, and the four kinds of shape that it is made of.

Places are in data coordinates. Widths and sizes are in pixels of a picture that is `Picture.size` large;
a painter that draws it larger scales them all alike. Colours are "#rrggbb". Text is always literal.
`role` and `name` say what a shape stands for, for tests, tooltips and dragging; they never change its look.
"""

from dataclasses import dataclass
from functools import lru_cache

from svmviz.arrays import Floats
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


@dataclass(frozen=True, eq=False)
class Text:
    """Centred on `at`. With a subscript, `text` is a symbol in italics: d, then 12 below, then the tail."""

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

    @property
    def box(self) -> tuple[float, float]:
        """The room that it takes, with padding. An estimate, generous enough for any usual font."""
        ems = text_ems(self.text + self.tail) + SUBSCRIPT * text_ems(self.sub)
        return self.size * (ems + 0.5), self.size * 1.45


SUBSCRIPT = 0.72  # a subscript's size, relative to its symbol


@lru_cache(maxsize=1024)
def text_ems(text: str) -> float:
    """Roughly how wide a text is, in multiples of its font size. Chinese characters are square."""
    return sum(1.0 if ord(c) >= 0x2E80 else 0.36 if c in " .,:;-il'|()/" else 0.64 for c in text)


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
