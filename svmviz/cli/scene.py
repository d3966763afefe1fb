"""The scene that a command works on: SOURCE, changed by the flags."""

from collections.abc import Mapping
from typing import Any

from svmviz.cli import flags
from svmviz.cli.flag import given
from svmviz.cli.source import open_source
from svmviz.i18n import _
from svmviz.paint.changes import changed
from svmviz.picture.comparison import panel_scenes
from svmviz.scene import LAYERS, Scene
from svmviz.scene.view import filling_aspect


def scene_from(source: str, chosen: Mapping[str, Any]) -> tuple[Scene, list[str]]:
    """The scene, and notes for the user on how it came about."""
    scene, notes = open_source(source, chosen)
    settings = flags.settings()
    changes = given([*settings, *flags.PLACES, *flags.LOOKS], chosen)
    if isinstance(switches := changes.get("layers"), dict):
        changes["layers"] = [name for name in LAYERS if switches.get(name, name in scene.layers)]
    if (equal := changes.pop("equal_scale", None)) is not None:
        changes = {"aspect": 1 if equal else filling_aspect(scene.points), "view": None} | changes
    scene = changed(scene, changes)
    everywhere = [scene, *(panel_scenes(scene) if scene.panels else ())]
    for flag in settings:
        if flag.name in changes and not any(each.settings.applies(str(flag.name)) for each in everywhere):
            notes.append(_("{flag} has no effect with this strategy and kernel.").format(flag=flag.opts[0]))
    return scene, notes
