"""A program that reads a workbook or a MATLAB file from its input, and prints its tables as CSV within JSON."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

_MAX_MEMORY = 600 * 2**20
_OCTAVE_MATRIX = re.compile(rb"# name: (\w+)\s+# type: [\w ]*matrix\s+# rows: \d+\s+# columns: \d+\s([^#]*)")


def workbook(data: bytes) -> Iterator[dict[str, Any]]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for place, name in enumerate(book.sheet_names):
        yield {"place": place, "name": name, "text": _csv(book.get_sheet_by_name(name).to_python(False))}


def matlab(data: bytes) -> Iterator[dict[str, Any]]:
    """X and y, or else the first matrix and the first vector that fit together, or else a matrix alone."""
    import numpy as np
    from scipy import io as matfiles
    from scipy import sparse

    if data.startswith(b"#"):  # Octave's own default is text
        found = _OCTAVE_MATRIX.findall(data.replace(b"NA", b"NaN"))
        saved: dict[str, Any] = {name.decode(): np.loadtxt(io.BytesIO(rows)) for name, rows in found}
    else:
        saved = matfiles.loadmat(io.BytesIO(data), squeeze_me=True)
    names = sorted((name for name in saved if name[0] != "_"), key=lambda name: name.lower() not in ("x", "y"))
    arrays = {name: saved[name].toarray() if sparse.issparse(saved[name]) else saved[name] for name in names}
    matrices = [(name, X) for name, X in arrays.items() if np.ndim(X) == 2]
    vectors = [(name, y) for name, y in arrays.items() if np.ndim(y) == 1]
    pairs = [(*matrix, *vector) for matrix in matrices for vector in vectors if len(vector[1]) in matrix[1].shape]
    for name, X, label, y in pairs[:1]:
        rows = (X if len(X) == len(y) else X.T).tolist()
        headings = [*(f"{name}{i + 1}" for i in range(len(rows[0]))), label]
        text = _csv([*row, each] for row, each in zip(rows, y.tolist(), strict=True))
        yield {"headings": headings, "labelled": True, "text": text}
    if not pairs and len(matrices) == 1 and (X := matrices[0][1]).shape[1] > 2:
        yield {"headings": [""] * X.shape[1], "labelled": False, "text": _csv(X.tolist())}


def _csv(rows: Iterable[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return re.sub(r"[\r\n\0]+", " ", str(value))
    # The file knows that its number 1.234 is no thousand, and 1.2340 says so.
    text = "" if value != value else repr(value).removesuffix(".0")
    return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    read = {"workbook": workbook, "matlab": matlab}[sys.argv[1]]
    json.dump(list(read(sys.stdin.buffer.read())), sys.stdout)
