"""Writes a site into the lecturer's folder, which may hold an earlier build and files of the lecturer's own."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.i18n import _

# It lists what we wrote, for the next build, and what to store, for the service worker.
LIST = "svmviz-site.json"


def hash_of(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def write_site(folder: Path, files: Mapping[str, bytes], listing: dict[str, Any]) -> None:
    """Write the files and their list, and remove what only the earlier build needed.

    A file that svmviz did not write is never replaced or removed. If one is in the way, nothing is written.
    """
    try:
        earlier = _unchanged_since_last_build(folder)
        for name, contents in files.items():
            _require_free(folder / name, contents, is_ours=name in earlier)

        # The pages come after the files that they load, so the site stays whole while it is being served.
        for name in sorted(files, key=lambda name: not name.startswith("files/")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
        written = {name: hash_of(contents) for name, contents in files.items()}
        (folder / LIST).write_text(json.dumps(listing | {"written": written}, indent=1), encoding="utf-8")

        for name in earlier - files.keys():
            _remove(folder, name)
    except OSError as error:
        message = _("Cannot write {path}: {reason}. Choose another name or folder.")
        raise SvmVizError(message.format(path=error.filename or folder, reason=error.strerror)) from None


def _unchanged_since_last_build(folder: Path) -> set[str]:
    """Return the names of the files that the last build wrote, and that nobody has changed since."""
    if not (folder / LIST).exists():
        return set()
    try:
        written = dict(json.loads((folder / LIST).read_bytes())["written"])
    except (ValueError, KeyError, TypeError):
        raise _in_the_way(folder / LIST) from None
    names = set()
    for name, expected in written.items():
        path = folder / name
        is_inside = path.resolve().is_relative_to(folder.resolve())
        if is_inside and path.is_file() and hash_of(path.read_bytes()) == expected:
            names.add(name)
    return names


def _require_free(path: Path, contents: bytes, is_ours: bool) -> None:
    if is_ours or not path.exists():
        return
    if not path.is_file() or path.read_bytes() != contents:
        raise _in_the_way(path)


def _in_the_way(path: Path) -> SvmVizError:
    message = _("{path} is in the way, and svmviz did not write it as it is now. Move it, or choose another folder.")
    return SvmVizError(message.format(path=path))


def _remove(folder: Path, name: str) -> None:
    """Remove a file, and the folders that it leaves empty."""
    (folder / name).unlink()
    for parent in Path(name).parents[:-1]:
        if any((folder / parent).iterdir()):
            break
        (folder / parent).rmdir()
