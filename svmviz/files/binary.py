"""Workbooks and MATLAB files, which `converter.py` reads in a process of its own.

Their readers are compiled code that trusts the file. A few stray cells can claim gigabytes, and a damaged
.mat file can cause a crash. With a separate process, the app itself survives both.
"""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from svmviz.errors import SvmVizError
from svmviz.files.tables import formats, matlab
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.table import MAX_CELLS, Table
from svmviz.i18n import _
from svmviz.progress import report_progress
from svmviz.scene import values

# Each kind of file starts with one of these.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_MATLAB_STARTS = (b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"Octave-1-", b"# Created by Octave")
# A workbook is a zip archive, which can unpack to a thousand times its size. Real ones reach about six times.
_MAX_UNPACKED_BYTES = 30_000_000
_MAX_SECONDS = 60


class Worksheet(NamedTuple):
    name: str
    text: str  # its cells as CSV


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_STARTS)


def is_matlab(data: bytes, name: str = "") -> bool:
    has_oldest_format = b"\0" in data and name.lower().endswith(".mat")  # which does not start with a signature
    return data.startswith(_MATLAB_STARTS) or has_oldest_format


def is_binary(data: bytes) -> bool:
    return is_workbook(data) or is_matlab(data)


def read_workbook(data: bytes) -> Table:
    """Return the sheet that was open when the workbook was saved, or else the first that holds points."""
    sheets = workbook_sheets(data)  # each as CSV text, and the open one first
    refusals = []
    for sheet in sheets:
        report_progress()
        try:
            table = formats.read_cells(sheet.text, ",")
        except TableError as refusal:
            refusals.append(refusal)
            continue
        if len(sheets) == 1:
            return table
        note = _("Sheet {name} was read. For another, move it to the front and save the workbook with it open.")
        return replace(table, notes=[note.format(name=values.quoted(sheet.name)), *table.notes])
    raise refusals[0]


def workbook_sheets(data: bytes) -> list[Worksheet]:
    """Return a workbook's sheets. The one that was open when it was saved comes first."""
    refusal = _("This workbook is damaged, locked, or too large once unpacked. Copy its table into a new one.")
    unpacked_size, open_sheet = _inspect_archive(data)
    if unpacked_size > _MAX_UNPACKED_BYTES:
        raise TableError(refusal)
    sheets = [Worksheet(**sheet) for sheet in json.loads(_convert(["workbook"], data, refusal))]
    if not sheets:
        raise TableError(refusal)
    if open_sheet < len(sheets):
        sheets.insert(0, sheets.pop(open_sheet))
    return sheets


def _inspect_archive(data: bytes) -> tuple[int, int]:
    """Return a workbook's unpacked size and the index of its open sheet. Each is 0 if it cannot be found."""
    size = 0
    open_sheet = 0
    # An .xls file is not an archive, and a damaged archive is left for the converter to refuse.
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        with archive.open("xl/workbook.xml") as book:
            match = re.search(rb'activeTab="(\d{1,4})"', book.read(_MAX_UNPACKED_BYTES))
        if match:
            open_sheet = int(match[1])
    return size, open_sheet


def read_matlab(data: bytes) -> Table:
    """Return the points and the classes of a .mat file as a Table."""
    refusal = _("This .mat file is damaged, too large, or of another version. Save X and y anew with save -v7.")
    output = io.BytesIO(_convert(["matlab", str(MAX_CELLS)], data, refusal))
    variables = []
    for entry in json.loads(output.readline()):
        array = np.load(output, allow_pickle=False) if entry["is_loaded"] else None
        variables.append(matlab.Variable(entry["name"], tuple(entry["shape"]), array))
    return matlab.read_table(variables)


def _convert(arguments: list[str], data: bytes, refusal: str) -> bytes:
    """Run the converter on the data, and return its output. If it fails, refuse with this message."""
    if sys.platform == "emscripten":  # Python in a browser has neither the libraries nor other processes
        raise SvmVizError(_("Spreadsheets and .mat files need the installed app. To open it here, save it as CSV."))
    # In a process of its own, a damaged file cannot crash the server. -P keeps our folder out of its import path.
    command = [sys.executable, "-P", str(Path(__file__).with_name("converter.py")), *arguments]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each further thread would reserve memory
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, check=True, env=environment, timeout=_MAX_SECONDS
        )
    except subprocess.SubprocessError as error:
        raise TableError(refusal) from error
    return done.stdout
