"""The scene file: a Scene as JSON that people can read and edit."""

import json
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.scene import DEFAULT_LAYERS, Scaling, Scene, from_dict, to_dict, values
from svmviz.scene.limits import MAX_POINTS
from svmviz.scene.view import filling_aspect

FORMAT = "svmviz-scene"
VERSION = 2

# Left out, these would be worked out from the points, and a later release might do that differently.
_ALWAYS = ("classes", "gamma", "view", "points")


def essentials(scene: Scene) -> dict[str, Any]:
    """`to_dict` without the fields that have their default value."""
    defaults = to_dict(Scene())
    defaults["colours"] = defaults["markers"] = list(range(len(scene.classes)))
    defaults["probe_names"] = [""] * len(scene.probes)
    if scene.aspect != filling_aspect(scene.points, scene.view, scene.settings.standardize):
        defaults["aspect"] = None
    return {key: value for key, value in to_dict(scene).items() if key in _ALWAYS or value != defaults[key]}


def scene_json(scene: Scene) -> str:
    """The text of a scene file: one field a line, and then one point a line."""
    fields: dict[str, Any] = {"format": FORMAT, "version": VERSION} | essentials(scene)
    tables = {key: fields.pop(key) for key in ("test", "points") if key in fields}
    written = {key: _dumps(value) for key, value in fields.items()}
    written |= {key: "[" + ",".join(f"\n    {_dumps(row)}" for row in rows) + "\n  ]" for key, rows in tables.items()}
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in written.items()) + "\n}\n"


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_scene(data: bytes | str) -> Scene:
    fields = _parse(data)
    if not isinstance(fields, dict) or fields.pop("format", FORMAT if "points" in fields else None) != FORMAT:
        raise SvmVizError(_("This JSON is not an svmviz scene. Open a saved scene, or a table of points."))
    require_known_version(version := fields.pop("version", 1))
    if isinstance(points := fields.get("points"), list) and len(points) > MAX_POINTS:
        raise SvmVizError(
            _("This scene has {count} points, and the limit is {most}. Remove some.").format(
                count=whole(len(points)), most=whole(MAX_POINTS)
            )
        )
    return from_version(fields, version)


def from_version(fields: Any, version: int) -> Scene:
    """`from_dict` for the keys of a file, link, lesson or browser that wrote this version of the format."""
    scene = from_dict(fields)
    if version > 1:
        return scene
    changes: dict[str, Any] = {}
    if fields.get("aspect") is None:  # version 1 kept equal scale, but for z-scores of very different spreads
        across, up = Scaling.of(scene.points, scene.settings.standardize).spread
        changes["aspect"] = 1.0 if 1 / 3 <= up / across <= 3 else min(max(up / across, 1e-30), 1e30)
        changes["view"] = fields.get("view")
    if isinstance(fields.get("layers"), list) and scene.layers | {"test"} >= DEFAULT_LAYERS:  # nothing was hidden
        changes["layers"] = scene.layers | {"test"}
    return scene.replace(**changes)


def require_known_version(version: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise SvmVizError(
            _("This scene is from a newer svmviz (format version {version}). Upgrade svmviz.").format(
                version=values.quoted(version)
            )
        )
    if version not in range(1, VERSION + 1) or version is True:
        message = _("version must be 1 to {known}, not {value}.")
        raise SvmVizError(message.format(known=VERSION, value=values.quoted(version)))


def _parse(data: bytes | str) -> Any:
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
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise SvmVizError(_("The scene file gives {key} twice. Keep one.").format(key=values.quoted(key)))
        fields[key] = value
    return fields
