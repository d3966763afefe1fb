"""Where everything goes on a page. Lengths are in a Picture's pixels, from the page's bottom left corner."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.panel_grid import Contents, PanelCell, PanelGrid
from svmviz.paint.layout.panels import Panel, Size, fitted, keys_of, picture_of
from svmviz.paint.paper import TYPE, Paper
from svmviz.paint.style import USUAL, Style
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Key, Picture

FONTS = {"title": 16.0, "caption": TYPE, "credit": 10.0}
_AFTER_TEXT = 8.0
# Titles and names wrap to the size of their plane, which in turn depends on how many lines they take.
_MOST_ATTEMPTS = 8
# Several panels are drawn finer than one by this factor, but with at least so many points to a pixel.
_FINER = 0.82
_FINEST = 0.6
_SMALLEST_PANEL = 25.0
_ROOMY_PANEL = 340.0  # a panel whose longer side is less is drawn finer, if the paper allows that
_DRAFT_SHARE = 0.7  # a first guess at the share of the page's width and height that is left for the planes


class PageText(NamedTuple):
    """Text that belongs to the whole page."""

    role: str  # a key of FONTS; on a slide, also "heading" or "formula"
    text: str  # broken into lines
    font: float
    at: Size = (0.0, 0.0)  # of its top edge, where it is aligned
    align: str = "center"

    def typeface(self) -> AbstractContextManager[None]:
        """Return the block in which the text is measured and set. A formula is set even if mathematics is off."""
        return fonts.using(math=True) if self.role == "formula" else nullcontext()

    @property
    def text_height(self) -> float:
        with self.typeface():
            return fonts.height(self.text, self.font)

    @property
    def height(self) -> float:
        """The text's height with the space between it and the panels."""
        return self.text_height + _AFTER_TEXT if self.text else 0.0

    def moved(self, right: float, up: float) -> "PageText":
        return self._replace(at=(self.at[0] + right, self.at[1] + up))


class PlacedPicture(NamedTuple):
    """A panel's Picture on the page."""

    picture: Picture  # as it was drawn
    framed: Picture  # the same, at the size that it has on the page
    corner: Floats
    numbered: tuple[bool, bool]  # whether its x and y axes have numbers and names
    title: frame.Title

    @property
    def zoom(self) -> float:
        return self.framed.size[0] / self.picture.size[0]


@dataclass(frozen=True)
class PageLayout:
    size: Size
    scale: float  # points to a pixel
    cells: list[PanelCell]
    legend: legend.Arrangement
    legend_anchor: Floats  # the place of the corner by which the legend is held
    paragraphs: list[PageText]
    style: Style
    finest: float  # as in Paper

    def without(self, role: str) -> "PageLayout":
        """Return the same layout without the paragraphs of one role. Nothing else moves."""
        return replace(self, paragraphs=[paragraph for paragraph in self.paragraphs if paragraph.role != role])

    def on_sheet(self, size: Size, corner: Size, paragraphs: Sequence[PageText] = ()) -> "PageLayout":
        """Return the layout as a part of a larger page of this size, which has these paragraphs instead."""
        cells = [cell._replace(corner=cell.corner + corner) for cell in self.cells]
        anchor = self.legend_anchor + corner
        return replace(self, size=size, cells=cells, legend_anchor=anchor, paragraphs=list(paragraphs))

    def placed(self, panels: Sequence[Panel]) -> Iterator[PlacedPicture]:
        """Yield each panel but the Drawings, drawn for its cell and centred in it."""
        for panel, cell in zip(panels, self.cells, strict=True):
            width, height = cell.size
            zoom = float(np.clip(max(width, height) / _ROOMY_PANEL, self.finest, 1.0))
            if drawn := picture_of(panel, (width / zoom, height / zoom)):
                framed = fitted(drawn, cell.size)
                corner = cell.corner + np.subtract(cell.size, framed.size) / 2
                title = frame.title_of(drawn, cell.title_width)
                yield PlacedPicture(frame.with_grid(drawn, framed, self.style), framed, corner, cell.numbered, title)


class _Paragraphs(NamedTuple):
    title: PageText
    caption: PageText
    credit: PageText


def lay_out(
    panels: Sequence[Panel],
    paper: Paper,
    title: str = "",
    columns: int = 0,
    keys: Sequence[Key] | None = None,
    caption: str = "",
    style: Style = USUAL,
) -> PageLayout:
    """Return the places of the panels, their legend and the page's texts.

    Without `columns`, the best number is found. The legend has room for `keys`, or else for the panels' own.
    """
    if len(panels) > 1 and not paper.exact_type:
        paper = paper._replace(scale=max(_FINEST, _FINER * paper.scale))
    width, height = (length - 2 * paper.edge for length in paper.pixels)

    draft_size = (_DRAFT_SHARE * width / min(len(panels), 2), _DRAFT_SHARE * height)
    drafts = [picture_of(panel, draft_size) for panel in panels]
    pictures = [draft for draft in drafts if draft]
    credit = next((picture.credit for picture in pictures if picture.credit), "")
    paragraphs = _Paragraphs(
        title=_wrapped("title", title, width),
        caption=_wrapped("caption", caption, width),
        credit=_wrapped("credit", credit, width),
    )

    room = width, height - sum(paragraph.height for paragraph in paragraphs)
    contents = Contents(panels, drafts, keys_of(pictures) if keys is None else keys, room, paper, style)
    grid = _settled_grid(contents, columns or _best_columns(contents))
    _require_room(grid)
    return _on_the_page(grid, paragraphs)


def _wrapped(role: str, text: str, width: float) -> PageText:
    return PageText(role, fonts.wrap(text, FONTS[role], width / fonts.SLACK), FONTS[role])


def _best_columns(contents: Contents) -> int:
    counts = range(1, len(contents.panels) + 1)
    return max(counts, key=lambda count: _first_grid(contents, count).merit())


def _first_grid(contents: Contents, columns: int) -> PanelGrid:
    """Return a grid whose insets are a guess, made from the drafts."""
    return PanelGrid(contents, contents.insets(title_width=contents.room[0] / columns), columns)


def _settled_grid(contents: Contents, columns: int) -> PanelGrid:
    """Return a grid whose insets are enough for the frames of the panels, at the size that it gives them."""
    grid = _first_grid(contents, columns)
    insets = [*grid.insets, grid.outer]
    for attempt in range(_MOST_ATTEMPTS):
        drafts = [fitted(draft, grid.inside(number)) if draft else None for number, draft in enumerate(contents.drafts)]
        contents = contents._replace(drafts=drafts)
        needed = np.array(contents.insets(grid.title_width))
        if attempt > 0:  # from now on the insets only grow, and so they settle
            needed = np.maximum(needed, insets)
        if np.array_equal(needed, insets):
            break
        insets = [frame.Insets(*row) for row in needed.tolist()]
        grid = PanelGrid(contents, insets, columns)
    return grid


def _require_room(grid: PanelGrid) -> None:
    """Refuse a page that is too small for its contents. That happens only with the user's own size or type."""
    paper = grid.contents.paper
    spills = (grid.block - grid.contents.room).max() > paper.edge
    is_tiny = max(grid.panel) < _SMALLEST_PANEL
    if paper.exact_type and (spills or is_tiny):
        raise SvmVizError(
            _("This size leaves no room for the figure. Choose a larger size or smaller type, or leave out the legend.")
        )


def _on_the_page(grid: PanelGrid, paragraphs: _Paragraphs) -> PageLayout:
    """Centre the grid between the title above it and the caption and credit below it."""
    paper = grid.contents.paper
    above = paragraphs.title.height
    below = paragraphs.caption.height + paragraphs.credit.height
    width, height = paper.pixels
    if not paper.fixed:
        height = grid.block[1] + above + below + 2 * paper.edge
    left = (width - grid.block[0]) / 2
    top = (height + grid.block[1] + below - above) / 2
    cells = grid.cells(left, top)
    middle_of_planes = left + (grid.size[0] + grid.insets[0].left + grid.outer.left) / 2

    def centred(paragraph: PageText, y: float) -> PageText:
        half_width = fonts.SLACK * fonts.width(paragraph.text, paragraph.font) / 2 + paper.edge
        x = float(np.clip(middle_of_planes, half_width, width - half_width))
        return paragraph._replace(at=(x, y))

    foot = top - grid.block[1] - _AFTER_TEXT
    placed = [
        centred(paragraphs.title, top + above),
        centred(paragraphs.caption, foot),
        paragraphs.credit._replace(at=(width / 2, foot - paragraphs.caption.height)),
    ]
    return PageLayout(
        size=(width, height),
        scale=paper.scale,
        cells=cells,
        legend=grid.legend,
        legend_anchor=_legend_anchor(grid, cells, (left, top), width),
        paragraphs=[paragraph for paragraph in placed if paragraph.text],
        style=grid.contents.style,
        finest=paper.finest,
    )


def _legend_anchor(grid: PanelGrid, cells: list[PanelCell], grid_corner: Size, page_width: float) -> Floats:
    """Return the place of the corner by which the legend is held. `grid_corner` is the grid's top left."""
    left, top = grid_corner
    if grid.legend.position == "right":
        return np.array([left + grid.size[0] + legend.GAP, top - grid.insets[0].top])
    if grid.legend.position == "below":
        spare = page_width - grid.legend.size[0]
        x = min((spare + grid.insets[0].left + grid.outer.left) / 2, spare - grid.contents.paper.edge)
        return np.array([x, top - grid.size[1] - legend.GAP])
    cell = cells[grid.first]
    draft = grid.contents.drafts[grid.first]
    size = np.array(fitted(draft, cell.size).size if draft else cell.size)
    return cell.corner + np.divide(cell.size, 2) + (grid.legend.held_at - 0.5) * (size - 2 * legend.INSET)
