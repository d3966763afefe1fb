"""A4 pages that are filled from the top with paragraphs, tables and a picture. Lengths are in points."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from svmviz.i18n import _
from svmviz.paint.layout.arrangement import lay_out
from svmviz.paint.layout.panels import Panel
from svmviz.paint.mpl import page
from svmviz.paint.paper import Paper
from svmviz.paint.text import fonts

_PAGE_WIDTH = 595.276
_PAGE_HEIGHT = 841.89
_MARGIN = 56.0  # wide enough to print on US Letter too
WIDTH = _PAGE_WIDTH - 2 * _MARGIN  # of the text
FONT = 9.5
PAD = 5.0  # inside a table's cell
_SCALE = 0.66  # points to a Picture's pixel
_BLACK = "#000000"
_GREY = "#555555"
_LINE_COLOUR = "#8a8a8a"


class Sheet:
    """Pages that are being filled. x is measured from the left margin, and y from the bottom of the page."""

    def __init__(self) -> None:
        self.pages: list[Figure] = []
        self.width = WIDTH  # of the text just now: less, beside a picture
        self._new_page()

    def _new_page(self) -> None:
        self.pages.append(Figure((_PAGE_WIDTH / 72, _PAGE_HEIGHT / 72)))
        self.top = _PAGE_HEIGHT - _MARGIN  # of the room that is left

    def need(self, height: float) -> bool:
        """Begin a new page if this much room is not left. Return whether that happened."""
        is_full = self.top - height < _MARGIN
        if is_full:
            self._new_page()
        return is_full

    def write(
        self, text: str, x: float, baseline: float, size: float = FONT, bold: bool = False, colour: str = _BLACK
    ) -> None:
        """Write lines of text at one place, without moving on. `baseline` is that of the first line."""
        for number, line in enumerate(text.splitlines()):
            y = baseline - number * fonts.LEADING * size
            artist = self.pages[-1].text((_MARGIN + x) / _PAGE_WIDTH, y / _PAGE_HEIGHT, "")
            artist.set(color=colour, **fonts.typeset(line, size, bold))

    def rule(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        """Draw a thin line through these places."""
        across = [(_MARGIN + x) / _PAGE_WIDTH for x in xs]
        up = [y / _PAGE_HEIGHT for y in ys]
        self.pages[-1].add_artist(Line2D(across, up, color=_LINE_COLOUR, linewidth=0.5))

    def paragraph(self, text: str, size: float = FONT, bold: bool = False, after: float = 5.0) -> None:
        """Write a paragraph, and leave `after` points free under it."""
        lines = fonts.wrap(text, size, self.width / (1.15 if bold else 1))
        self.need(fonts.height(lines, size))
        self.write(lines, 0, self.top - size, size, bold)
        self.top -= fonts.height(lines, size) + after

    def head(self, title: str, subtitle: str, answers: bool) -> None:
        """Write the title. A key says that it is one, and a question sheet has a line for the student's name."""
        self.paragraph(title, 15.0, bold=True, after=4)
        self.write(_("Answer key") if answers else _("Name:"), 0.58 * WIDTH, self.top - FONT, bold=answers)
        if not answers:
            self.rule([0.66 * WIDTH, WIDTH], [self.top - FONT - 2] * 2)
        self.paragraph(subtitle, after=10)

    def heading(self, text: str, keep: float = 50.0) -> None:
        """Write a heading, which stays on one page with the first `keep` points of what follows."""
        self.top -= 8
        self.need(20 + min(keep, _PAGE_HEIGHT / 2))
        self.paragraph(text, 11.0, bold=True, after=4)

    def picture(self, panel: Panel, tallest: float, width: float = WIDTH) -> None:
        """Paint a panel. One that is narrower than the text stands on the right."""
        layout = lay_out([panel], Paper("", width / 72, tallest / 72, _SCALE))
        self.need(layout.size[1] * _SCALE)
        self.top -= layout.size[1] * _SCALE
        page_pixels = _PAGE_WIDTH / _SCALE, _PAGE_HEIGHT / _SCALE
        corner = (_MARGIN + WIDTH - width) / _SCALE, self.top / _SCALE
        page.fill(self.pages[-1], [panel], layout.on_sheet(page_pixels, corner))

    @contextmanager
    def beside(self, panel: Panel, side: float) -> Iterator[None]:
        """Paint a small square picture on the right. What is written inside this block stands on its left."""
        self.need(side)
        picture_top = self.top
        page_count = len(self.pages)
        self.picture(panel, side, side)
        picture_bottom = self.top
        self.top = picture_top
        self.width = WIDTH - side - 2 * PAD
        yield
        self.width = WIDTH
        if len(self.pages) == page_count:
            self.top = min(self.top, picture_bottom)

    def table(self, rows: Sequence[Sequence[str]], widths: Sequence[float], least: Sequence[float]) -> None:
        """Write a table. Its first row is the head, which comes again on each page.

        `widths` has each column's width, and `least` each row's smallest height.
        """
        edges = [0.0, *accumulate(widths)]
        wrapped_rows = []
        heights = []
        for row, least_height in zip(rows, least, strict=True):
            cells = [fonts.wrap(text, FONT, width - 2 * PAD) for text, width in zip(row, widths, strict=True)]
            wrapped_rows.append(cells)
            heights.append(max(least_height, *(fonts.height(text, FONT) + 6 for text in cells)))
        for number in range(1, len(rows)):
            is_first = number == 1
            on_new_page = self.need(heights[number] + (heights[0] if is_first else 0))
            if is_first or on_new_page:
                self._row(wrapped_rows[0], edges, heights[0], _GREY)
            self._row(wrapped_rows[number], edges, heights[number], _BLACK)
        self.top -= 8

    def _row(self, cells: Sequence[str], edges: Sequence[float], height: float, colour: str) -> None:
        """Draw one row of a table below the last. `edges` are the x coordinates of the lines between its cells."""
        top = self.top
        bottom = top - height
        for text, left, right in zip(cells, edges, edges[1:], strict=False):
            baseline = (top + bottom + fonts.height(text, FONT)) / 2 - 0.98 * FONT
            self.write(text, left + PAD, baseline, colour=colour)
            self.rule([left, right, right, left, left], [top, top, bottom, bottom, top])
        self.top = bottom

    def finished(self) -> list[Figure]:
        """Return the pages, numbered if there are several."""
        if len(self.pages) > 1:
            for number, figure in enumerate(self.pages, 1):
                artist = figure.text(0.5, 0.7 * _MARGIN / _PAGE_HEIGHT, "", ha="center", color=_GREY)
                artist.set(**fonts.typeset(f"{number} / {len(self.pages)}", 8))
        return self.pages
