"""The scene that a command works on: SOURCE, changed by the flags."""

from collections.abc import Mapping
from typing import Any

from svmviz.cli import flags
from svmviz.cli.flag import given
from svmviz.cli.source import open_source
from svmviz.export.changes import changed
from svmviz.scene import LAYERS, Scene
from svmviz.scene.idle import idle_settings


def scene_from(source: str, chosen: Mapping[str, Any], comparing: bool = False) -> tuple[Scene, list[str]]:
    """The scene, and notes for the user on how it came about."""
    scene, notes = open_source(source, chosen)
    settings = flags.settings()
    changes = given([*settings, *flags.PLACES, *flags.LOOKS], chosen)
    if isinstance(switches := changes.get("layers"), dict):
        changes["layers"] = [name for name in LAYERS if switches.get(name, name in scene.layers)]
    if (equal := changes.pop("equal_scale", None)) is not None:
        changes = {"aspect": 1 if equal else None, "view": None} | changes
    scene = changed(scene, changes)
    for flag in settings:
        name = str(flag.name)
        notes += [line.replace(name, flag.opts[0], 1) for line in idle_settings(scene, {name} & changes.keys())]
    return scene, notes + idle_settings(scene, ["panels"] * (comparing or "panels" in changes))
