"""A lecture as one PDF: a slide for each scene, or for each of its stages. Lengths are in a Picture's pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from matplotlib.figure import Figure

from svmviz.errors import SvmVizError
from svmviz.export.subjects import Trainer, accuracies, compared_panels, plane_panel, stage_panels
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.paint import output
from svmviz.paint.layout.arrangement import FONTS, PageLayout, PageText, lay_out
from svmviz.paint.layout.panels import Panel, Size, keys_of, picture_of
from svmviz.paint.layout.paper import SIZES
from svmviz.paint.mpl.page import Page
from svmviz.paint.options import USUAL_OPTIONS, Options
from svmviz.paint.text import fonts
from svmviz.scene import Scene

_TITLE, _CAPTION = 21.0, 14.0
_EDGE, _SPACE = SIZES["slide"].edge, 16.0
_BESIDE = 0.34  # of the slide's width, for a caption that would take more than two lines below the plane


def slides_pdf(
    slides: Sequence[tuple[Scene, str, str, bool]], options: Options = USUAL_OPTIONS, model_of: Trainer = train
) -> bytes:
    """From each slide's scene, title, caption, and whether it is revealed in stages.

    A slide has the usual size unless `options.size` gives a width and a height. A scene that cannot be trained shows
    its points and the reason, as it does on the stage.
    """
    if not slides:
        raise SvmVizError(_("There are no slides to write. Add a scene."))
    options = _for_slides(options)
    model_of = cache(model_of)
    prepared = [_TrainedSlide(*slide[:4], options, model_of) for slide in slides]
    figures = (each for n, slide in enumerate(prepared, 1) for each in slide.figures(f"{n} / {len(prepared)}"))
    with output.styled(options):
        return output.file_bytes(figures, "pdf", options)


def _for_slides(options: Options) -> Options:
    """The size in a style is that of the figures in the notes, and so are the lengths that go with it."""
    if options.size and options.paper.fixed and options.size not in SIZES:
        return options
    lengths = dict.fromkeys(("font_size", "line_width", "frame_width", "marker_size"))
    return replace(options, size="slide", style=options.style.model_copy(update=lengths))


class _TrainedSlide:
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

    def _layout(self, counter: str) -> PageLayout:
        """The figure is laid out in the room that the words leave, alike for all stages."""
        paper = self.options.paper
        words, (top, bottom, right) = self._words(counter)
        inches = paper.scale / 72
        part = paper._replace(width=(right - _EDGE) * inches, height=(top - bottom) * inches, edge=4.0, exact_type=True)
        keys = keys_of([each for panels in self.stages for panel in panels if (each := picture_of(panel, (720, 540)))])
        inner = lay_out(self.stages[-1], part, keys=keys, caption=self.scores, style=self.options.style)
        words += [each._replace(at=(each.at[0] + _EDGE, each.at[1] + bottom)) for each in inner.paragraphs]
        return inner.on_sheet(paper.pixels, (_EDGE, bottom), words)

    def _words(self, counter: str) -> tuple[list[PageText], tuple[float, float, float]]:
        """The title, the caption and the counter; and the top, bottom and right of the room that is left."""
        width, height = self.options.paper.pixels
        top, right = height - _EDGE, width - _EDGE
        words = _column("title", self.title, _TITLE, (_EDGE, top), right - _EDGE, 0.16 * height)
        top -= sum(each.height for each in words)
        words.append(PageText("credit", counter, FONTS["credit"], (width - 2 * _EDGE, _EDGE)))
        lines = fonts.wrap(self.caption, _CAPTION, (right - _EDGE) / fonts.SLACK)
        if lines.count("\n") < 2:
            below = PageText("caption", lines, _CAPTION, (_EDGE, _EDGE + fonts.height(lines, _CAPTION)), "left")
            return words + [below] * bool(lines), (top, _EDGE + below.height, right)
        left = right - _BESIDE * width
        words += _column("caption", self.caption, _CAPTION, (left, top - _SPACE), right - left, top - _SPACE - _EDGE)
        return words, (top, _EDGE, left - _SPACE)


def _column(role: str, text: str, font: float, corner: Size, width: float, height: float) -> list[PageText]:
    """Each line of the text as a paragraph, in type as much smaller as they need to fit."""
    while True:
        paragraphs, (x, y) = [], corner
        for line in filter(None, text.split("\n")):
            paragraphs.append(PageText(role, fonts.wrap(line, font, width / fonts.SLACK), font, (x, y), "left"))
            y -= paragraphs[-1].height
        if corner[1] - y <= height or font < 3:
            return paragraphs
        font *= 0.92
