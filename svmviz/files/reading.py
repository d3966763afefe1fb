"""From a file or pasted text, of whatever kind, to a Scene."""

import re
from dataclasses import replace

from svmviz.errors import SvmVizError
from svmviz.files.disk import PathLike, read_bytes, require_small
from svmviz.files.scene_file import read_scene
from svmviz.files.tables import delimited, libsvm, workbook
from svmviz.files.tables.columns import Column
from svmviz.files.tables.layout import table_from
from svmviz.files.tables.points import Imported, Options, import_table
from svmviz.files.tables.table import Table
from svmviz.i18n import _, language
from svmviz.scene import Scene

# What spreadsheets and editors write on English, Western European and Chinese systems.
# Western text such as Käse is valid GBK too, so only speakers of Chinese get more than its everyday part, GB2312.
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_ENCODINGS = {"en": [*_UNICODE, "gb2312", "cp1252"], "zh": [*_UNICODE, "gb18030", "cp1252"]}
_OPENS_AN_OBJECT = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff]*\{[\s\0]*["}]')  # after any byte-order mark
_ZIP = b"PK\x03\x04"


def read(
    data: bytes | str,
    name: str = "",
    *,
    x: Column | None = None,
    y: Column | None = None,
    label: Column | None = None,
    sample: int | None = None,
    decimal: str | None = None,
    skip_bad_rows: bool = False,
) -> Imported:
    """Read a scene file or a table of points. The keywords are those of `load`."""
    require_small(data)
    options = Options(x, y, label, sample, decimal, skip_bad_rows)
    if isinstance(data, str):
        data = data.removeprefix("\ufeff")
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    if name.lower().endswith(".json") or _OPENS_AN_OBJECT.match(raw):
        if options != Options():
            raise SvmVizError(_("This is a scene file, not a table. Leave out the options for tables."))
        return Imported(read_scene(data))
    return import_table(_table(data, whole=sample is not None), options)


def load(
    path: PathLike,
    *,
    x: Column | None = None,
    y: Column | None = None,
    label: Column | None = None,
    sample: int | None = None,
    decimal: str | None = None,
    skip_bad_rows: bool = False,
) -> Scene:
    """Read a scene file, or a table of points: CSV, TSV, plain text, .xlsx or LIBSVM.

    x, y, label: the columns to take, each by its name or its number (from 1).
    sample: keep at most this many points, in proportion from each class.
    decimal: "." or ",", to settle numbers such as 1,234.
    skip_bad_rows: leave out rows that lack a number or a class, instead of refusing the table.
    """
    data = read_bytes(path)
    return read(
        data, str(path), x=x, y=y, label=label, sample=sample, decimal=decimal, skip_bad_rows=skip_bad_rows
    ).scene


def _table(data: bytes | str, whole: bool) -> Table:
    if isinstance(data, bytes) and data.startswith(_ZIP):
        return workbook.read_table(data, whole)
    text, notes = _decode(data) if isinstance(data, bytes) else (data, [])
    table = libsvm.read_table(text, whole) if libsvm.recognizes(text) else table_from(delimited.rows(text), whole)
    return replace(table, notes=[*table.notes, *notes])


def _decode(data: bytes) -> tuple[str, list[str]]:
    from charset_normalizer import from_bytes

    # A table is not prose. Judged as prose, valid UTF-8 with names like α and β loses: so no chunk is.
    candidates = _ENCODINGS[language()]
    best = from_bytes(data, steps=1, chunk_size=0, cp_isolation=candidates, preemptive_behaviour=False).best()
    if best is None or "\0" in str(best):
        raise SvmVizError(_("This file is not text or an .xlsx workbook. Save it as CSV UTF-8 or as .xlsx."))
    note = _("The text was read as {encoding}. If names look wrong, save the file as CSV UTF-8.")
    return str(best), [] if best.encoding.startswith("utf") else [note.format(encoding=best.encoding.upper())]
