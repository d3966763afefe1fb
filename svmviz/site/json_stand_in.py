"""Stands in for orjson, which has no build for the browser. Pydantic's JSON code is nearly as quick."""

from typing import Any

import pydantic_core

OPT_SERIALIZE_NUMPY = 1
JSONDecodeError = ValueError


def dumps(value: Any, option: int | None = None) -> bytes:
    """Return a value as JSON. NumPy's arrays and numbers are allowed, and infinity becomes null."""
    return pydantic_core.to_json(value, fallback=lambda array: array.tolist(), inf_nan_mode="null")


def loads(text: bytes | str) -> Any:
    return pydantic_core.from_json(text, allow_inf_nan=False)
