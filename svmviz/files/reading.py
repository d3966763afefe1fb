"""From a file or pasted text, of whatever kind, to a Scene."""

import re
import warnings
from dataclasses import replace
from typing import Any, TypeAlias

from svmviz.errors import SvmVizError, SvmVizWarning
from svmviz.files.disk import PathLike, read_bytes, require_small
from svmviz.files.importing import Imported, about_the_test_file, import_table, with_test_points
from svmviz.files.options import ReadOptions
from svmviz.files.scene_file import read_scene
from svmviz.files.tables.columns import Column
from svmviz.files.tables.errors import Caution, DoubtfulText
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.scene import Scene, values
from svmviz.scene.validation import checked

File: TypeAlias = tuple[bytes | str, str]  # the contents and the name

# What spreadsheets and editors write on English, Western European and Chinese systems. GBK is not among them,
# since Western text such as Käse is valid GBK too; GB2312 is its everyday part.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb2312", "cp1252"]
# How each kind of file starts.
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_MATLAB = (b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"Octave-1-", b"# Created by Octave")
_OPENS_AN_OBJECT = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff]*\{[\s\0]*["}]')  # after any byte-order mark


def load(
    path: PathLike,
    *,
    x: Column | None = None,
    y: Column | None = None,
    label: Column | None = None,
    weight: Column | None = None,
    project: str | None = None,
    test: PathLike | None = None,
    hold_out: float | None = None,
    sample: int | None = None,
    seed: int = 0,
    encoding: str | None = None,
    decimal: str | None = None,
    skip_bad_rows: bool = False,
) -> Scene:
    """Read a scene file, or a table of points: CSV, text, a workbook, ARFF, Orange's .tab, .mat or LIBSVM.

    Whatever was left out, or may have been misread, is told in a warning.

    x, y, label, weight: the columns to take, each by its name or its number (from 1).
    project: "pca", "lda" or "best" (the best pair of columns), in place of x and y.
    test: a second file, whose points become the test points.
    hold_out: the share of the points that become test points, such as 0.3.
    sample: keep at most this many points, in proportion from each class.
    seed: another number gives another sample, and holds out other points.
    encoding: the text's encoding, such as "big5" or "gbk".
    decimal: "." or ",", to settle numbers such as 1,234.
    skip_bad_rows: leave out rows with a cell that cannot be read, instead of refusing the table.
    """
    options = {name: value for name, value in locals().items() if name in ReadOptions.model_fields}
    imported = read(*file_at(path), test=None if test is None else file_at(test), **options)
    for note in imported.notes:
        if isinstance(note, Caution):
            warnings.warn(str(note), SvmVizWarning, stacklevel=2)
    return imported.scene


def file_at(path: PathLike) -> File:
    return read_bytes(path), str(path)


def read(source: bytes | str | Scene, name: str = "", *, test: File | None = None, **given: Any) -> Imported:
    """Read a file's contents, or give a scene its test points. The keywords are those of `load`."""
    options = checked(ReadOptions, given)
    if test and options.hold_out:
        raise SvmVizError(_("Test points come from a second file or are held out, not both. Leave one out."))
    first = source if isinstance(source, Scene) else _contents(source, name, options.encoding)
    with about_the_test_file([]):
        second = _contents(*test, options.encoding) if test else None
        if isinstance(first, Table) and isinstance(second, Scene):
            raise SvmVizError(_("This is a scene file. Give a table with the same columns as the first."))
    if isinstance(first, Table):
        return import_table(first, options, second if isinstance(second, Table) else None)
    if options.project or options.weight or (options.need_a_table and not isinstance(second, Table)):
        raise SvmVizError(_("This is a scene file, not a table. Leave out the options for tables."))
    return with_test_points(first, options, second)


def is_binary(data: bytes) -> bool:
    return data.startswith((*_WORKBOOK, *_MATLAB))


def _contents(data: bytes | str, name: str, encoding: str | None) -> Scene | Table:
    require_small(data)
    raw = data.removeprefix("\ufeff").encode(errors="replace") if isinstance(data, str) else data
    if name.lower().endswith(".json") or _OPENS_AN_OBJECT.match(raw):
        return read_scene(_decode(raw, encoding)[0] if encoding else raw)
    from svmviz.files import binary
    from svmviz.files.tables import declared, delimited, libsvm  # with Arrow, which is slow to load

    if is_binary(raw) or (b"\0" in raw and name.lower().endswith(".mat")):  # its oldest form has no mark
        return binary.read_workbook(raw) if raw.startswith(_WORKBOOK) else binary.read_matlab(raw)
    text, notes = _decode(raw, "utf-8" if isinstance(data, str) else encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared.ARFF.match(text):
        table = declared.read_arff(text)
    elif header := declared.ORANGE.match(text) or declared.ORANGE_BRIEF.match(text):
        table = declared.read_orange(header)
    else:
        table = libsvm.read_table(text) if libsvm.recognizes(text) else delimited.read_table(text)
    return replace(table, notes=[*table.notes, *notes])


def _decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    from charset_normalizer import from_bytes

    notes: list[str] = []
    if encoding is not None:
        try:
            text = data.decode(encoding)
        except (LookupError, ValueError):
            message = _("This text cannot be read as {encoding}. Name another encoding, such as utf-8, gbk or big5.")
            raise SvmVizError(message.format(encoding=values.quoted(encoding))) from None
    else:
        # A table is not prose. Judged as prose, valid UTF-8 with names like α and β loses: so no chunk is.
        best = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_USUAL_ENCODINGS, preemptive_behaviour=False).best()
        text = "\0" if best is None else str(best)
        if best is not None and not best.encoding.startswith("utf"):
            note = _("The text was read as {encoding}. If names look wrong, name another, such as gbk or big5.")
            notes.append(DoubtfulText(note.format(encoding=best.encoding.upper())))
    if "\0" in text:
        raise SvmVizError(_("This file is no table that svmviz knows. Name its encoding, or save it as CSV UTF-8."))
    return text.removeprefix("\ufeff"), notes
