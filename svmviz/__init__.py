"""See how multiclass support vector machines divide the plane.

The names in `__all__` are the public interface. The subpackages are free to change.
"""

from typing import TYPE_CHECKING, Any

import svmviz.multiclass  # noqa: F401  (the strategies register, and only then can a Scene be made)
from svmviz.errors import SvmVizError
from svmviz.files import load, save
from svmviz.multiclass.training import fit
from svmviz.picture.partition import regions
from svmviz.scene import Scene

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from svmviz.multiclass.model import Model

__all__ = ["Scene", "SvmVizError", "fit", "load", "plot", "regions", "save"]


def plot(
    scene_or_model: "Scene | Model",
    ax: "Axes | None" = None,
    *,
    view: Any = None,
    layers: Any = None,
    probes: Any = None,
    size: str | None = None,
    style: Any = None,
    grey: bool = False,
    **changes: Any,
) -> "Axes":
    """Draw a scene, or a model without training it again, and return the Matplotlib Axes.

    ax: the Axes to draw on. Without it, a new figure is made in this `size`: "slide", "column", "page" (the default),
        or any such as "11x7cm".
    style: the path of a style file, or a dict with its keys.
    view: (x0, x1, y0, y1).
    layers: a list of all the layers to show, or switches such as {"margins": True}.
    probes: places (p, 2) to mark, with arrows to the boundaries.
    grey: black and white, for a photocopier.
    changes: any other keyword of Scene, such as title or focus; for a scene, also its settings.
    """
    from svmviz.files.style_file import load_style
    from svmviz.paint import options, plot

    given = {"view": view, "layers": layers, "probes": probes}
    changes |= {name: value for name, value in given.items() if value is not None}
    return plot.plot(scene_or_model, ax, options.Options(size=size, grey=grey, style=load_style(style)), changes)
