"""`svmviz.plot`: a scene on Matplotlib Axes, for notebooks and scripts. It changes none of Matplotlib's settings."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox, ScaledTranslation, offset_copy

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.paint import fonts, frame, legend, page
from svmviz.paint.changes import changed, require_focus
from svmviz.paint.export import plane_panel
from svmviz.paint.layout import lay_out
from svmviz.paint.options import Options
from svmviz.paint.picture_matplotlib import paint
from svmviz.picture import plane
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene, values
from svmviz.scene.scene import problem_of

# Points to each of a Picture's pixels: on small Axes everything is drawn finer, within these bounds.
_SCALES = 0.5, 0.75
_TICKS_ROOM, _NAME_ROOM = 22.0, 15.0  # the points below Axes that Matplotlib's numbers and axis name take


def plot(subject: Any, ax: Any, options: Options, changes: dict[str, Any]) -> Axes:
    if ax is not None and not isinstance(ax, Axes):
        raise SvmVizError(_("ax must be one Matplotlib Axes, not {value}.").format(value=values.quoted(ax)))
    scene, model = _scene_and_model(subject, changes)
    if ax is not None:
        _on_axes(ax, scene, model, options)
        return ax
    from matplotlib import pyplot  # a notebook shows only the figures that pyplot knows

    panels = [plane_panel(scene, model, options)]
    layout = lay_out(panels, options.paper, scene.title)
    figure = pyplot.figure(layout="none", facecolor="white")
    page.fill(figure, panels, layout)
    return figure.axes[0]


def _scene_and_model(subject: Any, changes: dict[str, Any]) -> tuple[Scene, Model]:
    if not isinstance(subject, Scene | Model):
        raise SvmVizError(_("plot needs a Scene or a model. Call load or fit first."))
    scene = changed(subject if isinstance(subject, Scene) else subject.scene, changes)
    if isinstance(subject, Model) and problem_of(scene) != problem_of(subject.scene):
        raise SvmVizError(_("A model's settings cannot change. Call fit again, or plot a Scene."))
    model = subject if isinstance(subject, Model) else train(scene)
    if "focus" in changes:
        require_focus(scene, model)
    return scene, model


def _on_axes(ax: Axes, scene: Scene, model: Model, options: Options) -> None:
    """Ticks and frame keep the user's style. The legend and the credit come out of the Axes' own room."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    points = np.multiply(ax.get_position(original=True).size, _points(ax))
    scale = float(np.clip(points.max() / 420, *_SCALES))
    draft = plane.draw(scene, model, tuple(points / scale), options.palette)
    credit = fonts.wrap(draft.credit, frame.CREDIT_FONT, points[0] / scale)
    foot = fonts.height(credit, frame.CREDIT_FONT) + _NAME_ROOM / scale * bool(scene.x_name)
    room = points[0] / scale, max(20.0, points[1] / scale - foot)
    keys = legend.arrange(draft.legend, room, draft.size[1] / draft.size[0], room[1])
    width, height = np.maximum(np.subtract(room, keys.taken), 20.0)
    picture = plane.draw(scene, model, (width, height), options.palette)
    paint(ax, picture, scale)
    _name(ax, picture, scale)

    under = _TICKS_ROOM + _NAME_ROOM * bool(picture.x_name)
    if credit:
        place, style = (0, -under - keys.taken[1] * scale), fonts.literal(credit, frame.CREDIT_FONT * scale)
        ax.annotate(credit, (0, 0), place, "axes fraction", "offset points", va="top", color=picture.ink, **style)
    if keys.keys:
        x, y = (legend.GAP * scale, 0.0) if keys.beside else (-keys.size[0] * scale / 2, -under)
        across, up = (1, 1) if keys.beside else (0.5, 0)
        anchor = ScaledTranslation(across, up, ax.transAxes)  # type: ignore[arg-type]
        shown = legend.add_legend(ax, keys, offset_copy(anchor, figure, x, y, "points"), picture.ink, scale)
        ax.set_anchor("W" if keys.beside else "N")  # so that neighbours with unlike legends still line up
        ax.set_axes_locator(_RoomForLegend(shown, keys.taken[0] * scale, (keys.taken[1] + foot) * scale))


def _points(ax: Any) -> Floats:
    """The size of the figure or subfigure that holds the Axes."""
    return np.array(ax.figure.bbox.size) / ax.figure.dpi * 72


def _name(ax: Axes, picture: Picture, scale: float) -> None:
    names = (ax.title, picture.title, 0), (ax.xaxis.label, picture.x_name, 0), (ax.yaxis.label, picture.y_name, 1)
    for lettering, text, along in names:
        if text:
            size = float(lettering.get_fontsize())
            lines = fonts.wrap(text, size, max(picture.size[along] * scale, 12 * size))
            lettering.set(text=lines, **fonts.literal(lines, size))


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
