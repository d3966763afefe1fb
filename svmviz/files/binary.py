"""Workbooks and MATLAB files, which `to_csv.py` turns into text in a process of its own.

Their readers are compiled code that trusts the file: a few stray cells can claim gigabytes, and a damaged
.mat file can crash it. So only that process is lost, and the app stays up.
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

from svmviz.files.tables import delimited
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.scene import values

# A workbook is a zip archive, which can unpack to a thousand times its size. Real ones reach about six.
_MAX_UNPACKED_BYTES = 30_000_000
_MAX_SECONDS = 60


def read_workbook(data: bytes) -> Table:
    """The sheet that was open when the workbook was saved, or else the first that holds points."""
    refusal = _("This workbook is damaged, locked, or too large once unpacked. Copy its table into a new one.")
    active = None
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:  # calamine judges what is no archive
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
            data = b""
        else:
            with archive.open("xl/workbook.xml") as book:
                active = re.search(rb'activeTab="(\d{1,4})"', book.read(_MAX_UNPACKED_BYTES))
    sheets = _converted("workbook", data, refusal)
    sheets.sort(key=lambda sheet: sheet["place"] != (int(active[1]) if active else 0))
    refusals = []
    for sheet in sheets:
        try:
            table = delimited.read_table(sheet["text"], ",")
        except TableError as error:
            refusals.append(error)
            continue
        note = _("Sheet {name} was read. For another, move it to the front and save the workbook with it open.")
        notes = [note.format(name=values.quoted(sheet["name"]))] * (len(sheets) > 1)
        return replace(table, notes=[*notes, *table.notes])
    raise refusals[0] if refusals else TableError(refusal)


def read_matlab(data: bytes) -> Table:
    refusal = _("This .mat file is damaged, too large, or of another version. Save X and y anew with save -v7.")
    if not (found := _converted("matlab", data, refusal)):
        raise TableError(_("This .mat file has no matrix X with a class in y for each row. Save those two."))
    table = delimited.read_table(found[0]["text"], ",", found[0]["headings"])
    return replace(table, label=len(table.headings) - 1) if found[0]["labelled"] else table


def _converted(kind: str, data: bytes, refusal: str) -> list[dict]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("to_csv.py")), kind]
    calm = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread would claim memory
    try:
        done = subprocess.run(command, input=data, capture_output=True, check=True, env=calm, timeout=_MAX_SECONDS)
    except subprocess.SubprocessError as error:
        raise TableError(refusal) from error
    return json.loads(done.stdout)
