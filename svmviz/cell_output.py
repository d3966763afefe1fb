"""What a notebook shows when a Scene or a Model ends a cell: its picture.

Their `_repr_png_` methods import this module when they are called, so neither class depends on the painters.
"""

from svmviz.errors import SvmVizError
from svmviz.export import subjects
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.paint import output
from svmviz.paint.options import Options
from svmviz.scene import Scene

_SIZE = "16x12cm"
_DPI = 192  # twice the 96 of CSS, so that the picture is sharp on any screen
_WIDTH = 605  # 16 cm in CSS pixels


def _picture(scene: Scene, model: Model | None, note: str = "") -> tuple[bytes, dict[str, int]]:
    """Return the plane as a PNG file, and the width at which a notebook is to show it."""
    options = Options(size=_SIZE, dpi=_DPI)
    panel = subjects.plane_panel(scene, model, options)
    caption = note or subjects.accuracies(scene, model)
    with output.styled(options, scene.math, "png"):
        pages = subjects.page_of([panel], options, scene.title, caption=caption)
        return output.file_bytes(pages, "png", options), {"width": _WIDTH}


def scene_png(scene: Scene) -> tuple[bytes, dict[str, int]]:
    """Return a PNG of the trained scene, and its width. A scene that cannot be trained shows its points and why."""
    try:
        return _picture(scene, train(scene))
    except SvmVizError as refusal:
        return _picture(scene, None, str(refusal))


def model_png(model: Model) -> tuple[bytes, dict[str, int]]:
    """Return a PNG of the model, and its width."""
    return _picture(model.scene, model)
