"""Where everything goes on a page. Lengths are in a Picture's pixels, from the page's bottom left corner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.panel_grid import Cell, Contents, PanelGrid
from svmviz.paint.layout.panels import Panel, Size, fitted, keys_of, picture_of
from svmviz.paint.layout.paper import TYPE, Paper
from svmviz.paint.style import USUAL, Style
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Key, Picture

FONTS = {"title": 16.0, "caption": TYPE, "credit": 10.0}
_AFTER_TEXT = 8.0
# Titles and names wrap to the size of their plane, which in turn depends on how many lines they take.
_MOST_ATTEMPTS = 8
# Several panels are drawn finer than one, as long as the type can be read: this many points to a pixel.
_FINER, _FINEST = 0.82, 0.6
_SMALLEST_PANEL = 25.0


class PageText(NamedTuple):
    """Text that belongs to the whole page."""

    role: str  # a key of FONTS
    text: str  # in lines
    font: float
    at: Size = (0.0, 0.0)  # of its top edge, where it is aligned
    align: str = "center"

    @property
    def height(self) -> float:
        """With the space between it and the panels."""
        return fonts.height(self.text, self.font) + _AFTER_TEXT if self.text else 0.0


class PlacedPicture(NamedTuple):
    """A panel's Picture on the page."""

    picture: Picture  # as it was drawn
    framed: Picture  # the same, at the size that it has on the page
    corner: Floats
    numbered: tuple[bool, bool]

    @property
    def zoom(self) -> float:
        return self.framed.size[0] / self.picture.size[0]


@dataclass(frozen=True)
class PageLayout:
    size: Size
    scale: float  # points to a pixel
    cells: list[Cell]
    legend: legend.Arrangement
    legend_anchor: Floats  # where the corner stands by which it is held
    paragraphs: list[PageText]
    style: Style

    def on_sheet(self, size: Size, corner: Size, paragraphs: Sequence[PageText] = ()) -> "PageLayout":
        """The same as a part of a larger page, which has these paragraphs instead."""
        cells = [cell._replace(corner=cell.corner + corner) for cell in self.cells]
        anchor = self.legend_anchor + corner
        return replace(self, size=size, cells=cells, legend_anchor=anchor, paragraphs=list(paragraphs))

    def placed(self, panels: Sequence[Panel]) -> Iterator[PlacedPicture]:
        """Each panel but the Drawings, drawn for its cell and centred in it."""
        for panel, (corner, room, numbered) in zip(panels, self.cells, strict=True):
            if drawn := picture_of(panel, room):
                framed = fitted(drawn, room)
                middle = corner + np.subtract(room, framed.size) / 2
                yield PlacedPicture(frame.with_grid(drawn, self.style), framed, middle, numbered)


def lay_out(
    panels: Sequence[Panel],
    paper: Paper,
    title: str = "",
    columns: int = 0,
    keys: Sequence[Key] | None = None,
    caption: str = "",
    style: Style = USUAL,
) -> PageLayout:
    """Without `columns`, the best number is found. The legend has room for `keys`, or else for the panels' own."""
    paper = _finer_for(len(panels), paper)
    width, height = (length - 2 * paper.edge for length in paper.pixels)
    drafts = [picture_of(panel, (0.7 * width / min(len(panels), 2), 0.7 * height)) for panel in panels]
    pictures = [draft for draft in drafts if draft]
    credit = next((each.credit for each in pictures if each.credit), "")
    paragraphs = _wrapped(width, title=title, caption=caption, credit=credit)
    room = width, height - sum(each.height for each in paragraphs)
    contents = Contents(panels, drafts, keys_of(pictures) if keys is None else keys, room, paper, style)
    contents, grid = _settled(contents, _best_columns(contents, columns))
    _require_room(grid, contents)
    return _on_the_page(grid, contents, paragraphs)


def _finer_for(count: int, paper: Paper) -> Paper:
    return paper if count == 1 or paper.exact_type else paper._replace(scale=max(_FINEST, _FINER * paper.scale))


def _wrapped(width: float, **texts: str) -> list[PageText]:
    return [
        PageText(role, fonts.wrap(text, FONTS[role], width / fonts.SLACK), FONTS[role]) for role, text in texts.items()
    ]


def _best_columns(contents: Contents, wanted: int) -> int:
    insets, counts = contents.insets(), range(1, len(contents.panels) + 1)
    return wanted or max(counts, key=lambda count: PanelGrid(contents, insets, count).merit())


def _settled(contents: Contents, columns: int) -> tuple[Contents, PanelGrid]:
    """A grid whose insets are enough for the frames of the panels at the size that it gives them."""
    insets = contents.insets()
    grid = PanelGrid(contents, insets, columns)
    for attempt in range(_MOST_ATTEMPTS):
        drafts = [draft and fitted(draft, grid.inside(number)) for number, draft in enumerate(contents.drafts)]
        contents = contents._replace(drafts=drafts)
        needed = np.maximum(contents.insets(), insets if attempt else 0)  # from now on they only grow, and so settle
        if np.array_equal(needed, insets):
            break
        insets = [frame.Insets(*row) for row in needed.tolist()]
        grid = PanelGrid(contents, insets, columns)
    return contents, grid


def _require_room(grid: PanelGrid, contents: Contents) -> None:
    """The three usual sizes have room for anything, but the user's own size or type may not."""
    spilling = (grid.block - contents.room).max() > contents.paper.edge
    if contents.paper.exact_type and (spilling or max(grid.inside(grid.first)) < _SMALLEST_PANEL):
        raise SvmVizError(
            _("This size leaves no room for the figure. Choose a larger size or smaller type, or leave out the legend.")
        )


def _on_the_page(grid: PanelGrid, contents: Contents, paragraphs: list[PageText]) -> PageLayout:
    """The grid is centred between the title above it and the caption and credit below it."""
    paper, (title, caption, credit) = contents.paper, paragraphs
    above, below = title.height, caption.height + credit.height
    width, height = paper.pixels if paper.fixed else (paper.pixels[0], grid.block[1] + above + below + 2 * paper.edge)
    left, top = (width - grid.block[0]) / 2, (height + grid.block[1] + below - above) / 2
    cells = grid.cells(left, top)
    middle = left + (grid.size[0] + grid.insets[0].left + grid.outer.left) / 2  # of the planes, without their numbers

    def centred(paragraph: PageText, y: float) -> PageText:
        reach = fonts.SLACK * fonts.width(paragraph.text, paragraph.font) / 2 + paper.edge
        return paragraph._replace(at=(float(np.clip(middle, reach, width - reach)), y))

    foot = top - grid.block[1] - _AFTER_TEXT
    placed = [
        centred(title, top + above),
        centred(caption, foot),
        credit._replace(at=(width / 2, foot - caption.height)),
    ]
    anchor = _legend_anchor(grid, contents, cells, (left, top), width)
    shown = [each for each in placed if each.text]
    return PageLayout((width, height), paper.scale, cells, grid.legend, anchor, shown, contents.style)


def _legend_anchor(grid: PanelGrid, contents: Contents, cells: list[Cell], corner: Size, width: float) -> Floats:
    (left, top), first = corner, grid.insets[0]
    if grid.legend.place == "right":
        return np.array([left + grid.size[0] + legend.GAP, top - first.top])
    if grid.legend.place == "below":
        spare = width - grid.legend.size[0]
        x = min((spare + first.left + grid.outer.left) / 2, spare - contents.paper.edge)
        return np.array([x, top - grid.size[1] - legend.GAP])
    cell, draft = cells[grid.first], contents.drafts[grid.first]
    size = np.array(fitted(draft, cell.size).size if draft else cell.size)
    return cell.corner + np.divide(cell.size, 2) + (grid.legend.held_at - 0.5) * (size - 2 * legend.INSET)
