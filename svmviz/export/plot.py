"""`svmviz.plot`: a scene on Matplotlib Axes, for notebooks and scripts. It changes none of Matplotlib's settings."""

from typing import Any

from matplotlib.axes import Axes

from svmviz.errors import SvmVizError, warn
from svmviz.export.accuracy import accuracies
from svmviz.export.changes import changed, require_focus
from svmviz.export.own_axes import paint_on_axes
from svmviz.export.subjects import page_of, plane_panel
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.paint.mpl import page
from svmviz.paint.options import Options
from svmviz.paint.text import fonts
from svmviz.picture.captions.maths import typesets
from svmviz.picture.captions.notes import picture_notes
from svmviz.scene import Scene, values
from svmviz.scene.scene import problem_of


def plot(subject: Any, ax: Any, options: Options, changes: dict[str, Any]) -> Axes:
    if ax is not None and not isinstance(ax, Axes):
        raise SvmVizError(_("ax must be one Matplotlib Axes, not {value}.").format(value=values.quoted(ax)))
    scene, model = _scene_and_model(subject, changes)
    if "math" not in changes:
        scene = options.style.on_scene(scene)
    for note in picture_notes(scene, "python", options.palette):
        warn(note)
    if ax is not None:
        with fonts.using(**fonts.of_matplotlib() | fonts.of_style(options.style), math=typesets(scene)):
            paint_on_axes(ax, scene, model, options)
        return ax
    from matplotlib import pyplot  # a notebook shows only the figures that pyplot knows

    with fonts.using(**fonts.of_style(options.style), math=typesets(scene)):
        (laid_out,) = page_of([plane_panel(scene, model, options)], options, scene.title, 0, accuracies(scene, model))
        figure = pyplot.figure(layout="none", facecolor="white")
        page.fill(figure, *laid_out)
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
