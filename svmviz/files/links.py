"""A whole Scene as the value of a link's `?scene=` parameter.

A token is the format's version, a hyphen, and base64url(zlib(JSON)). The JSON is the scene file's, except
that the points and the test points stand in three columns (x, y, index of the class), which compress better than rows.
"""

import base64
import json
import re
import zlib
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.files.scene_file import VERSION, essentials, from_version, require_known_version
from svmviz.i18n import _
from svmviz.scene import Scene

# By default nginx takes 8 kB for a request's first line. This leaves room for a path and other parameters.
MAX_LINK_LENGTH = 7_000
# More than the JSON of any scene within the limits.
MAX_UNPACKED_BYTES = 1_000_000

_TOKEN = re.compile(r"([0-9]{1,6})-(.*)", re.DOTALL)


def to_link(scene: Scene) -> str:
    """Return the token that holds the scene."""
    fields = essentials(scene) | {"points": [*scene.points.T.tolist(), scene.codes.tolist()]}
    if "test" in fields:
        fields["test"] = [*scene.test_points.T.tolist(), scene.test_codes.tolist()]
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    compressed = zlib.compress(text.encode(), 9)
    token = f"{VERSION}-" + base64.urlsafe_b64encode(compressed).decode().rstrip("=")
    if len(token) > MAX_LINK_LENGTH:
        raise SvmVizError(_("This scene is too large for a link. Share it as a file, or remove some points."))
    return token


def from_link(token: str) -> Scene:
    """Return the scene that a token holds."""
    match = _TOKEN.fullmatch(token.strip())
    if match is None:
        raise _damaged()
    version = int(match[1])
    require_known_version(version)
    if len(match[0]) > MAX_LINK_LENGTH:
        raise _oversized()
    text = _unpack(match[2])
    try:
        fields = json.loads(text)
        classes = dict(enumerate(fields["classes"]))
        fields["points"] = _rows(*fields["points"], classes=classes)
        if "test" in fields:
            fields["test"] = _rows(*fields["test"], classes=classes)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _damaged() from None
    return from_version(fields, version)


def _unpack(encoded: str) -> bytes:
    """Return the bytes that a link holds as compressed base64. Refuse one that is damaged or too large."""
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.urlsafe_b64decode(encoded + "=="), MAX_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        raise _damaged() from None
    if len(data) > MAX_UNPACKED_BYTES:
        raise _oversized()
    if not stream.eof:  # cut short, so the checksum was never reached
        raise _damaged()
    return data


def _rows(xs: Any, ys: Any, codes: Any, *, classes: dict[int, Any]) -> list[list[Any]]:
    return [[x, y, classes[code]] for x, y, code in zip(xs, ys, codes, strict=True)]


def _damaged() -> SvmVizError:
    return SvmVizError(_("This link is damaged or cut short. Copy the whole link again."))


def _oversized() -> SvmVizError:
    return SvmVizError(_("This link holds more than a link may. Ask for the scene as a file."))
