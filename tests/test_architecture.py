"""Imports point one way, and the core loads without Streamlit or a plotting library."""

import ast
import posixpath
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "svmviz"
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
# The same for the folders of svmviz/web. A stage holds controls, and a page's controls hold a stage.
WEB_LAYERS = [
    {"dom.js", "clamp.js"},
    {"state"},
    {"net"},
    {"stage", "panels"},
    {"figure", "library"},
    {"pages"},
    {"hosts"},
]
# Each library is imported only by the modules whose names begin so.
HOMES = {
    "streamlit": ("ui",),
    "starlette": ("ui",),
    "sklearn": ("bridge",),
    "anywidget": ("notebook",),
    "clarabel": ("svm.backend",),
    "highspy": ("svm.backend",),
    "scipy": ("svm.backend", "files", "bridge"),
    "shapely": ("picture.geometry", "picture.regions.tiles", "paint", "export"),
    "plotly": (),  # only its script is used
    "cvxpy": (),
    "mlxtend": (),
}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in sorted(PACKAGE.rglob("*.py"))
    if path not in (PACKAGE / "__init__.py", PACKAGE / "__main__.py")
}


def imports(path):
    """Each imported name, as a list of its parts."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


IMPORTS = [(module, name) for module, path in MODULES.items() for name in imports(path)]
OURS = [(module.split("."), name[1:]) for module, name in IMPORTS if name[0] == "svmviz" and len(name) > 1]


def test_imports_point_one_way():
    assert len(OURS) > 1000
    assert [(module, name) for module, name in OURS if LAYERS.index(name[0]) > LAYERS.index(module[0])] == []


@pytest.mark.parametrize("package", ["picture", "paint", "files", "course", "live", "site"])
def test_the_sub_packages_of_a_package_import_each_other_in_one_direction(package):
    needs = {}
    for module, name in OURS:
        if module[0] == name[0] == package and module[1] != name[1]:
            needs.setdefault(module[1], set()).add(name[1])
    assert needs
    TopologicalSorter(needs).prepare()


def test_painters_never_see_a_model():
    assert [(module, name) for module, name in OURS if module[0] == "paint" and name[0] == "multiclass"] == []


def test_each_library_is_used_only_in_its_home():
    assert [(module, name) for module, name in IMPORTS if not module.startswith(HOMES.get(name[0], ""))] == []


def test_only_the_public_names_of_streamlit_are_used():
    assert {".".join(name) for _module, name in IMPORTS if name[0] == "streamlit"} == {"streamlit"}
    source = "".join(path.read_text(encoding="utf-8") for path in (PACKAGE / "ui").glob("*.py"))
    assert not re.findall(r"\bst\.(?:_|runtime|web|delta_generator)\w*", source)


def test_the_javascript_imports_point_one_way():
    def layer(path):
        return next(number for number, folders in enumerate(WEB_LAYERS) if path.split("/")[0] in folders)

    found = []
    for path in (PACKAGE / "web").rglob("*.js"):
        module = path.relative_to(PACKAGE / "web").as_posix()
        for name in re.findall(r'^(?:import .*|\}) from "(\..*)";', path.read_text(encoding="utf-8"), re.M):
            found.append((module, posixpath.normpath(posixpath.join(posixpath.dirname(module), name))))
    assert len(found) > 100
    assert [(module, name) for module, name in found if layer(name) > layer(module)] == []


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
