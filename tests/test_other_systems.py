"""The command as it is run from a bare copy, and under a Windows code page."""

import importlib.metadata
import os
import subprocess
import sys
from pathlib import Path

from svmviz.cli import main
from svmviz.cli.version import VERSION

ROOT = Path(__file__).parents[1]


def test_the_version_needs_no_installed_package(monkeypatch, capsys):
    def absent(name):
        raise importlib.metadata.PackageNotFoundError(name)

    monkeypatch.setattr(importlib.metadata, "version", absent)
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"svmviz {VERSION}\n"


def test_a_report_that_goes_to_a_file_is_utf_8_under_any_code_page():
    command = [sys.executable, "-m", "svmviz", "report", "tests/files/cases/chinese-excel.csv"]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=ROOT, env=windows, capture_output=True, encoding="utf-8", check=True)
    assert "猫" in done.stdout
    assert "横坐标" in done.stderr
