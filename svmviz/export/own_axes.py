"""A plane on the user's own Axes. Type, ticks and frame are theirs, but for what a style says."""

from dataclasses import replace
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox, ScaledTranslation, offset_copy

from svmviz.arrays import Floats
from svmviz.export.accuracy import accuracies
from svmviz.multiclass.model import Model
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.arrangement import FONTS
from svmviz.paint.layout.paper import TYPE
from svmviz.paint.mpl.legend import add_legend
from svmviz.paint.mpl.picture import paint
from svmviz.paint.options import Options
from svmviz.paint.style import Style
from svmviz.paint.text import fonts
from svmviz.picture import plane
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene

# Points to each of a Picture's pixels: on small Axes lines and markers are drawn finer, within these bounds.
_SCALES = 0.5, 0.75


def paint_on_axes(ax: Axes, scene: Scene, model: Model, options: Options) -> None:
    """The legend and the lines of text below the plane come out of the Axes' own room."""
    style, ink = options.style, mpl.rcParams["text.color"]
    points = np.multiply(ax.get_position(original=True).size, _points(ax))
    scale = float(np.clip(points.max() / 420, *_SCALES))
    font = (style.font_size or mpl.rcParams["font.size"]) / scale
    key_font = (style.font_size or FontProperties(size=mpl.rcParams["legend.fontsize"]).get_size_in_points()) / scale
    palette = replace(style.palette(options.grey, options.paper._replace(scale=scale)), font=font)

    draft = plane.draw(scene, model, tuple(points / scale), palette)
    small = font * FONTS["credit"] / TYPE
    foot = fonts.wrap("\n".join(filter(None, (accuracies(scene, model), draft.credit))), small, points[0] / scale)
    name = 1.5 * font * bool(scene.x_name)
    room = points[0] / scale, max(20.0, points[1] / scale - fonts.height(foot, small) - name)
    vacancy = legend.SharedRoom(room, draft.size[1] / draft.size[0], room[1])
    keys = legend.arrange(draft.legend, vacancy, style.legend, key_font, exact_type=True)
    width, height = np.maximum(np.subtract(room, keys.taken), 20.0)
    picture = plane.draw(scene, model, (width, height), palette)
    paint(ax, picture, scale)
    _restyle(ax, style)
    _name(ax, picture, scale, style)

    under = 7 + (1.5 * font + name) * scale  # the points that Matplotlib's ticks, numbers and axis name take
    if foot:
        below = ax.annotate("", (0, 0), (0, -under - keys.taken[1] * scale), "axes fraction", "offset points", va="top")
        below.set(color=ink, **fonts.typeset(foot, small * scale))
    if keys.keys:
        shown = add_legend(ax, keys, _anchor(ax, keys, scale, under), ink, scale)
        ax.set_anchor({"right": "W", "below": "N"}.get(keys.place, "C"))  # so that unlike neighbours still line up
        right, below_room = np.add(keys.taken, (0, points[1] / scale - room[1])) * scale
        ax.set_axes_locator(_RoomForLegend(shown, right, below_room))


def _points(ax: Any) -> Floats:
    """The size of the figure or subfigure that holds the Axes."""
    return np.array(ax.figure.bbox.size) / ax.figure.dpi * 72


def _anchor(ax: Any, keys: legend.Arrangement, scale: float, under: float) -> Any:
    """A place on the Axes, moved by some points."""
    outside = {"right": ((1, 1), (legend.GAP * scale, 0)), "below": ((0.5, 0), (-keys.size[0] * scale / 2, -under))}
    (across, up), (x, y) = outside.get(keys.place) or (keys.held_at, (1 - 2 * keys.held_at) * legend.INSET * scale)
    return offset_copy(ScaledTranslation(across, up, ax.transAxes), ax.get_figure(root=True), x, y, "points")


def _restyle(ax: Axes, style: Style) -> None:
    said = style.model_fields_set
    if "ticks" in said:
        ax.tick_params("both", **dict.fromkeys(("left", "bottom", "labelleft", "labelbottom"), style.ticks))
    if "grid" in said:
        ax.grid(style.grid)
    for side, spine in ax.spines.items():
        if "frame" in said:
            spine.set_visible(side in frame.SIDES[style.frame])
        spine.set_linewidth(style.frame_width or spine.get_linewidth())
    family = list(fonts.families("0−")) if style.font else None
    numbers = {"labelsize": style.font_size, "labelfontfamily": family, "width": style.frame_width}
    ax.tick_params("both", **{name: value for name, value in numbers.items() if value})


def _name(ax: Axes, picture: Picture, scale: float, style: Style) -> None:
    """Each keeps the weight that the user's settings gave it, and the size too unless the style has one."""
    title = ax.set_title(picture.title) if picture.title else ax.title  # the user's may stand left or right
    names = (title, picture.title, 0), (ax.xaxis.label, picture.x_name, 0), (ax.yaxis.label, picture.y_name, 1)
    for lettering, text, along in names:
        if text:
            size = float(lettering.get_fontsize())
            if style.font_size:
                size = style.font_size * (frame.TITLE_FONT / TYPE if lettering is title else 1)
            with fonts.using(weight=lettering.get_fontweight()):
                lettering.set(
                    **fonts.typeset(fonts.wrap(text, size, max(picture.size[along] * scale, 12 * size)), size)
                )


class _RoomForLegend:
    """Places the Axes in a part of their slot, so that their legend reaches neither a neighbour nor the edge."""

    def __init__(self, shown: Legend, right: float, below: float) -> None:
        self.legend, self.points = shown, np.array([right, below])

    def __call__(self, ax: Any, renderer: object) -> Bbox:
        slot = ax.get_position(original=True)
        if ax.get_legend() is not self.legend:  # cleared, or replaced by the user's own
            return slot
        right, below = np.minimum(self.points / _points(ax), np.multiply(slot.size, 0.8))
        return Bbox.from_extents(slot.x0, slot.y0 + below, slot.x1 - right, slot.y1)

    def get_subplotspec(self) -> object:
        """`tight_layout` asks for this."""
        return self.legend.axes.get_subplotspec() if self.legend.axes else None
