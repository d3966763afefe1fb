"""Lays slides out and writes them as one PDF. Lengths are in a Picture's pixels, from the bottom left corner.

Under its title, a slide has one of three layouts:

- text alone;
- the plane, with a short text under it or a long one on its right;
- the plane beside a diagram, a chart or worked formulas, with the text under both.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from svmviz.paint import output
from svmviz.paint.layout.arrangement import FONTS, PageLayout, PageText, lay_out
from svmviz.paint.layout.panels import Panel, keys_of, picture_of
from svmviz.paint.mpl import page
from svmviz.paint.options import Options
from svmviz.paint.paper import SIZES
from svmviz.paint.style import RANGES
from svmviz.paint.text import fonts
from svmviz.progress import working_on

_TITLE_FONT = 21.0
_TEXT_FONT = 14.0
_FONT_UNDER_FIGURES = 12.5
_FONT_OF_TEXT_ALONE = 18.0
_SMALLEST_FONT = 3.0
_EDGE = SIZES["slide"].edge
_GAP = 16.0
# Shares of the slide's width or height.
_TITLE_HEIGHT = 0.16
_TEXT_WIDTH = 0.34  # of text on the right of the plane
_TEXT_HEIGHT = 0.33  # of text under the figures
_FORMULA_WIDTH = 0.38  # of formulas on the right of that text
_PLANE_WIDTH = 0.55  # of a plane, with its legend, beside another figure

_CHOICE = re.compile(r"[A-F]\. ")  # how a choice of a prediction begins


class Paragraph(NamedTuple):
    text: str
    role: str = "caption"  # or "title", "heading" or "formula": a formula is LaTeX without dollars


class SlideContent(NamedTuple):
    """What one slide shows, trained and ready to be drawn."""

    title: str
    paragraphs: Sequence[Paragraph]
    math: bool = False  # whether dollars in the user's texts enclose formulas
    stages: Sequence[Sequence[Panel]] = ()  # the planes of each of its pages; none for a slide of text alone
    columns: int = 0  # of those planes, or 0 to find the best number
    scores: str = ""  # stands under the last stage
    side_panels: Sequence[Panel] = ()  # a diagram or a chart beside the plane
    early_side_panels: Sequence[Panel] = ()  # the same before the last stage, if those would give the answer away
    side_paragraphs: Sequence[Paragraph] = ()  # or worked formulas


class _Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom


def for_slides(options: Options) -> Options:
    """Return the options for slides. They have the usual size, unless `options.size` gives a width and a height.

    The size in a style is that of the figures in the notes, and so are the lengths that go with it.
    """
    if options.size and options.paper.fixed and options.size not in SIZES:
        return options
    return replace(options, size="slide", style=options.style.without(*RANGES))


def slides_pdf(slides: Sequence[SlideContent], options: Options) -> bytes:
    """Return a PDF with one page for each stage of each slide. `options` come from `for_slides`."""

    def figures() -> Iterator[Figure]:
        for number, slide in enumerate(slides):
            with working_on(number, len(slides)), fonts.using(math=slide.math):
                pages = _SlidePainter(slide, options, f"{number + 1} / {len(slides)}").figures()
            yield from pages

    with output.styled(options):
        return output.file_bytes(figures(), "pdf", options)


class _SlidePainter:
    """Places the words first. The figures get the room that is left, alike on all the slide's pages."""

    def __init__(self, slide: SlideContent, options: Options, counter: str) -> None:
        self.slide = slide
        self.options = options
        self.width, self.height = options.paper.pixels
        self.words = [PageText("credit", counter, FONTS["credit"], (self.width - 2 * _EDGE, _EDGE))]

    def figures(self) -> list[Figure]:
        """Lay out the slide, and return a page for each of its stages. All the pages share the last one's layout."""
        slide = self.slide
        room = self._place_title()
        if not slide.stages:
            inner = _Box(room.left + 2 * _GAP, room.right - 2 * _GAP, room.bottom, room.top - _GAP)
            self.words += _column(slide.paragraphs, _FONT_OF_TEXT_ALONE, inner)
            return [self._page_of_words()]

        side_room = None
        if slide.side_panels or slide.side_paragraphs:
            room = self._place_text_under(room)
            divide = room.left + _PLANE_WIDTH * room.width
            side_room = room._replace(left=divide + _GAP)
            room = room._replace(right=divide)
            self.words += _column(slide.side_paragraphs, _TEXT_FONT, side_room, spacing=0.4)
        else:
            room = self._place_text(room)

        drafts = [picture_of(panel, (room.width, room.height)) for panels in slide.stages for panel in panels]
        keys = keys_of([draft for draft in drafts if draft])
        layout = self._layout(slide.stages[-1], room, keys=keys, caption=slide.scores, columns=slide.columns)
        side_layout = self._layout(slide.side_panels, side_room) if side_room and slide.side_panels else None

        pages = []
        for number, panels in enumerate(slide.stages, 1):
            is_last = number == len(slide.stages)
            figure = Figure()
            if side_layout:
                early = slide.early_side_panels or slide.side_panels
                page.fill(figure, slide.side_panels if is_last else early, side_layout)
            shown = layout if is_last else layout.without("caption")
            page.fill(figure, panels, replace(shown, paragraphs=[*self.words, *shown.paragraphs]))
            pages.append(figure)
        return pages

    def _page_of_words(self) -> Figure:
        figure = Figure()
        page.set_size(figure, (self.width, self.height), self.options.paper.scale)
        page.write(figure, self.words, (self.width, self.height), self.options.paper.scale, self.options.palette.ink)
        return figure

    def _place_title(self) -> _Box:
        """Place the title, and return the room under it."""
        room = _Box(_EDGE, self.width - _EDGE, _EDGE, self.height - _EDGE)
        lines = [Paragraph(line, "title") for line in self.slide.title.split("\n") if line]
        title = _column(lines, _TITLE_FONT, room._replace(bottom=room.top - _TITLE_HEIGHT * self.height))
        self.words += title
        return room._replace(top=room.top - sum(line.height for line in title))

    def _place_text(self, room: _Box) -> _Box:
        """Place a short text under the plane, or a long one on its right. Return the room for the plane."""
        paragraphs = self.slide.paragraphs
        lines = sum(_wrapped(paragraph, _TEXT_FONT, room.width).text.count("\n") + 1 for paragraph in paragraphs)
        if lines <= 2 or len(self.slide.stages[-1]) in (2, 3):  # a row of panels needs the whole width
            return self._place_text_under(room, _TEXT_FONT)
        left = room.right - _TEXT_WIDTH * self.width
        self.words += _column(paragraphs, _TEXT_FONT, room._replace(left=left, top=room.top - _GAP))
        return room._replace(right=left - _GAP)

    def _place_text_under(self, room: _Box, font: float = _FONT_UNDER_FIGURES) -> _Box:
        """Place the text along the bottom, with its formulas on its right. Return the room above them."""
        formulas = [paragraph for paragraph in self.slide.paragraphs if paragraph.role == "formula"]
        prose = [paragraph for paragraph in self.slide.paragraphs if paragraph.role != "formula"]
        strip = room._replace(top=room.bottom + _TEXT_HEIGHT * self.height)
        divide = room.right - _FORMULA_WIDTH * room.width if formulas else room.right
        placed = _column(_with_choices_in_one_line(prose), font, strip._replace(right=divide), spacing=0.3)
        placed += _column(formulas, font, strip._replace(left=divide), spacing=0.3)
        if not placed:
            return room
        spare = min(paragraph.at[1] - paragraph.text_height for paragraph in placed) - room.bottom
        self.words += [paragraph.moved(0, -spare) for paragraph in placed]
        return room._replace(bottom=strip.top - spare + _GAP / 2)

    def _layout(self, panels: Sequence[Panel], room: _Box, **more: Any) -> PageLayout:
        """Lay panels out in a part of the slide. `more` goes to `lay_out`."""
        paper = self.options.paper
        inches_per_pixel = paper.scale / 72
        part = paper._replace(
            width=room.width * inches_per_pixel, height=room.height * inches_per_pixel, edge=4.0, exact_type=True
        )
        layout = lay_out(panels, part, style=self.options.style, **more)
        moved = [paragraph.moved(room.left, room.bottom) for paragraph in layout.paragraphs]
        return layout.on_sheet(paper.pixels, (room.left, room.bottom), moved)


def _with_choices_in_one_line(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """Return the paragraphs, with the choices of a question joined into one line to save height."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        if joined and _CHOICE.match(paragraph.text) and _CHOICE.match(joined[-1].text):
            joined[-1] = Paragraph(f"{joined[-1].text}      {paragraph.text}")
        else:
            joined.append(paragraph)
    return joined


def _column(paragraphs: Sequence[Paragraph], font: float, box: _Box, spacing: float = 0.6) -> list[PageText]:
    """Return the paragraphs from the top of the box down, in type as much smaller as they need to fit.

    `spacing` is the space between two of them, in multiples of the font's size.
    """
    while True:
        placed = []
        y = box.top
        for paragraph in paragraphs:
            text = _wrapped(paragraph, font, box.width)
            placed.append(text.moved(box.left, y))
            y -= text.text_height + spacing * font
        needed = box.top - y - spacing * font
        if needed <= box.height or font < _SMALLEST_FONT:
            return placed
        # The area of a text goes with the square of its size.
        font *= min(0.95, max(0.5, (box.height / needed) ** 0.5))


def _wrapped(paragraph: Paragraph, font: float, width: float) -> PageText:
    """Return the paragraph in lines of this width, with its top left corner at (0, 0). A formula shrinks to fit."""
    if paragraph.role == "formula":
        with fonts.using(math=True):
            text = f"${paragraph.text}$"
            fitted = min(font, (width - font) / fonts.width(text))
        return PageText("formula", text, fitted, (font, 0.0), "left")
    slack = 1.15 if paragraph.role == "heading" else fonts.SLACK  # a heading is bold
    return PageText(paragraph.role, fonts.wrap(paragraph.text, font, width / slack), font, align="left")
