"""A scene, or any panels, as the bytes of a file.

    export(scene, "pdf")                                       # the plane
    export(scene, "png", "compare", Options(size="slide"))     # any of options.SUBJECTS

    options = Options(size="page", grey=True)
    left = lambda size: plane.draw(scene, model, size, options.palette)
    right = Drawing(lambda subfigure: subfigure.subplots().plot([1, 2, 4]))
    export_panels([left, right], "svg", options)

panels.py says what a panel can be. Inside a Drawing, Matplotlib reads no mathtext by itself, so a logarithmic axis
needs a formatter that writes plain numbers. Fonts for Chinese are found for it afterwards.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from svmviz.errors import SvmVizError
from svmviz.export.subjects import PAGES, Pages, Trainer, page_of, plane_panel
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.paint import output
from svmviz.paint.layout.panels import Drawing, Panel
from svmviz.paint.options import DRAWN, FORMATS, PRINTED, SUBJECTS, USUAL_OPTIONS, Options
from svmviz.scene import Scene, values

__all__ = ["Drawing", "Options", "Panel", "export", "export_panels", "export_stages", "plane_panel", "preview"]


def export(
    scene: Scene, format: str, what: str = "plane", options: Options = USUAL_OPTIONS, model_of: Trainer = train
) -> bytes:
    """One file. A build-up is a PDF of several pages, or else a zip of numbered files."""
    require_format(what, format)
    if format == "html":
        from svmviz.export.html import html_bytes

        return html_bytes(options.style.on_scene(scene), model_of(scene), options)
    if what == "build-up" and format != "pdf":
        stages = export_stages(scene, format, options, model_of)
        return output.zip_bytes(dict(zip(numbered("build-up", f".{format}", len(stages)), stages, strict=True)))
    with _pages(scene, what, format, options, model_of) as pages:
        return output.file_bytes(pages, format, options)


def export_panels(
    panels: Sequence[Panel],
    format: str,
    options: Options = USUAL_OPTIONS,
    columns: int = 0,
    math: bool = False,
) -> bytes:
    """The panels on one page. `math` is that of the scene that they show."""
    values.choice("format", format, PRINTED if any(isinstance(panel, Drawing) for panel in panels) else DRAWN)
    with output.styled(options, math, format):
        return output.file_bytes(page_of(panels, options, "", columns), format, options)


def export_stages(
    scene: Scene, format: str, options: Options = USUAL_OPTIONS, model_of: Trainer = train
) -> list[bytes]:
    """A build-up as one file for each stage."""
    with _pages(scene, "build-up", format, options, model_of) as pages:
        return [output.file_bytes([page], format, options) for page in pages]


def preview(scene: Scene, what: str, options: Options, model_of: Trainer = train, number: int = 0) -> tuple[bytes, int]:
    """One page as a PNG (the last, if there are too few), and the number of pages."""
    with _pages(scene, what, "png", options, model_of) as pages:
        listed = list(pages)
        return output.file_bytes([listed[min(number, len(listed) - 1)]], "png", options), len(listed)


@contextmanager
def _pages(scene: Scene, what: str, format: str, options: Options, model_of: Trainer) -> Iterator[Pages]:
    scene = options.style.on_scene(scene)
    pages = PAGES[what](scene, model_of, options)
    with output.styled(options, scene.math, format):
        yield pages


def numbered(stem: str, suffix: str, count: int) -> list[str]:
    """File names that sort in their order."""
    return [f"{stem}-{number:0{len(str(count))}}{suffix}" for number in range(1, count + 1)]


def require_format(what: str, format: str) -> None:
    subject = SUBJECTS[values.choice("what", what, SUBJECTS)]
    if values.choice("format", format, FORMATS) not in subject.formats:
        raise SvmVizError(
            _("{what} cannot be exported as {format}. Choose from: {options}.").format(
                what=_(subject.name), format=format, options=", ".join(subject.formats)
            )
        )
