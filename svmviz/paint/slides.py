"""A lecture as one PDF: a slide for each scene, or for each of its stages. Lengths are in a Picture's pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from matplotlib.figure import Figure

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.paint import fonts, output
from svmviz.paint.layout import FONTS, Layout, Paragraph, lay_out
from svmviz.paint.options import Options
from svmviz.paint.page import Page
from svmviz.paint.panels import Panel, keys_of, picture_of
from svmviz.paint.paper import SIZES
from svmviz.paint.subjects import Trainer, accuracies, compared_panels, plane_panel, stage_panels
from svmviz.scene import Scene

_TITLE, _CAPTION = 21.0, 14.0
_SPACE = 10.0
_BESIDE = 0.34  # of the slide's width, for a caption that would take more than two lines below the plane
_USUAL = Options()


def slides_pdf(
    slides: Sequence[tuple[Scene, str, str, bool]], options: Options = _USUAL, model_of: Trainer = train
) -> bytes:
    """From each slide's scene, title, caption, and whether it is revealed in stages.

    A slide has the usual size unless `options.size` gives a width and a height. A scene that cannot be trained shows
    its points and the reason, as it does on the stage.
    """
    if not slides:
        raise SvmVizError(_("There are no slides to write. Add a scene."))
    options = _for_slides(options)
    model_of = cache(model_of)
    prepared = [_Slide(*slide, options, model_of) for slide in slides]
    figures = (each for n, slide in enumerate(prepared, 1) for each in slide.figures(f"{n} / {len(prepared)}"))
    with output.styled(options):
        return output.file_bytes(figures, "pdf", options)


def _for_slides(options: Options) -> Options:
    """The size in a style is that of the figures in the notes, and so are the lengths that go with it."""
    if options.size and options.paper.fixed and options.size not in SIZES:
        return options
    lengths = dict.fromkeys(("font_size", "line_width", "frame_width", "marker_size"))
    return replace(options, size="slide", style=options.style.model_copy(update=lengths))


class _Slide:
    """Trained when it is made, and painted only when its figures are asked for."""

    def __init__(
        self, scene: Scene, title: str, caption: str, staged: bool, options: Options, model_of: Trainer
    ) -> None:
        self.scene = scene = options.style.on_scene(scene)
        self.title, self.caption, self.options = title or scene.title, caption, options
        model: Model | None = None
        try:
            model = model_of(scene)
        except SvmVizError as refusal:
            self.caption = "\n".join(filter(None, (caption, str(refusal) if len(scene.points) else "")))
        self.scores = accuracies(scene, model)
        self.stages: list[Sequence[Panel]] = [[plane_panel(scene, model, options)]]
        if staged:
            self.stages = [[stage] for stage in stage_panels(scene, model, options)]
        elif scene.panels and model:
            self.stages, self.scores = [compared_panels(scene, model_of, options)], ""

    def figures(self, counter: str) -> Iterator[Figure]:
        with fonts.using(math=self.scene.math):
            layout = self._layout(counter)
        early = replace(layout, paragraphs=[each for each in layout.paragraphs if each.text != self.scores])
        for panels in self.stages:
            with fonts.using(math=self.scene.math):
                figure = Page(panels, layout if panels is self.stages[-1] else early).figure()
            yield figure

    def _layout(self, counter: str) -> Layout:
        """The words take what they need, and the figure is laid out in the rest, alike for all stages."""
        paper, style = self.options.paper, self.options.style
        (width, height), edge = paper.pixels, SIZES["slide"].edge
        title = _fitting("title", self.title, _TITLE, width - 2 * edge, 0.16 * height)._replace(
            at=(edge, height - edge)
        )
        top, bottom, right = height - edge - title.height, edge, width - edge
        caption = _fitting("caption", self.caption, _CAPTION, width - 2 * edge, height)
        if caption.text.count("\n") < 2:
            caption, bottom = caption._replace(at=(edge, bottom + caption.height - _SPACE)), bottom + caption.height
        else:
            right -= _BESIDE * width + _SPACE
            caption = _fitting("caption", self.caption, _CAPTION, _BESIDE * width, top - bottom)
            caption = caption._replace(at=(right + _SPACE, top - _SPACE))
        inches = paper.scale / 72
        part = paper._replace(width=(right - edge) * inches, height=(top - bottom) * inches, edge=4.0, true_type=True)
        pictures = [picture for panels in self.stages for panel in panels if (picture := picture_of(panel, (720, 540)))]
        inner = lay_out(self.stages[-1], part, keys=keys_of(pictures), caption=self.scores, style=style)
        own = [each._replace(at=(each.at[0] + edge, each.at[1] + bottom)) for each in inner.paragraphs]
        number = Paragraph("credit", counter, FONTS["credit"], (width - 2 * edge, edge))
        return inner.on_sheet(
            (width, height), (edge, bottom), [each for each in (title, caption, *own, number) if each.text]
        )


def _fitting(role: str, text: str, font: float, width: float, height: float) -> Paragraph:
    """In type as much smaller as it needs to fit."""
    while True:
        paragraph = Paragraph(role, fonts.wrap(text, font, width / fonts.SLACK), font, align="left")
        if paragraph.height <= height or font < 3:
            return paragraph
        font *= 0.92
