"""The choices that an export offers. Reading them loads no plotting library."""

from dataclasses import dataclass
from typing import NamedTuple

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.paint.layout.paper import Paper, read_size
from svmviz.paint.style import USUAL, Style
from svmviz.picture.style.palette import Palette
from svmviz.scene import values
from svmviz.scene.settings import read_switch

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "svg": "image/svg+xml",
    "png": "image/png",
    "tex": "application/x-tex",
    "html": "text/html",
}
FORMATS = tuple(MEDIA_TYPES)
PRINTED = ("pdf", "svg", "png")  # the formats that Matplotlib paints
DRAWN = (*PRINTED, "tex")  # those for a page that holds only Pictures
MIN_DPI, MAX_DPI = 50, 600
MAX_PIXELS = 8000 * 4500  # a slide at the largest dpi, which takes 150 MB to paint
_NARROW = 4.5  # inches: narrower than this, plots stand under each other


class Depiction(NamedTuple):
    name: str
    formats: tuple[str, ...] = DRAWN


SUBJECTS = {
    "plane": Depiction(N_("The plane"), FORMATS),
    "compare": Depiction(N_("The comparison")),
    "diagram": Depiction(N_("The diagram")),
    "plane+diagram": Depiction(N_("The plane and the diagram")),
    "lift": Depiction(N_("The plane and its lift"), PRINTED),
    "network": Depiction(N_("The network")),
    "build-up": Depiction(N_("A build-up for slides")),
    "questions": Depiction(N_("A question sheet"), ("pdf",)),
    "answers": Depiction(N_("The answer key"), ("pdf",)),
}


@dataclass(frozen=True)
class Options:
    size: str | None = None  # None: the style's, or else a page
    dpi: int = 200  # of a PNG
    transparent: bool = False
    grey: bool = False
    style: Style = USUAL

    def __post_init__(self) -> None:
        if self.size is not None:
            read_size(self.size)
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
        return self.style.on_paper(read_size(self.size or self.style.size or "page"))

    @property
    def narrow(self) -> bool:
        """Whether several plots do better under each other than side by side."""
        paper = self.paper
        return paper.width < paper.height if paper.fixed else paper.width < _NARROW

    @property
    def palette(self) -> Palette:
        return self.style.palette(self.grey, self.paper)


USUAL_OPTIONS = Options()
