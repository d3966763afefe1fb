"""Orange's .tab: delimited text whose header gives each column a type and flags.

The header has three rows (names, types and flags), or one row with headings such as cD#kind. In such a heading,
a small letter is a flag and a capital is a type: c#kind is the class, but C#size is a column of numbers.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from svmviz.arrays import Ints
from svmviz.files.tables import delimited
from svmviz.files.tables.errors import TableError
from svmviz.files.tables.grid import all_rows
from svmviz.files.tables.numbers import is_number
from svmviz.files.tables.table import Declarations, Declared, Table

_TYPES = {
    **dict.fromkeys(["c", "continuous", "n", "numeric"], Declared.NUMBERS),
    **dict.fromkeys(["d", "discrete", "categorical"], Declared.NAMES),
    **dict.fromkeys(["s", "string", "text", "t", "time", "basket"], Declared.OTHER),
}
_FLAGS = {"class": "c", "meta": "m", "ignore": "i", "weight": "w", "c": "c", "m": "m", "i": "i", "w": "w"}
_MISSING = {"?", ".", "~", "nan", "NA"}
_UNESCAPED_SPACES = re.compile(r"(?<!\\) +")  # a space inside a value or an attribute has a backslash before it
_SHORT_HEADING = re.compile(r"([cmiw]|[cmiw]*[CDST][cmiw]*)#(.+)")


class _DeclaredColumn(NamedTuple):
    name: str
    type: Declared | None  # None leaves the type to be guessed
    flags: set[str]  # each by its first letter


class Header(NamedTuple):
    columns: list[_DeclaredColumn]
    separator: str
    row_count: int  # 2 if the row of flags is left out


def find_header(text: str) -> Header | None:
    """Return the header that the program Orange writes, or None if the text does not start with one.

    Its rows hold the columns' names, their types and their flags, such as "class". The flags may be left out.
    """
    first_lines = text.split("\n", 3)[:3]
    separator = next((mark for mark in "\t,;" if mark in first_lines[0]), None)
    if separator is None:
        return None
    try:
        rows = {row.line: row.cells for row in all_rows("\n".join(first_lines), separator)}
    except TableError:
        return None
    names = rows.get(1, [])
    types = rows.get(2, [])
    flags = rows.get(3, [])
    has_flags = not any(map(is_number, flags))
    if not has_flags and not _gives_every_type(types, len(names)):
        return None
    columns = _declared_columns(names, types, flags if has_flags else [])
    return Header(columns, separator, 3 if has_flags else 2) if columns else None


def _gives_every_type(types: Sequence[str], column_count: int) -> bool:
    """Say whether a row gives each column one of Orange's types, and two of them are numbers. No title does that."""
    found = [_TYPES.get(text.lower()) for text in types]
    return len(found) == column_count and None not in found and found.count(Declared.NUMBERS) >= 2


def read_table(text: str, header: Header) -> Table:
    """Read the rows below a header of three rows as a Table."""
    # Empty lines take the header's place, so that the line numbers stay right.
    body = "\n" * header.row_count + "".join(text.split("\n", header.row_count)[header.row_count :])
    table = delimited.read_table(body, header.separator, [column.name for column in header.columns])
    return _with_declarations(table, header.columns)


def with_short_headings(table: Table) -> Table:
    """Return the table with what headings such as cD#kind declare. A table without such headings is unchanged."""
    columns = _one_row_header(table.headings, table.separator)
    if not columns:
        return table
    return _with_declarations(replace(table, headings=[column.name for column in columns]), columns)


def _with_declarations(table: Table, columns: Sequence[_DeclaredColumn]) -> Table:
    """Return the table with its columns' declared types and roles, and with missing values as empty cells."""

    def cells(column: int, rows: Ints) -> list[str]:
        return ["" if cell in _MISSING else cell for cell in table.cells(column, rows)]

    return replace(table, cells=cells, declared=_declarations(columns))


def _declared_columns(headings: Sequence[str], types: Sequence[str], flags: Sequence[str]) -> list[_DeclaredColumn]:
    """Return the columns, or an empty list if these rows are not Orange's header."""
    if len(types) > len(headings) or len(flags) > len(headings):
        return []
    columns = []
    for name, type_text, flag_text in zip_longest(headings, types, flags, fillvalue=""):
        lists_its_values = len(_UNESCAPED_SPACES.split(type_text)) > 1
        if type_text and type_text.lower() not in _TYPES and not lists_its_values:
            return []
        # An attribute such as unit=cm may stand among the flags. It means nothing to us.
        words = [word.lower() for word in _UNESCAPED_SPACES.split(flag_text) if word and "=" not in word]
        if not all(word in _FLAGS for word in words) and not _gives_every_type(types, len(headings)):
            return []
        column_type = Declared.NAMES if lists_its_values else _TYPES.get(type_text.lower())
        columns.append(_DeclaredColumn(name, column_type, {_FLAGS[word] for word in words if word in _FLAGS}))
    has_keyword = any(text.lower() in _TYPES for text in types) or any(column.flags for column in columns)
    return columns if has_keyword else []


def _one_row_header(headings: Sequence[str], separator: str) -> list[_DeclaredColumn]:
    """Return the columns, or an empty list if no heading has Orange's letters before a #."""
    columns = []
    for heading in headings:
        match = _SHORT_HEADING.fullmatch(heading)
        is_numbered_sample = match and match[2].isdigit() and separator != "\t"  # such as S#1
        if match is None or is_numbered_sample:
            columns.append(_DeclaredColumn(heading, None, set()))
            continue
        type_letter = "".join(filter(str.isupper, match[1])).lower()
        columns.append(_DeclaredColumn(match[2], _TYPES.get(type_letter), set(filter(str.islower, match[1]))))
    return columns if any(column.type or column.flags for column in columns) else []


def _declarations(columns: Sequence[_DeclaredColumn]) -> Declarations:
    """Return each column's type, and the first columns that are flagged as the class and as the weight."""
    types = {}
    first_with_flag: dict[str, int] = {}
    for index, column in enumerate(columns):
        if column.flags:  # a class, a weight, a meta column or an ignored column is never guessed to be an axis
            types[index] = Declared.OTHER
        elif column.type:
            types[index] = column.type
        if not column.flags & {"m", "i"}:
            for flag in column.flags:
                first_with_flag.setdefault(flag, index)
    return Declarations(
        types,
        label=first_with_flag.get("c"),
        weight=first_with_flag.get("w"),
        decimal_point=True,
        exact_names=True,
    )
