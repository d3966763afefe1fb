"""Reads the TOML of a style file or a lesson file, within limits on time and memory.

Python's parser needs time and memory that grow with the square of a dotted key's length, and about a kilobyte for
each table that a key creates. So the keys are counted before the text is parsed.
"""

import re
import tomllib
from collections.abc import Callable
from typing import Any

from svmviz.i18n import _

MAX_KEY_PARTS = 16  # `step.prediction.claims.moved.if.erase` has six
MAX_KEY_PARTS_IN_ALL = 50_000  # a long lesson has about a thousand

# A string or a comment. The closing quotation marks are optional, so that an unclosed string is passed only once.
_STRING_OR_COMMENT = re.compile(
    r"""
      "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
# A key or a plain value. A key has "=" after it, or stands in brackets at the start of a line.
_KEY_OR_VALUE = re.compile(r"(?P<header>^[ \t]*+\[\[?)?(?P<name>[\w\-. \t]++)(?P<equals>=)?", re.MULTILINE)


class TooManyKeys(ValueError):
    """The message says which limit was passed, and `line` says where."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def parse_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """Return the keys of a TOML text. Raises TooManyKeys, or whatever `tomllib.loads` raises."""
    _count_keys(_STRING_OR_COMMENT.sub(_placeholder, text))
    return tomllib.loads(text, parse_float=parse_float)


def _placeholder(found: re.Match[str]) -> str:
    """Return one letter in place of a string or a comment. Its line breaks stay, so that lines keep their numbers."""
    return "s" + "\n" * found[0].count("\n")


def _count_keys(text: str) -> None:
    """Raise TooManyKeys if a text without strings and comments passes either limit."""
    total = 0
    for found in _KEY_OR_VALUE.finditer(text):
        parts = found["name"].count(".") + 1
        is_header = found["header"] and text.startswith("]", found.end())
        if is_header or found["equals"]:
            total += parts
        if parts > MAX_KEY_PARTS:
            message = _("This key has more than {most} parts, joined by dots. No key is so long.")
            raise TooManyKeys(message.format(most=MAX_KEY_PARTS), _line_of(found))
        if total > MAX_KEY_PARTS_IN_ALL:
            message = _("This file has more than {most} keys. Make it shorter.")
            raise TooManyKeys(message.format(most=MAX_KEY_PARTS_IN_ALL), _line_of(found))


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
