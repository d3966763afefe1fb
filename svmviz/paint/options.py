"""How an export is to look: its size, its resolution and its style. Reading them loads no plotting library."""

from dataclasses import dataclass

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.paint.paper import Paper, read_size
from svmviz.paint.style import USUAL, Style
from svmviz.picture.style.palette import Palette
from svmviz.scene import values
from svmviz.scene.settings import read_switch

PRINTED = ("pdf", "svg", "png")  # the formats that Matplotlib paints
DRAWN = (*PRINTED, "tex")  # the formats for a page that holds only Pictures
FORMATS = (*DRAWN, "html")
MIN_DPI = 50
MAX_DPI = 600
MAX_PIXELS = 8000 * 4500  # a slide at the largest dpi, which takes 150 MB to paint
_NARROW = 4.5  # inches: on narrower paper, plots stand under each other


@dataclass(frozen=True)
class Options:
    """The choices that every export takes. They are checked when they are made."""

    size: str | None = None  # None: the style's size, or else a page
    dpi: int = 200  # of a PNG
    transparent: bool = False
    grey: bool = False
    style: Style = USUAL

    def __post_init__(self) -> None:
        """Refuse a wrong size, switch or dpi at once, before anything is drawn."""
        if self.size is not None:
            read_size(self.size)
        read_switch("transparent", self.transparent)
        read_switch("grey", self.grey)
        if not (isinstance(self.dpi, int | float) and MIN_DPI <= self.dpi <= MAX_DPI):
            message = _("dpi must be a number from {least} to {most}, not {value}.")
            raise SvmVizError(message.format(least=MIN_DPI, most=MAX_DPI, value=values.quoted(self.dpi)))

    @property
    def paper(self) -> Paper:
        return self.style.on_paper(read_size(self.size or self.style.size or "page"))

    @property
    def narrow(self) -> bool:
        """Whether several plots do better under each other than side by side."""
        paper = self.paper
        if paper.fixed:
            return paper.width < paper.height
        return paper.width < _NARROW

    @property
    def palette(self) -> Palette:
        return self.style.palette(self.grey, self.paper)


USUAL_OPTIONS = Options()
