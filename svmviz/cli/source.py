"""From SOURCE and the flags to a Scene."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from svmviz import files
from svmviz.cli import flags
from svmviz.course.presets import PRESETS, preset
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.paint.changes import changed
from svmviz.scene import LAYERS, Scene, values

# The flags that overcome each of a table's refusals.
_REMEDIES = {
    files.TooManyPoints: "--sample 1000",
    files.AmbiguousNumber: "--decimal . | --decimal ,",
    files.BadRows: "--skip-bad-rows",
}


def given(group: Sequence[flags.Flag], chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The values of those of the group's flags that were given."""
    return {flag.name: chosen[flag.name] for flag in group if flag.name and chosen.get(flag.name) is not None}


def scene_from(source: str, chosen: Mapping[str, Any]) -> tuple[Scene, list[str]]:
    """The scene, and notes for the user on how it came about."""
    scene, notes = _open(source, chosen)
    changes = given([*flags.SETTINGS, *flags.PLACES, *flags.LOOKS], chosen)
    if isinstance(switches := changes.get("layers"), dict):
        changes["layers"] = [name for name in LAYERS if switches.get(name, name in scene.layers)]
    scene = changed(scene, changes)
    everywhere = [scene, *(scene.replace(**panel) for panel in scene.panels)]
    for flag in flags.SETTINGS:
        if flag.name in changes and not any(each.settings.applies(str(flag.name)) for each in everywhere):
            notes.append(_("{flag} has no effect with this strategy and kernel.").format(flag=flag.opts[0]))
    return scene, notes


def _open(source: str, chosen: Mapping[str, Any]) -> tuple[Scene, list[str]]:
    """A file comes before a preset of the same name."""
    if source in PRESETS and not os.path.isfile(source):  # noqa: PTH113 (Path's own raises on an impossible name)
        _forbid(flags.TABLE, chosen, _("{flag} is for tables, and {source} is a preset. Leave it out."), source)
        return preset(source, **given(flags.RECIPE, chosen)), []
    if not os.path.lexists(source) and not set(source) & set("./\\"):
        raise SvmVizError(
            _("{source} is neither a file nor a preset. The presets are: {presets}.").format(
                source=values.quoted(source), presets=", ".join(PRESETS)
            )
        )
    _forbid(flags.RECIPE, chosen, _("{flag} is for presets, and {source} is a file. Leave it out."), source)
    try:
        imported = files.read(files.read_bytes(source), source, **given(flags.TABLE, chosen))
    except tuple(_REMEDIES) as refusal:
        raise SvmVizError(f"{refusal} ({_REMEDIES[type(refusal)]})") from refusal
    notes = list(imported.notes)
    if imported.suggest_standardize and chosen.get("standardize") is None:
        notes.append(_("The columns' scales may mislead the machines. Try --standardize."))
    return imported.scene, notes


def _forbid(group: Sequence[flags.Flag], chosen: Mapping[str, Any], message: str, source: str) -> None:
    for flag in group:
        if given([flag], chosen):
            raise SvmVizError(message.format(flag=flag.opts[0], source=values.quoted(source)))
