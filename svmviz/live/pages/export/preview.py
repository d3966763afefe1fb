"""The Figure tab of Export: the figure as it will be. web/panels/preview.js shows it."""

import base64
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from svmviz.export.accuracy import accuracies
from svmviz.export.browser_figure import Texts, figure_json
from svmviz.export.catalogue import SUBJECTS
from svmviz.export.comparison import compared, problems
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, Outcome, control, words
from svmviz.live.launch import launch
from svmviz.live.models import model_of
from svmviz.live.pages.export.style import checked_options, file_choices
from svmviz.paint.options import MIN_DPI
from svmviz.picture import plane
from svmviz.picture.style.palette import PALETTES

_LONGEST_SIDE = 2700  # pixels, of the preview of a file that is not a PNG
_MOST_PAGES = 1000
# The sizes in which the browser paints a PNG, in CSS pixels. The file has twice as many each way.
_PLANE_SIZE = 760.0, 560.0
_PANEL_SIZE = 380.0, 340.0


def preview(context: Context) -> Iterator[Control]:
    """Yield the figure, or else the reason why there is none."""
    yield from _painted_by_browser(context) if launch.static else _painted_by_matplotlib(context)


def _painted_by_matplotlib(context: Context) -> Iterator[Control]:
    """Yield one page of the export as an image, a choice of page if there are several, and notes on the format."""
    from svmviz.export import figures
    from svmviz.export.remarks import remarks

    scene = context.shown_scene
    choices = file_choices(context)
    options = checked_options(choices)
    if choices.format != "png":
        inches = max(options.paper.width, options.paper.height)
        options = replace(options, dpi=max(MIN_DPI, min(options.dpi, int(_LONGEST_SIDE / inches))))
    page = context.chosen("page", range(_MOST_PAGES))
    png, count = figures.preview(scene, choices.what, options, model_of, page)

    yield _image(_(SUBJECTS[choices.what].name), {"png": base64.b64encode(png).decode()})
    if count > 1:
        numbers = {number: str(number + 1) for number in range(count)}
        shown = str(min(page, count - 1))
        yield control("choice", "page", "", shown, options=numbers, local=True, spoken=_("Page"))
    if choices.format == "tex":
        yield words(_("In your document, the text takes that document's fonts. It needs the package tikz."))
    for remark in remarks(scene, choices.format, options, "plane"):
        yield words(remark)


def _painted_by_browser(context: Context) -> Iterator[Control]:
    """Yield the plane, or Compare's panels, for the static site, which has no Matplotlib."""
    scene = context.shown_scene
    palette = PALETTES["light"]
    if context.page == "compare":
        what = "compare"
        panels = compared(scene, model_of)
        pictures = [panel.draw(_PANEL_SIZE, palette) for panel in panels]
        caption = problems(panels)
    else:
        what = "plane"
        model = model_of(scene)
        pictures = [replace(plane.draw(scene, model, _PLANE_SIZE, palette), title="")]
        caption = accuracies(scene, model)
    texts = Texts(pictures[0].math)
    sheet = {
        "figures": [figure_json(picture, texts) for picture in pictures],
        "title": texts.parts(scene.title),
        "caption": caption,
        "formulas": texts.formulas,
    }
    yield _image(_(SUBJECTS[what].name), {"sheet": sheet, "file": f"{what}.png"})


def _image(label: str, value: dict[str, Any]) -> Control:
    """Return the picture with its buttons. Its edit changes nothing: the browser sends it to wait for earlier ones."""
    button_words = {
        "copy": _("Copy as PNG"),
        "copied": _("Copied. Paste it into your slides."),
        "blocked": _("The browser does not allow this here. Right-click the picture and copy it."),
        "save": _("Download {format}").format(format="PNG"),
    }
    value = value | {"words": button_words}
    return control("preview", "preview", label, value, lambda _nothing: Outcome(), testid="export-preview")
