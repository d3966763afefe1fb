"""A plane on the user's own Axes. Type, ticks and frame are theirs, but for what a style says."""

from dataclasses import replace
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox, ScaledTranslation, offset_copy

from svmviz.arrays import Floats
from svmviz.export.accuracy import accuracies
from svmviz.multiclass.model import Model
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.arrangement import FONTS
from svmviz.paint.mpl.legend import add_legend
from svmviz.paint.mpl.picture import paint
from svmviz.paint.options import Options
from svmviz.paint.paper import TYPE
from svmviz.paint.style import Style
from svmviz.paint.text import fonts
from svmviz.picture import plane
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene

# Points to each of a Picture's pixels. On small Axes lines and markers are drawn finer, within these bounds.
_FINEST_SCALE = 0.5
_COARSEST_SCALE = 0.75
_USUAL_SIDE = 420  # pixels of a Picture along the Axes' longer side
_SMALLEST_SIDE = 20.0
_TICK_ROOM = 7  # points that Matplotlib leaves for a tick and the space after it


def paint_on_axes(ax: Axes, scene: Scene, model: Model, options: Options) -> None:
    """Paint the plane on the Axes. The legend and the lines of text below it come out of the Axes' own room."""
    style = options.style
    points = np.multiply(ax.get_position(original=True).size, _figure_points(ax))
    scale = float(np.clip(points.max() / _USUAL_SIDE, _FINEST_SCALE, _COARSEST_SCALE))
    # From here on, lengths are in a Picture's pixels.
    width, height = points / scale
    font = (style.font_size or mpl.rcParams["font.size"]) / scale
    palette = replace(style.palette(options.grey, options.paper._replace(scale=scale)), font=font)
    draft = plane.draw(scene, model, (width, height), palette)

    foot_font = font * FONTS["credit"] / TYPE
    foot_lines = [line for line in (accuracies(scene, model), draft.credit) if line]
    foot = fonts.wrap("\n".join(foot_lines), foot_font, width)
    name_height = 1.5 * font if scene.x_name else 0.0
    room = width, max(_SMALLEST_SIDE, height - fonts.height(foot, foot_font) - name_height)
    arrangement = _arrange_legend(draft, room, style, scale)

    plane_width, plane_height = np.maximum(np.subtract(room, arrangement.taken), _SMALLEST_SIDE)
    picture = plane.draw(scene, model, (plane_width, plane_height), palette)
    paint(ax, picture, scale)
    _restyle(ax, style)
    _add_names(ax, picture, scale, style)

    ink = mpl.rcParams["text.color"]
    under_axis = _TICK_ROOM + (1.5 * font + name_height) * scale  # points
    if foot:
        drop = under_axis + arrangement.taken[1] * scale
        text = ax.annotate("", (0, 0), (0, -drop), "axes fraction", "offset points", va="top")
        text.set(color=ink, **fonts.typeset(foot, foot_font * scale))
    if arrangement.keys:
        shown = add_legend(ax, arrangement, _legend_anchor(ax, arrangement, scale, under_axis), ink, scale)
        # The plane keeps to the side away from its legend, so that neighbours with other legends still line up.
        ax.set_anchor({"right": "W", "below": "N"}.get(arrangement.position, "C"))
        right, below = np.add(arrangement.taken, (0, height - room[1])) * scale
        ax.set_axes_locator(_RoomForLegend(shown, right, below))


def _figure_points(ax: Any) -> Floats:
    """Return the size, in points, of the figure or subfigure that holds the Axes."""
    return np.array(ax.figure.bbox.size) / ax.figure.dpi * 72


def _arrange_legend(draft: Picture, room: tuple[float, float], style: Style, scale: float) -> legend.Arrangement:
    points = style.font_size or FontProperties(size=mpl.rcParams["legend.fontsize"]).get_size_in_points()
    shared = legend.SharedRoom(room, aspect_ratio=draft.size[1] / draft.size[0], tallest=room[1])
    return legend.arrange(draft.legend, shared, style.legend, points / scale, exact_type=True)


def _legend_anchor(ax: Any, arrangement: legend.Arrangement, scale: float, under_axis: float) -> Any:
    """Return the transform whose origin is the legend's corner: a place on the Axes, moved by some points."""
    place: Any
    shift: Any
    if arrangement.position == "right":
        place = (1, 1)
        shift = (legend.GAP * scale, 0)
    elif arrangement.position == "below":
        place = (0.5, 0)
        shift = (-arrangement.size[0] * scale / 2, -under_axis)
    else:
        place = arrangement.held_at
        shift = (1 - 2 * place) * legend.INSET * scale
    on_axes = ScaledTranslation(place[0], place[1], ax.transAxes)
    return offset_copy(on_axes, ax.get_figure(root=True), shift[0], shift[1], "points")


def _restyle(ax: Axes, style: Style) -> None:
    """Change the Axes' ticks, grid and frame, but only in what the style names."""
    named = style.model_fields_set
    if "ticks" in named:
        ax.tick_params("both", **dict.fromkeys(("left", "bottom", "labelleft", "labelbottom"), style.ticks))
    if "grid" in named:
        ax.grid(style.grid)
    if "frame" in named:
        for side, spine in ax.spines.items():
            spine.set_visible(side in frame.SIDES[style.frame])
    if style.frame_width:
        ax.spines[:].set_linewidth(style.frame_width)
        ax.tick_params("both", width=style.frame_width)
    if style.font_size:
        ax.tick_params("both", labelsize=style.font_size)
    if style.font:
        ax.tick_params("both", labelfontfamily=list(fonts.families("0−")))


def _add_names(ax: Axes, picture: Picture, scale: float, style: Style) -> None:
    """Write the title and the axes' names. Each keeps the user's weight, and their size unless the style has one."""
    width, height = np.multiply(picture.size, scale)
    if picture.title:
        title = ax.set_title(picture.title)  # the user's settings may put it on the left or the right
        size = style.font_size * frame.TITLE_FONT / TYPE if style.font_size else None
        _write(title, picture.title, size, width)
    if picture.x_name:
        _write(ax.xaxis.label, picture.x_name, style.font_size, width)
    if picture.y_name:
        _write(ax.yaxis.label, picture.y_name, style.font_size, height)


def _write(artist: Text, text: str, size: float | None, room: float) -> None:
    size = size or float(artist.get_fontsize())
    with fonts.using(weight=artist.get_fontweight()):
        lines = fonts.wrap(text, size, max(room, 12 * size))
        artist.set(**fonts.typeset(lines, size))


class _RoomForLegend:
    """Places the Axes in a part of their slot, so that their legend reaches neither a neighbour nor the edge."""

    def __init__(self, shown: Legend, right: float, below: float) -> None:
        self.legend = shown
        self.points = np.array([right, below])  # what the Axes give up

    def __call__(self, ax: Any, renderer: object) -> Bbox:
        slot = ax.get_position(original=True)
        if ax.get_legend() is not self.legend:  # cleared, or replaced by the user's own
            return slot
        right, below = np.minimum(self.points / _figure_points(ax), np.multiply(slot.size, 0.8))
        return Bbox.from_extents(slot.x0, slot.y0 + below, slot.x1 - right, slot.y1)

    def get_subplotspec(self) -> object:
        """`tight_layout` asks for this."""
        return self.legend.axes.get_subplotspec() if self.legend.axes else None
