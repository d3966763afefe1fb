"""The programs that a site carries besides our own: Python for the browser, and the libraries that it needs.

Each part is pinned by its version and by the SHA-256 hash of its archive. The user's own npm and pip download it, so
their mirror and proxy settings apply. The archives are kept for the next build.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from svmviz.errors import SvmVizError
from svmviz.i18n import _

_WHEEL_OPTIONS = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:"]


@dataclass(frozen=True)
class Dependency:
    """One download. An npm package lists the `files` that we take from it; a wheel from PyPI lists none."""

    name: str
    version: str
    licence: str
    sha256: str
    files: tuple[str, ...] = ()

    @property
    def is_wheel(self) -> bool:
        return not self.files


PARTS = (
    Dependency(
        "pyodide",
        "314.0.8",
        "MPL-2.0",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
        files=("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"),
    ),
    Dependency(
        "geos-wasm",
        "3.1.1",
        "LGPL-3.0-or-later",
        "394e87ec0ea91d4cd76faabb312e4dc837b13257d6784666ab977c6580273168",
        files=("build/package/geos.esm.js", "LICENSE.md"),
    ),
    Dependency(
        "highs",
        "1.15.4",
        "MIT",
        "a4a0b519778019c0ac31a66358348e4361afc5576576cad782e606633281def1",
        files=("build/highs.mjs", "build/highs.wasm", "LICENSE"),
    ),
    Dependency("numpy", "2.6.0rc1", "BSD-3-Clause", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    Dependency(
        "contourpy", "1.4.0", "BSD-3-Clause", "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c"
    ),
    Dependency("pydantic", "2.14.4", "MIT", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"),
    Dependency("pydantic-core", "2.50.5", "MIT", "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"),
    Dependency("annotated-types", "0.8.0", "MIT", "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0"),
    Dependency(
        "typing-extensions", "4.16.0", "PSF-2.0", "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"
    ),
    Dependency("typing-inspection", "0.4.5", "MIT", "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39"),
    Dependency("cachetools", "8.0.5", "MIT", "bfde872a3964b249d4d8ff61a426010e44b2fa95c1984685831f84ceb678dca6"),
    Dependency("latex2mathml", "3.81.1", "MIT", "c337668441b71c819b6733905a8058ba9a9d767bae11a0c5fdacb3aff31361bd"),
    Dependency("segno", "1.6.6", "BSD-3-Clause", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"),
    Dependency(
        "charset-normalizer", "3.5.3", "MIT", "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f"
    ),
)


def cache_folder() -> Path:
    """Return the folder in which downloads are kept. The environment variable SVMVIZ_CACHE chooses another."""
    return Path(os.environ.get("SVMVIZ_CACHE") or Path.home() / ".cache" / "svmviz")


def program(name: str) -> str:
    """Return the path of `node` or `npm`, or refuse with advice on installing it."""
    path = shutil.which(name)
    if path is None:
        message = _("Building a site needs Node.js, and `{name}` was not found. Install Node.js 20 or later.")
        raise SvmVizError(message.format(name=name))
    return path


def unpack(folder: Path, report: Callable[[str], None] = lambda _text: None) -> None:
    """Put every part into `folder`: the wheels together in packages/, and each npm package under its own name.

    `report` is told of each download.
    """
    for part in PARTS:
        archive = fetch(part, report)
        if part.is_wheel:
            with zipfile.ZipFile(archive) as wheel:
                wheel.extractall(folder / "packages")
        else:
            _unpack_npm(part, archive, folder / part.name)


def fetch(part: Dependency, report: Callable[[str], None]) -> Path:
    """Return the path of the part's archive. It is downloaded unless the cache holds a copy with the right hash.

    `report` is called with a line of progress for the user.
    """
    kept = cache_folder() / f"{part.name}-{part.version}.{'whl' if part.is_wheel else 'tgz'}"
    if kept.is_file() and _hash_of(kept) == part.sha256:
        return kept
    report(_("Downloading {name} {version}…").format(name=part.name, version=part.version))
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        archive = _download(part, Path(folder))
        if _hash_of(archive) != part.sha256:
            message = _(
                "The download of {name} {version} is not the file that svmviz expects: its hash differs. "
                "Check which registry {tool} uses, and try again."
            )
            raise SvmVizError(message.format(name=part.name, version=part.version, tool=_tool_of(part)))
        archive.replace(kept)
    return kept


def _download(part: Dependency, folder: Path) -> Path:
    """Have pip or npm put the part's archive into an empty folder, and return its path."""
    if not part.is_wheel:
        command = [program("npm"), "pack", "--loglevel", "error", f"{part.name}@{part.version}"]
        command += ["--pack-destination", str(folder)]
    elif find_spec("pip"):
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
        command += [*_WHEEL_OPTIONS, "--dest", str(folder), f"{part.name}=={part.version}"]
    else:
        raise SvmVizError(_("Building a site needs pip, and this Python has none. Add it with: python -m ensurepip"))
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    archives = list(folder.iterdir())
    if result.returncode != 0 or len(archives) != 1:
        message = _("{tool} could not download {name} {version}. Check the network, and try again. It said: {reason}")
        reason = " ".join(result.stderr.strip().splitlines()[:3])[:400]
        raise SvmVizError(message.format(tool=_tool_of(part), name=part.name, version=part.version, reason=reason))
    return archives[0]


def _unpack_npm(part: Dependency, archive: Path, folder: Path) -> None:
    """Copy the files that the part needs out of an npm package's archive, into the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(archive) as package:
        for name in part.files:
            member = package.extractfile(f"package/{name}")
            assert member is not None
            # Some web hosts do not know that .mjs is JavaScript, so a browser would refuse to run it.
            plain_name = Path(name).name.replace(".mjs", ".js")
            (folder / plain_name).write_bytes(member.read())
    (folder / "package.json").write_text('{"type": "module"}', encoding="utf-8")  # Node then reads .js as modules


def _tool_of(part: Dependency) -> str:
    return "pip" if part.is_wheel else "npm"


def _hash_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
