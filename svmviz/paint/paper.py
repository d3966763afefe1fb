"""The size of a figure: one of three that suit a slide, a column and a page, or any other."""

import re
from typing import NamedTuple

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.scene import values

# Ticks, axis names and the legend are set this large, in a Picture's pixels. All other type is in proportion.
TYPE = 12.5
_USUAL_TYPE = 9.0  # points
_FINEST = 0.8  # this makes it 7.2 points, about the smallest that journals accept
_INCHES = {"cm": 1 / 2.54, "mm": 1 / 25.4, "in": 1.0, "pt": 1 / 72.27}  # TeX's point, as \the\textwidth gives it
_SMALLEST = 2  # centimetres
_LARGEST = 130  # more than the long side of an A0 poster
# A figure that is as high as it needs to be may fill a page's text, or this multiple of its width if that is more.
_TEXT_HEIGHT = 8.5  # inches
_TALLEST_SHAPE = 1.3
_NUMBER = r"\d+(?:[.,]\d*)?|[.,]\d+"
_UNIT = "|".join(_INCHES)
# In 11x7cm, the first length has no unit of its own. In 85mm, there is no first length.
_SIZE = re.compile(
    rf"(?:\s*(?P<first>{_NUMBER})\s*(?:(?P<first_unit>{_UNIT})\s*)?[x×*])?\s*(?P<last>{_NUMBER})\s*(?P<unit>{_UNIT})\s*"
)


class Paper(NamedTuple):
    name: str  # empty for a size that the user gave
    width: float  # inches
    height: float  # inches
    scale: float  # points to each of a Picture's pixels: how large type and lines come out
    fixed: bool = False  # otherwise the figure is only as high as it needs to be
    edge: float = 4.0  # pixels that stay empty all round
    exact_type: bool = False  # otherwise several panels are drawn finer than one, and labels suit their plane
    finest: float = 1.0  # where room is short, the legend and what is inside a plane may shrink by this factor

    @property
    def pixels(self) -> tuple[float, float]:
        return self.width * 72 / self.scale, self.height * 72 / self.scale

    def with_type(self, points: float) -> "Paper":
        """Return the paper on which ticks, axis names and the legend have exactly this size."""
        return self._replace(scale=points / TYPE, exact_type=True, finest=1.0)


SIZES = {
    "slide": Paper(N_("Slide"), 40 / 3, height=7.5, scale=1.15, fixed=True, edge=18.0),
    "column": Paper(N_("Column"), 3.4, height=_TEXT_HEIGHT, scale=0.62),
    "page": Paper(N_("Page"), 6.5, height=_TEXT_HEIGHT, scale=0.72),
}


def read_size(size: object) -> Paper:
    """Return the paper for one of SIZES; for a width and a height, as in 11x7cm; or for a width alone, as in 85mm."""
    if isinstance(size, str) and size in SIZES:
        return SIZES[size]
    found = _SIZE.fullmatch(size.lower()) if isinstance(size, str) else None
    if not found:
        message = _("size cannot be {value}. Choose from: {options}, or write it like 11x7cm, 4x3in or 85mm.")
        raise SvmVizError(message.format(value=values.quoted(size), options=", ".join(SIZES)))

    inches = [_inches(found["last"], found["unit"])]
    if found["first"]:
        inches.insert(0, _inches(found["first"], found["first_unit"] or found["unit"]))
    if not all(_SMALLEST <= round(2.54 * length, 6) <= _LARGEST for length in inches):
        message = _("size cannot be {value}. Each side must be from {least} to {most} cm.")
        raise SvmVizError(message.format(value=values.quoted(size), least=_SMALLEST, most=_LARGEST))

    width = inches[0]
    has_height = len(inches) == 2
    height = inches[1] if has_height else max(_TEXT_HEIGHT, _TALLEST_SHAPE * width)
    return Paper("", width, height, scale=_USUAL_TYPE / TYPE, fixed=has_height, exact_type=True, finest=_FINEST)


def _inches(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _INCHES[unit]
