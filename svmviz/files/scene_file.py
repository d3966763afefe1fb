"""The scene file: a Scene as JSON that people can read and edit."""

import json
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.scene import Scaling, Scene, from_dict, to_dict, values
from svmviz.scene.layers import SAVED_DEFAULT_LAYERS
from svmviz.scene.limits import MAX_POINTS
from svmviz.scene.naming import naming_by_title
from svmviz.scene.view import MAX_ASPECT, MIN_ASPECT, filling_aspect

FORMAT = "svmviz-scene"
VERSION = 2

# Left out, these would be worked out from the points, and a later release might do that differently.
_ALWAYS = ("classes", "gamma", "view", "points")


def essentials(scene: Scene) -> dict[str, Any]:
    """Return `to_dict(scene)` without the fields that a reader of the file would fill in with the same value."""
    defaults = to_dict(Scene(layers=SAVED_DEFAULT_LAYERS if scene.panels else None))
    defaults["colours"] = list(range(len(scene.classes)))
    defaults["markers"] = list(range(len(scene.classes)))
    defaults["probe_names"] = [""] * len(scene.probes)
    if scene.aspect != filling_aspect(scene.points, scene.view, scene.settings.standardize):
        defaults["aspect"] = None
    return {key: value for key, value in to_dict(scene).items() if key in _ALWAYS or value != defaults[key]}


def scene_json(scene: Scene) -> str:
    """Return the text of a scene file: one field a line, and then one point a line."""
    fields: dict[str, Any] = {"format": FORMAT, "version": VERSION} | essentials(scene)
    tables = {key: fields.pop(key) for key in ("test", "points") if key in fields}
    lines = [f'  "{key}": {_dumps(value)}' for key, value in fields.items()]
    for key, rows in tables.items():
        written_rows = ",".join(f"\n    {_dumps(row)}" for row in rows)
        lines.append(f'  "{key}": [{written_rows}\n  ]')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_scene(data: bytes | str) -> Scene:
    """Return the scene in the text of a scene file. A file that was typed by hand needs only `points`."""
    fields = _parse(data)
    if not isinstance(fields, dict) or fields.pop("format", FORMAT if "points" in fields else None) != FORMAT:
        raise SvmVizError(_("This JSON is not an svmviz scene. Open a saved scene, or a table of points."))
    version = fields.pop("version", 1)
    require_known_version(version)
    points = fields.get("points")
    if isinstance(points, list) and len(points) > MAX_POINTS:
        message = _("This scene has {count} points, and the limit is {most}. Remove some.")
        raise SvmVizError(message.format(count=whole(len(points)), most=whole(MAX_POINTS)))
    return from_version(fields, version)


def from_version(fields: Any, version: int) -> Scene:
    """Return the scene whose keys a file, link, lesson or browser wrote in this version of the format."""
    with naming_by_title(by_title=False):  # whoever mends a file needs its keys
        scene = from_dict(fields)
    layers = fields.get("layers")
    leaves_it_open = layers is None or (isinstance(layers, dict) and "disagreement" not in layers)
    if scene.panels and leaves_it_open:
        scene = scene.replace(layers=scene.layers | {"disagreement"})  # see SAVED_DEFAULT_LAYERS
    return _from_version_1(scene, fields) if version == 1 else scene


def _from_version_1(scene: Scene, fields: dict[str, Any]) -> Scene:
    """Return the scene as version 1 of the format showed it. `fields` are those that the file holds."""
    changes: dict[str, Any] = {}
    if fields.get("aspect") is None:  # version 1 kept equal scale, except for z-scores of very different spreads
        x_spread, y_spread = Scaling.of(scene.points, scene.settings.standardize).spread
        ratio = y_spread / x_spread
        changes["aspect"] = 1.0 if 1 / 3 <= ratio <= 3 else min(max(ratio, MIN_ASPECT), MAX_ASPECT)
        changes["view"] = fields.get("view")
    # Version 1 had no layer of test points. A scene that hid nothing else shows them.
    if isinstance(fields.get("layers"), list) and scene.layers | {"test"} >= SAVED_DEFAULT_LAYERS:
        changes["layers"] = scene.layers | {"test"}
    return scene.replace(**changes)


def require_known_version(version: object) -> None:
    """Refuse a scene file's version if this release cannot read it."""
    if isinstance(version, int) and version > VERSION:
        message = _("This scene is from a newer svmviz (format version {version}). Upgrade svmviz.")
        raise SvmVizError(message.format(version=values.quoted(version)))
    if version not in range(1, VERSION + 1) or version is True:
        message = _("version must be 1 to {known}, not {value}.")
        raise SvmVizError(message.format(known=VERSION, value=values.quoted(version)))


def _parse(data: bytes | str) -> Any:
    """Return the file's JSON value, or raise SvmVizError that says how the file is damaged."""
    try:
        return json.loads(data, object_pairs_hook=_each_key_once)
    except SvmVizError:
        raise
    except json.JSONDecodeError as error:
        raise SvmVizError(
            _("This scene file is damaged at line {line}, column {column}. Mend it or save it anew.").format(
                line=error.lineno, column=error.colno
            )
        ) from None
    except UnicodeDecodeError:
        raise SvmVizError(_("This scene file is not in UTF-8. Save it with that encoding.")) from None
    except (ValueError, RecursionError):  # a number of thousands of digits, or endless brackets
        raise SvmVizError(_("This scene file is damaged. Save it anew.")) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the pairs of a JSON object as a dictionary. A key that comes twice is refused."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise SvmVizError(_("The scene file gives {key} twice. Keep one.").format(key=values.quoted(key)))
        fields[key] = value
    return fields
