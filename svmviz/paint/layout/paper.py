"""The size of a figure: one of three that suit a slide, a column and a page, or any other."""

import re
from typing import NamedTuple

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.scene import values

# Ticks, axis names and the legend are set this large, in a Picture's pixels. All other type is in proportion.
TYPE = 12.5
_USUAL_TYPE = 9.0  # points
_INCHES = {"cm": 1 / 2.54, "mm": 1 / 25.4, "in": 1.0, "pt": 1 / 72.27}  # TeX's point, as \the\textwidth gives it
_SMALLEST, _LARGEST = 2, 130  # centimetres; the largest is more than the long side of an A0 poster
_LENGTH = r"\s*(\d+(?:[.,]\d*)?|[.,]\d+)\s*(cm|mm|in|pt)?\s*"


class Paper(NamedTuple):
    name: str  # empty for a size that the user gave
    width: float  # inches
    height: float  # inches
    scale: float  # points to each of a Picture's pixels: how large type and lines come out
    fixed: bool = False  # otherwise the figure is only as high as it needs to be
    edge: float = 4.0  # pixels that stay empty all round
    exact_type: bool = False  # otherwise several panels are drawn finer than one, and labels suit their plane

    @property
    def pixels(self) -> tuple[float, float]:
        return self.width * 72 / self.scale, self.height * 72 / self.scale

    def with_type(self, points: float) -> "Paper":
        return self._replace(scale=points / TYPE, exact_type=True)


SIZES = {
    "slide": Paper(N_("Slide"), 40 / 3, 7.5, 1.15, fixed=True, edge=18.0),
    "column": Paper(N_("Column"), 3.4, 8.5, 0.62),
    "page": Paper(N_("Page"), 6.5, 8.5, 0.72),
}


def read_size(size: object) -> Paper:
    """One of SIZES; a width and a height, as in 11x7cm; or a width alone, as in 85mm."""
    if isinstance(size, str) and size in SIZES:
        return SIZES[size]
    found = re.fullmatch(rf"(?:{_LENGTH}[x×*])?{_LENGTH}", size.lower()) if isinstance(size, str) else None
    if not found or not found[4]:
        raise SvmVizError(
            _("size cannot be {value}. Choose from: {options}, or write it like 11x7cm, 4x3in or 85mm.").format(
                value=values.quoted(size), options=", ".join(SIZES)
            )
        )
    given = [(found[1], found[2] or found[4]), (found[3], found[4])]
    inches = [float(number.replace(",", ".")) * _INCHES[unit] for number, unit in given if number]
    if not all(_SMALLEST <= round(2.54 * length, 6) <= _LARGEST for length in inches):
        raise SvmVizError(
            _("size cannot be {value}. Each side must be from {least} to {most} cm.").format(
                value=values.quoted(size), least=_SMALLEST, most=_LARGEST
            )
        )
    width, fixed = inches[0], len(inches) == 2
    return Paper("", width, inches[1] if fixed else max(8.5, 1.3 * width), 1.0, fixed).with_type(_USUAL_TYPE)
