"""The scene that a command works on: SOURCE, changed by the flags."""

from collections.abc import Collection, Mapping
from typing import Any

from svmviz.analysis.tuning import grid_search
from svmviz.cli import flags
from svmviz.cli.flag import flag_values
from svmviz.cli.source import open_source
from svmviz.errors import SvmVizError
from svmviz.export.changes import changed
from svmviz.i18n import _
from svmviz.numerals import percent, short
from svmviz.scene import LAYERS, Scene
from svmviz.scene.idle import idle_settings


def scene_from(source: str, chosen: Mapping[str, Any], comparing: bool = False) -> tuple[Scene, list[str]]:
    """Open `source` and apply the flags in `chosen`. Return the scene, and notes on how it came about.

    `comparing` says that the scene's panels will be shown, so their idle settings get notes too.
    """
    scene, notes = open_source(source, chosen)
    changes = _changes(scene, chosen)
    scene = changed(scene, changes)

    notes += _notes_on_idle_flags(scene, changes)
    if comparing or "panels" in changes:
        notes += idle_settings(scene, ["panels"])
    if chosen.get("tune"):
        scene, note = _tuned(scene, fixed=changes.keys())
        notes.append(note)
    return scene, notes


def _changes(scene: Scene, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Turn the flags that were given into arguments of `Scene.replace`."""
    changes = flag_values([*flags.settings(), *flags.PLACES, *flags.LOOKS], chosen)

    switches = changes.get("layers")
    if isinstance(switches, dict):
        changes["layers"] = [name for name in LAYERS if switches.get(name, name in scene.layers)]

    equal_scale = changes.pop("equal_scale", None)
    if equal_scale is not None:
        changes.setdefault("aspect", 1 if equal_scale else None)
        changes.setdefault("view", None)
    return changes


def _notes_on_idle_flags(scene: Scene, changes: Mapping[str, Any]) -> list[str]:
    """Return a note for each flag whose setting has no effect on this scene."""
    notes = []
    for flag in flags.settings():
        name = str(flag.name)
        if name in changes:
            notes += [note.replace(name, flag.opts[0], 1) for note in idle_settings(scene, [name])]
    return notes


def _tuned(scene: Scene, fixed: Collection[str]) -> tuple[Scene, str]:
    """Choose C and γ, except where a flag has `fixed` one. Return the new scene, and a note that names the choice."""
    has_gamma = scene.settings.applies("gamma")
    if "C" in fixed and ("gamma" in fixed or not has_gamma):
        raise SvmVizError(_("--tune has nothing left to choose. Leave out --C, or leave out --tune."))
    tuned = grid_search(scene, fixed)
    choice = f"C = {short(tuned.scene.settings.C)}"
    if has_gamma:
        choice += f", γ = {short(tuned.scene.settings.gamma)}"
    note = _("Cross-validation chose {choice}, with an accuracy of {accuracy}.")
    return tuned.scene, note.format(choice=choice, accuracy=percent(tuned.accuracy))
