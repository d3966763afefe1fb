"""Imports point one way, and the core loads without Streamlit or a plotting library."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
# A module may import only from its own layer and those before it.
LAYERS = [
    "errors",
    "arrays",
    "i18n",
    "progress",
    "modules",
    "registry",
    "svm",
    "numerals",
    "scene",
    "multiclass",
    "analysis",
    "picture",
    "paint",
    "export",
    "cell_output",
    "files",
    "course",
    "live",
    "bridge",
    "notebook",
    "ui",
    "site",
    "cli",
]
ONLY_IN = {"streamlit": "ui", "starlette": "ui", "sklearn": "bridge", "anywidget": "notebook"}
MODULES = [
    path for path in sorted((ROOT / "svmviz").rglob("*.py")) if path.parent.name != "svmviz" or path.stem in LAYERS
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_point_one_way():
    assert len(MODULES) > 50
    for path in MODULES:
        own = LAYERS.index(path.relative_to(ROOT).parts[1].removesuffix(".py"))
        for name in imports(path):
            assert name[0] not in ("cvxpy", "mlxtend"), f"{path} imports a test oracle"
            assert ONLY_IN.get(name[0], LAYERS[own]) == LAYERS[own], f"{path} imports {name[0]}"
            assert name[0] != "svmviz" or LAYERS.index(name[1]) <= own, f"{path} imports {'.'.join(name)}"


def test_the_core_loads_no_app_and_no_plotting_library():
    script = "import sys, svmviz; svmviz.regions(svmviz.fit([[0, 0], [1, 1]], [1, 2])); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"streamlit", "matplotlib", "plotly", "sklearn", "anywidget"} & set(loaded.stdout.split())


@pytest.mark.parametrize("wanted", tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
def test_requirements_pin_every_dependency(wanted):
    wanted = Requirement(wanted)
    pins = [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines()]
    versions = [spec.version for pin in pins if pin.name == wanted.name for spec in pin.specifier]
    assert versions
    assert all(version in wanted.specifier for version in versions)
