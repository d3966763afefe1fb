"""What web/hosts/playground.js needs of a host: the stage with its controls, for a notebook or a course page."""

from functools import cache
from typing import Any

from svmviz.course.presets import PRESETS, preset
from svmviz.i18n import N_, _
from svmviz.live.setup import STAGE, setup
from svmviz.modules import css
from svmviz.scene import Scene, to_dict

_FOLDS = {
    N_("Layers"): ["all_layers"],
    N_("Table of points"): ["points"],
    N_("Classes"): ["classes"],
    N_("Test points"): ["testing"],
    N_("Titles and notes"): ["title", "x_name", "y_name", "math", "annotations"],
}


def layout(height: int | None = None) -> dict[str, Any]:
    """Return the words, the style sheets, the stage's options and the folds, in the current language."""
    return {
        "setup": setup(),
        "css": css(),
        "stage": STAGE | {"embedded": True, "height": height, "hint": None},
        "folds": [[_(title), names] for title, names in _FOLDS.items()],
    }


def embed_data(scene: Scene) -> dict[str, Any]:
    """Return all that web/hosts/embed_page.js needs to show this scene."""
    words = {"open": _("Open in the full app"), "silent": _("The svmviz server does not answer. Trying again…")}
    return layout() | {"scene": to_dict(scene), "example": example_of(scene), "words": words}


def example_of(scene: Scene) -> list[str] | None:
    """Return the example whose points these are, so that the menu can name it. None if there is none."""
    name = _examples().get(scene.points.tobytes())
    return [name] if name else None


@cache
def _examples() -> dict[bytes, str]:
    return {preset(name).points.tobytes(): name for name in PRESETS}
