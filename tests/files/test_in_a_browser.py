"""The static site has no compiled packages but NumPy and pydantic. It reads text with the app's own reader."""

import subprocess
import sys

from tests.files.test_tables import CASES

SCRIPT = """
import os, sys
import svmviz
os.chdir(sys.argv[1])
for name in ("pandas", "pyarrow", "scipy", "shapely", "python_calamine", "orjson", "matplotlib"):
    for loaded in [module for module in sys.modules if module.partition(".")[0] == name]:
        del sys.modules[loaded]
    sys.modules[name] = None
from svmviz import files

for name in ("european-excel.csv", "three.arff", "three.tab"):
    for project in (None, "best", "pca", "lda"):
        scene = files.load(name, project=project)
        assert len(scene.points) == 6
assert files.read(files.scene_json(scene)).scene == scene
sys.platform = "emscripten"
for name in ("clean.xls", "three.mat"):
    try:
        files.load(name)
    except svmviz.SvmVizError as refusal:
        print(refusal)
"""


def test_text_is_read_without_compiled_packages_and_the_rest_points_to_the_app():
    done = subprocess.run([sys.executable, "-c", SCRIPT, CASES], cwd=CASES.parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("need the installed app") == 2
