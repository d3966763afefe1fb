"""A scene, or any panels, as the bytes of a file.

    export(scene, "pdf")                                       # the plane
    export(scene, "png", "compare", Options(size="slide"))     # any of options.SUBJECTS

    options = Options(size="page", grey=True)
    left = lambda size: plane.draw(scene, model, size, options.palette)
    right = Drawing(lambda subfigure: subfigure.subplots().plot([1, 2, 4]))
    export_panels([left, right], "svg", options, title="Side by side")

page.py says what a panel can be. Inside a Drawing no text is read as mathtext, so a logarithmic axis needs a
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
from svmviz.paint.options import FORMATS, SUBJECTS, Options
from svmviz.paint.page import Drawing, Panel, Size
from svmviz.picture import plane
from svmviz.picture.build_up import build_up
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams import draw_diagram
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene, values

__all__ = ["Drawing", "Options", "Panel", "export", "export_panels", "export_stages", "plane_panel"]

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
    if what in ("questions", "answers"):
        from svmviz.paint.exercises import sheet_bytes

        return sheet_bytes(scene, model_of(scene), options, answers=what == "answers")
    if what != "build-up":
        return export_panels(_PANELS[what](scene, model_of, options), format, options, scene.title)
    if format != "pdf":
        stages = export_stages(scene, format, options, model_of)
        return output.zip_bytes(dict(zip(numbered("build-up", f".{format}", len(stages)), stages, strict=True)))
    model = model_of(scene)
    with output.styled(options):
        return output.pdf_bytes(_stages(scene, model, options), options)


def export_panels(
    panels: Sequence[Panel], format: str, options: Options = _USUAL, title: str = "", columns: int = 0
) -> bytes:
    """The panels on one page, as SVG, PDF or PNG."""
    values.choice("format", format, [each for each in FORMATS if each != "html"])
    with output.styled(options):
        figure = Figure()
        page.compose(figure, panels, options.paper, title, columns)
        return output.figure_bytes(figure, format, options)


def export_stages(scene: Scene, format: str, options: Options = _USUAL, model_of: Trainer = train) -> list[bytes]:
    """A build-up as one file for each stage."""
    require_format("build-up", format)
    model = model_of(scene)
    with output.styled(options):
        return [output.figure_bytes(figure, format, options) for figure in _stages(scene, model, options)]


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


def _plane(scene: Scene, model_of: Trainer, options: Options) -> list[Panel]:
    return [plane_panel(scene, model_of(scene), options)]


def _diagram(scene: Scene, model_of: Trainer, options: Options) -> list[Panel]:
    model = model_of(scene)

    def draw(size: Size) -> Picture:
        if picture := draw_diagram(scene, model, size, options.palette):
            return picture
        raise SvmVizError(_("Only the hierarchical and DDAG strategies have a diagram. Choose one of them."))

    return [draw]


def _plane_and_diagram(scene: Scene, model_of: Trainer, options: Options) -> list[Panel]:
    model = model_of(scene)
    return [plane_panel(scene, model, options), *_diagram(scene, lambda same: model, options)]


def _comparison(scene: Scene, model_of: Trainer, options: Options) -> list[Panel]:
    scenes, models = panel_scenes(scene), []
    for each in scenes:
        try:
            models.append(model_of(each))
        except SvmVizError as error:
            raise SvmVizError(_("Panel {title}: {reason}").format(title=each.title, reason=error)) from error
    return [
        partial(plane.draw, each, model, palette=options.palette, against=models[0] if number else None)
        for number, (each, model) in enumerate(zip(scenes, models, strict=True))
    ]


_PANELS = {"plane": _plane, "compare": _comparison, "diagram": _diagram, "plane+diagram": _plane_and_diagram}


def _stages(scene: Scene, model: Model, options: Options) -> Iterator[Figure]:
    """All stages share one layout, made for the legend of them all, so that nothing moves between slides."""
    untitled = scene.replace(title="")
    stages = [partial(plane.draw, untitled, model, palette=options.palette, reveal=r) for r in build_up(scene, model)]
    keys = page.keys_of([stage() for stage in stages])
    layout = page.lay_out(stages[-1:], options.paper, scene.title, keys=keys)
    for stage in stages:
        figure = Figure()
        page.fill(figure, [stage], layout, options.paper, scene.title)
        yield figure
