"""Gives Matplotlib Axes a legend, whose samples are painted with the brush that painted the plane."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerBase
from matplotlib.lines import Line2D
from matplotlib.transforms import Transform

from svmviz.paint.layout import legend
from svmviz.paint.mpl.picture import Brush
from svmviz.paint.text import fonts
from svmviz.picture.shapes import Key


def add_legend(ax: Axes, arrangement: legend.Arrangement, anchor: Transform, ink: str, scale: float) -> Legend:
    """Add the legend and return it. The corner by which the arrangement is held stands at the origin of `anchor`."""
    rim = legend.RIM if arrangement.inside else 0.0
    handles: list[Any] = list(arrangement.keys)
    inside = arrangement.inside
    corner: Any = arrangement.position if inside else "upper left"
    shown = ax.legend(
        handles,
        ["key"] * len(arrangement.keys),
        handler_map={Key: _Sample(scale * arrangement.zoom)},
        loc=corner,
        bbox_to_anchor=(0, 0),
        bbox_transform=anchor,
        ncols=arrangement.columns,
        fontsize=arrangement.font * scale,
        frameon=inside,
        fancybox=False,
        framealpha=0.9,
        edgecolor="none",
        borderpad=rim,
        borderaxespad=-rim,
        handlelength=legend.SAMPLE,
        handleheight=0.7,
        handletextpad=legend.PAD,
        labelspacing=legend.ROW_SPACE,
        columnspacing=legend.COLUMN_SPACE,
    )
    for artist, key, text in zip(shown.get_texts(), arrangement.keys, arrangement.texts, strict=True):
        artist.set(color=ink if key.samples else "none", **fonts.typeset(text, arrangement.font * scale))
    return shown


class _Sample(HandlerBase):
    """Draws the sample of one key."""

    def __init__(self, scale: float) -> None:
        super().__init__()
        self.scale = scale

    def create_artists(self, shown: Legend, key: Any, *box: Any) -> list[Artist]:
        """Return the artists of one key's sample. Matplotlib calls this with the box that the sample may fill."""
        _left, _bottom, width, height, font, transform = box
        brush = Brush(transform, np.zeros(2), np.full(2, self.scale), self.scale)
        centre = np.array([width, height]) / 2
        half = np.array([width, legend.SAMPLE_HEIGHT * font]) / 2
        shapes = legend.sample_shapes(key, centre, half)
        return [artist for shape in shapes for artist in brush.artists(shape)] or [Line2D([], [])]
