"""The choices that an export offers. Reading them loads no plotting library."""

from dataclasses import dataclass
from typing import NamedTuple

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.scene import values
from svmviz.scene.settings import read_switch


class Paper(NamedTuple):
    name: str
    width: float  # inches
    height: float  # inches
    scale: float  # points to each of a Picture's pixels: how large type and lines come out
    fixed: bool = False  # otherwise the figure is only as high as it needs to be

    @property
    def pixels(self) -> tuple[float, float]:
        return self.width * 72 / self.scale, self.height * 72 / self.scale


SIZES = {
    "slide": Paper(N_("Slide"), 40 / 3, 7.5, 1.15, fixed=True),
    "column": Paper(N_("Column"), 3.4, 8.5, 0.62),
    "page": Paper(N_("Page"), 6.5, 8.5, 0.72),
}
MEDIA_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "png": "image/png", "html": "text/html"}
FORMATS = tuple(MEDIA_TYPES)
PRINTED = ("pdf", "svg", "png")  # the formats that Matplotlib paints
# A slide at the largest is 8,000 by 4,500 pixels, which takes 150 MB to paint.
MIN_DPI, MAX_DPI = 50, 600


class Depiction(NamedTuple):
    name: str
    formats: tuple[str, ...] = PRINTED


SUBJECTS = {
    "plane": Depiction(N_("The plane"), FORMATS),
    "compare": Depiction(N_("The comparison")),
    "diagram": Depiction(N_("The diagram")),
    "plane+diagram": Depiction(N_("The plane and the diagram")),
    "build-up": Depiction(N_("A build-up for slides")),
    "questions": Depiction(N_("A question sheet"), ("pdf",)),
    "answers": Depiction(N_("The answer key"), ("pdf",)),
}


@dataclass(frozen=True)
class Options:
    size: str = "page"
    dpi: int = 200  # of a PNG
    transparent: bool = False
    grey: bool = False

    def __post_init__(self) -> None:
        values.choice("size", self.size, SIZES)
        read_switch("transparent", self.transparent)
        read_switch("grey", self.grey)
        if not (isinstance(self.dpi, int | float) and MIN_DPI <= self.dpi <= MAX_DPI):
            raise SvmVizError(
                _("dpi must be a number from {least} to {most}, not {value}.").format(
                    least=MIN_DPI, most=MAX_DPI, value=values.quoted(self.dpi)
                )
            )

    @property
    def paper(self) -> Paper:
        return SIZES[self.size]

    @property
    def palette(self) -> str:
        return "grey" if self.grey else "light"
