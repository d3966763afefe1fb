"""From pages to the bytes of a file: the same bytes each time, whatever the user's own settings."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.text import Text

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.paint.layout import frame
from svmviz.paint.layout.paper import TYPE
from svmviz.paint.mpl.page import Page
from svmviz.paint.options import MAX_PIXELS, PRINTED, Options
from svmviz.paint.text import fonts
from svmviz.paint.tikz import tikz
from svmviz.picture.captions.maths import MATPLOTLIB_LOCK

# Without hinting, a text is as wide in a coarse PNG as it was measured.
_FILES = {"pdf.fonttype": 42, "svg.hashsalt": "svmviz", "text.parse_math": False, "text.hinting": "no_hinting"}
# No dates, and no version numbers.
_METADATA: dict[str, dict[str, Any]] = {
    "pdf": {"Creator": "svmviz", "Producer": None, "CreationDate": None},
    "svg": {"Creator": "svmviz", "Date": None},
    "png": {"Software": "svmviz"},
}


@contextmanager
def styled(options: Options, math: bool = False, format: str = "pdf") -> Iterator[None]:
    """Pages are laid out, painted and saved inside this. It also gives charts the type and the ink of the planes."""
    scale, palette, style = options.paper.scale, options.palette, options.style
    typeface: dict[str, Any] = fonts.of_style(style) | {"math": math, "measured_only": format not in PRINTED}
    look = {
        "font.family": list(typeface.get("families", ["sans-serif"])),
        "font.size": TYPE * scale,
        **dict.fromkeys(("axes.titlesize", "figure.titlesize"), frame.TITLE_FONT * scale),
        "lines.linewidth": style.line_width or 2 * scale,
        "lines.markersize": 6 * scale,
        **dict.fromkeys(("text.color", "axes.labelcolor"), palette.ink),
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), palette.muted),
        **dict.fromkeys(("axes.linewidth", "xtick.major.width", "ytick.major.width"), style.frame_width or scale),
    }
    # Matplotlib's settings are shared by all threads, so one export at a time may change them.
    with MATPLOTLIB_LOCK, matplotlib.style.context(["default", _FILES, look]), fonts.using(**typeface):
        yield


def file_bytes(pages: Iterable[Page | Figure], format: str, options: Options) -> bytes:
    """A PDF has all the pages. The other formats take just one."""
    if format == "pdf":
        return _pdf_bytes(map(_figure_of, pages), options)
    (page,), file = pages, io.BytesIO()
    if format == "tex":
        assert isinstance(page, Page)
        return tikz.source(page, options.transparent).encode()
    figure = _figure_of(page)
    if format == "png":
        _fit_to_pixels(figure, options)
    figure.savefig(file, format=format, dpi=options.dpi, transparent=options.transparent, metadata=_METADATA[format])
    return file.getvalue()


def _figure_of(page: Page | Figure) -> Figure:
    return page.figure() if isinstance(page, Page) else page


def _fit_to_pixels(figure: Figure, options: Options) -> None:
    pixels = (figure.get_size_inches() * options.dpi).round()
    if pixels.prod() > MAX_PIXELS:
        message = _("At {dpi} dpi this PNG would have more than {most} pixels. Lower the dpi, or choose PDF or SVG.")
        raise SvmVizError(message.format(dpi=options.dpi, most=whole(MAX_PIXELS)))
    if not options.paper.name:  # Matplotlib would round the user's own size down
        figure.set_size_inches(*pixels / options.dpi + 1e-9)


def _pdf_bytes(figures: Iterable[Figure], options: Options) -> bytes:
    file = io.BytesIO()
    with PdfPages(file, metadata=_METADATA["pdf"]) as pages:
        for figure in figures:
            for text in figure.findobj(Text):
                if not fonts.embeddable(text.get_fontfamily()):
                    text.set_path_effects([Normal()])  # any path effect makes Matplotlib draw the glyphs' outlines
            pages.savefig(figure, transparent=options.transparent)
    return file.getvalue()


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            writer.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # dated 1980, not now
    return archive.getvalue()
