"""Style files: TOML with the keys of a Style."""

from collections.abc import Mapping
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.files.disk import PathLike, as_path, read_bytes
from svmviz.files.toml_text import TooManyKeys, parse_toml
from svmviz.i18n import _
from svmviz.paint.style import Style, read_style

MAX_STYLE_BYTES = 100_000  # a hundred times what one needs


def load_style(source: PathLike | Mapping[str, Any] | None) -> Style:
    """Return the style in the file at this path, or the style with these keys. None gives the usual look."""
    if source is None or isinstance(source, Mapping):
        return read_style(dict(source or {}))
    return parse_style(read_bytes(source), as_path(source).name)


def parse_style(data: bytes, name: str) -> Style:
    """Return the style in a file's bytes. A refusal starts with the file's name."""
    name = " ".join(name.splitlines())
    if len(data) > MAX_STYLE_BYTES:
        raise SvmVizError(_("{name} is too large for a style file. Choose another file.").format(name=name))
    try:
        keys = parse_toml(data.decode("utf-8-sig"))
    except TooManyKeys as error:
        where = _("{file}, line {line}").format(file=name, line=error.line)
        raise SvmVizError(f"{where}: {error}") from error
    except (ValueError, RecursionError) as error:
        message = _("{name} is not a style file: {reason}. Write it as TOML, and save it as UTF-8.")
        raise SvmVizError(message.format(name=name, reason=error)) from error
    return read_style(keys, name)
