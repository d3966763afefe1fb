"""Telling the format of a text from its contents, and reading it as a Table."""

from svmviz.files.tables import arff, delimited, libsvm, orange
from svmviz.files.tables.table import Table
from svmviz.files.tables.totals import without_totals


def read_text(text: str) -> Table:
    """Return the table in a text: ARFF, LIBSVM, or cells with a separator between them."""
    if arff.recognizes(text):
        return arff.read_table(text)
    if libsvm.recognizes(text):
        return libsvm.read_table(text)
    return read_cells(text)


def read_cells(text: str, separator: str = "") -> Table:
    """Return the table in delimited text or a worksheet. It may have a header of Orange's, or a plain one, or none."""
    header = orange.find_header(text)
    if header:
        return orange.read_table(text, header)
    table = delimited.read_table(text, separator)
    return without_totals(orange.with_short_headings(table))
