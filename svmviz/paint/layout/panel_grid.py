"""Equal cells for a page's panels, and room for their legend. Lengths are in a Picture's pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.frame import Insets
from svmviz.paint.layout.panels import Drawing, Panel, Size
from svmviz.paint.layout.paper import Paper
from svmviz.paint.style import Style
from svmviz.picture.shapes import Key, Picture

_GUTTER = 16.0
# One row of panels sits well among text up to this share of the page's width, or this height.
_TALLEST_SHARE, _TALLEST = 0.72, 400.0
_NARROWEST = 200.0  # below this, a panel's labels crowd it


class Cell(NamedTuple):
    """The room for one panel, inside its ticks and names."""

    corner: Floats
    size: Size
    numbered: tuple[bool, bool]  # whether its x and y axes are numbered and named, or a neighbour's serve


class Contents(NamedTuple):
    """What is to be arranged, and in what."""

    panels: Sequence[Panel]
    drafts: Sequence[Picture | None]  # each panel at about its size; None for a Drawing
    keys: Sequence[Key]
    room: Size
    paper: Paper
    style: Style

    def insets(self) -> list[Insets]:
        """Each cell's, then the grid's. Planes line up; if all show one view, they share their axes."""
        own = [frame.insets(draft, self.style) if draft else Insets() for draft in self.drafts]
        planes = {number: draft for number, draft in enumerate(self.drafts) if draft and draft.axes}
        common = Insets(*np.max([Insets(), *(own[number] for number in planes)], axis=0))
        if len(planes) == len(own) and len({(each.view, each.x_name, each.y_name) for each in planes.values()}) == 1:
            return [Insets(top=common.top)] * len(own) + [common._replace(top=0.0)]
        return [common if number in planes else insets for number, insets in enumerate(own)] + [Insets()]


class PanelGrid:
    """The first plane sets the cells' shape."""

    def __init__(self, contents: Contents, insets: Sequence[Insets], columns: int) -> None:
        panels, drafts, keys, room, paper, style = contents
        self.count, self.columns, self.rows = len(panels), columns, math.ceil(len(panels) / columns)
        self.fixed = paper.fixed  # so another row of panels would not make them larger
        *self.insets, self.outer = insets
        # Planes and finished Pictures keep their proportions. The others take whatever room they get.
        rigid = [
            bool(draft and draft.axes) or isinstance(panel, Picture)
            for panel, draft in zip(panels, drafts, strict=True)
        ]
        self.first = rigid.index(True) if any(rigid) else 0
        draft, around = drafts[self.first], self.insets[self.first].total
        shape = draft.size[1] / draft.size[0] if draft and any(rigid) else getattr(panels[0], "shape", Drawing.shape)

        counts = np.array([columns, self.rows])
        free = np.maximum(room - self.outer.total - counts * (around + _GUTTER) + _GUTTER, 20.0)
        tallest = free[1] if paper.fixed else min(free[1], self.rows * max(_TALLEST_SHARE * room[0], _TALLEST))
        space = legend.Vacancy((free[0], free[1]), shape * self.rows / columns, tallest)
        self.legend = legend.arrange(keys, space, style.legend, true_type=paper.true_type)
        width, height = np.maximum(free - self.legend.taken, 20.0) / counts
        if any(rigid) or not paper.fixed:
            height = min(height, tallest / self.rows, width * (shape if all(rigid) else max(shape, 0.6)))
        self.cell = around + np.array([height / shape if all(rigid) else width, height])
        self.size = counts * (self.cell + _GUTTER) - _GUTTER + self.outer.total

    @property
    def block(self) -> Floats:
        """The size of the cells and the legend together."""
        reach = self.legend.size[1] + self.insets[0].top
        return np.maximum(self.size + self.legend.taken, (0, reach))

    def merit(self) -> tuple[bool, float]:
        """Panels side by side are easier to compare, so of the grids that are wide enough, flat ones are favoured."""
        width, height = self.inside(0)
        filled = self.count / (self.rows * self.columns)
        return self.fixed or self.cell[0] >= _NARROWEST, min(width, 2 * height) / self.rows**1.5 * filled**0.5

    def inside(self, number: int) -> Size:
        width, height = np.maximum(self.cell - self.insets[number].total, 20.0)
        return float(width), float(height)

    def cells(self, left: float, top: float) -> list[Cell]:
        cells = []
        for number, insets in enumerate(self.insets):
            row, column = divmod(number, self.columns)
            x = left + self.outer.left + column * (self.cell[0] + _GUTTER) + insets.left
            y = top - row * (self.cell[1] + _GUTTER) - self.cell[1] + insets.bottom
            own = not any(self.outer)
            numbered = own or number + self.columns >= self.count, own or column == 0
            cells.append(Cell(np.array([x, y]), self.inside(number), numbered))
        return cells
