"""From Matplotlib figures to the bytes of a file: the same bytes each time, whatever the user's own settings."""

import io
import threading
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.text import Text

from svmviz.paint import fonts, frame
from svmviz.paint.options import Options
from svmviz.picture.palette import PALETTES

# Matplotlib's settings are shared by all threads, so one export at a time may change them.
_lock = threading.RLock()

_FILES = {"pdf.fonttype": 42, "svg.hashsalt": "svmviz", "text.parse_math": False}
# No dates, and no version numbers.
_METADATA: dict[str, dict[str, Any]] = {
    "pdf": {"Creator": "svmviz", "Producer": None, "CreationDate": None},
    "svg": {"Creator": "svmviz", "Date": None},
    "png": {"Software": "svmviz"},
}


@contextmanager
def styled(options: Options) -> Iterator[None]:
    """Figures are made and saved inside this. It also gives charts the type and the ink of the planes."""
    scale, palette = options.paper.scale, PALETTES[options.palette]
    look = {
        "font.size": frame.TICK_FONT * scale,
        "axes.titlesize": frame.TITLE_FONT * scale,
        "axes.labelsize": frame.NAME_FONT * scale,
        "figure.titlesize": frame.TITLE_FONT * scale,
        "lines.linewidth": 2 * scale,
        "lines.markersize": 6 * scale,
        "text.color": palette.ink,
        "axes.labelcolor": palette.ink,
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), palette.muted),
        **dict.fromkeys(("axes.linewidth", "xtick.major.width", "ytick.major.width"), scale),
    }
    with _lock, matplotlib.style.context(["default", _FILES, look]):
        yield


def file_bytes(figures: Iterable[Figure], format: str, options: Options) -> bytes:
    """A PDF has a page for each figure. The other formats take just one."""
    if format == "pdf":
        return _pdf_bytes(figures, options)
    (figure,), file = figures, io.BytesIO()
    figure.savefig(file, format=format, dpi=options.dpi, transparent=options.transparent, metadata=_METADATA[format])
    return file.getvalue()


def _pdf_bytes(figures: Iterable[Figure], options: Options) -> bytes:
    file = io.BytesIO()
    with PdfPages(file, metadata=_METADATA["pdf"]) as pages:
        for figure in figures:
            for text in figure.findobj(Text):
                if not fonts.embeddable(text.get_text()):
                    text.set_path_effects([Normal()])  # any path effect makes Matplotlib draw the glyphs' outlines
            pages.savefig(figure, transparent=options.transparent)
    return file.getvalue()


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            writer.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # dated 1980, not now
    return archive.getvalue()
