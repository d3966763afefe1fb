"""Rows that cannot be points, and what is wrong with each. A fault is a phrase under its line number."""

from collections.abc import Mapping, Sequence

from svmviz.errors import SvmVizError
from svmviz.files.tables import names
from svmviz.files.tables.errors import BadRows, TableError, listed
from svmviz.i18n import _, ngettext
from svmviz.scene import values
from svmviz.scene.limits import MAX_COORDINATE, MAX_NAME_LENGTH


def number_faults(
    lines: Sequence[int], cells: Sequence[str], found: Sequence[float | None], column: str
) -> dict[int, str]:
    def fault(cell: str, value: float | None) -> str:
        if not cell:
            return _("{column} is empty")
        if value is None:
            return _("{column} holds {text}, which is not a finite number")
        return _("{column} holds {text}, which is beyond ±1e100")

    return {
        line: fault(cell, value).format(column=column, text=values.quoted(cell))
        for line, cell, value in zip(lines, cells, found, strict=True)
        if value is None or abs(value) > MAX_COORDINATE
    }


def class_faults(lines: Sequence[int], cells: Sequence[str], column: str) -> dict[int, str]:
    def fault(name: str) -> str:
        if not name.strip():
            return _("{column} is empty").format(column=column)
        try:
            values.text("class", name, MAX_NAME_LENGTH)
        except SvmVizError:
            return _("{column} holds {text}, not a short name on one line").format(
                column=column, text=values.quoted(name)
            )
        return ""

    faults = {cell: fault(names.plain(cell)) for cell in set(cells)}
    return {line: faults[cell] for line, cell in zip(lines, cells, strict=True) if faults[cell]}


def good_rows(lines: Sequence[int], faults: Mapping[int, str], skip: bool, notes: list[str]) -> list[int]:
    good = [row for row, line in enumerate(lines) if line not in faults]
    if not faults:
        return good
    bad = sorted(faults)
    causes = " ".join(_("Line {line}: {cause}.").format(line=n, cause=faults[n]) for n in bad[:2])
    facts = {"count": len(bad), "lines": listed(bad), "causes": causes}
    if not good:
        raise TableError(_("No row can be read. {causes} Mend the rows or choose other columns.").format(**facts))
    if not skip:
        message = ngettext(
            "{causes} Mend this row or skip it.",
            "{count} rows cannot be read (lines {lines}). {causes} Mend these rows or skip them.",
            len(bad),
        )
        raise BadRows(message.format(**facts))
    note = ngettext("Skipped the bad row on line {lines}.", "Skipped {count} bad rows: lines {lines}.", len(bad))
    notes.append(note.format(**facts))
    return good
