"""Paints panels on one Matplotlib figure, with one title, one legend and one credit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from svmviz.arrays import Floats
from svmviz.paint.layout import frame
from svmviz.paint.layout.arrangement import PageLayout, PageText
from svmviz.paint.layout.panels import Drawing, Panel, keys_of
from svmviz.paint.mpl.legend_matplotlib import add_legend
from svmviz.paint.mpl.picture import paint
from svmviz.paint.text import fonts
from svmviz.picture.style.palette import PALETTES, blend


class Page(NamedTuple):
    """Laid out, and ready for either painter."""

    panels: Sequence[Panel]
    layout: PageLayout

    def figure(self) -> Figure:
        fill(figure := Figure(), *self)
        return figure


def fill(figure: Figure, panels: Sequence[Panel], layout: PageLayout) -> None:
    page, scale = np.array(layout.size), layout.scale
    figure.set_size_inches(*page * scale / 72 + 1e-9)  # a PNG's size is rounded down
    placed, axes = list(layout.placed(panels)), []
    for each in placed:
        axes.append(ax := figure.add_axes((*each.corner / page, *each.framed.size / page)))
        paint(ax, each.picture, scale * each.zoom)
        frame.add_frame(ax, each.framed, scale, each.numbered, layout.style)
    for panel, cell in zip(panels, layout.cells, strict=True):
        if isinstance(panel, Drawing):
            panel.draw(_subfigure(figure, cell.corner / page, cell.size / page))
    if figure.subfigs:
        _settle(figure)
    ink = placed[0].picture.ink if placed else PALETTES["light"].ink
    if layout.legend.keys and (keys := keys_of([each.picture for each in placed])):
        x, y = layout.legend_anchor / page
        anchor = ScaledTranslation(x, y, figure.transFigure)  # type: ignore[arg-type]
        add_legend(axes[0], layout.legend.showing(keys), anchor, ink, scale)
    for paragraph in layout.paragraphs:
        lettering = figure.suptitle("") if paragraph.role == "title" else figure.text(0, 0, "")
        x, y = paragraph.at / page
        lettering.set(x=x, y=y, ha=paragraph.align, va="top", color=colour_of(paragraph, ink))
        lettering.set(**fonts.typeset(paragraph.text, paragraph.font * scale))


def colour_of(paragraph: PageText, ink: str) -> str:
    return blend(ink, "#ffffff", 0.25) if paragraph.role == "credit" else ink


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
            if not text.get_parse_math() and len(names := fonts.families(text.get_text())) > 1:
                text.set(fontfamily=list(names), fontweight="normal", fontstyle="normal")
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    # The last digits of the engine's answers vary from run to run, and would change the file's bytes.
    for subfigure in figure.subfigs:
        subfigure.bbox_relative.set_points(subfigure.bbox_relative.get_points().round(5))
    for ax in figure.axes:
        if ax.get_figure(root=False) is not figure:
            ax.set_position(tuple(np.round(ax.get_position(original=True).bounds, 5)))
