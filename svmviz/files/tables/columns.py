"""Which columns hold the coordinates, the class and the weights.

A column takes the role that the user asks for, or else the role that the file declares.
The remaining roles are guessed by the rules in `_class_candidates` and `_choose_axes`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from svmviz.files.tables import headings
from svmviz.files.tables.errors import Caution, TableError
from svmviz.files.tables.headings import Column, column_names, find_column, quoted_list
from svmviz.files.tables.profiles import AxisQuality, ColumnKind, Profile, data_columns
from svmviz.files.tables.table import Declared, Table
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES


class Wanted(NamedTuple):
    """The columns that the user asked for. None leaves the choice to us."""

    x: Column | None = None
    y: Column | None = None
    label: Column | None = None
    weight: Column | None = None


class Roles(NamedTuple):
    """The index of the column for each role."""

    features: list[int]  # x and y, or all the columns that a projection uses
    label: int
    weight: int | None = None
    is_test: int | None = None
    notes: Sequence[str] = ()  # about other columns that might be the class


def choose_columns(table: Table, wanted: Wanted, project: str | None) -> Roles:
    """Give each role a column. With `project`, the features are all the columns that the projection can use."""
    if not len(table.lines):
        raise TableError(_("There are no rows below the header. Give one point in each row."))
    columns = data_columns(table)
    taken = _stated_roles(table, columns, wanted, project)
    free = [column for column in columns if column.index not in taken.values()]
    axes_needed = len({"x", "y"} - taken.keys())

    rivals: list[Profile] = []
    is_guess = "label" not in taken
    if is_guess:
        if not free:
            raise _too_few_columns(table, columns)
        best, *rivals = _class_candidates(free, axes_needed)
        taken["label"] = best.index
    label = next((column for column in columns if column.index == taken["label"]), None)
    free = [column for column in free if column is not label]

    axes = _choose_axes(free, label, axes_needed, project)
    if len(axes) < axes_needed:
        raise _too_few_columns(table, columns)
    if project:
        features = axes
    else:
        features = [taken[role] if role in taken else axes.pop(0) for role in ("x", "y")]
    notes = []
    if is_guess and label:
        rivals = [column for column in rivals if column.index not in features]
        notes = _about_rivals(label, rivals, free, column_names(table))
    return Roles(features, taken["label"], taken.get("weight"), taken.get("is_test"), notes)


def other_class_columns(table: Table, roles: Roles) -> list[str]:
    """Return the names of the columns that would work as the class, in place of the chosen one."""
    columns = [column for column in data_columns(table) if column.index != roles.weight]
    has_spare_numbers = sum(column.kind is ColumnKind.NUMBERS for column in columns) > 2
    columns = [column for column in columns if column.index != roles.label]
    names = column_names(table)
    return [
        names[column.index]
        for column in columns
        if column.groups_rows and (column.kind is ColumnKind.NAMES or (column.codes and has_spare_numbers))
    ]


def has_spare_columns(table: Table) -> bool:
    """Say whether there are more columns than x, y and the class need, so that others could be chosen."""
    return len(data_columns(table)) > 3


def _stated_roles(table: Table, columns: Sequence[Profile], wanted: Wanted, project: str | None) -> dict[str, int]:
    """Return the roles that need no guess: those that the user, the file's format or an exact heading states."""
    names = column_names(table)
    taken = {role: find_column(column, names) for role, column in wanted._asdict().items() if column is not None}
    if len(set(taken.values())) < len(taken):
        raise TableError(_("Choose different columns for x, y, the class and the weights."))

    def offer(role: str, index: int | None) -> None:
        if index is not None and role not in taken and index not in taken.values():
            taken[role] = index

    offer("label", table.declared.label)
    offer("weight", table.declared.weight)
    by_heading = {
        column.heading.lower(): column.index
        for column in columns
        if column.index not in taken.values() and column.declared in (None, Declared.NUMBERS)
    }
    if len(names) > 3:
        offer("weight", by_heading.get(headings.WEIGHT))
        offer("is_test", by_heading.get(headings.IS_TEST))
    # A column called y is an axis only beside one for x. Alone, it is usually the class.
    if not project and all(role in taken or role in by_heading for role in ("x", "y")):
        offer("x", by_heading.get("x"))
        offer("y", by_heading.get("y"))
    return taken


def _class_candidates(free: Sequence[Profile], axes_needed: int) -> list[Profile]:
    """Return the likeliest class column, followed by any others that are also likely."""
    for rule in (_headed_class, _likely_classes, _possible_classes):
        candidates = rule(free, axes_needed)
        if candidates:
            return candidates
    return [free[-1]]


def _headed_class(free: Sequence[Profile], axes_needed: int) -> list[Profile]:
    """Rule 1: a column with a heading such as "label". "class" itself wins, and otherwise the last one does."""
    named = [
        column for column in free if headings.CLASS.fullmatch(column.heading) and column.declared is not Declared.OTHER
    ]
    named.sort(key=lambda column: column.heading.lower() == "class")
    return named[-1:]


def _likely_classes(free: Sequence[Profile], axes_needed: int) -> list[Profile]:
    """Rule 2: the columns with a few values that recur, in the order in which they are preferred."""
    names = [column for column in free if column.kind is ColumnKind.NAMES and column.groups_rows]
    numbers = [column for column in free if column.kind is ColumnKind.NUMBERS]
    last = _last_column(free)

    # A heading such as "outcome".
    outcomes = [column for column in free if headings.OUTCOME.fullmatch(column.heading)]
    likely = [column for column in outcomes if column.kind is ColumnKind.NAMES or column.codes]
    # The first column, if no other has names.
    if len(names) == 1 and names[0].index == 0 and not headings.SEX.fullmatch(names[0].heading):
        likely += names
    # The last column, if it has names or class numbers.
    if last in names or (last.has_class_numbers and len(numbers) > axes_needed):
        likely.append(last)
    # Names that another column numbers, as with fruit_name and fruit_label.
    likely += [column for column in names if any(other.numbers_the_values_of(column) for other in numbers)]
    # Any other names, from the right.
    likely += reversed(names)
    # Class numbers at both ends of the table leave a doubt, so a note must name the first column too.
    if last in likely and last.kind is ColumnKind.NUMBERS and free[0].has_class_numbers and free[0].values_recur:
        likely.append(free[0])

    likely = list(dict.fromkeys(likely))
    likely.sort(key=lambda column: bool(headings.REMARK.fullmatch(column.heading)))
    return likely


def _possible_classes(free: Sequence[Profile], axes_needed: int) -> list[Profile]:
    """Rule 3: nothing is likely, so take the first of these that exists. It may then be refused by name."""
    text = [column for column in reversed(free) if column.kind is not ColumnKind.NUMBERS]
    numbers = [column for column in free if column.kind is ColumnKind.NUMBERS]
    last = _last_column(free)
    ends = [column for column in (last, free[0]) if column.codes]
    has_spare_numbers = len(numbers) > axes_needed

    possible = []
    # A last column with one name, in a table of one class.
    if last.kind is ColumnKind.NAMES and last.value_count == 1:
        possible.append(last)
    # A few whole numbers that recur, in the last column or the first.
    if has_spare_numbers:
        possible += [column for column in ends if column.values_recur and column.groups_rows]
    # Names that recur, although there are too many.
    possible += [column for column in text if column.kind is ColumnKind.MANY_NAMES]
    # Class numbers that are followed only by text, such as each row's own name.
    if has_spare_numbers and numbers[-1].has_class_numbers and numbers[-1].values_recur:
        possible.append(numbers[-1])
    # In a very short table, no value need recur. A column with a value for each row still comes last.
    possible += [column for column in text if column.kind is ColumnKind.NAMES or not has_spare_numbers]
    if len(free) > 3:
        ends.sort(key=lambda column: len(column.codes) > max(5, 0.8 * len(column.cells)))
    possible += ends
    # A short table would give nearly each row a class of its own. Class numbers in any column are likelier than that.
    is_short_table_of_measurements = not possible and last.value_count <= MAX_CLASSES
    if has_spare_numbers and is_short_table_of_measurements and not last.values_recur:
        possible += [column for column in reversed(numbers) if column.has_class_numbers and column.values_recur]
    return possible[:1]


def _last_column(free: Sequence[Profile]) -> Profile:
    """Return the last column that holds neither remarks nor a running number."""
    for column in reversed(free):
        if not headings.REMARK.fullmatch(column.heading) and not (len(free) > 3 and column.is_running_number):
            return column
    return free[-1]


def _choose_axes(free: Sequence[Profile], label: Profile | None, needed: int, project: str | None) -> list[int]:
    """Return the first columns of numbers that are good axes, or the best that there are, in the table's order."""
    if len(free) == needed:
        # There is no choice. Unless a column is declared to be text, its bad rows are refused later, by their lines.
        maybe_numbers = (None, Declared.NUMBERS)
        return [column.index for column in free if column.declared in maybe_numbers or column.is_written_as_numbers]

    quality: dict[int, AxisQuality] = {}
    for column in free:
        if column.kind is not ColumnKind.NUMBERS:
            continue
        restates_the_class = label is not None and column.only_restates(label)
        quality[column.index] = AxisQuality.USELESS if restates_the_class else column.axis_quality
        # The very first columns are kept even with few values. Once we look further, we look for good ones.
        acceptable = AxisQuality.FEW_VALUES if len(quality) == needed else AxisQuality.GOOD
        if not project and sum(grade <= acceptable for grade in quality.values()) >= needed:
            break

    count = needed
    if project:
        acceptable = AxisQuality.FEW_VALUES if project == "best" else AxisQuality.TWO_VALUES
        count = max(needed, sum(grade <= acceptable for grade in quality.values()))
    best_first = sorted(quality, key=quality.__getitem__)
    return sorted(best_first[:count])


def _about_rivals(
    label: Profile, rivals: Sequence[Profile], free: Sequence[Profile], names: Sequence[str]
) -> list[str]:
    """Return notes on the columns that might have been meant as the class, in place of the guessed one."""
    if headings.CLASS.fullmatch(label.heading):
        return []
    # A column of numbers that was chosen only for its position is the most doubtful guess.
    is_doubtful = label.kind is ColumnKind.NUMBERS and not headings.OUTCOME.fullmatch(label.heading)
    notes: list[str] = []
    if rivals:
        note = _("The class could also be taken from {columns}.")
        note = note.format(columns=quoted_list([names[column.index] for column in rivals]))
        notes.append(Caution(note) if is_doubtful else note)
    for column in [column for column in free if column.kind is ColumnKind.MANY_NAMES][:2]:
        note = _("{column} was not taken as the class: it holds {count} classes, and the limit is {most}.")
        note = note.format(column=values.quoted(names[column.index]), count=whole(column.total_count), most=MAX_CLASSES)
        notes.append(Caution(note) if is_doubtful or column.index in (0, len(names) - 1) else note)
    return notes


def _too_few_columns(table: Table, columns: Sequence[Profile]) -> TableError:
    """Return the error for a table in which two axes and a class were not found, with a remedy that fits it."""
    names = column_names(table)
    numeric = [names[column.index] for column in columns if column.is_written_as_numbers]
    message = _("Two columns of numbers and one of classes are needed.")
    if len(numeric) >= 2 and len(columns) >= 3:  # so another choice can work
        remedy = _("Choose them from: {columns}.").format(columns=quoted_list(names))
    elif len(columns) < 3:
        remedy = _("This table has only {columns}. Add the column that is missing.").format(columns=quoted_list(names))
    elif numeric:
        remedy = _("Only {column} holds numbers. Add another such column.").format(column=values.quoted(numeric[0]))
    else:
        remedy = _("No column holds numbers. Add two, or write the categories as numbers.")
    return TableError(f"{message} {remedy}")
