"""What web/hosts/playground.js needs of a host: the stage with its controls, for a notebook or a course page."""

from functools import cache
from typing import Any

from svmviz.course.presets import PRESETS, preset
from svmviz.i18n import N_, _
from svmviz.live.setup import STAGE, setup
from svmviz.modules import css
from svmviz.scene import Scene

_FOLDS = {
    N_("Layers"): ["layers"],
    N_("Table of points"): ["points"],
    N_("Classes"): ["classes"],
    N_("Test points"): ["testing"],
    N_("Titles and notes"): ["title", "x_name", "y_name", "math", "annotations"],
}


def layout(height: int | None = None) -> dict[str, Any]:
    return {
        "setup": setup(),
        "css": css(),
        "stage": STAGE | {"embedded": True, "height": height, "hint": None},
        "folds": [[_(title), names] for title, names in _FOLDS.items()],
    }


def example_of(scene: Scene) -> list[str] | None:
    """So that the menu names an example that was handed in as a scene."""
    name = _examples().get(scene.points.tobytes())
    return [name] if name else None


@cache
def _examples() -> dict[bytes, str]:
    return {preset(name).points.tobytes(): name for name in PRESETS}
