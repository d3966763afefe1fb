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
    """Return one scene for each panel. A panel without a title of its own is titled with what sets it apart."""
    plain = scene.replace(title="", panels=(), show_panels=None)
    panels = [plain.replace(**changes) for changes in scene.panels or DEFAULT_PANELS]
    differing = [name for name in panel_settings() if len({getattr(panel.settings, name) for panel in panels}) > 1]
    # A machine is shown alone in all the panels, or in none.
    in_every_panel = scene.focus and all(scene.focus in machine_names(panel).values() for panel in panels)
    focus = scene.focus if in_every_panel else None
    return [panel.replace(title=panel.title or _title(panel, scene, differing), focus=focus) for panel in panels]


def _title(panel: Scene, scene: Scene, differing: list[str]) -> str:
    """Return a title that gives the panel's value of each setting that differs among the panels."""
    settings = panel.settings
    # A panel with another kernel inherits the scene's γ and coef0. The title shows them if they are not its defaults.
    inherited = tuned(panel, settings.kernel) if settings.kernel != scene.settings.kernel else []
    names = [name for name in panel_settings() if name in (*differing, *inherited) and settings.applies(name)]
    if inherited and "kernel" not in names:
        names.insert(0, "kernel")
    return " · ".join(_setting(name, settings.in_force(name)) for name in names or ["strategy"])


def _setting(name: str, value: Any) -> str:
    """Return one setting as a title shows it, such as "RBF" or "C = 10"."""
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
