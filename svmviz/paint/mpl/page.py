"""Paints panels on one Matplotlib figure, with one title, one legend and one credit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from svmviz.arrays import Floats
from svmviz.paint.layout.arrangement import PageLayout, PageText
from svmviz.paint.layout.panels import Drawing, Panel, Size, keys_of
from svmviz.paint.mpl.frame import add_frame
from svmviz.paint.mpl.legend import add_legend
from svmviz.paint.mpl.picture import paint
from svmviz.paint.text import fonts
from svmviz.picture.style.palette import PALETTES, blend
from svmviz.progress import report_progress


class LaidOutPage(NamedTuple):
    """Panels that are laid out, and ready for Matplotlib or TikZ."""

    panels: Sequence[Panel]
    layout: PageLayout

    def figure(self) -> Figure:
        figure = Figure()
        fill(figure, self.panels, self.layout)
        return figure


def fill(figure: Figure, panels: Sequence[Panel], layout: PageLayout) -> None:
    """Give the figure the layout's size, and paint the panels, their legend and the layout's paragraphs on it."""
    page_size = np.array(layout.size)
    set_size(figure, layout.size, layout.scale)
    placed_pictures = list(layout.placed(panels))
    axes = []
    for placed in placed_pictures:
        report_progress()
        ax = figure.add_axes((*placed.corner / page_size, *placed.framed.size / page_size))
        paint(ax, placed.picture, layout.scale * placed.zoom)
        add_frame(ax, placed, layout.scale, layout.style)
        axes.append(ax)

    for panel, cell in zip(panels, layout.cells, strict=True):
        if isinstance(panel, Drawing):
            panel.draw(_subfigure(figure, cell.corner / page_size, cell.size / page_size))
    if any(isinstance(panel, Drawing) for panel in panels):
        _settle(figure)

    pictures = [placed.picture for placed in placed_pictures]
    ink = pictures[0].ink if pictures else PALETTES["light"].ink
    keys = keys_of(pictures)
    if layout.legend.keys and keys:
        x, y = layout.legend_anchor / page_size
        anchor = ScaledTranslation(x, y, figure.transFigure)  # type: ignore[arg-type]
        add_legend(axes[0], layout.legend.showing(keys), anchor, ink, layout.scale)
    write(figure, layout.paragraphs, layout.size, layout.scale, ink)


def set_size(figure: Figure, size: Size, scale: float) -> None:
    """Give the figure this size in pixels, at `scale` points to a pixel."""
    figure.set_size_inches(*np.array(size) * scale / 72 + 1e-9)  # a PNG's size is rounded down


def write(figure: Figure, paragraphs: Iterable[PageText], page_size: Size, scale: float, ink: str) -> None:
    """Write the paragraphs on a figure of this size in pixels. The first title is the figure's own."""
    for paragraph in paragraphs:
        is_first_title = paragraph.role == "title" and not figure.get_suptitle()
        text = figure.suptitle("") if is_first_title else figure.text(0, 0, "")
        x, y = np.divide(paragraph.at, page_size)
        text.set(x=x, y=y, ha=paragraph.align, va="top", color=colour_of(paragraph, ink))
        with paragraph.typeface():
            if paragraph.role == "formula":  # Matplotlib's "top" would be that of ordinary letters
                baseline = paragraph.at[1] - fonts.ascent(paragraph.text, paragraph.font)
                text.set(y=baseline / page_size[1], va="baseline")
            text.set(**fonts.typeset(paragraph.text, paragraph.font * scale, bold=paragraph.role == "heading"))


def colour_of(paragraph: PageText, ink: str) -> str:
    return blend(ink, "#ffffff", share=0.25) if paragraph.role == "credit" else ink


def _subfigure(figure: Figure, corner: Floats, size: Floats) -> SubFigure:
    """Return a SubFigure at this place, in shares of the figure. It is the middle cell of a grid of nine."""
    figure.set_layout_engine("constrained", h_pad=0.03, w_pad=0.03)
    x, y = corner
    width, height = size
    columns = [x, width, 1 - x - width]
    rows = [1 - y - height, height, y]
    grid = figure.add_gridspec(3, 3, wspace=0, hspace=0, width_ratios=columns, height_ratios=rows)
    return figure.add_subfigure(grid[1, 1], facecolor="none")


def _settle(figure: Figure) -> None:
    """Give the Drawings' texts their fonts, let Matplotlib arrange their Axes, and fix the result."""
    for subfigure in figure.subfigs:
        for ax in subfigure.axes:  # tick labels get their words only when they are asked for
            ax.get_xticklabels()
            ax.get_yticklabels()
        for text in subfigure.findobj(Text):
            families = () if text.get_parse_math() else fonts.families(text.get_text())
            if len(families) > 1:
                text.set(fontfamily=list(families), fontweight="normal", fontstyle="normal")
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    # The last digits of the engine's answers vary from run to run, and would change the file's bytes.
    for subfigure in figure.subfigs:
        subfigure.bbox_relative.set_points(subfigure.bbox_relative.get_points().round(5))
    for ax in figure.axes:
        if ax.get_figure(root=False) is not figure:
            ax.set_position(tuple(np.round(ax.get_position(original=True).bounds, 5)))
