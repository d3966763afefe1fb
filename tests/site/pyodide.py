"""Runs our code under Pyodide in Node, with the browser's back ends and only the packages that the site has.

    python -m tests.site.pyodide -c "print(svmviz.example('iris'))"
    python -m tests.site.pyodide tests/picture/test_geometry.py -k area

A start costs seconds, so give one call many cases. A test that uses this module carries the marker `node`.
"""

import hashlib
import json
import shutil
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from svmviz.site import parts
from svmviz.site.node import run_python

ROOT = Path(__file__).parents[2]
_PYTEST = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "py")  # all pure Python


@cache
def unpacked():
    """The parts, and a copy of pytest. They stay in the cache, where Python adds its compiled files."""
    digest = hashlib.sha256(repr(parts.PARTS).encode()).hexdigest()[:12]
    folder = parts.cache_folder() / f"tests-{digest}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
            fresh = Path(temporary) / "parts"
            parts.unpack(fresh)
            (fresh / "pytest").mkdir()
            for name in _PYTEST:
                origin = Path(find_spec(name).origin)
                if origin.name == "__init__.py":
                    shutil.copytree(origin.parent, fresh / "pytest" / name)
                else:
                    shutil.copy(origin, fresh / "pytest")
            if not folder.exists():  # another process of the same run may have been quicker
                fresh.rename(folder)
    return folder


def run(code, folders=None, svmviz=True):
    """Return what `code` prints. The repository is at /repo, which is also the working folder."""
    folders = {"/repo": ROOT, "/parts": unpacked(), **(folders or {})}
    environment = {"PYTHONPATH": "/repo:/parts/packages:/parts/pytest"}
    start = "import os, sys; os.chdir('/repo'); sys.dont_write_bytecode = False\n"
    result = run_python(start + code, unpacked(), folders, environment, backends=True, svmviz=svmviz)
    assert result.returncode == 0, f"Under Pyodide:\n{result.stdout[-8000:]}\n{result.stderr[-8000:]}"
    return result.stdout


def call(name, *arguments):
    """Call a function such as "tests.site.cases:solve". Its arguments and its result travel as JSON."""
    module, function = name.split(":")
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "in.json").write_text(json.dumps(arguments), encoding="utf-8")
        code = f"""
import importlib, json, pathlib
arguments = json.loads(pathlib.Path("/exchange/in.json").read_text())
result = getattr(importlib.import_module({module!r}), {function!r})(*arguments)
pathlib.Path("/exchange/out.json").write_text(json.dumps(result, default=lambda array: array.tolist()))
"""
        run(code, {"/exchange": Path(folder)})
        return json.loads((Path(folder) / "out.json").read_text(encoding="utf-8"))


def run_pytest(*arguments):
    """Run test files with the real pytest, and return its report. It fails unless tests ran and all passed."""
    options = ["-q", "--capture=sys", "--noconftest", "--assert=plain", "--tb=short", "--color=no"]
    options += ["-p", "no:cacheprovider", "-p", "no:faulthandler", "--disable-warnings"]
    return run(f"import pytest\nassert pytest.main({[*options, *map(str, arguments)]!r}) == 0")


if __name__ == "__main__":
    if sys.argv[1] == "--bare":
        print(run(sys.argv[2], svmviz=False))
    else:
        print(run("import svmviz\n" + sys.argv[2]) if sys.argv[1] == "-c" else run_pytest(*sys.argv[1:]))
