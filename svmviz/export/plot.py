"""`svmviz.plot`: a scene on Matplotlib Axes, for notebooks and scripts. It changes none of Matplotlib's settings."""

from typing import Any

from matplotlib.axes import Axes

from svmviz.analysis.advice import advice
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
    """Draw a Scene or a Model on `ax`, or on a new figure if that is None, and return the Axes."""
    if ax is not None:
        _require_linear_axes(ax)
    scene, model = _scene_and_model(subject, changes)
    if "math" not in changes:
        scene = options.style.on_scene(scene)
    for note in picture_notes(scene, "python", options.palette):
        warn(note)
    if suggestion := advice(model):
        warn(suggestion.text("python"))

    typeface = fonts.of_style(options.style) | {"math": typesets(scene)}
    if ax is None:
        with fonts.using(**typeface):
            return _plot_on_new_figure(scene, model, options)
    with fonts.using(**fonts.of_matplotlib() | typeface):
        paint_on_axes(ax, scene, model, options)
    return ax


def _require_linear_axes(ax: Any) -> None:
    """Refuse Axes that are not linear in x and y.

    On other Axes a straight boundary would be bent, and margins and distances would be wrong.
    """
    if not isinstance(ax, Axes):
        raise SvmVizError(_("ax must be one Matplotlib Axes, not {value}.").format(value=values.quoted(ax)))
    if ax.name != "rectilinear":
        message = _("plot needs ordinary x and y Axes, and these are {kind}. Make them without a projection.")
        raise SvmVizError(message.format(kind=values.quoted(ax.name)))
    for name, scale in (("x", ax.get_xscale()), ("y", ax.get_yscale())):
        if scale != "linear":
            message = _(
                "plot needs linear Axes, and the {axis} axis has the scale {scale}. Call ax.set_{axis}scale('linear'). "
                "To work in logarithms, train on np.log10 of that feature."
            )
            raise SvmVizError(message.format(axis=name, scale=values.quoted(scale)))


def _scene_and_model(subject: Any, changes: dict[str, Any]) -> tuple[Scene, Model]:
    """Return the scene with the changes, and its model. A model that was handed in is not trained again."""
    if isinstance(subject, Scene):
        scene = changed(subject, changes)
        model = train(scene)
    elif isinstance(subject, Model):
        scene = changed(subject.scene, changes)
        model = subject
        if problem_of(scene) != problem_of(model.scene):
            raise SvmVizError(_("A model's settings cannot change. Call fit again, or plot a Scene."))
    else:
        raise SvmVizError(_("plot needs a Scene or a model. Call load or fit first."))
    if "focus" in changes:
        require_focus(scene, model)
    return scene, model


def _plot_on_new_figure(scene: Scene, model: Model, options: Options) -> Axes:
    """Draw the scene on a new pyplot figure, laid out as an exported page is, and return the plane's Axes."""
    from matplotlib import pyplot  # a notebook shows only the figures that pyplot knows

    panels = [plane_panel(scene, model, options)]
    (laid_out,) = page_of(panels, options, scene.title, caption=accuracies(scene, model))
    figure = pyplot.figure(layout="none", facecolor="white")
    page.fill(figure, laid_out.panels, laid_out.layout)
    return figure.axes[0]
