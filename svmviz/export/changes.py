"""Changes to a scene that are asked for just before it is drawn, by keyword or by flag."""

from typing import Any

from svmviz.multiclass.model import Model
from svmviz.scene import Scene, values
from svmviz.scene.view import filling_aspect


def changed(scene: Scene, changes: dict[str, Any]) -> Scene:
    """New probes that would be out of sight widen the view, unless a view is given too.

    An aspect that was worked out from the points is worked out again for a new view.
    """
    automatic = scene.aspect == filling_aspect(scene.points, scene.view, scene.settings.standardize) != 1
    if automatic and "view" in changes:
        changes = {"aspect": None} | changes
    scene = scene.replace(**changes) if changes else scene
    hidden = "probes" in changes and "view" not in changes and not scene.view.contains(scene.probes).all()
    return scene.replace(view=None) if hidden else scene


def require_focus(scene: Scene, model: Model) -> None:
    """A scene may keep the name of a machine that is gone, but a name that was just typed must be right."""
    if scene.focus is not None:
        values.choice("focus", scene.focus, [machine.name for machine in model.boundaries])
