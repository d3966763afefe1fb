"""The JSON Schema of the scene file, made from the descriptions that the Scene itself is checked by.

python -m svmviz.files.schema > docs/scene.schema.json
"""

import json
import math
from typing import Any

from pydantic import TypeAdapter

from svmviz.files.scene_file import FORMAT, VERSION
from svmviz.registry import FINITE, POSITIVE, SETTINGS, Setting
from svmviz.scene import LAYERS, limits
from svmviz.scene.display import TYPES
from svmviz.scene.looks import ALL_MARKERS, SPELLINGS
from svmviz.scene.population import Deviation, Weight
from svmviz.scene.settings import panel_settings
from svmviz.scene.validation import Coordinate

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _list(item: Schema, most: int | None = None) -> Schema:
    return {"type": "array", "items": item} | ({"maxItems": most} if most else {})


def _row(*items: Schema) -> Schema:
    return {"type": "array", "prefixItems": list(items), "minItems": len(items), "maxItems": len(items)}


def _by_key(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item}


def _either(*forms: Schema) -> Schema:
    return forms[0] if len(forms) == 1 else {"anyOf": list(forms)}


def _number(kind: str, least: float, most: float) -> Schema:
    """Return the schema of a "number" or an "integer" in this range. A bound at the end of the doubles is left out."""
    schema: Schema = {"type": kind}
    if least == POSITIVE[0]:
        schema["exclusiveMinimum"] = 0
    elif least > FINITE[0]:
        schema["minimum"] = least
    if most < FINITE[1]:
        schema["maximum"] = most
    return schema


def _setting(setting: Setting) -> Schema:
    """Return the schema of one setting: the values of its kind, or one of its named options."""
    forms: dict[str, list[Schema]] = {
        "choice": [],
        "number": [_number("number", *setting.range)],
        "whole": [_number("integer", *setting.range)],
        "switch": [{"type": "boolean"}],
        "tree": [_ref("fork")],
        "order": [_list(_ref("label"), limits.MAX_CLASSES)],
        "weights": [_by_key(_number("number", *setting.range))],
        "matrix": [_list(_list({"enum": [-1, 0, 1]}), limits.MAX_CLASSES)],
    }
    named: list[str | None] = list(setting.options)
    if math.isinf(setting.range[1]):
        named.append("inf")
    if setting.default is None:
        named.append(None)
    allowed = forms[setting.kind]
    if named:
        allowed.append({"enum": named})
    return {"description": setting.help.format(choices=", ".join(setting.options))} | _either(*allowed)


def _looks(chosen: Schema) -> Schema:
    look = _either(_number("integer", 0, limits.MAX_CLASSES - 1), chosen)
    return _either(_list(look), _by_key(look))


def _component() -> Schema:
    """Return the schema of one Gaussian of a population. `sd` is one number, or one for each axis."""
    deviation = TypeAdapter(Deviation).json_schema()
    properties = {
        "class": _ref("label"),
        "mean": _row(_ref("coordinate"), _ref("coordinate")),
        "sd": _either(deviation, _row(deviation, deviation)),
        "weight": TypeAdapter(Weight).json_schema(),
    }
    required = ["class", "mean", "sd"]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def scene_schema() -> Schema:
    """Return the schema of the scene file."""
    typed, shared = TypeAdapter.json_schemas([(name, "validation", TypeAdapter(kind)) for name, kind in TYPES.items()])
    by_hand = {
        "format": {"const": FORMAT},
        "version": {"enum": list(range(1, VERSION + 1))},
        "points": _list(_ref("point"), limits.MAX_POINTS),
        "test": _list(_ref("point"), limits.MAX_POINTS),
        "sample_weight": _either(_list(_number("number", 0, limits.MAX_WEIGHT), limits.MAX_POINTS), {"type": "null"}),
        "classes": _list(_ref("label"), limits.MAX_CLASSES) | {"uniqueItems": True},
        "colours": _looks({"type": "string"}),
        "markers": _looks({"enum": [*ALL_MARKERS, *SPELLINGS]}),
        "view": _row(*[{"type": "number"}] * 4),
        "layers": _either(_list(_ref("layer")), _by_key({"type": "boolean"}) | {"propertyNames": _ref("layer")}),
        "probes": _list(_row(*[_ref("coordinate")] * 2), limits.MAX_PROBES),
        "lines": _list(_row(*[_ref("coordinate")] * 4), limits.MAX_LINES),
        "panels": _list(_ref("panel"), limits.MAX_PANELS),
        "population": _list(_ref("component"), limits.MAX_COMPONENTS),
    }
    branch = _either(_ref("label"), _ref("fork"))
    panel = {name: {"$ref": f"#/properties/{name}"} for name in (*panel_settings(), "title")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "svmviz scene",
        "type": "object",
        "required": ["format", "version", "points"],
        "additionalProperties": False,
        "properties": by_hand
        | {name: _setting(setting) for name, setting in SETTINGS.items()}
        | {name: schema for (name, _mode), schema in typed.items()},
        "$defs": {
            "coordinate": TypeAdapter(Coordinate).json_schema(),
            "label": {"type": ["string", "number", "boolean"], "minLength": 1, "maxLength": limits.MAX_NAME_LENGTH},
            "point": _row(_ref("coordinate"), _ref("coordinate"), _ref("label")),
            "fork": _row(branch, branch),
            "layer": {"enum": list(LAYERS)},
            "panel": {"type": "object", "properties": panel, "additionalProperties": False},
            "component": _component(),
        }
        | shared["$defs"],
    }


def schema_json() -> str:
    """Return the schema as text with one key a line, so that a change shows as one line."""

    def written(value: Any, nested: bool) -> str:
        if not nested:
            return json.dumps(value, ensure_ascii=False)
        return "{\n" + ",\n".join(f'    "{key}": {written(item, False)}' for key, item in value.items()) + "\n  }"

    lines = (f'  "{key}": {written(value, isinstance(value, dict))}' for key, value in scene_schema().items())
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    print(schema_json())
