"""Lays panels out on one page, with one title, one legend and one credit. Lengths are in a Picture's pixels.

A panel is one of:

- a function from a size to a Picture, such as `lambda size: plane.draw(scene, model, size, options.palette)`.
  It is asked for the size that the page has left for it, so type and lines keep their proper weight;
- a finished Picture, which is enlarged or reduced to fit;
- a `Drawing`, which draws whatever it likes on a Matplotlib SubFigure.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from svmviz.paint import fonts, frame, legend
from svmviz.paint.options import Paper
from svmviz.paint.picture_matplotlib import paint
from svmviz.picture.palette import PALETTES, blend
from svmviz.picture.shapes import Key, Picture

Size = tuple[float, float]

_EDGE, _GUTTER, _TITLE_FONT = 8.0, 16.0, 17.0
_INK = PALETTES["light"].ink
# Beyond this share of the page's width, one row of panels is too high to sit well among text.
_TALLEST_ROW = 0.72
# A diagram or a chart that is narrower than this is better placed on a row of its own.
_NARROWEST = 170.0


@dataclass(frozen=True)
class Drawing:
    """Axes made with `subfigure.subplots()` or `add_subplot()` are kept clear of each other and of the edges."""

    draw: Callable[[SubFigure], object]
    shape: float = 0.68  # the height that suits it, as a share of its width


Panel = Picture | Drawing | Callable[[Size], Picture]


@dataclass(frozen=True)
class Layout:
    """Where everything goes. Places are measured from the page's bottom left corner."""

    size: Size
    cell: Size  # of each panel, with its margins
    corners: list[Size]  # of each cell
    margins: list[frame.Margins]
    legend: legend.Arrangement
    legend_corner: Size
    title_height: float
    credit: str

    def room(self, number: int) -> Size:
        left, right, bottom, top = self.margins[number]
        return max(20.0, self.cell[0] - left - right), max(20.0, self.cell[1] - bottom - top)


def compose(figure: Figure, panels: Sequence[Panel], paper: Paper, title: str = "", columns: int = 0) -> None:
    """Size the figure and fill it. Without `columns`, the number is the one that makes the panels largest."""
    fill(figure, panels, lay_out(panels, paper, title, columns), paper, title)


def lay_out(
    panels: Sequence[Panel], paper: Paper, title: str = "", columns: int = 0, keys: Sequence[Key] | None = None
) -> Layout:
    """Room is kept for these legend keys, or else for the panels' own."""
    width, height = (length - 2 * _edge(paper) for length in paper.pixels)
    guess = width / min(len(panels), 2) * 0.7, height * 0.7
    drafts = [_picture(panel, guess) for panel in panels]
    pictures = [draft for draft in drafts if draft]
    credit = fonts.wrap(next((each.credit for each in pictures if each.credit), ""), frame.CREDIT_FONT, width)
    above = fonts.height(_wrapped_title(title, paper), _TITLE_FONT) + 6 if title else 0.0
    below = fonts.height(credit, frame.CREDIT_FONT) + 8 if credit else 0.0
    height = max(height - above - below, height / 3)
    keys = keys_of(pictures) if keys is None else keys
    margins = _margins(drafts)

    def plan(count: int) -> tuple[legend.Arrangement, Size]:
        return _plan(panels, drafts, margins, keys, (width, height), count, paper.fixed)

    columns = columns or max(range(1, len(panels) + 1), key=lambda count: _merit(plan(count)[1], count, len(panels)))
    arrangement, cell = plan(columns)
    if any(each.title or each.x_name or each.y_name for each in pictures):  # they wrap to the final size
        room = Layout((0, 0), cell, [], margins, arrangement, (0, 0), 0, "").room
        margins = _margins([draft and _fitted(draft, room(number)) for number, draft in enumerate(drafts)])
        arrangement, cell = plan(columns)

    rows = math.ceil(len(panels) / columns)
    grid = np.multiply(cell, (columns, rows)) + _GUTTER * np.array([columns - 1, rows - 1])
    block = grid + arrangement.taken
    block[1] = max(block[1], arrangement.size[1] + margins[0].top)
    size = paper.pixels if paper.fixed else (paper.pixels[0], block[1] + above + below + 2 * _edge(paper))
    left, top = (size[0] - block[0]) / 2, (size[1] + block[1] + below - above) / 2
    corners = [
        (left + number % columns * (cell[0] + _GUTTER), top - cell[1] - number // columns * (cell[1] + _GUTTER))
        for number in range(len(panels))
    ]
    if arrangement.beside:
        corner = left + grid[0] + legend.GAP, top - margins[0].top
    else:
        centred = (size[0] + margins[0].left - margins[0].right - arrangement.size[0]) / 2
        corner = min(centred, size[0] - _edge(paper) - arrangement.size[0]), top - grid[1] - legend.GAP
    return Layout(size, cell, corners, margins, arrangement, corner, above, credit)


def keys_of(pictures: Sequence[Picture]) -> list[Key]:
    """Every picture's legend in one, each entry in its fullest form."""
    keys: dict[str, Key] = {}
    for key in (key for picture in pictures for key in picture.legend):
        keys[key.text] = max(keys.get(key.text, key), key, key=lambda each: len(each.samples))
    return list(keys.values())


def _edge(paper: Paper) -> float:
    return 2 * _EDGE if paper.fixed else _EDGE / 2


def _wrapped_title(title: str, paper: Paper) -> str:
    return fonts.wrap(title, _TITLE_FONT, 0.96 * paper.pixels[0])


def _picture(panel: Panel, size: Size) -> Picture | None:
    return None if isinstance(panel, Drawing) else panel if isinstance(panel, Picture) else panel(size)


def _fitted(picture: Picture, room: Size) -> Picture:
    zoom = min(np.divide(room, picture.size))
    return replace(picture, size=(picture.size[0] * zoom, picture.size[1] * zoom))


def _margins(drafts: Sequence[Picture | None]) -> list[frame.Margins]:
    """Planes all get the same margins, so that they line up."""
    own = [frame.margins(draft) if draft else frame.Margins() for draft in drafts]
    planes = [bool(draft and draft.axes) for draft in drafts]
    common = frame.Margins(*np.max([frame.Margins(), *(m for m, p in zip(own, planes, strict=True) if p)], axis=0))
    return [common if plane else margins for margins, plane in zip(own, planes, strict=True)]


def _plan(
    panels: Sequence[Panel],
    drafts: Sequence[Picture | None],
    margins: Sequence[frame.Margins],
    keys: Sequence[Key],
    room: Size,
    columns: int,
    fixed: bool,
) -> tuple[legend.Arrangement, Size]:
    """The legend and the size of a cell, for this many columns. The first plane sets the cells' shape."""
    counts = np.array([columns, math.ceil(len(panels) / columns)])
    first = next((number for number, draft in enumerate(drafts) if draft and draft.axes), 0)
    panel, draft, (left, right, bottom, top) = panels[first], drafts[first], margins[first]
    rigid = draft is not None and (draft.axes or panel is draft)
    shape = draft.size[1] / draft.size[0] if draft and rigid else getattr(panel, "shape", Drawing.shape)
    around = np.array([left + right, bottom + top])
    free = np.maximum(np.subtract(room, counts * (around + _GUTTER) - _GUTTER), 40.0)
    tallest = free[1] if fixed else min(free[1], counts[1] * max(_TALLEST_ROW * room[0], 400))
    arrangement = legend.arrange(keys, (free[0], free[1]), shape * counts[1] / counts[0], tallest)
    width, height = np.maximum(free - arrangement.taken, 20.0) / counts
    height = min(height, tallest / counts[1], width * shape if rigid or not fixed else math.inf)
    if rigid and all(each and (each.axes or each is panel) for each in drafts):
        width = height / shape
    return arrangement, (width + around[0], height + around[1])


def _merit(cell: Size, columns: int, count: int) -> tuple[bool, float]:
    """Panels side by side are easier to compare, so of the grids that are wide enough, flat ones are favoured."""
    rows = math.ceil(count / columns)
    return cell[0] >= _NARROWEST, min(cell[0], 1.5 * cell[1]) / rows**1.1 * (count / (rows * columns)) ** 0.5


def fill(figure: Figure, panels: Sequence[Panel], layout: Layout, paper: Paper, title: str = "") -> None:
    page = np.array(layout.size)
    figure.set_size_inches(*(page * paper.scale / 72))
    painted: list[tuple[Axes, Picture]] = []
    for number, panel in enumerate(panels):
        room, (left, _right, bottom, _top) = layout.room(number), layout.margins[number]
        corner = np.add(layout.corners[number], (left, bottom))
        if isinstance(panel, Drawing):
            panel.draw(_subfigure(figure, corner / page, room / page))
        elif drawn := _picture(panel, room):
            picture = _fitted(drawn, room)
            ax = figure.add_axes((*(corner + np.subtract(room, picture.size) / 2) / page, *picture.size / page))
            paint(ax, drawn, paper.scale * picture.size[0] / drawn.size[0])
            frame.add_frame(ax, picture, paper.scale)
            painted.append((ax, picture))
    if any(isinstance(panel, Drawing) for panel in panels):
        _settle(figure)
    ink = painted[0][1].ink if painted else _INK
    if keys := keys_of([picture for _ax, picture in painted]):
        corner = ScaledTranslation(*np.divide(layout.legend_corner, page), figure.transFigure)
        legend.add_legend(painted[0][0], layout.legend.showing(keys), corner, ink, paper.scale)
    if title := _wrapped_title(title, paper):
        top = layout.corners[0][1] + layout.cell[1] + layout.title_height
        style = fonts.literal(title, _TITLE_FONT * paper.scale)
        figure.suptitle(title, y=(page[1] - _edge(paper) if paper.fixed else top) / page[1], color=ink, **style)
    if layout.credit:
        style = fonts.literal(layout.credit, frame.CREDIT_FONT * paper.scale)
        figure.text(
            0.5,
            _edge(paper) / page[1],
            layout.credit,
            ha="center",
            va="bottom",
            color=blend(ink, "#ffffff", 0.3),
            **style,
        )


def _subfigure(figure: Figure, corner: Sequence[float], size: Sequence[float]) -> SubFigure:
    """Matplotlib places a SubFigure only as a cell of a grid: here, the middle one of nine."""
    figure.set_layout_engine("constrained", h_pad=0.03, w_pad=0.03)
    (x, y), (width, height) = corner, size
    ratios = {"width_ratios": [x, width, 1 - x - width], "height_ratios": [1 - y - height, height, y]}
    return figure.add_subfigure(figure.add_gridspec(3, 3, wspace=0, hspace=0, **ratios)[1, 1], facecolor="none")


def _settle(figure: Figure) -> None:
    """Give the Drawings' texts their fonts, let Matplotlib arrange their Axes, and fix the result."""
    for subfigure in figure.subfigs:
        for ax in subfigure.axes:
            ax.get_xticklabels(), ax.get_yticklabels()  # tick labels get their words only when asked
        for text in subfigure.findobj(Text):
            if len(names := fonts.families(text.get_text())) > 1:
                text.set(fontfamily=list(names), fontweight="normal", fontstyle="normal")
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    # The last digits of the engine's answers vary from run to run, and would change the file's bytes.
    for subfigure in figure.subfigs:
        subfigure.bbox_relative.set_points(subfigure.bbox_relative.get_points().round(5))
    for ax in figure.axes:
        if ax.get_figure(root=False) is not figure:
            ax.set_position(tuple(np.round(ax.get_position(original=True).bounds, 5)))
