"""The half of a site that is not ours: Python, its libraries, GEOS and HiGHS, with their licences.

It is the same in every build, so it is prepared once and kept in the cache. Visitors keep it too, when a lecturer
uploads a new build.
"""

import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from svmviz.i18n import _
from svmviz.site import archives, parts
from svmviz.site.archives import Files

_HASH_FILE = "sha256.txt"
# The site never imports these. The tests open every page of a built site, so they would notice a missing one.
_UNUSED_STANDARD_LIBRARY = (
    *("_pyrepl/*", "dbm/*", "multiprocessing/*", "sqlite3/*", "unittest/*", "wsgiref/*", "xmlrpc/*"),
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "bdb.py", "doctest.py", "ftplib.py", "imaplib.py", "mailbox.py"),
    *("optparse.py", "pdb.py", "pickletools.py", "plistlib.py", "pstats.py", "pydoc.py", "smtplib.py", "trace.py"),
    *("http/cookiejar.py", "http/server.py", "socketserver.py"),
)
_UNUSED_IN_PACKAGES = (
    *("*/tests/*", "*/include/*", "*/_examples/*", "*.data/*", "*.pyi", "*.pxd", "*.a", "*.rst", "*/py.typed"),
    *("*.dist-info/RECORD", "*.dist-info/licenses/*", "*.dist-info/sboms/*", "*.dist-info/entry_points.txt"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/testing/*", "numpy/linalg/lapack_lite*", "pydantic/v1/*"),
)


def runtime_folder(report: Callable[[str], None]) -> Path:
    """Return the cache's folder of prepared files, and prepare it first if it is new or damaged.

    It has three folders: public/ goes into the site, licences/ beside it, and parts/ lets Node run Pyodide.
    """
    recipe = b"".join(Path(module).read_bytes() for module in (__file__, parts.__file__, archives.__file__))
    folder = parts.cache_folder() / f"runtime-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if _is_intact(folder):
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
        fresh = Path(temporary) / "runtime"
        parts.unpack(fresh / "parts", report)
        report(_("Preparing Python for the browser. This is done once, and takes about a minute…"))
        archives.write_folder(fresh / "licences", _licences(fresh / "parts"))
        archives.write_folder(fresh / "public", _public_files(fresh / "parts", Path(temporary) / "work"))
        shutil.rmtree(fresh / "parts" / "packages")
        (fresh / _HASH_FILE).write_bytes(_hash_of_folder(fresh))
        if not folder.exists():  # another build may have been quicker
            fresh.rename(folder)
    return folder


def _is_intact(folder: Path) -> bool:
    return (folder / _HASH_FILE).is_file() and (folder / _HASH_FILE).read_bytes() == _hash_of_folder(folder)


def _hash_of_folder(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for name, contents in archives.read_folder(folder, leave_out=[_HASH_FILE]).items():
        digest.update(name.encode() + contents)
    return digest.hexdigest().encode()


def _public_files(unpacked: Path, work: Path) -> Files:
    """Return the files that a browser downloads, by the names that web/hosts/site/worker.js asks for."""
    with zipfile.ZipFile(unpacked / "pyodide" / "python_stdlib.zip") as standard_library:
        standard_library.extractall(unpacked / "standard")
    archives.write_folder(work / "standard", archives.read_folder(unpacked / "standard", _UNUSED_STANDARD_LIBRARY))
    archives.write_folder(work / "packages", archives.read_folder(unpacked / "packages", _UNUSED_IN_PACKAGES))
    shutil.rmtree(unpacked / "standard")
    archives.compile_folder(work, unpacked)

    files = {
        "pyodide/python_stdlib.zip.bin": archives.compressed(archives.zipped(archives.read_folder(work / "standard"))),
        "packages.bin": archives.compressed(archives.packed(archives.read_folder(work / "packages"))),
    }
    for name in ("pyodide/pyodide.asm.wasm", "highs/highs.wasm"):
        files[f"{name}.bin"] = archives.compressed((unpacked / name).read_bytes())
    for name in ("pyodide/pyodide.js", "pyodide/pyodide.asm.js", "geos-wasm/geos.esm.js", "highs/highs.js"):
        files[name] = (unpacked / name).read_bytes()
    return files


def _licences(unpacked: Path) -> Files:
    """Return the text of each part's licence, as NAME.txt."""
    texts = {
        "geos-wasm.txt": (unpacked / "geos-wasm" / "LICENSE.md").read_bytes(),
        "highs.txt": (unpacked / "highs" / "LICENSE").read_bytes(),
    }
    for part in parts.PARTS:
        if part.is_wheel:
            folder = unpacked / "packages" / f"{part.name.replace('-', '_')}-{part.version}.dist-info" / "licenses"
            sections = [name.encode() + b"\n\n" + text for name, text in archives.read_folder(folder).items()]
            texts[f"{part.name}.txt"] = b"\n\n".join(sections)
    # Pyodide's package does not hold Python's licence. typing-extensions is part of Python, and holds it whole.
    texts["python.txt"] = texts["typing-extensions.txt"]
    # These packages name their licence, but come without its text.
    return texts | archives.read_folder(Path(__file__).with_name("licences"))
