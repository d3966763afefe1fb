"""Equal cells for a page's panels, and room for their legend. Lengths are in a Picture's pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.frame import Insets
from svmviz.paint.layout.panels import Drawing, Panel, Size
from svmviz.paint.paper import TYPE, Paper
from svmviz.paint.style import Style
from svmviz.picture.shapes import Key, Picture

_GUTTER = 16.0  # between two cells
_TITLE_OVERHANG = _GUTTER / 2
_ROW_HEIGHT_PER_PAGE_WIDTH = 0.72  # the most height of a row of panels, as a share of the page's width
_ALLOWED_ROW_HEIGHT = 400.0  # a row may be this high on any page
_FLATTEST = 0.6  # the least height of a row that holds a diagram or a chart, as a share of a panel's width
_NARROWEST = 200.0  # below this, a panel's labels crowd it
_SMALLEST = 20.0  # no length is made smaller, so that a page that is too small can still be measured


class PanelCell(NamedTuple):
    """The room for one panel, inside its ticks and names."""

    corner: Floats
    size: Size
    numbered: tuple[bool, bool]  # whether its x and y axes have numbers and names; otherwise a neighbour's serve
    title_width: float  # the room for its title


class Contents(NamedTuple):
    """What is to be arranged, and the room for it."""

    panels: Sequence[Panel]
    drafts: Sequence[Picture | None]  # each panel at about its final size; None for a Drawing
    keys: Sequence[Key]
    room: Size
    paper: Paper
    style: Style

    def insets(self, title_width: float) -> list[Insets]:
        """Return the insets of each cell, and then those of the whole grid.

        All planes get the same insets, so that they line up. If they all show one view, they share their axes.
        """
        needed = [frame.insets(draft, self.style, title_width) if draft else Insets() for draft in self.drafts]
        planes = {number: draft for number, draft in enumerate(self.drafts) if draft and draft.axes}
        common = Insets(*np.max([Insets(), *(needed[number] for number in planes)], axis=0))
        axes = {(plane.view, plane.x_name, plane.y_name) for plane in planes.values()}
        if len(planes) == len(needed) and len(axes) == 1:
            return [Insets(top=common.top)] * len(needed) + [common._replace(top=0.0)]
        return [common if number in planes else insets for number, insets in enumerate(needed)] + [Insets()]

    def keep_proportions(self) -> list[bool]:
        """Return for each panel whether it keeps its proportions, as planes and finished Pictures do."""
        pairs = zip(self.panels, self.drafts, strict=True)
        return [isinstance(panel, Picture) or bool(draft and draft.axes) for panel, draft in pairs]


class PanelGrid:
    """The panels in a given number of columns. The first plane sets the cells' shape."""

    def __init__(self, contents: Contents, insets: Sequence[Insets], columns: int) -> None:
        """Place the legend, and size the cells. `insets` has an entry for each cell, and last the whole grid's."""
        self.contents = contents
        self.count = len(contents.panels)
        self.columns = columns
        self.rows = math.ceil(self.count / columns)
        self.insets = insets[:-1]
        self.outer = insets[-1]
        self._rigid = contents.keep_proportions()
        self.first = self._rigid.index(True) if any(self._rigid) else 0

        room = self._shared_room()
        paper = contents.paper
        self.legend = legend.arrange(contents.keys, room, contents.style.legend, TYPE, paper.exact_type, paper.finest)
        available = np.maximum(np.subtract(room.size, self.legend.taken), _SMALLEST) / self._columns_and_rows
        self.panel = self._panel_size(available, room.tallest)

        # A title may be wider than its panel, and reach a little into the gutters.
        self.title_width = float(available[0]) + _TITLE_OVERHANG
        titles = [frame.title_of(draft, self.title_width) for draft in contents.drafts if draft]
        widest_title = max((title.width for title in titles), default=0.0)
        width = np.clip(widest_title - _TITLE_OVERHANG, self.panel[0], available[0])
        self.cell = self.insets[self.first].total + np.array([width, self.panel[1]])
        self.size = self._columns_and_rows * (self.cell + _GUTTER) - _GUTTER + self.outer.total

    @property
    def _columns_and_rows(self) -> Floats:
        return np.array([self.columns, self.rows])

    @property
    def _aspect_ratio(self) -> float:
        """The height that suits a panel, as a share of its width."""
        draft = self.contents.drafts[self.first]
        if draft and any(self._rigid):
            return draft.size[1] / draft.size[0]
        return getattr(self.contents.panels[0], "shape", Drawing.shape)

    def _shared_room(self) -> legend.SharedRoom:
        """Return the space that is left for the panels and the legend, after the titles, ticks and gaps."""
        page_size = self.contents.room
        page_width = page_size[0]
        frames = self._columns_and_rows * self.insets[self.first].total + self.outer.total
        gaps = (self._columns_and_rows - 1) * _GUTTER
        width, height = np.maximum(page_size - frames - gaps, _SMALLEST)

        tallest = height
        if not self.contents.paper.fixed:
            # A figure among text should not be much taller than it needs to be. A wide page allows taller rows.
            row_height_limit = max(_ROW_HEIGHT_PER_PAGE_WIDTH * page_width, _ALLOWED_ROW_HEIGHT)
            tallest = min(height, self.rows * row_height_limit)

        aspect_ratio = self._aspect_ratio * self.rows / self.columns
        # A legend below the panels may use the page's whole width, and not only theirs.
        return legend.SharedRoom((width, height), aspect_ratio, tallest, extra_width=max(0.0, page_width - width))

    def _panel_size(self, available: Floats, tallest: float) -> Floats:
        """Return a panel's size within the `available` width and height. All rows together are at most `tallest`."""
        width, height = available
        if all(self._rigid):
            height = min(height, tallest / self.rows, width * self._aspect_ratio)
            width = height / self._aspect_ratio
        elif any(self._rigid) or not self.contents.paper.fixed:
            height = min(height, tallest / self.rows, width * max(self._aspect_ratio, _FLATTEST))
        return np.array([width, height])

    @property
    def block(self) -> Floats:
        """The size of the cells and the legend together."""
        legend_bottom = self.legend.size[1] + self.insets[0].top
        return np.maximum(self.size + self.legend.taken, (0, legend_bottom))

    def merit(self) -> tuple[bool, float]:
        """Return a score that is larger for a better grid.

        First the panels must be wide enough. Then few rows are favoured, since neighbours are easier to compare.
        If no grid has panels that are wide enough, the one with the largest panels is the best.
        """
        width, height = self.panel
        extent = min(width, 2 * height)
        if width + self.insets[self.first].total[0] < _NARROWEST:
            return False, extent / self.rows**0.25
        filled = self.count / (self.rows * self.columns)
        return True, extent / self.rows**1.5 * filled**0.5

    def inside(self, number: int) -> Size:
        """Return the size that this panel has inside its frame."""
        width, height = np.maximum(self.cell - self.insets[number].total, _SMALLEST)
        return float(width), float(height)

    def cells(self, left: float, top: float) -> list[PanelCell]:
        """Return the cells of the grid whose top left corner is here."""
        shares_axes = any(self.outer)
        cells = []
        for number, insets in enumerate(self.insets):
            row, column = divmod(number, self.columns)
            x = left + self.outer.left + column * (self.cell[0] + _GUTTER) + insets.left
            y = top - row * (self.cell[1] + _GUTTER) - self.cell[1] + insets.bottom
            is_lowest = number + self.columns >= self.count
            numbered = (is_lowest, column == 0) if shares_axes else (True, True)
            cells.append(PanelCell(np.array([x, y]), self.inside(number), numbered, self.title_width))
        return cells
