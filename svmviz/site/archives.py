"""Packs Python code for the browser: compiled, without what the site never imports, and compressed.

A site names its compressed files *.bin, so that every web host sends them unchanged. The worker unpacks them.
"""

import gzip
import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from pathlib import Path

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.site.node import run_python

Files = dict[str, bytes]  # the contents of each file, by its path with forward slashes

# Compiled files belong to one version of Python, so the browser's own Python compiles them.
_COMPILE = """
import pathlib, py_compile

for source in list(pathlib.Path("/work").rglob("*.py")):
    py_compile.compile(
        source,
        cfile=source.with_suffix(".pyc"),
        dfile=source.relative_to("/work").as_posix(),
        doraise=True,
        optimize=2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
"""


def read_folder(folder: Path, leave_out: Iterable[str] = ()) -> Files:
    """Return every file under a folder, except those whose path matches one of the patterns in `leave_out`."""
    patterns = ["*__pycache__*", *leave_out]
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not any(fnmatch(name, pattern) for pattern in patterns):
            files[name] = path.read_bytes()
    return files


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, contents in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


def compile_folder(folder: Path, parts: Path) -> None:
    """Replace each .py file under `folder` with its .pyc file, which a browser imports in a third of the time.

    `parts` is the folder with the unpacked Pyodide, which does the compiling. Docstrings are left out.
    """
    result = run_python(_COMPILE, parts, {"/work": folder}, {"PYTHONHASHSEED": "0"})
    if result.returncode != 0:
        message = _("Node.js could not run the browser's Python. It needs version 20 or later. It said: {reason}")
        raise SvmVizError(message.format(reason=result.stderr.strip()[-400:]))


def compressed(contents: bytes) -> bytes:
    """Return gzip data that holds no date, so that the same contents always give the same bytes."""
    return gzip.compress(contents, mtime=0)


def packed(files: Mapping[str, bytes]) -> bytes:
    """Return files as one archive: a line of JSON with each one's path and size, then their contents in order."""
    index = json.dumps([[name, len(contents)] for name, contents in files.items()])
    return index.encode() + b"\n" + b"".join(files.values())


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return files as a zip archive without compression, which Python imports from quickly."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents)
    return buffer.getvalue()
