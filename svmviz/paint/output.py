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
from svmviz.paint.mpl.page import LaidOutPage
from svmviz.paint.options import MAX_PIXELS, PRINTED, Options
from svmviz.paint.paper import TYPE
from svmviz.paint.text import fonts
from svmviz.paint.tikz import page as tikz
from svmviz.picture.captions.maths import MATPLOTLIB_LOCK
from svmviz.progress import report_progress

_FILE_SETTINGS = {
    "pdf.fonttype": 42,  # TrueType
    "svg.hashsalt": "svmviz",  # or an SVG's ids would be random
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # so that a text is as wide in a coarse PNG as it was measured
}
# No dates, and no version numbers.
_METADATA: dict[str, dict[str, Any]] = {
    "pdf": {"Creator": "svmviz", "Producer": None, "CreationDate": None},
    "svg": {"Creator": "svmviz", "Date": None},
    "png": {"Software": "svmviz"},
}
_REPORT_EVERY = 0.1  # seconds, while another export has Matplotlib


@contextmanager
def styled(options: Options, math: bool = False, format: str = "pdf") -> Iterator[None]:
    """Hold Matplotlib's settings and the typeface for an export. Pages are laid out, painted and saved inside this."""
    typeface: dict[str, Any] = fonts.of_style(options.style) | {"math": math, "measured_only": format not in PRINTED}
    settings = ["default", _FILE_SETTINGS, _chart_settings(options, typeface.get("families", ["sans-serif"]))]
    with _matplotlib_alone(), matplotlib.style.context(settings), fonts.using(**typeface):  # type: ignore[arg-type]
        yield


@contextmanager
def _matplotlib_alone() -> Iterator[None]:
    """Wait until no other thread uses Matplotlib, whose settings they all share. The wait can be given up."""
    while not MATPLOTLIB_LOCK.acquire(timeout=_REPORT_EVERY):
        report_progress()
    try:
        yield
    finally:
        MATPLOTLIB_LOCK.release()


def _chart_settings(options: Options, families: Iterable[str]) -> dict[str, Any]:
    """Return the settings that give a chart the type and the ink of the planes."""
    scale = options.paper.scale
    palette = options.palette
    frame_width = options.style.frame_width or scale
    return {
        "font.family": list(families),
        "font.size": TYPE * scale,
        "lines.linewidth": options.style.line_width or 2 * scale,
        "lines.markersize": 6 * scale,
        **dict.fromkeys(("axes.titlesize", "figure.titlesize"), frame.TITLE_FONT * scale),
        **dict.fromkeys(("text.color", "axes.labelcolor"), palette.ink),
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), palette.muted),
        **dict.fromkeys(("axes.linewidth", "xtick.major.width", "ytick.major.width"), frame_width),
    }


def file_bytes(pages: Iterable[LaidOutPage | Figure], format: str, options: Options) -> bytes:
    """Return the file. A PDF has all the pages; the other formats take just one."""
    if format == "pdf":
        return _pdf_bytes(map(_figure_of, pages), options)
    (page,) = pages
    if format == "tex":
        assert isinstance(page, LaidOutPage)
        return tikz.source(page.panels, page.layout, options.transparent).encode()
    figure = _figure_of(page)
    if format == "png":
        _fit_to_pixels(figure, options)
    file = io.BytesIO()
    figure.savefig(file, format=format, dpi=options.dpi, transparent=options.transparent, metadata=_METADATA[format])
    return file.getvalue()


def _figure_of(page: LaidOutPage | Figure) -> Figure:
    return page.figure() if isinstance(page, LaidOutPage) else page


def _fit_to_pixels(figure: Figure, options: Options) -> None:
    """Refuse a PNG that is too large, and round the user's own size to the nearest pixel."""
    pixels = (figure.get_size_inches() * options.dpi).round()
    if pixels.prod() > MAX_PIXELS:
        message = _("At {dpi} dpi this PNG would have more than {most} pixels. Lower the dpi, or choose PDF or SVG.")
        raise SvmVizError(message.format(dpi=options.dpi, most=whole(MAX_PIXELS)))
    if not options.paper.name:  # Matplotlib would round down
        figure.set_size_inches(*pixels / options.dpi + 1e-9)


def _pdf_bytes(figures: Iterable[Figure], options: Options) -> bytes:
    """Return a PDF with a page for each figure. Text in a font that cannot be embedded is drawn as outlines."""
    file = io.BytesIO()
    with PdfPages(file, metadata=_METADATA["pdf"]) as pages:
        for figure in figures:
            for text in figure.findobj(Text):
                if not fonts.embeddable(text.get_fontfamily()):
                    text.set_path_effects([Normal()])  # any path effect makes Matplotlib draw the glyphs' outlines
            pages.savefig(figure, transparent=options.transparent)
    return file.getvalue()


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """Return a zip archive of these files, by their names."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            writer.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # dated 1980, not now
    return archive.getvalue()
