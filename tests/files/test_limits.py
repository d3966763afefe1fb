"""Input past each limit is refused by a process that has little memory to spare."""

import base64
import io
import json
import os
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import pytest

from svmviz.files.converter import convert_matlab
from svmviz.files.tables.table import MAX_CELLS
from tests.files.test_formats import mat
from tests.files.test_tables import SPELLINGS

READER = """
import json, resource, sys
from pathlib import Path
import psutil
from svmviz import SvmVizError, files

heavy = {"pyarrow", "pandas", "matplotlib", "streamlit"} & set(sys.modules)
assert not heavy, heavy
files.read("1,2,a")  # which loads the libraries
cap = psutil.Process().memory_info().vms + 250 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
messages = {}
for path in Path(sys.argv[1]).iterdir():
    try:
        files.from_link(path.read_text()) if path.suffix == ".link" else files.load(path)
    except SvmVizError as error:
        messages[path.name] = str(error)
print(json.dumps(messages))
"""


def workbook_with(rows):
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(SPELLINGS["xlsx"])) as old, zipfile.ZipFile(data, "w") as new:
        for name in old.namelist():
            content = old.read(name).replace(b"</sheetData>", rows + b"</sheetData>")
            new.writestr(name, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def big_matlab_file():
    return mat({"X": np.zeros((20_000, 999), "u1"), "y": np.arange(20_000) % 2}, do_compression=True)


@pytest.mark.slow
def test_oversized_input_is_refused_within_a_memory_cap(tmp_path):
    cases = {
        "huge.csv": (b"", "5 MB"),
        "long.csv": (b"1,2,a\n" * 800_000, "5,000 points"),
        "long.libsvm": (b"1 1:2\n" * 800_000, "5,000 points"),
        "wide.csv": (b"1,2,a\n" + b"1," * 2_400_000, "1,000 columns"),
        "wide.libsvm": (b"1 1:2 999999999:1\n", "1,000 columns"),
        "classes.csv": (b"".join(b"1.5,2,c%d\n" % n for n in range(5000)), "the limit is 20"),
        "cell.csv": (b'1,2,a\n1,2,"' + b"a" * 4_000_000, "does not end"),
        "long.json": (b'{"points":[' + b"[0,0,1]," * 600_000 + b"[0,0,1]]}", "the limit is 5,000"),
        "probes.json": (b'{"points":[],"probes":[' + b"[0,0]," * 800_000 + b"[0,0]]}", "the limit is 8"),
        "packed.xlsx": (workbook_with(b" " * 31_000_000), "once unpacked"),
        "far.xlsx": (workbook_with(b'<row r="999999999"><c><v>1</v></c></row>'), "once unpacked"),
        "big.mat": (big_matlab_file(), "'X' has 20,000 × 999 cells"),
        "long.arff": (b"@relation r\n@attribute a real\n@data\n" + b"'{," * 1_600_000, "Two columns of numbers"),
        "packed.link": (b"1-" + base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000)), "more than a link"),
    }
    for name, (data, _) in cases.items():
        (tmp_path / name).write_bytes(data)
    os.truncate(tmp_path / "huge.csv", 2**30)
    done = subprocess.run([sys.executable, "-c", READER, tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    messages = json.loads(done.stdout)
    for name, (_, cause) in cases.items():
        assert cause in messages[name], name


def test_a_huge_matrix_is_refused_by_its_shape_and_never_loaded():
    listing = json.loads(convert_matlab(big_matlab_file(), MAX_CELLS).partition(b"\n")[0])
    assert listing[0] == {"name": "X", "shape": [20_000, 999], "is_loaded": False}
