"""A program that converts a workbook or a MATLAB file, from its standard input to its standard output.

`binary.py` runs it in a process of its own, with little memory. It imports nothing of svmviz, so it starts quickly.
"""

import csv
import io
import json
import math
import re
import sys
from contextlib import suppress
from typing import Any

_MAX_MEMORY = 600 * 2**20
_MAX_OUTPUT_BYTES = 100 * 2**20
_OCTAVE_MATRIX = re.compile(rb"# name: (\w+)\s+# type: [\w ]*matrix\s+# rows: \d+\s+# columns: \d+\s([^#]*)")
_LOOKS_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def convert_workbook(data: bytes) -> bytes:
    """Return JSON: a list with the name of each sheet, and its cells as CSV text."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    for name in book.sheet_names:
        text = io.StringIO()
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        csv.writer(text, lineterminator="\n").writerows(map(_cell_text, row) for row in rows)
        sheets.append({"name": name, "text": text.getvalue()})
    return json.dumps(sheets).encode()


def _cell_text(value: object) -> str:
    """Return a workbook's cell as one line of text. NaN becomes an empty cell."""
    if not isinstance(value, float):
        return re.sub(r"[\r\n\0]+", " ", str(value))
    if math.isnan(value):
        return ""
    text = repr(value).removesuffix(".0")
    # The workbook knows that its 1.234 is not a thousand. Written as 1.2340, it cannot be misread.
    if _LOOKS_LIKE_THOUSANDS.fullmatch(text):
        return text + "0"
    return text


def convert_matlab(data: bytes, max_cells: int) -> bytes:
    """Return a line of JSON that lists the variables, followed by their values in NumPy's .npy format.

    A variable with more than `max_cells` cells is listed with its shape, but it is never loaded.
    """
    import numpy as np

    shapes, load = _octave_variables(data) if data.startswith(b"#") else _matlab_variables(data)
    listing = []
    arrays = io.BytesIO()
    for name in sorted(shapes, key=lambda name: name.lower() not in ("x", "y")):  # these two get room first
        array = load(name) if math.prod(shapes[name]) <= max_cells else None
        if array is not None and arrays.tell() + array.nbytes <= _MAX_OUTPUT_BYTES:
            np.save(arrays, array, allow_pickle=False)
            listing.append({"name": name, "shape": array.shape, "is_loaded": True})
        else:
            listing.append({"name": name, "shape": [size for size in shapes[name] if size != 1], "is_loaded": False})
    return json.dumps(listing).encode() + b"\n" + arrays.getvalue()


def _octave_variables(data: bytes) -> tuple[dict[str, tuple[int, ...]], Any]:
    """Return each variable's shape, and a function that loads a variable. Octave saves text by default."""
    import numpy as np

    arrays = {
        name.decode(): np.loadtxt(io.BytesIO(rows.replace(b"NA", b"NaN")))
        for name, rows in _OCTAVE_MATRIX.findall(data)
    }
    return {name: array.shape for name, array in arrays.items()}, arrays.get


def _matlab_variables(data: bytes) -> tuple[dict[str, tuple[int, ...]], Any]:
    """Return each variable's shape, and a function that loads a variable."""
    import numpy as np
    from scipy import io as matfiles
    from scipy import sparse

    def load(name: str) -> Any:
        value = matfiles.loadmat(io.BytesIO(data), variable_names=[name], squeeze_me=True)[name]
        array = np.squeeze(value.toarray() if sparse.issparse(value) else value)
        if array.dtype.kind in "biuf":
            return array
        return np.array([_cell_text(item).strip() for item in array.ravel().tolist()], str).reshape(array.shape)

    variables = matfiles.whosmat(io.BytesIO(data))
    return {name: shape for name, shape, kind in variables if kind != "struct" and name[0] != "_"}, load


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limits
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    contents = sys.stdin.buffer.read()
    if sys.argv[1] == "workbook":
        sys.stdout.buffer.write(convert_workbook(contents))
    else:
        sys.stdout.buffer.write(convert_matlab(contents, max_cells=int(sys.argv[2])))
