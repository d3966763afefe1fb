"""Equal cells for a page's panels, and room for their legend. Lengths are in a Picture's pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.frame import Insets
from svmviz.paint.layout.panels import Drawing, Panel, Size
from svmviz.paint.paper import Paper
from svmviz.paint.style import Style
from svmviz.picture.shapes import Key, Picture

_GUTTER = 16.0  # between two cells
# One row of panels sits well among text if its height is at most this share of the page's width, or _TALLEST.
_TALLEST_SHARE = 0.72
_TALLEST = 400.0
_NARROWEST = 200.0  # below this, a panel's labels crowd it
_SMALLEST = 20.0  # no length is made smaller, so that a page that is too small can still be measured


class PanelCell(NamedTuple):
    """The room for one panel, inside its ticks and names."""

    corner: Floats
    size: Size
    numbered: tuple[bool, bool]  # whether its x and y axes have numbers and names; otherwise a neighbour's serve


class Contents(NamedTuple):
    """What is to be arranged, and the room for it."""

    panels: Sequence[Panel]
    drafts: Sequence[Picture | None]  # each panel at about its final size; None for a Drawing
    keys: Sequence[Key]
    room: Size
    paper: Paper
    style: Style

    def insets(self) -> list[Insets]:
        """Return the insets of each cell, and then those of the whole grid.

        All planes get the same insets, so that they line up. If they all show one view, they share their axes.
        """
        needed = [frame.insets(draft, self.style) if draft else Insets() for draft in self.drafts]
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
        self.legend = legend.arrange(contents.keys, room, contents.style.legend, exact_type=contents.paper.exact_type)
        self.cell = self.insets[self.first].total + self._panel_size(room)
        self.size = self._counts * (self.cell + _GUTTER) - _GUTTER + self.outer.total

    @property
    def _counts(self) -> Floats:
        return np.array([self.columns, self.rows])

    @property
    def _shape(self) -> float:
        """The height that suits a panel, as a share of its width."""
        draft = self.contents.drafts[self.first]
        if draft and any(self._rigid):
            return draft.size[1] / draft.size[0]
        return getattr(self.contents.panels[0], "shape", Drawing.shape)

    def _shared_room(self) -> legend.SharedRoom:
        """Return the room for the panels and the legend, without frames and gutters."""
        page_room = self.contents.room
        frames = self._counts * (self.insets[self.first].total + _GUTTER)
        width, height = np.maximum(page_room - self.outer.total - frames + _GUTTER, _SMALLEST)
        tallest = height
        if not self.contents.paper.fixed:
            tallest = min(height, self.rows * max(_TALLEST_SHARE * page_room[0], _TALLEST))
        shape = self._shape * self.rows / self.columns
        return legend.SharedRoom((width, height), shape, tallest, extra_width=max(0.0, page_room[0] - width))

    def _panel_size(self, room: legend.SharedRoom) -> Floats:
        width, height = np.maximum(np.subtract(room.size, self.legend.taken), _SMALLEST) / self._counts
        if all(self._rigid):
            height = min(height, room.tallest / self.rows, width * self._shape)
            width = height / self._shape
        elif any(self._rigid) or not self.contents.paper.fixed:
            height = min(height, room.tallest / self.rows, width * max(self._shape, 0.6))
        return np.array([width, height])

    @property
    def block(self) -> Floats:
        """The size of the cells and the legend together."""
        legend_bottom = self.legend.size[1] + self.insets[0].top
        return np.maximum(self.size + self.legend.taken, (0, legend_bottom))

    def merit(self) -> tuple[bool, float]:
        """Return a score that is larger for a better grid.

        First the panels must be wide enough. Then few rows are favoured, since neighbours are easier to compare.
        """
        width, height = self.inside(0)
        filled = self.count / (self.rows * self.columns)
        # On paper of a fixed height, another row would not make the panels larger.
        is_wide_enough = self.contents.paper.fixed or self.cell[0] >= _NARROWEST
        return is_wide_enough, min(width, 2 * height) / self.rows**1.5 * filled**0.5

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
            cells.append(PanelCell(np.array([x, y]), self.inside(number), numbered))
        return cells
