"""From a file or pasted text, of any kind, to a Scene."""

import re
import warnings
from dataclasses import replace
from typing import Any, TypeAlias

from svmviz.errors import SvmVizError, SvmVizWarning
from svmviz.files import binary
from svmviz.files.better_pair import better_pair
from svmviz.files.decoding import decode
from svmviz.files.disk import PathLike, read_bytes, require_small
from svmviz.files.importing import Imported, errors_name_the_test_file, import_table, with_test_points
from svmviz.files.options import ReadOptions
from svmviz.files.scene_file import read_scene
from svmviz.files.tables import formats
from svmviz.files.tables.errors import BetterPair, Caution
from svmviz.files.tables.headings import Column
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.scene import Scene
from svmviz.scene.validation import checked

File: TypeAlias = tuple[bytes | str, str]  # the contents and the name

_STARTS_LIKE_JSON = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff]*\{[\s\0]*["}]')  # after any byte-order mark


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
    imported = read(
        *file_at(path),
        test=None if test is None else file_at(test),
        suggest=True,
        x=x,
        y=y,
        label=label,
        weight=weight,
        project=project,
        hold_out=hold_out,
        sample=sample,
        seed=seed,
        encoding=encoding,
        decimal=decimal,
        skip_bad_rows=skip_bad_rows,
    )
    for note in imported.notes:
        if isinstance(note, Caution):
            text = f'{note} (project="best")' if isinstance(note, BetterPair) else str(note)
            warnings.warn(text, SvmVizWarning, stacklevel=2)
    return imported.scene


def file_at(path: PathLike) -> File:
    """Return the contents and the name of the file at this path."""
    return read_bytes(path), str(path)


def read(
    source: bytes | str | Scene, name: str = "", *, test: File | None = None, suggest: bool = False, **keywords: Any
) -> Imported:
    """Read a file's contents as a scene, or add test points to a scene. Return it with notes on how it was read.

    `name` is the file's name, and `test` holds the contents and the name of a file of test points. The keywords choose
    the columns and the rows, and `load` explains each. With `suggest`, quick fits check the columns that were guessed,
    and a note names a much better pair.
    """
    options = checked(ReadOptions, keywords)
    if test and options.hold_out:
        raise SvmVizError(_("Test points come from a second file or are held out, not both. Leave one out."))
    first = source if isinstance(source, Scene) else parse(source, name, options.encoding)
    with errors_name_the_test_file():
        second = parse(*test, options.encoding) if test else None
        if isinstance(first, Table) and isinstance(second, Scene):
            raise SvmVizError(_("This is a scene file. Give a table with the same columns as the first."))
    test_table = second if isinstance(second, Table) else None
    if isinstance(first, Table):
        imported = import_table(first, options, test_table)
        suggestion = better_pair(first, options, imported) if suggest else None
        return replace(imported, notes=(*imported.notes, suggestion)) if suggestion else imported
    if options.project or options.weight or (options.need_a_table and test_table is None):
        raise SvmVizError(_("This is a scene file, not a table. Leave out the options for tables."))
    return with_test_points(first, options, second)


def parse(data: bytes | str, name: str, encoding: str | None) -> Scene | Table:
    """Tell the kind of a file from its contents, and return the scene or the table that it holds."""
    require_small(data)
    raw = data.removeprefix("\ufeff").encode(errors="replace") if isinstance(data, str) else data
    if name.lower().endswith(".json") or _STARTS_LIKE_JSON.match(raw):
        return read_scene(decode(raw, encoding)[0] if encoding else raw)
    if binary.is_workbook(raw):
        return binary.read_workbook(raw)
    if binary.is_matlab(raw, name):
        return binary.read_matlab(raw)
    text, notes = decode(data, encoding)
    table = formats.read_text(text)
    return replace(table, notes=[*table.notes, *notes])
