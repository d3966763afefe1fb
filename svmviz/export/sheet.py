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
from svmviz.paint.options import Paper
from svmviz.paint.text import fonts

_PAPER = 595.276, 841.89
_MARGIN = 56.0  # wide enough to print on US Letter too
WIDTH = _PAPER[0] - 2 * _MARGIN
FONT = 9.5
PAD = 5.0  # inside a table's cell
_SCALE = 0.66
_INK, _QUIET, _RULE = "#000000", "#555555", "#8a8a8a"


class Sheet:
    def __init__(self) -> None:
        self.pages: list[Figure] = []
        self.width = WIDTH  # of the text: less, beside a picture
        self._turn()

    def _turn(self) -> None:
        self.pages.append(Figure((_PAPER[0] / 72, _PAPER[1] / 72)))
        self.top = _PAPER[1] - _MARGIN  # of the room that is left

    def need(self, height: float) -> bool:
        """Begin a new page if this much is not left, and say whether that happened."""
        if turning := self.top - height < _MARGIN:
            self._turn()
        return turning

    def write(
        self, text: str, x: float, baseline: float, size: float = FONT, bold: bool = False, colour: str = _INK
    ) -> None:
        for number, line in enumerate(text.splitlines()):
            place = (_MARGIN + x) / _PAPER[0], (baseline - number * fonts.LEADING * size) / _PAPER[1]
            self.pages[-1].text(*place, "").set(color=colour, **fonts.typeset(line, size, bold))

    def rule(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        places = [(_MARGIN + x) / _PAPER[0] for x in xs], [y / _PAPER[1] for y in ys]
        self.pages[-1].add_artist(Line2D(*places, color=_RULE, linewidth=0.5))

    def paragraph(self, text: str, size: float = FONT, bold: bool = False, after: float = 5.0) -> None:
        lines = fonts.wrap(text, size, self.width / (1.15 if bold else 1))
        self.need(fonts.height(lines, size))
        self.write(lines, 0, self.top - size, size, bold)
        self.top -= fonts.height(lines, size) + after

    def head(self, title: str, subtitle: str, answers: bool) -> None:
        """A key says that it is one, and a question sheet has a line for the student's name."""
        self.paragraph(title, 15.0, bold=True, after=4)
        self.write(_("Answer key") if answers else _("Name:"), 0.58 * WIDTH, self.top - FONT, bold=answers)
        if not answers:
            self.rule([0.66 * WIDTH, WIDTH], [self.top - FONT - 2] * 2)
        self.paragraph(subtitle, after=10)

    def heading(self, text: str, keep: float = 50.0) -> None:
        """It stays on one page with the first `keep` points of what follows."""
        self.top -= 8
        self.need(20 + min(keep, _PAPER[1] / 2))
        self.paragraph(text, 11.0, bold=True, after=4)

    def picture(self, panel: Panel, tallest: float, width: float = WIDTH) -> None:
        """One that is narrower than the text stands at the right."""
        layout = lay_out([panel], Paper("", width / 72, tallest / 72, _SCALE))
        self.need(layout.size[1] * _SCALE)
        self.top -= layout.size[1] * _SCALE
        size, corner = (_PAPER[0] / _SCALE, _PAPER[1] / _SCALE), ((_MARGIN + WIDTH - width) / _SCALE, self.top / _SCALE)
        page.fill(self.pages[-1], [panel], layout.on_sheet(size, corner))

    @contextmanager
    def beside(self, panel: Panel, side: float) -> Iterator[None]:
        """What is written inside this block stands to the left of a small picture."""
        self.need(side)
        top, pages = self.top, len(self.pages)
        self.picture(panel, side, side)
        bottom, self.top, self.width = self.top, top, WIDTH - side - 2 * PAD
        yield
        self.width = WIDTH
        if len(self.pages) == pages:
            self.top = min(self.top, bottom)

    def table(self, rows: Sequence[Sequence[str]], widths: Sequence[float], least: Sequence[float]) -> None:
        """The first row is the head, and comes again on each page. `least` holds each row's smallest height."""
        edges = [0.0, *accumulate(widths)]
        cells = [[_fit(text, width - 2 * PAD) for text, width in zip(row, widths, strict=True)] for row in rows]
        heights = [
            max(low, *(fonts.height(text, FONT) + 6 for text in row)) for row, low in zip(cells, least, strict=True)
        ]
        for number in range(1, len(rows)):
            if self.need(heights[number] + heights[0] * (number == 1)) or number == 1:
                self._row(cells[0], edges, heights[0], _QUIET)
            self._row(cells[number], edges, heights[number], _INK)
        self.top -= 8

    def _row(self, cells: Sequence[str], edges: Sequence[float], height: float, colour: str) -> None:
        top, bottom = self.top, self.top - height
        for text, left, right in zip(cells, edges, edges[1:], strict=False):
            self.write(text, left + PAD, (top + bottom + fonts.height(text, FONT)) / 2 - 0.98 * FONT, colour=colour)
            self.rule([left, right, right, left, left], [top, top, bottom, bottom, top])
        self.top = bottom

    def finished(self) -> list[Figure]:
        for number, figure in enumerate(self.pages if len(self.pages) > 1 else (), 1):
            text = f"{number} / {len(self.pages)}"
            figure.text(0.5, 0.7 * _MARGIN / _PAPER[1], "").set(ha="center", color=_QUIET, **fonts.typeset(text, 8))
        return self.pages


def _fit(text: str, width: float) -> str:
    return "\n".join(fonts.wrap(line, FONT, width) for line in text.split("\n"))
