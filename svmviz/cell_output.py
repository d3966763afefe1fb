"""What a notebook shows when a Scene or a Model ends a cell: its picture.

The methods are attached from here, since neither class knows of the painters.
"""

from typing import Any

from svmviz.errors import SvmVizError
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import train
from svmviz.scene import Scene

_SIZE, _DPI, _WIDTH = "16x12cm", 192, 605  # the width in CSS pixels, of which an inch has 96: sharp on any screen


def _picture(scene: Scene, model: Model | None, note: str = "") -> tuple[bytes, dict[str, int]]:
    from svmviz.export import subjects
    from svmviz.paint import output
    from svmviz.paint.options import Options

    options = Options(size=_SIZE, dpi=_DPI)
    panel, caption = subjects.plane_panel(scene, model, options), note or subjects.accuracies(scene, model)
    with output.styled(options, scene.math, "png"):
        pages = subjects.page_of([panel], options, scene.title, caption=caption)
        return output.file_bytes(pages, "png", options), {"width": _WIDTH}


def _of_scene(scene: Scene) -> Any:
    """A scene that cannot be trained still shows its points, with the reason."""
    try:
        return _picture(scene, train(scene))
    except SvmVizError as refusal:
        return _picture(scene, None, str(refusal))


def attach() -> None:
    Scene._repr_png_ = _of_scene  # type: ignore[attr-defined]
    Model._repr_png_ = lambda model: _picture(model.scene, model)  # type: ignore[attr-defined]
