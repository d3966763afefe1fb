"""Style files: TOML with the keys of a Style."""

import tomllib
from collections.abc import Mapping
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.files.disk import PathLike, as_path, read_bytes
from svmviz.i18n import _
from svmviz.paint.style import Style, read_style

MAX_STYLE_BYTES = 100_000  # a hundred times what one needs


def load_style(source: PathLike | Mapping[str, Any] | None) -> Style:
    """From a file's path, or from its keys. None is the usual look."""
    if source is None or isinstance(source, Mapping):
        return read_style(dict(source or {}))
    return parse_style(read_bytes(source), as_path(source).name)


def parse_style(data: bytes, name: str) -> Style:
    name = " ".join(name.splitlines())
    if len(data) > MAX_STYLE_BYTES:
        raise SvmVizError(_("{name} is too large for a style file. Choose another file.").format(name=name))
    try:
        keys = tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        message = _("{name} is not a style file: {reason}. Write it as TOML, and save it as UTF-8.")
        raise SvmVizError(message.format(name=name, reason=error)) from error
    return read_style(keys, name)
