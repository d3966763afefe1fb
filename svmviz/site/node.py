"""Runs Python code under Pyodide in Node: the same Python that a visitor's browser runs."""

import json
import subprocess
from collections.abc import Mapping
from pathlib import Path

from svmviz.site.parts import program


def run_python(
    code: str,
    parts: Path,
    folders: Mapping[str, Path],
    environment: Mapping[str, str],
    backends: bool = False,
    svmviz: bool = True,
) -> subprocess.CompletedProcess[str]:
    """Run `code` and return the finished process, with what it printed.

    parts: a folder that `parts.unpack` has filled.
    folders: for each path that Python sees, the folder on this computer that stands there.
    backends: whether to load GEOS and HiGHS, and to import svmviz with the browser's back ends first.
    """
    job = {
        "code": code,
        "parts": parts.as_posix(),
        "folders": {inside: str(outside) for inside, outside in folders.items()},
        "environment": dict(environment),
        "backends": backends,
        "svmviz": svmviz,
    }
    command = [program("node"), str(Path(__file__).with_name("node.js"))]
    return subprocess.run(command, input=json.dumps(job), capture_output=True, encoding="utf-8", check=False)
