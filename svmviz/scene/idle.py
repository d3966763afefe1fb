"""Idle settings: those that were asked for, but have no effect with the strategy or the kernel in use."""

import sys
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from svmviz.errors import warn
from svmviz.i18n import _
from svmviz.registry import SETTINGS, chooser_of, options_with
from svmviz.scene.naming import name_of, option_of
from svmviz.scene.settings import Settings

if TYPE_CHECKING:
    from svmviz.scene.scene import Scene


def idle_settings(scene: "Scene", names: Collection[str]) -> list[str]:
    """Return a sentence for each named setting that is idle. The name "panels" adds the panels' settings."""
    sentences = [
        no_effect(name, scene.settings)
        for name in SETTINGS
        if name in names and is_idle(name, scene.settings) and not _used_by_a_panel(name, scene)
    ]
    for number, panel in enumerate(scene.panels if "panels" in names else (), 1):
        settings = _settings_of_panel(scene, panel)
        for name in panel:
            if name in SETTINGS and is_idle(name, settings):
                sentences.append(_("Panel {number}: {reason}").format(number=number, reason=no_effect(name, settings)))
    return sentences


def is_idle(name: str, settings: Settings) -> bool:
    """Return whether a setting has no effect although it differs from its default."""
    return not settings.applies(name) and getattr(settings, name) != SETTINGS[name].default


def _settings_of_panel(scene: "Scene", panel: Mapping[str, Any]) -> Settings:
    return scene.settings.replace(**{name: value for name, value in panel.items() if name in SETTINGS})


def _used_by_a_panel(name: str, scene: "Scene") -> bool:
    return any(name not in panel and _settings_of_panel(scene, panel).applies(name) for panel in scene.panels)


def no_effect(name: str, settings: Settings) -> str:
    """Return the sentence that says why a setting is idle, and where it would apply."""
    chooser = chooser_of(name) or ""
    return _("{name} has no effect with {chooser} = {chosen}. It applies to: {options}.").format(
        name=name_of(name),
        chooser=name_of(chooser),
        chosen=option_of(chooser, getattr(settings, chooser)),
        options=", ".join(option_of(chooser, option) for option in options_with(name, chooser)),
    )


def _is_named_default(name: str, value: object) -> bool:
    """Return whether this is a default given by its name, such as γ = "scale", which a scene holds as a number."""
    return isinstance(value, str) and name in SETTINGS and value == SETTINGS[name].default


def warn_of_idle(scene: "Scene", arguments: Mapping[str, Any]) -> None:
    """Warn the user's program of the idle settings among those that it passed to the function that calls this one.

    Calls from svmviz itself get no warning, because a saved scene may well hold such settings.
    """
    module_of_caller = sys._getframe(2).f_globals.get("__name__", "")
    if module_of_caller.partition(".")[0] == "svmviz" or not arguments.keys() & {*SETTINGS, "panels"}:
        return
    chosen = [name for name, value in arguments.items() if not _is_named_default(name, value)]
    for sentence in idle_settings(scene, chosen):
        warn(sentence)
