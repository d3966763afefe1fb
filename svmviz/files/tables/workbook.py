"""Excel's .xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from svmviz.errors import SvmVizError
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.layout import could_be_point, table_from
from svmviz.files.tables.numbers import is_ambiguous
from svmviz.files.tables.table import HEAD, MAX_COLUMNS, Row, Table, tidy_row
from svmviz.i18n import _
from svmviz.scene import values

# A workbook is a zip archive, which can unpack to a thousand times its size. Real ones reach about six.
MAX_UNPACKED_BYTES = 30_000_000
# Empty cells take no room in the file, but they take time. A sheet has a little over a million rows.
_MAX_CELLS = 3_000_000
_MAX_SHEETS = 10  # that are searched for points


def read_table(data: bytes, whole: bool) -> Table:
    """The sheet that was open when the workbook was saved, or else the first that holds points."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large()
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _first_table(book, whole)
    except SvmVizError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise TableError(_("This is not a readable .xlsx workbook. Save it anew, or as CSV.")) from error


def _first_table(book: Any, whole: bool) -> Table:
    sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
    for sheet in sheets[:_MAX_SHEETS]:
        rows = _rows(sheet)
        head = list(islice(rows, HEAD))
        if any(map(could_be_point, head)):
            table = table_from(chain(head, rows), whole)
            note = _("Sheet {name} was read. For another, save the workbook with that sheet open.")
            notes = [note.format(name=values.quoted(sheet.title))] if len(sheets) > 1 else []
            return replace(table, notes=[*notes, *table.notes])
    return table_from(_rows(sheets[0]), whole)  # which says what is missing


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state too small a size, which would cut off rows
    seen = 0
    for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        seen += len(cells) or 1
        if seen > _MAX_CELLS:
            raise _too_large()
        if cells and (row := tidy_row(line, [_text(cell) for cell in cells], MAX_COLUMNS)).cells:
            yield row


def _text(cell: object) -> str:
    text = "" if cell is None else str(cell)
    # The workbook knows that its number 1.234 is no thousand, and 1.2340 says so.
    return text + "0" if isinstance(cell, float) and is_ambiguous(text) else text


def _too_large() -> TableError:
    return TableError(_("This workbook is too large once unpacked. Copy the three columns into a new one."))
