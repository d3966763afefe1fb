"""The panels of a comparison: the same points and view under different settings."""

from collections.abc import Mapping
from typing import Any

from svmviz.i18n import _
from svmviz.multiclass.plan import machine_names
from svmviz.numerals import short
from svmviz.registry import SETTINGS
from svmviz.scene import Scene
from svmviz.scene.edits import tuned
from svmviz.scene.settings import panel_settings

# What the Compare page shows for a scene that has no panels of its own.
DEFAULT_PANELS: tuple[Mapping[str, Any], ...] = (
    {"strategy": "ovo"},
    {"strategy": "ovr"},
    {"strategy": "hierarchical"},
)


def panel_scenes(scene: Scene) -> list[Scene]:
    """One scene for each panel. Unless it has a title of its own, it is titled with what sets it apart."""
    panels = [scene.replace(**{"title": "", **changes}, panels=()) for changes in scene.panels or DEFAULT_PANELS]
    settings = [panel.settings for panel in panels]
    differing = [name for name in panel_settings() if len({getattr(each, name) for each in settings}) > 1]
    # Panels are alike: one machine is shown alone in all of them, or in none.
    focus = scene.focus if scene.focus and all(scene.focus in machine_names(p).values() for p in panels) else None
    return [panel.replace(title=panel.title or _title(panel, scene, differing), focus=focus) for panel in panels]


def _title(panel: Scene, scene: Scene, differing: list[str]) -> str:
    """Another kernel than the scene's takes the scene's γ and coef0, so its title says where they are not its usual."""
    own = panel.settings
    unusual = tuned(panel, own.kernel) if own.kernel != scene.settings.kernel else []
    shown = [name for name in panel_settings() if name in (*differing, *unusual) and own.applies(name)]
    names = ["kernel", *shown] if unusual and "kernel" not in shown else shown or ["strategy"]
    return " · ".join(_setting(name, own.in_force(name)) for name in names)


def _setting(name: str, value: Any) -> str:
    setting = SETTINGS[name]
    if setting.kind == "choice":
        return _(setting.options[value])
    if isinstance(value, str):
        shown = _(setting.options[value]).lower()
    elif isinstance(value, Mapping):
        shown = ", ".join(f"{label}: {short(weight, 4)}" for label, weight in value.items())
    elif isinstance(value, tuple):
        shown = _("your own")
    else:
        shown = _("none") if value is None else short(value, 4)
    return f"{_(setting.symbol or setting.title)} = {shown}"
