"""Reading and writing whole files. An error of the operating system becomes a refusal that names the file."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.limits import MAX_FILE_BYTES

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    """Return the path as a Path, or refuse a value that is not one."""
    if not isinstance(path, str | os.PathLike):
        raise SvmVizError(_("{value} is not a file's name. Give a path.").format(value=values.quoted(path)))
    return Path(path)


def read_bytes(path: PathLike) -> bytes:
    """Return the contents of a file, or refuse it if it is past the size limit."""
    path = as_path(path)
    message = _("Cannot read {path}: {reason}. Check the file's name and folder.")
    with _refusing(message, path), path.expanduser().open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    require_small(data)
    return data


def require_small(data: bytes | str) -> None:
    """Refuse contents that are past the size limit."""
    if len(data) > MAX_FILE_BYTES:
        raise SvmVizError(
            _("This file is larger than the limit of {size} MB. Keep fewer rows or columns.").format(
                size=MAX_FILE_BYTES // 10**6
            )
        )


def write_bytes(path: PathLike, data: bytes) -> None:
    """Write all of the data or none of it: a failure leaves an existing file as it was."""
    path = as_path(path)
    with _refusing(_("Cannot write {path}: {reason}. Choose another name or folder."), path):
        target = path.expanduser()
        if target.exists() and not target.is_file():  # a pipe or a device must not be replaced
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)


def make_folder(path: PathLike) -> Path:
    """Make a folder and those above it, unless it exists. Return its path."""
    path = as_path(path)
    with _refusing(_("Cannot make the folder {path}: {reason}. Choose another."), path):
        folder = path.expanduser()
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _replace(target: Path, data: bytes) -> None:
    """Write the data to a new file beside the target, and then give that file the target's name."""
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".svmviz-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _refusing(message: str, path: Path) -> Iterator[None]:
    """Turn an error inside this block into a refusal. The message has the fields {path} and {reason}."""
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:  # also an impossible name, or a loop of links
        reason = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise SvmVizError(message.format(path=" ".join(str(path).splitlines()), reason=reason)) from error
