"""The scene file: a Scene as JSON that people can read and edit."""

import json
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import Scene, from_dict, to_dict, values
from svmviz.scene.limits import MAX_POINTS

FORMAT = "svmviz-scene"
VERSION = 1

# Left out, these would be worked out from the points, and a later release might do that differently.
_ALWAYS = ("classes", "gamma", "view", "points")


def essentials(scene: Scene) -> dict[str, Any]:
    """`to_dict` without the fields that have their default value."""
    defaults = to_dict(Scene())
    if scene.settings.standardize:
        defaults["aspect"] = None  # its default then depends on the points
    return {key: value for key, value in to_dict(scene).items() if key in _ALWAYS or value != defaults[key]}


def scene_json(scene: Scene) -> str:
    """The text of a scene file: one field a line, and then one point a line."""
    fields: dict[str, Any] = {"format": FORMAT, "version": VERSION} | essentials(scene)
    points = ",".join(f"\n    {_dumps(point)}" for point in fields.pop("points"))
    head = "".join(f'  "{key}": {_dumps(value)},\n' for key, value in fields.items())
    return f'{{\n{head}  "points": [{points}\n  ]\n}}\n'


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_scene(data: bytes | str) -> Scene:
    fields = _parse(data)
    if not isinstance(fields, dict) or fields.pop("format", FORMAT if "points" in fields else None) != FORMAT:
        raise SvmVizError(_("This JSON is not an svmviz scene. Open a saved scene, or a table of points."))
    require_known_version(fields.pop("version", VERSION))
    if isinstance(points := fields.get("points"), list) and len(points) > MAX_POINTS:
        raise SvmVizError(
            _("This scene has {count:,} points, and the limit is {most:,}. Remove some.").format(
                count=len(points), most=MAX_POINTS
            )
        )
    return from_dict(fields)


def require_known_version(version: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise SvmVizError(
            _("This scene is from a newer svmviz (format version {version}). Upgrade svmviz.").format(
                version=values.quoted(version)
            )
        )
    if version != VERSION or version is True:
        raise SvmVizError(
            _("version must be {known}, not {value}.").format(known=VERSION, value=values.quoted(version))
        )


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
