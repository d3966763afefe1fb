"""The chosen columns of a table as numbers and classes, without the rows that cannot be points."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.files.tables import names, numbers
from svmviz.files.tables.columns import Roles, column_names
from svmviz.files.tables.errors import BadRows, Caution, TableError, listed
from svmviz.files.tables.table import Cells, Table, require_room
from svmviz.i18n import N_, _, ngettext
from svmviz.numerals import whole
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES, MAX_COORDINATE, MAX_NAME_LENGTH, MAX_POINTS, MAX_WEIGHT

_JUDGED = 2 * MAX_POINTS  # so many different cells settle the decimal mark and the units
_COORDINATE = (-MAX_COORDINATE, MAX_COORDINATE, N_("{column} holds {text}, which is beyond ±1e100"))
_WEIGHT = (0, MAX_WEIGHT, N_("{column} holds {text}, which is no weight from 0 to 1e12"))
_SWITCH = (0, 1, N_("{column} holds {text}, which is neither 0 nor 1"))


class Records(NamedTuple):
    lines: Ints
    X: Floats  # a column for each feature
    codes: Ints  # each row's place in `classes`
    weights: Floats
    is_test: Bools
    classes: list[str]

    def only(self, rows: Bools | Ints) -> "Records":
        return Records._make([*(field[rows] for field in self[:-1]), self.classes])


def records_of(table: Table, roles: Roles, decimal: str | None, skip: bool, notes: list[str]) -> Records:
    """A missing number is NaN, and a missing class has the code −1. Rows with unreadable cells are refused."""
    from pandas import factorize

    require_room(len(table.lines), len(roles.features))
    shown = [*map(values.quoted, column_names(table))]
    ranges = dict.fromkeys(roles.features, _COORDINATE) | {roles.weight: _WEIGHT, roles.is_test: _SWITCH}
    cells = {i: factorize(table.column(i)) for i in [*ranges, roles.label] if i is not None}  # each spelling once
    judged = {i: _first_lines(table, *cells[i], _JUDGED // len(roles.features)) for i in ranges if i is not None}
    mark = decimal or numbers.decimal_mark(list(judged.values()), table.separator, notes)
    faults = dict(table.faults)

    def blame(i: int, reasons: dict[int, str]) -> None:
        places, spellings = cells[i]
        for row in np.flatnonzero(np.isin(places, list(reasons))).tolist():
            text = values.quoted(spellings[places[row]].strip())
            faults.setdefault(int(table.lines[row]), _(reasons[places[row]]).format(column=shown[i], text=text))

    def numbers_in(i: int) -> Floats:
        (places, spellings), (least, most, beyond) = cells[i], ranges[i]
        found = np.fromiter(map(numbers.value_of, spellings.tolist(), repeat(mark)), float)
        odd = [k for k in np.flatnonzero(~((found >= least) & (found <= most))) if not numbers.is_missing(spellings[k])]
        unreadable = N_("{column} holds {text}, which is not a finite number")
        blame(i, {k: beyond if np.isfinite(found[k]) else unreadable for k in odd})
        notes.extend(numbers.about_units(judged[i], shown[i]))
        return found[places]

    X = np.column_stack([numbers_in(i) for i in roles.features])
    weights = np.ones(len(X)) if roles.weight is None else numbers_in(roles.weight)
    is_test = np.zeros(len(X), bool) if roles.is_test is None else numbers_in(roles.is_test) > 0
    places, spellings = cells[roles.label][0], [cell.strip() for cell in cells[roles.label][1]]
    unfit = N_("{column} holds {text}, not a short name on one line")
    blame(roles.label, {k: unfit for k, cell in enumerate(spellings) if not _is_name(names.plain(cell))})
    good = ~np.isin(table.lines, list(faults))
    if faults:
        notes.append(_skipped(faults, skip, good.any()))
    used = [spellings[k] for k in np.flatnonzero(np.bincount(places[good])) if names.plain(spellings[k]).strip()]
    classes, code_of = _classes(used, shown[roles.label], notes)
    codes = np.array([code_of.get(cell, -1) for cell in spellings])[places]
    return Records(table.lines, X, codes, weights, is_test, classes).only(good)


def complete(records: Records, features: Sequence[int], notes: list[str]) -> Records:
    """The rows that have a class, a weight and these features."""
    gaps = np.isnan(records.X[:, list(features)]).any(axis=1) | np.isnan(records.weights) | (records.codes < 0)
    if gaps.all():
        raise TableError(_("Every row has a missing cell in these columns. Choose other columns."))
    if count := int(gaps.sum()):
        note = ngettext(
            "Left out line {lines}, which has a missing cell.",
            "Left out {count} rows with a missing cell: lines {lines}.",
            count,
        )
        notes.append(Caution(note.format(count=whole(count), lines=listed(records.lines[gaps].tolist()))))
    return records.only(~gaps)


def _first_lines(table: Table, places: Ints, spellings: Cells, most: int) -> dict[str, int]:
    rows = np.maximum.accumulate(places).searchsorted(np.arange(len(spellings[:most])))
    return dict(zip(spellings[:most].tolist(), table.lines[rows].tolist(), strict=True))


def _is_name(text: str) -> bool:
    try:
        return values.text("class", text, MAX_NAME_LENGTH) == text
    except SvmVizError:
        return False


def _skipped(faults: dict[int, str], skip: bool, any_good: object) -> Caution:
    bad = sorted(faults)
    causes = " ".join(_("Line {line}: {cause}.").format(line=n, cause=faults[n]) for n in bad[:2])
    facts = {"count": whole(len(bad)), "lines": listed(bad), "causes": causes}
    if not any_good:
        raise TableError(_("No row can be read. {causes} Mend the rows or choose other columns.").format(**facts))
    if not skip:
        message = ngettext(
            "{causes} Mend this row or skip it.",
            "{count} rows cannot be read (lines {lines}). {causes} Mend these rows or skip them.",
            len(bad),
        )
        raise BadRows(message.format(**facts))
    note = ngettext("Skipped the bad row on line {lines}.", "Skipped {count} bad rows: lines {lines}.", len(bad))
    return Caution(note.format(**facts))


def _classes(spellings: Sequence[str], column: str, notes: list[str]) -> tuple[list[str], dict[str, int]]:
    """The classes in order, and each spelling's place among them."""
    class_of = names.class_names(spellings)
    classes = names.in_order(list(dict.fromkeys(class_of.values())))
    if len(classes) > MAX_CLASSES:
        message = _("{column} holds {count} classes, and the limit is {most}. Choose another class column.")
        raise TableError(message.format(column=column, count=whole(len(classes)), most=MAX_CLASSES))
    for name in classes:
        if len(alike := [values.quoted(cell) for cell in class_of if class_of[cell] == name]) > 1:
            notes.append(_("These were read as one class: {names}.").format(names=listed(alike)))
    return classes, {cell: classes.index(name) for cell, name in class_of.items()}
