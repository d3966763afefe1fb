"""Settings that were asked for, but have no effect with the strategy or the kernel in use."""

import sys
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from svmviz.errors import warn
from svmviz.i18n import _
from svmviz.registry import SETTINGS, chooser_of, options_with
from svmviz.scene.settings import Settings

if TYPE_CHECKING:
    from svmviz.scene.scene import Scene


def idle_settings(scene: "Scene", given: Collection[str]) -> list[str]:
    """One line for each of the given settings that changes nothing; with "panels" among them, for each panel's too."""
    panels = [scene.settings.replace(**{k: v for k, v in panel.items() if k in SETTINGS}) for panel in scene.panels]
    lines = [
        no_effect(name, scene.settings)
        for name in SETTINGS
        if name in given and is_idle(name, scene.settings) and not _reaches_a_panel(name, scene, panels)
    ]
    for number, (panel, settings) in enumerate(zip(scene.panels, panels, strict=True), 1):
        idle = [name for name in panel if "panels" in given and name in SETTINGS and is_idle(name, settings)]
        lines += [_("Panel {number}: {reason}").format(number=number, reason=no_effect(n, settings)) for n in idle]
    return lines


def is_idle(name: str, settings: Settings) -> bool:
    """A setting at its default asks for nothing."""
    return not settings.applies(name) and getattr(settings, name) != SETTINGS[name].default


def _reaches_a_panel(name: str, scene: "Scene", panels: list[Settings]) -> bool:
    return any(name not in panel and own.applies(name) for panel, own in zip(scene.panels, panels, strict=True))


def no_effect(name: str, settings: Settings) -> str:
    chooser = chooser_of(name) or ""
    return _("{name} has no effect with {chooser} = {chosen}. It applies to: {options}.").format(
        name=name, chooser=chooser, chosen=getattr(settings, chooser), options=", ".join(options_with(name, chooser))
    )


def _by_name(name: str, value: object) -> bool:
    """Whether this is the default given by its name, as γ = "scale" is, which the scene then holds as a number."""
    return isinstance(value, str) and name in SETTINGS and value == SETTINGS[name].default


def warn_of_idle(scene: "Scene", given: Mapping[str, Any]) -> None:
    """Warn whoever called the caller, unless that is svmviz itself: a saved scene may well hold such settings."""
    caller = sys._getframe(2).f_globals.get("__name__", "")
    if caller.partition(".")[0] != "svmviz" and given.keys() & {*SETTINGS, "panels"}:
        for line in idle_settings(scene, [name for name in given if not _by_name(name, given[name])]):
            warn(line)
