"""Paints panels on one Matplotlib figure, with one title, one legend and one credit."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from svmviz.arrays import Floats
from svmviz.paint import fonts, frame, legend
from svmviz.paint.layout import TITLE_FONT, Drawing, Layout, Panel, fitted, keys_of, picture_of
from svmviz.paint.picture_matplotlib import paint
from svmviz.picture.palette import PALETTES, blend
from svmviz.picture.shapes import Picture


def fill(figure: Figure, panels: Sequence[Panel], layout: Layout) -> None:
    page, scale = np.array(layout.size), layout.scale
    figure.set_size_inches(*page * scale / 72 + 1e-9)  # a PNG's size is rounded down
    painted: list[tuple[Axes, Picture]] = []
    for panel, (corner, room, numbered) in zip(panels, layout.cells, strict=True):
        if isinstance(panel, Drawing):
            panel.draw(_subfigure(figure, corner / page, room / page))
        elif drawn := picture_of(panel, room):
            picture = fitted(drawn, room)
            ax = figure.add_axes((*(corner + np.subtract(room, picture.size) / 2) / page, *picture.size / page))
            paint(ax, drawn, scale * picture.size[0] / drawn.size[0])
            frame.add_frame(ax, picture, scale, numbered)
            painted.append((ax, picture))
    if figure.subfigs:
        _settle(figure)
    ink = painted[0][1].ink if painted else PALETTES["light"].ink
    if keys := keys_of([picture for _ax, picture in painted]):
        x, y = layout.legend_corner / page
        anchor = ScaledTranslation(x, y, figure.transFigure)  # type: ignore[arg-type]
        legend.add_legend(painted[0][0], layout.legend.showing(keys), anchor, ink, scale)
    edge = layout.edge / page[1]
    if layout.title:
        style = fonts.literal(layout.title, TITLE_FONT * scale)
        figure.suptitle(layout.title, x=layout.title_centre / page[0], y=1 - edge, color=ink, **style)
    if layout.credit:
        style = fonts.literal(layout.credit, frame.CREDIT_FONT * scale)
        figure.text(0.5, edge, layout.credit, ha="center", va="bottom", color=blend(ink, "#ffffff", 0.25), **style)


def _subfigure(figure: Figure, corner: Floats, size: Floats) -> SubFigure:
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
