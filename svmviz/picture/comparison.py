"""The panels of a comparison: the same points and view under different settings."""

from collections.abc import Mapping
from typing import Any

from svmviz.i18n import _
from svmviz.numerals import short
from svmviz.scene import Scene, Settings
from svmviz.scene.scene import PANEL_SETTINGS
from svmviz.scene.settings import KERNELS, STRATEGIES, TIES

# What the Compare page shows for a scene that has no panels of its own.
DEFAULT_PANELS: tuple[Mapping[str, Any], ...] = (
    {"strategy": "ovo"},
    {"strategy": "ovr"},
    {"strategy": "hierarchical"},
)


def panel_scenes(scene: Scene) -> list[Scene]:
    """One scene for each panel, titled with what sets it apart."""
    panels = [scene.replace(**changes, panels=()) for changes in scene.panels or DEFAULT_PANELS]
    settings = [panel.settings for panel in panels]
    differing = [name for name in PANEL_SETTINGS if len({getattr(each, name) for each in settings}) > 1]
    titles = [" · ".join(_setting(each, name) for name in differing if each.applies(name)) for each in settings]
    return [
        panel.replace(title=title or _setting(panel.settings, "strategy"))
        for panel, title in zip(panels, titles, strict=True)
    ]


def _setting(settings: Settings, name: str) -> str:
    value = settings.offset if name == "coef0" else getattr(settings, name)
    if names := {"strategy": STRATEGIES, "kernel": KERNELS, "ties": TIES}.get(name):
        return _(names[str(value)])
    symbol = {"gamma": "γ", "degree": _("degree"), "positive_weight": "C⁺/C⁻"}.get(name, name)
    shown = _("balanced") if isinstance(value, str) else short(value, 4)
    return f"{symbol} = {shown}"
