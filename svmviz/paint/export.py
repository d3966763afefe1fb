"""A scene, or any panels, as the bytes of a file.

    export(scene, "pdf")                                       # the plane
    export(scene, "png", "compare", Options(size="slide"))     # any of options.SUBJECTS

    options = Options(size="page", grey=True)
    left = lambda size: plane.draw(scene, model, size, options.palette)
    right = Drawing(lambda subfigure: subfigure.subplots().plot([1, 2, 4]))
    export_panels([left, right], "svg", options, title="Side by side")

layout.py says what a panel can be. Inside a Drawing no text is read as mathtext, so a logarithmic axis needs a
formatter that writes plain numbers. Fonts for Chinese are found for it afterwards.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from matplotlib.figure import Figure

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.paint import output, page
from svmviz.paint.exercises import Exercise
from svmviz.paint.layout import Drawing, Panel, Size, keys_of, lay_out
from svmviz.paint.options import FORMATS, PRINTED, SUBJECTS, Options
from svmviz.picture import plane
from svmviz.picture.build_up import build_up
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams import draw_diagram
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene, values

__all__ = ["Drawing", "Options", "Panel", "export", "export_panels", "export_stages", "plane_panel", "preview"]

Pages = Iterator[Figure]
Trainer = Callable[[Scene], Model]
_USUAL = Options()


def export(
    scene: Scene, format: str, what: str = "plane", options: Options = _USUAL, model_of: Trainer = train
) -> bytes:
    """One file. A build-up is a PDF of several pages, or else a zip of numbered files."""
    require_format(what, format)
    if format == "html":
        from svmviz.paint.html import html_bytes

        return html_bytes(scene, model_of(scene), options)
    if what == "build-up" and format != "pdf":
        stages = export_stages(scene, format, options, model_of)
        return output.zip_bytes(dict(zip(numbered("build-up", f".{format}", len(stages)), stages, strict=True)))
    pages = _PAGES[what](scene, model_of, options)
    with output.styled(options):
        return output.file_bytes(pages, format, options)


def export_panels(
    panels: Sequence[Panel], format: str, options: Options = _USUAL, title: str = "", columns: int = 0
) -> bytes:
    """The panels on one page, as SVG, PDF or PNG."""
    values.choice("format", format, PRINTED)
    with output.styled(options):
        return output.file_bytes(_page(panels, options, title, columns), format, options)


def export_stages(scene: Scene, format: str, options: Options = _USUAL, model_of: Trainer = train) -> list[bytes]:
    """A build-up as one SVG or PNG file for each stage."""
    pages = _build_up(scene, model_of, options)
    with output.styled(options):
        return [output.file_bytes([figure], format, options) for figure in pages]


def preview(scene: Scene, what: str, options: Options, model_of: Trainer = train, number: int = 0) -> tuple[bytes, int]:
    """One page as a PNG (the last, if there are too few), and the number of pages."""
    pages = _PAGES[what](scene, model_of, options)
    with output.styled(options):
        figures = list(pages)
        return output.file_bytes([figures[min(number, len(figures) - 1)]], "png", options), len(figures)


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


def plane_panel(scene: Scene, model: Model | None, options: Options) -> Panel:
    """The scene's plane. Its title is left for the page to show."""
    return lambda size: replace(plane.draw(scene, model, size, options.palette), title="")


# Each subject trains at once, and returns pages that are painted only when they are asked for.
# So nobody waits for the lock on Matplotlib while someone else's machines are solved.


def _plane(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    return _page([plane_panel(scene, model_of(scene), options)], options, scene.title)


def _diagram(scene: Scene, model_of: Trainer, options: Options, with_plane: bool = False) -> Pages:
    model = model_of(scene)

    def draw(size: Size) -> Picture:
        if picture := draw_diagram(scene, model, size, options.palette):
            return picture
        raise SvmVizError(_("Only the hierarchical and DDAG strategies have a diagram. Choose one of them."))

    return _page([plane_panel(scene, model, options), draw] if with_plane else [draw], options, scene.title)


def _comparison(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    scenes, models = panel_scenes(scene), []
    for each in scenes:
        try:
            models.append(model_of(each))
        except SvmVizError as error:
            raise SvmVizError(_("Panel {title}: {reason}").format(title=each.title, reason=error)) from error
    panels = [
        partial(plane.draw, each, model, palette=options.palette, against=models[0] if number else None)
        for number, (each, model) in enumerate(zip(scenes, models, strict=True))
    ]
    return _page(panels, options, scene.title)


def _build_up(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    """All stages share one layout, made for the legend of them all, so that nothing moves between slides."""
    model, untitled = model_of(scene), scene.replace(title="")
    stages = [partial(plane.draw, untitled, model, palette=options.palette, reveal=r) for r in build_up(scene, model)]

    def pages() -> Pages:
        layout = lay_out(stages[-1:], options.paper, scene.title, keys=keys_of([stage() for stage in stages]))
        for stage in stages:
            page.fill(figure := Figure(), [stage], layout)
            yield figure

    return pages()


def _exercise(scene: Scene, model_of: Trainer, options: Options, answers: bool) -> Pages:
    return Exercise(scene, model_of(scene), answers).pages(options)


def _page(panels: Sequence[Panel], options: Options, title: str, columns: int = 0) -> Pages:
    page.fill(figure := Figure(), panels, lay_out(panels, options.paper, title, columns))
    yield figure


_PAGES: dict[str, Callable[[Scene, Trainer, Options], Pages]] = {
    "plane": _plane,
    "compare": _comparison,
    "diagram": _diagram,
    "plane+diagram": partial(_diagram, with_plane=True),
    "build-up": _build_up,
    "questions": partial(_exercise, answers=False),
    "answers": partial(_exercise, answers=True),
}
