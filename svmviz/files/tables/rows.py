"""The chosen columns of a table as numbers and classes, without the rows that cannot be points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.files.tables import names, numbers
from svmviz.files.tables.columns import Roles, column_names
from svmviz.files.tables.errors import BadRows, Caution, TableError, listed
from svmviz.files.tables.table import Table, require_room
from svmviz.i18n import N_, _, ngettext
from svmviz.numerals import whole
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES, MAX_COORDINATE, MAX_NAME_LENGTH, MAX_POINTS, MAX_WEIGHT

_JUDGED = 2 * MAX_POINTS  # so many different cells settle the decimal mark and the units
_COORDINATE = (-MAX_COORDINATE, MAX_COORDINATE, N_("{column} holds {text}, which is beyond ±1e100"))
_WEIGHT = (0, MAX_WEIGHT, N_("{column} holds {text}, which is no weight from 0 to 1e12"))
_SWITCH = (0, 1, N_("{column} holds {text}, which is neither 0 nor 1"))
_UNREADABLE = N_("{column} holds {text}, which is not a finite number")
_NO_NAME = N_("{column} holds {text}, not a short name on one line")


class Records(NamedTuple):
    lines: Ints
    X: Floats  # a column for each feature
    codes: Ints  # each row's place in `classes`
    weights: Floats
    is_test: Bools
    classes: list[str]

    @property
    def trains(self) -> Bools:
        return ~self.is_test & (self.weights > 0)

    def only(self, rows: Bools | Ints) -> "Records":
        return Records._make([*(field[rows] for field in self[:-1]), self.classes])


class _Cells:
    """One column. Each different cell is read once: `places` says which of the `spellings` each row has."""

    def __init__(self, table: Table, i: int, name: str) -> None:
        encoded = table.column(i).dictionary_encode()
        self.spellings, self.places = encoded.dictionary, encoded.indices.to_numpy()
        self.lines, self.name = table.lines, values.quoted(name)

    def first(self, count: int) -> dict[str, int]:
        """The first different cells, each with the line on which it first stands."""
        cells = self.spellings[:count].to_pylist()
        rows = np.maximum.accumulate(self.places).searchsorted(np.arange(len(cells)))
        return dict(zip(cells, self.lines[rows].tolist(), strict=True))

    def numbers(self, mark: str, allowed: tuple[float, float, str], faults: dict[int, str]) -> Floats:
        import pyarrow.compute as pc

        is_plain = pc.match_substring_regex(self.spellings, rf"^-?\d+([{mark}]\d+)?([eE][+-]?\d\d?)?$")
        found = np.array(pc.replace_substring(pc.if_else(is_plain, self.spellings, "nan"), ",", ".").cast("float64"))
        others = np.flatnonzero(np.isnan(found))
        found[others] = [numbers.value_of(cell, mark) for cell in self.spellings.take(others).to_pylist()]
        least, most, beyond = allowed
        unfit = np.flatnonzero(~((found >= least) & (found <= most)))
        bad = (k for k in unfit.tolist() if not numbers.is_missing(self.spellings[k].as_py()))
        self.blame({k: beyond if np.isfinite(found[k]) else _UNREADABLE for k in bad}, faults)
        return found[self.places]

    def blame(self, reasons: dict[int, str], faults: dict[int, str]) -> None:
        """Give a fault to each line that has one of these spellings, unless it has one already."""
        for row in np.flatnonzero(np.isin(self.places, list(reasons))):
            text = values.quoted(self.spellings[k := self.places[row]].as_py())
            faults.setdefault(int(self.lines[row]), _(reasons[k]).format(column=self.name, text=text))


def records_of(table: Table, roles: Roles, decimal: str | None, skip: bool, notes: list[str]) -> Records:
    """A missing number is NaN, and a missing class has the code −1. Rows with unreadable cells are refused."""
    require_room(len(table.lines), len(roles.features))
    headings, faults, count = column_names(table), dict(table.faults), len(table.lines)
    ranges = dict.fromkeys(roles.features, _COORDINATE) | {roles.weight: _WEIGHT, roles.is_test: _SWITCH}
    columns = {i: _Cells(table, i, headings[i]) for i in ranges if i is not None}
    judged = {column.name: column.first(_JUDGED // len(roles.features)) for column in columns.values()}
    mark = decimal or numbers.decimal_mark(list(judged.values()), table.separator, notes)
    notes += [note for name, cells in judged.items() for note in numbers.about_units(cells, name)]
    found: dict[int | None, Floats] = {i: column.numbers(mark, ranges[i], faults) for i, column in columns.items()}

    label = _Cells(table, roles.label, headings[roles.label])
    cells = label.spellings.to_pylist()
    label.blame({k: _NO_NAME for k, cell in enumerate(cells) if not _is_name(names.plain(cell))}, faults)
    good = ~np.isin(table.lines, list(faults))
    notes += [_skipped(faults, skip, good.any())] if faults else []
    used = [cells[k] for k in np.flatnonzero(np.bincount(label.places[good])) if names.plain(cells[k]).strip()]
    classes, code_of = _classes(used, label.name, notes)

    X = np.column_stack([found[i] for i in roles.features])
    codes = np.array([code_of.get(cell, -1) for cell in cells])[label.places]
    weights, is_test = found.get(roles.weight, np.ones(count)), found.get(roles.is_test, np.zeros(count)) > 0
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
