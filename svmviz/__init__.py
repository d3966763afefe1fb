"""See how multiclass support vector machines divide the plane.

The names in `__all__`, and `Classifier`, are the public interface. The subpackages are free to change.
What needs Shapely, a plotting library, scikit-learn or anywidget imports it when it is first used.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from svmviz.errors import SvmVizError, SvmVizWarning
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import fit
from svmviz.registry import SETTINGS
from svmviz.scene import Scene
from svmviz.scene.idle import warn_of_idle

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from svmviz.analysis.tuning import tune
    from svmviz.bridge import Classifier as Classifier
    from svmviz.course.practice.sheet import practice_sheet
    from svmviz.files import load, save
    from svmviz.notebook.widget import Playground
    from svmviz.picture.regions.partition import regions

# These are imported when they are first used.
_HOMES = {
    "practice_sheet": "course.practice.sheet",
    "tune": "analysis.tuning",
    "Classifier": "bridge",
    "load": "files",
    "save": "files",
    "regions": "picture.regions.partition",
}

__all__ = [
    "Scene",
    "SvmVizError",
    "SvmVizWarning",
    "example",
    "fit",
    "from_sklearn",
    "load",
    "playground",
    "plot",
    "practice_sheet",
    "regions",
    "save",
    "tune",
]


def example(
    name: str,
    count: int | None = None,
    noise: float | None = None,
    seed: int | None = None,
    test_count: int | None = None,
    **changes: Any,
) -> Scene:
    """Return one of the app's examples, such as "moons" or "iris".

    An unknown name is refused with a list of them all.

    count, test_count: the training and the test points in each class, for an example that is generated.
    noise, seed: how widely they scatter, and which ones are drawn.
    changes: any keyword of Scene.
    """
    from svmviz.course.presets import preset

    scene = preset(name, count, noise, seed, test_count).replace(**changes)
    warn_of_idle(scene, changes)
    return scene


def from_sklearn(fitted: Any, X: Any = None, y: Any = None, features: Any = (0, 1), at: Any = None) -> Model:
    """Return a fitted scikit-learn classifier as a model, for `plot`, `regions`, `predict` and `explain`.

    It is not refitted.

    X, y: the points to draw, usually those that it was fitted on. A `Classifier` knows its own.
    features: the two features of the plane, by number or name.
    at: where the other features are held: a row of X, or some of them by number or name.
        By default each is held at its mean, and a category at its commonest value.
    """
    from svmviz import bridge

    return bridge.from_sklearn(fitted, X, y, features, at)


def playground(scene: Scene | None = None, **options: Any) -> "Playground":
    """Return the app's live plane as a notebook widget. `widget.scene` and `widget.model` give what was drawn.

    options: its `height` in pixels, and its `language`, "en" or "zh".
    """
    from svmviz.notebook.widget import Playground

    return Playground(scene, **options)


def plot(
    scene_or_model: "Scene | Model | Any",
    *unnamed: Any,
    ax: "Axes | None" = None,
    view: Any = None,
    layers: Any = None,
    probes: Any = None,
    size: str | None = None,
    style: Any = None,
    grey: bool = False,
    X: Any = None,
    y: Any = None,
    features: Any = None,
    at: Any = None,
    **changes: Any,
) -> "Axes":
    """Draw a scene, or a model without training it again, and return the Matplotlib Axes.

    unnamed: the Axes, as in plot(scene, ax); or X and y, as in plot(svc, X, y).
    ax: the Axes to draw on. Without it, a new figure is made in this `size`: "slide", "column", "page" (the default),
        or any such as "11x7cm".
    style: the path of a style file, or a dict with its keys.
    view: (x0, x1, y0, y1).
    layers: a list of all the layers to show, or switches such as {"margins": True}.
    probes: places (p, 2) to mark, with arrows to the boundaries.
    grey: black and white, for a photocopier.
    X, y: for a fitted scikit-learn classifier, the points to draw and their classes.
    features, at: for such a classifier, the two columns of X to draw, and the values at which the others are held.
    changes: any other keyword of Scene, such as title or focus; for a scene, also its settings.
    """
    from svmviz.export import plot
    from svmviz.files.style_file import load_style
    from svmviz.paint import options

    subject = scene_or_model
    ax, X, y = _named_arguments(subject, unnamed, {"ax": ax, "X": X, "y": y})
    if hasattr(subject, "fit"):
        subject = from_sklearn(subject, X, y, (0, 1) if features is None else features, at)
    elif isinstance(subject, Scene | Model) and any(value is not None for value in (X, y, features, at)):
        raise SvmVizError(
            _("X, y, features and at go with a scikit-learn classifier. A scene or a model has its own points.")
        )
    if hasattr(subject, "with_test") and changes.get("test") is not None:
        subject = subject.with_test(changes.pop("test"))  # scikit-learn's test points are projected like X
    display = {"view": view, "layers": layers, "probes": probes}
    changes |= {name: value for name, value in display.items() if value is not None}
    axes = plot.plot(subject, ax, options.Options(size=size, grey=grey, style=load_style(style)), changes)
    if isinstance(subject, Scene) and (settings := {key: changes[key] for key in changes if key in SETTINGS}):
        warn_of_idle(subject.replace(**settings), settings)
    return axes


def _named_arguments(subject: Any, unnamed: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, Any, Any]:
    """Return the ax, X and y of a call to `plot`, whether they were given by name or by position."""
    from matplotlib.axes import Axes

    is_estimator = hasattr(subject, "fit")  # as every classifier of scikit-learn's has
    starts_with_points = is_estimator and len(unnamed) > 0 and not isinstance(unnamed[0], Axes | None)
    names = ["X", "y", "ax"] if starts_with_points else ["ax"]
    by_position = dict(zip(names, unnamed, strict=False))
    is_given_twice = any(named[name] is not None for name in by_position)
    is_drawable = is_estimator or isinstance(subject, Scene | Model)
    if len(unnamed) > len(names) or is_given_twice or (unnamed and not is_drawable):
        raise SvmVizError(_("Call plot(scene), plot(fit(X, y)) or plot(classifier, X, y). Give the Axes as ax=ax."))
    arguments = named | by_position
    return arguments["ax"], arguments["X"], arguments["y"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
    return getattr(import_module(f"svmviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *(name for name in _HOMES if name in __all__ or find_spec("sklearn"))]
