"""Changes to a scene that are asked for just before it is drawn, by keyword or by flag."""

from typing import Any

from svmviz.multiclass.model import Model
from svmviz.scene import Scene, values
from svmviz.scene.view import filling_aspect


def changed(scene: Scene, changes: dict[str, Any]) -> Scene:
    """Return the scene with these changes, framed so that new probes and test points are in sight.

    A view among the changes is kept as it is. An aspect that was worked out from the points is worked out again for it.
    """
    if not changes:
        return scene
    if "view" in changes:
        if _has_automatic_aspect(scene):
            changes = {"aspect": None} | changes
        return scene.replace(**changes)
    scene = scene.replace(**changes)
    hides_probes = "probes" in changes and not scene.view.contains(scene.probes).all()
    hides_test_points = "test" in changes and not scene.view.contains(scene.test_points).all()
    return scene.replace(view=None) if hides_probes or hides_test_points else scene


def require_focus(scene: Scene, model: Model) -> None:
    """Refuse a `focus` that names no machine. A saved scene may keep an old name, but a typed one must be right."""
    if scene.focus is not None:
        values.choice("focus", scene.focus, [machine.name for machine in model.boundaries])


def _has_automatic_aspect(scene: Scene) -> bool:
    return scene.aspect != 1 and scene.aspect == filling_aspect(scene.points, scene.view, scene.settings.standardize)
