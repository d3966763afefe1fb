"""Reading the chosen columns of a table as numbers and classes, without the rows that cannot be points."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.files.tables import names, numbers
from svmviz.files.tables.columns import Roles, has_spare_columns, other_class_columns
from svmviz.files.tables.errors import BadRows, Caution, TableError, listed
from svmviz.files.tables.headings import column_names, quoted_list
from svmviz.files.tables.table import Table, require_room
from svmviz.i18n import N_, _, ngettext
from svmviz.numerals import whole
from svmviz.progress import report_progress
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES, MAX_COORDINATE, MAX_NAME_LENGTH, MAX_POINTS, MAX_WEIGHT

_CELLS_FOR_FORMAT = 2 * MAX_POINTS  # the decimal mark and the units are judged from this many different cells
_NOT_A_NUMBER = N_("{column} holds {text}, which is not a finite number")
_NOT_A_NAME = N_("{column} holds {text}, not a short name on one line")
_NOT_DECLARED = N_("{column} holds {text}, which the file's header does not list")


class _Range(NamedTuple):
    least: float
    most: float
    fault: str  # what is said of a number outside the range


_COORDINATE = _Range(-MAX_COORDINATE, MAX_COORDINATE, N_("{column} holds {text}, which is beyond ±1e100"))
_WEIGHT = _Range(0, MAX_WEIGHT, N_("{column} holds {text}, which is no weight from 0 to 1e12"))
_SWITCH = _Range(0, 1, N_("{column} holds {text}, which is neither 0 nor 1"))


class Records(NamedTuple):
    """The rows of a table as arrays. A missing number is NaN, and a missing class has the code −1."""

    lines: Ints  # each row's line number in the file
    X: Floats  # a column for each feature
    codes: Ints  # each row's index in `classes`
    weights: Floats
    is_test: Bools
    classes: list[str]

    @property
    def is_training(self) -> Bools:
        return ~self.is_test & (self.weights > 0)

    def only(self, rows: Bools | Ints) -> "Records":
        """Return the records of these rows."""
        return Records(
            lines=self.lines[rows],
            X=self.X[rows],
            codes=self.codes[rows],
            weights=self.weights[rows],
            is_test=self.is_test[rows],
            classes=self.classes,
        )


class _Column:
    """The cells of one column, with their line numbers and the column's name for messages."""

    def __init__(self, table: Table, index: int, name: str) -> None:
        report_progress()
        self.cells = table.column(index)
        self.lines = table.lines
        self.name = values.quoted(name)

    def distinct_cells(self, count: int) -> dict[str, int]:
        """Return at least `count` different cells if there are so many, each with the number of its first line."""
        first_lines: dict[str, int] = {}
        for start in range(0, len(self.cells), count):
            cells = self.cells[start : start + count]
            if set(cells) <= first_lines.keys():
                continue
            for cell, line in zip(cells, self.lines[start : start + count].tolist(), strict=True):
                first_lines.setdefault(cell, line)
            if len(first_lines) >= count:
                break
        return first_lines

    def read_numbers(self, mark: str, allowed: _Range, faults: dict[int, str]) -> Floats:
        """Return each row's number. The lines whose cell is neither allowed nor missing are added to `faults`."""
        report_progress()
        found = numbers.values_of(self.cells, mark)
        is_allowed = (found >= allowed.least) & (found <= allowed.most)
        reasons = {}
        for row in np.flatnonzero(~is_allowed).tolist():
            if not numbers.is_missing(self.cells[row]):
                reasons[self.cells[row]] = allowed.fault if math.isfinite(found[row]) else _NOT_A_NUMBER
        self.add_faults(reasons, faults)
        return found

    def add_faults(self, reasons: Mapping[str, str], faults: dict[int, str]) -> None:
        """Give a fault to each line whose cell has a reason, unless the line has a fault already."""
        if not reasons:
            return
        texts = {cell: _(reason).format(column=self.name, text=values.quoted(cell)) for cell, reason in reasons.items()}
        for line, cell in zip(self.lines.tolist(), self.cells, strict=True):
            if cell in texts:
                faults.setdefault(line, texts[cell])


def records_of(table: Table, roles: Roles, decimal: str | None, skip_bad_rows: bool, notes: list[str]) -> Records:
    """Read the columns that have a role. Rows with an unreadable cell are refused, or skipped on request."""
    row_count = len(table.lines)
    require_room(row_count, len(roles.features))
    faults = dict(table.faults)
    found = _read_numeric_columns(table, roles, decimal, faults, notes)
    label = _read_class_column(table, roles.label, faults)

    is_good = ~np.isin(table.lines, list(faults))
    if faults:
        if not is_good.any():
            raise _nothing_readable(table, faults)
        notes.append(_skip_or_refuse(faults, skip_bad_rows))

    classes, code_of = _classes(compress(label.cells, is_good.tolist()), table, roles, notes)
    records = Records(
        lines=table.lines,
        X=np.column_stack([found[index] for index in roles.features]),
        codes=np.fromiter(map(code_of.get, label.cells, repeat(-1)), np.intp, row_count),
        weights=np.ones(row_count) if roles.weight is None else found[roles.weight],
        is_test=np.zeros(row_count, bool) if roles.is_test is None else found[roles.is_test] > 0,
        classes=classes,
    )
    return records.only(is_good) if faults else records


def _classes(cells: Iterable[str], table: Table, roles: Roles, notes: list[str]) -> tuple[list[str], dict[str, int]]:
    """Return the classes that the cells name, in order, and the index of each spelling's class."""
    class_of = names.class_names(cell for cell in dict.fromkeys(cells) if names.plain(cell).strip())
    classes = list(dict.fromkeys(class_of.values()))
    if len(classes) > MAX_CLASSES:
        raise _too_many_classes(table, roles, classes)
    classes = names.in_order(classes)
    notes += _merged_spellings(classes, class_of)
    return classes, {cell: classes.index(name) for cell, name in class_of.items()}


def complete_rows(records: Records, features: Sequence[int], table: Table, notes: list[str]) -> Records:
    """Keep the records that have a class, a weight and these features. A note names the others."""
    has_gap = np.isnan(records.X[:, list(features)]).any(axis=1) | np.isnan(records.weights) | (records.codes < 0)
    if has_gap.all():
        if has_spare_columns(table):
            raise TableError(_("Every row has a missing cell in these columns. Choose other columns."))
        raise TableError(_("Every row has a missing cell. Give each point its x, y and class."))
    count = int(has_gap.sum())
    if count:
        note = ngettext(
            "Left out line {lines}, which has a missing cell.",
            "Left out {count} rows with a missing cell: lines {lines}.",
            count,
        )
        notes.append(Caution(note.format(count=whole(count), lines=listed(records.lines[has_gap].tolist()))))
        return records.only(~has_gap)
    return records


def _read_numeric_columns(
    table: Table, roles: Roles, decimal: str | None, faults: dict[int, str], notes: list[str]
) -> dict[int, Floats]:
    """Return the numbers of the features, the weights and the test flags, by the index of their column."""
    ranges = dict.fromkeys(roles.features, _COORDINATE)
    if roles.weight is not None:
        ranges[roles.weight] = _WEIGHT
    if roles.is_test is not None:
        ranges[roles.is_test] = _SWITCH
    headings = column_names(table)
    columns = {index: _Column(table, index, headings[index]) for index in ranges}

    sample_size = _CELLS_FOR_FORMAT // len(roles.features)
    samples = {column.name: column.distinct_cells(sample_size) for column in columns.values()}
    # A comma shows that a spreadsheet has saved the file again, so that its format's rule no longer holds.
    has_comma = any("," in cell for sample in samples.values() for cell in sample)
    if decimal:
        mark = decimal
    elif table.declared.decimal_point and not has_comma:
        mark = "."
    else:
        mark = numbers.decimal_mark(list(samples.values()), table.separator, notes)
    for name, sample in samples.items():
        notes += numbers.unit_notes(sample, name)
    return {index: column.read_numbers(mark, ranges[index], faults) for index, column in columns.items()}


def _read_class_column(table: Table, index: int, faults: dict[int, str]) -> _Column:
    """Return the class column. The lines whose cell cannot be a class are added to `faults`."""
    column = _Column(table, index, column_names(table)[index])
    allowed = table.declared.allowed.get(index)
    reasons = {}
    for cell in set(column.cells):
        if not _is_name(names.plain(cell)):
            reasons[cell] = _NOT_A_NAME
        elif cell and allowed is not None and cell not in allowed:
            reasons[cell] = _NOT_DECLARED
    column.add_faults(reasons, faults)
    if table.declared.exact_names:
        column.cells = names.exactly(column.cells)
    return column


def _is_name(text: str) -> bool:
    try:
        return values.text("class", text, MAX_NAME_LENGTH) == text
    except SvmVizError:
        return False


def _first_causes(faults: Mapping[int, str]) -> str:
    return " ".join(_("Line {line}: {cause}.").format(line=line, cause=faults[line]) for line in sorted(faults)[:2])


def _nothing_readable(table: Table, faults: Mapping[int, str]) -> TableError:
    if has_spare_columns(table) and len(table.faults) < len(table.lines):
        message = _("No row can be read. {causes} Mend the rows or choose other columns.")
    else:
        message = _("No row can be read. {causes} Mend the rows.")
    return TableError(message.format(causes=_first_causes(faults)))


def _skip_or_refuse(faults: Mapping[int, str], skip: bool) -> Caution:
    """Return a note on the bad rows if they may be skipped, and otherwise refuse them."""
    count = len(faults)
    lines = listed(sorted(faults))
    if not skip:
        message = ngettext(
            "{causes} Mend this row or skip it.",
            "{count} rows cannot be read (lines {lines}). {causes} Mend these rows or skip them.",
            count,
        )
        raise BadRows(message.format(count=whole(count), lines=lines, causes=_first_causes(faults)))
    note = ngettext("Skipped the bad row on line {lines}.", "Skipped {count} bad rows: lines {lines}.", count)
    return Caution(note.format(count=whole(count), lines=lines))


def _too_many_classes(table: Table, roles: Roles, classes: Sequence[str]) -> TableError:
    """Return the error for a class column with too many different values, with a remedy that fits the table."""
    problem = _("{column} holds {count} classes, and the limit is {most}.").format(
        column=values.quoted(column_names(table)[roles.label]), count=whole(len(classes)), most=MAX_CLASSES
    )
    others = other_class_columns(table, roles)
    if others:
        remedy = _("Keep fewer classes, or take the class from another column: {columns}.")
    elif all(map(numbers.is_number, classes)):
        remedy = _("If these numbers are measurements, add a column that groups them into classes.")
    else:
        remedy = _("Keep the rows of fewer classes, or merge some classes.")
    return TableError(f"{problem} {remedy.format(columns=quoted_list(others))}")


def _merged_spellings(classes: Sequence[str], class_of: Mapping[str, str]) -> list[str]:
    """Return a note for each class that is spelled in several ways."""
    notes = []
    for name in classes:
        spellings = [cell for cell in class_of if class_of[cell] == name]
        if len(spellings) > 1:
            notes.append(_("These were read as one class: {names}.").format(names=quoted_list(spellings)))
    return notes
