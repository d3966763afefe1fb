"""Where everything goes on a page. Lengths are in a Picture's pixels, from the page's bottom left corner.

A panel is one of:

- a function from a size to a Picture, such as `lambda size: plane.draw(scene, model, size, options.palette)`.
  It is asked for the size that the page has left for it, so type and lines keep their proper weight;
- a finished Picture, which is enlarged or reduced to fit;
- a `Drawing`, which draws whatever it likes on a Matplotlib SubFigure.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from matplotlib.figure import SubFigure

from svmviz.arrays import Floats
from svmviz.paint import fonts, frame, legend
from svmviz.paint.options import Paper
from svmviz.picture.shapes import Key, Picture

Size = tuple[float, float]

TITLE_FONT = 17.0
_GUTTER = 16.0
# Titles and names wrap to the size of their plane, which in turn depends on how many lines they take.
_MOST_ATTEMPTS = 8
# One row of panels sits well among text up to this share of the page's width, or this height.
_TALLEST_SHARE, _TALLEST = 0.72, 400.0
_NARROWEST = 200.0  # below this, a panel's labels crowd it
# Several panels are drawn finer than one, as long as the type can be read: this many points to a pixel.
_FINER, _FINEST = 0.82, 0.6


@dataclass(frozen=True)
class Drawing:
    """Axes made with `subfigure.subplots()` or `add_subplot()` are kept clear of each other and of the edges."""

    draw: Callable[[SubFigure], object]
    shape: float = 0.68  # the height that suits it, as a share of its width


Panel = Picture | Drawing | Callable[[Size], Picture]


class Cell(NamedTuple):
    """The room for one panel, inside its ticks and names."""

    corner: Floats
    size: Size
    numbered: tuple[bool, bool]  # whether its x and y axes are numbered and named, or a neighbour's serve


@dataclass(frozen=True)
class Layout:
    size: Size
    scale: float  # points to a pixel
    cells: list[Cell]
    legend: legend.Arrangement
    legend_corner: Floats  # its top left
    title: str
    title_centre: float
    credit: str
    edge: float  # between the page's edge and the title or the credit

    def on_sheet(self, size: Size, corner: Size) -> "Layout":
        """The same as a part of a larger page."""
        cells = [cell._replace(corner=cell.corner + corner) for cell in self.cells]
        return replace(self, size=size, cells=cells, legend_corner=self.legend_corner + corner, title="", credit="")


def lay_out(
    panels: Sequence[Panel], paper: Paper, title: str = "", columns: int = 0, keys: Sequence[Key] | None = None
) -> Layout:
    """Without `columns`, the best number is found. The legend has room for `keys`, or else for the panels' own."""
    if len(panels) > 1:
        paper = paper._replace(scale=max(_FINEST, _FINER * paper.scale))
    edge = 18.0 if paper.fixed else 4.0
    width, height = (length - 2 * edge for length in paper.pixels)
    drafts = [picture_of(panel, (0.7 * width / min(len(panels), 2), 0.7 * height)) for panel in panels]
    pictures = [draft for draft in drafts if draft]
    title = fonts.wrap(title, TITLE_FONT, width / fonts.SLACK)
    credit = fonts.wrap(
        next((each.credit for each in pictures if each.credit), ""), frame.CREDIT_FONT, width / fonts.SLACK
    )
    above, below = (
        fonts.height(text, font) + 8 * bool(text) for text, font in ((title, TITLE_FONT), (credit, frame.CREDIT_FONT))
    )
    room = width, max(height - above - below, height / 3)
    keys = keys_of(pictures) if keys is None else keys
    counts = [columns] if columns else range(1, len(panels) + 1)
    margins = _margins(drafts)
    grids = (_Grid(panels, drafts, margins, keys, room, count, paper.fixed) for count in counts)
    grid = max(grids, key=_Grid.merit)
    for attempt in range(_MOST_ATTEMPTS):
        drafts = [draft and fitted(draft, grid.inside(number)) for number, draft in enumerate(drafts)]
        needed = np.maximum(_margins(drafts), margins if attempt else 0)  # from now on they only grow, and so settle
        if np.array_equal(needed, margins):
            break
        margins = [frame.Insets(*row) for row in needed.tolist()]
        grid = _Grid(panels, drafts, margins, keys, room, grid.columns, paper.fixed)

    first = grid.margins[0]
    block = np.maximum(grid.size + grid.legend.taken, (0, grid.legend.size[1] + first.top))
    size = paper.pixels if paper.fixed else (paper.pixels[0], block[1] + above + below + 2 * edge)
    left, top = (size[0] - block[0]) / 2, (size[1] + block[1] + below - above) / 2
    if grid.legend.beside:
        corner = left + grid.size[0] + legend.GAP, top - first.top
    else:
        spare = size[0] - grid.legend.size[0]
        corner = min((spare + first.left + grid.outer.left) / 2, spare - edge), top - grid.size[1] - legend.GAP
    reach = fonts.SLACK * fonts.width(title, TITLE_FONT) / 2 + edge
    centre = float(np.clip(left + (grid.size[0] + first.left + grid.outer.left) / 2, reach, size[0] - reach))
    return Layout(size, paper.scale, grid.cells(left, top), grid.legend, np.array(corner), title, centre, credit, edge)


def keys_of(pictures: Sequence[Picture]) -> list[Key]:
    """Every picture's legend in one, each entry in its fullest form."""
    keys: dict[str, Key] = {}
    for key in (key for picture in pictures for key in picture.legend):
        keys[key.text] = max(keys.get(key.text, key), key, key=lambda each: len(each.samples))
    return list(keys.values())


def picture_of(panel: Panel, size: Size) -> Picture | None:
    return None if isinstance(panel, Drawing) else panel if isinstance(panel, Picture) else panel(size)


def fitted(picture: Picture, room: Size) -> Picture:
    zoom = min(np.divide(room, picture.size))
    return replace(picture, size=(picture.size[0] * zoom, picture.size[1] * zoom))


class _Grid:
    """Equal cells in so many columns, and the legend. The first plane sets the cells' shape."""

    def __init__(
        self,
        panels: Sequence[Panel],
        drafts: Sequence[Picture | None],
        margins: Sequence[frame.Insets],
        keys: Sequence[Key],
        room: Size,
        columns: int,
        fixed: bool,
    ) -> None:
        self.count, self.columns, self.rows = len(panels), columns, math.ceil(len(panels) / columns)
        *self.margins, self.outer = margins
        # Planes and finished Pictures keep their proportions. The others take whatever room they get.
        rigid = [
            bool(draft and draft.axes) or isinstance(panel, Picture)
            for panel, draft in zip(panels, drafts, strict=True)
        ]
        first = rigid.index(True) if any(rigid) else 0
        draft, around = drafts[first], self.margins[first].total
        shape = draft.size[1] / draft.size[0] if draft and any(rigid) else getattr(panels[0], "shape", Drawing.shape)

        counts = np.array([columns, self.rows])
        free = np.maximum(room - self.outer.total - counts * (around + _GUTTER) + _GUTTER, 40.0)
        tallest = free[1] if fixed else min(free[1], self.rows * max(_TALLEST_SHARE * room[0], _TALLEST))
        self.legend = legend.arrange(keys, (free[0], free[1]), shape * self.rows / columns, tallest)
        width, height = np.maximum(free - self.legend.taken, 20.0) / counts
        if any(rigid) or not fixed:
            height = min(height, tallest / self.rows, width * (shape if all(rigid) else max(shape, 0.6)))
        self.cell = around + np.array([height / shape if all(rigid) else width, height])
        self.size = counts * (self.cell + _GUTTER) - _GUTTER + self.outer.total

    def merit(self) -> tuple[bool, float]:
        """Panels side by side are easier to compare, so of the grids that are wide enough, flat ones are favoured."""
        width, height = self.inside(0)
        filled = self.count / (self.rows * self.columns)
        return self.cell[0] >= _NARROWEST, min(width, 2 * height) / self.rows**1.5 * filled**0.5

    def inside(self, number: int) -> Size:
        width, height = np.maximum(self.cell - self.margins[number].total, 20.0)
        return float(width), float(height)

    def cells(self, left: float, top: float) -> list[Cell]:
        cells = []
        for number, margins in enumerate(self.margins):
            row, column = divmod(number, self.columns)
            x = left + self.outer.left + column * (self.cell[0] + _GUTTER) + margins.left
            y = top - row * (self.cell[1] + _GUTTER) - self.cell[1] + margins.bottom
            own = not any(self.outer)
            numbered = own or number + self.columns >= self.count, own or column == 0
            cells.append(Cell(np.array([x, y]), self.inside(number), numbered))
        return cells


def _margins(drafts: Sequence[Picture | None]) -> list[frame.Insets]:
    """Each cell's margins, then the grid's. Planes line up; if all show one view, they share their axes."""
    own = [frame.margins(draft) if draft else frame.Insets() for draft in drafts]
    planes = {number: draft for number, draft in enumerate(drafts) if draft and draft.axes}
    common = frame.Insets(*np.max([frame.Insets(), *(own[number] for number in planes)], axis=0))
    if len(planes) == len(drafts) and len({(each.view, each.x_name, each.y_name) for each in planes.values()}) == 1:
        return [frame.Insets(top=common.top)] * len(drafts) + [common._replace(top=0.0)]
    return [common if number in planes else margins for number, margins in enumerate(own)] + [frame.Insets()]
