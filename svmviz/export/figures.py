"""A scene, or any panels, as the bytes of a file.

    export(scene, "pdf")                                       # the plane
    export(scene, "png", "compare", Options(size="slide"))     # any of catalogue.SUBJECTS

    options = Options(size="page", grey=True)
    left = lambda size: plane.draw(scene, model, size, options.palette)
    right = Drawing(lambda subfigure: subfigure.subplots().plot([1, 2, 4]))
    export_panels([left, right], "svg", options)

paint/layout/panels.py says what a panel can be. Inside a Drawing, Matplotlib reads no mathtext by itself, so a
logarithmic axis needs a formatter that writes plain numbers. Fonts for Chinese are found for it afterwards.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from svmviz.export.catalogue import Trainer, require_format
from svmviz.export.html import html_bytes
from svmviz.export.subjects import PAGES, Pages, page_of, plane_panel
from svmviz.multiclass.training import train
from svmviz.paint import output
from svmviz.paint.layout.panels import Drawing, Panel
from svmviz.paint.options import DRAWN, PRINTED, USUAL_OPTIONS, Options
from svmviz.picture.captions.maths import typesets
from svmviz.scene import Scene, values

__all__ = ["Drawing", "Options", "Panel", "export", "export_panels", "export_stages", "plane_panel", "preview"]


def export(
    scene: Scene, format: str, what: str = "plane", options: Options = USUAL_OPTIONS, model_of: Trainer = train
) -> bytes:
    """Return one file. A build-up is a PDF of several pages, or else a zip of numbered files."""
    require_format(what, format)
    if format == "html":
        return html_bytes(options.style.on_scene(scene), model_of(scene), options)
    if what == "build-up" and format != "pdf":
        stages = export_stages(scene, format, options, model_of)
        names = numbered("build-up", f".{format}", len(stages))
        return output.zip_bytes(dict(zip(names, stages, strict=True)))
    with _pages(scene, what, format, options, model_of) as pages:
        return output.file_bytes(pages, format, options)


def export_panels(
    panels: Sequence[Panel],
    format: str,
    options: Options = USUAL_OPTIONS,
    columns: int = 0,
    math: bool = False,
) -> bytes:
    """Return a file with the panels on one page. `math` says whether dollars in their texts enclose formulas."""
    needs_matplotlib = any(isinstance(panel, Drawing) for panel in panels)
    values.choice("format", format, PRINTED if needs_matplotlib else DRAWN)
    with output.styled(options, math, format):
        return output.file_bytes(page_of(panels, options, "", columns), format, options)


def export_stages(
    scene: Scene, format: str, options: Options = USUAL_OPTIONS, model_of: Trainer = train
) -> list[bytes]:
    """Return a build-up as one file for each stage."""
    with _pages(scene, "build-up", format, options, model_of) as pages:
        return [output.file_bytes([page], format, options) for page in pages]


def preview(scene: Scene, what: str, options: Options, model_of: Trainer = train, number: int = 0) -> tuple[bytes, int]:
    """Return the page with this number (from 0) as a PNG, or the last if there are too few, and the count of pages."""
    with _pages(scene, what, "png", options, model_of) as pages:
        all_pages = list(pages)
        page = all_pages[min(number, len(all_pages) - 1)]
        return output.file_bytes([page], "png", options), len(all_pages)


def numbered(stem: str, suffix: str, count: int) -> list[str]:
    """Return so many file names, with leading zeros so that they sort in their order."""
    digits = len(str(count))
    return [f"{stem}-{number:0{digits}}{suffix}" for number in range(1, count + 1)]


@contextmanager
def _pages(scene: Scene, what: str, format: str, options: Options, model_of: Trainer) -> Iterator[Pages]:
    """Train first, and then hold Matplotlib's settings while the caller paints the pages."""
    scene = options.style.on_scene(scene)
    pages = PAGES[what](scene, model_of, options)
    with output.styled(options, typesets(scene), format):
        yield pages
