"""From a Table to a Scene, with notes on what was done. Also test points for any Scene."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Ints
from svmviz.errors import SvmVizError
from svmviz.files import projection
from svmviz.files.options import ReadOptions
from svmviz.files.sampling import stratified
from svmviz.files.tables import names
from svmviz.files.tables.columns import Roles, Wanted, choose_columns
from svmviz.files.tables.errors import Caution, TableError, TooManyPoints
from svmviz.files.tables.headings import column_names, find_column, quoted_list
from svmviz.files.tables.numbers import is_missing
from svmviz.files.tables.rows import Records, complete_rows, records_of
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.scene import Label, Scene, values
from svmviz.scene.edits import held_out, hold_out
from svmviz.scene.limits import MAX_POINTS


@dataclass(frozen=True)
class Imported:
    scene: Scene
    columns: tuple[str, ...] = ()  # the names of all the table's columns; a scene file has none
    chosen: tuple[str, ...] = ()  # the names of the x, y and class columns; x and y are empty for PCA and LDA
    notes: tuple[str, ...] = ()  # sentences for the user, of which some may be Cautions


class _PlanePoints(NamedTuple):
    records: Records  # with exactly two features
    axes: list[int]  # the indices of the table's columns that are x and y; none for PCA and LDA
    x_name: str
    y_name: str
    credit: str = ""


def import_table(table: Table, options: ReadOptions, test: Table | None = None) -> Imported:
    """Make a scene of a table's rows. The rows of `test` become its test points."""
    if options.project and (options.x is not None or options.y is not None):
        raise SvmVizError(_("A projection chooses the axes itself. Leave out x and y, or the projection."))
    columns = column_names(table)
    notes = list(table.notes)
    chosen: tuple[str, ...] = ()
    try:
        roles = choose_columns(table, Wanted(options.x, options.y, options.label, options.weight), options.project)
        chosen = _chosen_names(columns, [] if options.project else roles.features, roles.label)
        records = _read_records(table, roles, options, notes)
        if options.hold_out:
            records = _hold_out_records(records, options.hold_out, options.seed, notes)
        if test is not None:
            with _notes_name_the_test_file(notes) as test_notes:
                test_notes += test.notes
                test_records = _read_records(test, _matching_roles(table, roles, test), options, test_notes)
            records = _with_test_records(records, test_records, notes)
        plane = _plane(records, table, roles, options.project, notes)
    except TableError as error:
        error.columns = columns
        error.chosen = chosen
        raise
    scene = _scene(plane)
    chosen = _chosen_names(columns, plane.axes, roles.label)
    return Imported(scene, columns, chosen, (*_column_notes(columns, chosen, roles, scene.classes), *notes))


def with_test_points(scene: Scene, options: ReadOptions, test: Table | Scene | None = None) -> Imported:
    """Return a scene from a file or a preset, with some points held out or with test points from `test`."""
    notes: list[str] = []
    if options.hold_out:
        count = len(scene.points)
        scene = hold_out(scene, options.hold_out, options.seed)
        notes.append(_hold_out_note(count - len(scene.points), count))
    if isinstance(test, Table):
        test = _import_test_table(scene, test, options, notes)
    if test is not None:
        classes, code_of_test_class = _merged_classes(scene.classes, test.classes, notes)
        labels = [classes[code] for code in code_of_test_class[test.codes]]
        view = scene.view if scene.view.contains(test.points).all() else None
        scene = scene.replace(classes=classes, test=(test.points, labels), view=view)
    return Imported(scene, notes=tuple(notes))


@contextmanager
def errors_name_the_test_file() -> Iterator[None]:
    """Inside this block, the message of any SvmVizError begins with "In the test file"."""
    try:
        yield
    except SvmVizError as error:
        error.args = (_in_the_test_file(error),)
        raise


@contextmanager
def _notes_name_the_test_file(notes: list[str]) -> Iterator[list[str]]:
    """Yield a new list for notes, which are later added to `notes`. They and any error begin "In the test file"."""
    test_notes: list[str] = []
    with errors_name_the_test_file():
        yield test_notes
    notes += [type(note)(_in_the_test_file(note)) for note in test_notes]


def _in_the_test_file(remark: object) -> str:
    return _("In the test file: {remark}").format(remark=remark)


def _import_test_table(scene: Scene, test: Table, options: ReadOptions, notes: list[str]) -> Scene:
    """Read a table of test points for a scene. Columns with the names of the scene's axes are x and y."""
    has_the_axes = {scene.x_name, scene.y_name} <= set(column_names(test))
    if options.x is None and options.y is None and has_the_axes:
        options = options.model_copy(update={"x": scene.x_name, "y": scene.y_name})
    with _notes_name_the_test_file(notes) as test_notes:
        imported = import_table(test, options)
        columns_taken, *other_notes = imported.notes
        is_guess = options.x is None and scene.x_name and len(imported.columns) > 3
        test_notes.append(Caution(columns_taken) if is_guess else columns_taken)
        test_notes += other_notes
    return imported.scene


def _chosen_names(columns: Sequence[str], axes: Sequence[int], label: int) -> tuple[str, ...]:
    if not axes:
        return "", "", columns[label]
    return columns[axes[0]], columns[axes[1]], columns[label]


def _read_records(table: Table, roles: Roles, options: ReadOptions, notes: list[str]) -> Records:
    """Return the complete rows of the table, or a sample of them."""
    records = records_of(table, roles, options.decimal, options.skip_bad_rows, notes)
    # The best pair is not known yet, and a gap in a column that is not chosen must not cost a row.
    needed_features = () if options.project == "best" else range(len(roles.features))
    records = complete_rows(records, needed_features, table, notes)
    kept = []
    for rows in (np.flatnonzero(~records.is_test), np.flatnonzero(records.is_test)):
        kept.append(rows[_sample(records.codes[rows], options, notes)])
    return records.only(np.concatenate(kept))


def _sample(codes: Ints, options: ReadOptions, notes: list[str]) -> Ints:
    """Return the indices of the rows to keep, given their classes."""
    if len(codes) <= (options.sample or MAX_POINTS):
        return np.arange(len(codes))
    if options.sample is None:
        message = _("This table has more than the limit of {most} points. Take a stratified sample of it.")
        raise TooManyPoints(message.format(most=whole(MAX_POINTS)))
    class_count = np.count_nonzero(np.bincount(codes))
    if options.sample < class_count:
        message = _("A sample needs a point from each class. Ask for {count} or more.")
        raise TableError(message.format(count=class_count))
    note = _("Took a stratified sample: {size} of the {count} points, with the classes in proportion.")
    notes.append(note.format(size=whole(options.sample), count=whole(len(codes))))
    return stratified(codes, options.sample, options.seed)


def _hold_out_records(records: Records, share: float, seed: int, notes: list[str]) -> Records:
    is_held = held_out(records.codes, share, seed, records.is_training)
    if not is_held.any():
        raise TableError(_("There are too few points to hold any out. Add points, or hold out a larger share."))
    notes.append(_hold_out_note(int(is_held.sum()), int((~records.is_test).sum())))
    return records._replace(is_test=records.is_test | is_held)


def _hold_out_note(size: int, count: int) -> str:
    note = _("Held out {size} of the {count} points for testing, with the classes in proportion.")
    return note.format(size=whole(size), count=whole(count))


def _matching_roles(table: Table, roles: Roles, test: Table) -> Roles:
    """Find the same columns in the test table: by name if both tables have a header, and otherwise by position."""
    first_names = column_names(table)
    test_names = column_names(test)
    by_name = any(table.headings) and any(test.headings)
    if not by_name and len(first_names) != len(test_names):
        message = _("There are {count} columns, but the first file has {first}. Give both the same columns.")
        raise TableError(message.format(count=whole(len(test_names)), first=whole(len(first_names))))

    def test_index(index: int) -> int:
        if table.is_libsvm and test.is_libsvm and first_names[index] not in test_names:
            return -1  # a LIBSVM table gives zeros for a feature that it never names
        return find_column(first_names[index], test_names) if by_name else index

    return Roles(features=[test_index(index) for index in roles.features], label=test_index(roles.label))


def _with_test_records(records: Records, test: Records, notes: list[str]) -> Records:
    """Return the training rows of `records`, followed by all the rows of `test` as test points."""
    classes, code_of_test_class = _merged_classes(records.classes, test.classes, notes)
    training = records.only(~records.is_test)
    return Records(
        lines=np.concatenate([training.lines, test.lines]),
        X=np.concatenate([training.X, test.X]),
        codes=np.concatenate([training.codes, code_of_test_class[test.codes]]),
        weights=np.concatenate([training.weights, test.weights]),
        is_test=np.concatenate([training.is_test, np.ones(len(test.lines), bool)]),
        classes=[str(label) for label in classes],
    )


def _merged_classes(
    classes: Sequence[Label], test_classes: Sequence[Label], notes: list[str]
) -> tuple[list[Label], Ints]:
    """Return all the classes of both files, and the index of each test class among them."""
    merged = list(classes)
    code_of_identity = {names.identity(str(label)): code for code, label in enumerate(classes)}
    codes = []
    for label in test_classes:
        key = names.identity(str(label))
        if label in classes:
            codes.append(classes.index(label))
        elif key in code_of_identity:  # another spelling, such as Cat for cat
            codes.append(code_of_identity[key])
        else:
            codes.append(len(merged))
            merged.append(label)
    if len(merged) > len(classes):
        note = _("The test file has classes without training points, which no machine can get right: {names}.")
        notes.append(Caution(note.format(names=quoted_list(merged[len(classes) :]))))
    return merged, np.array(codes, np.intp)


def _plane(records: Records, table: Table, roles: Roles, project: str | None, notes: list[str]) -> _PlanePoints:
    """Reduce the records to two features, and name the axes."""
    if project is None:
        x_name, y_name = ("" if table.is_libsvm else names.plain(table.headings[index]) for index in roles.features)
        return _PlanePoints(records, roles.features, x_name, y_name)
    if not records.is_training.any():
        raise TableError(_("A projection needs training points with a weight above 0. Choose x and y instead."))
    if project in projection.PLANES:
        projected = projection.PLANES[project](records.X, records.codes, records.is_training)
        notes.append(projected.account)
        return _PlanePoints(
            records._replace(X=projected.points), [], projected.x_name, projected.y_name, projected.account
        )

    pair = projection.best_pair(records.X, records.codes, records.is_training)
    account = _("Of {count} columns, this best pair parts the classes most. The machines see only this plane.")
    account = account.format(count=whole(len(roles.features)))
    notes.append(account)
    records = complete_rows(records._replace(X=records.X[:, pair]), (0, 1), table, notes)
    axes = [roles.features[feature] for feature in pair]
    columns = column_names(table)
    return _PlanePoints(records, axes, columns[axes[0]], columns[axes[1]], account)


def _scene(plane: _PlanePoints) -> Scene:
    """Return the scene of the chosen rows and axes. The rows that are marked as test rows become test points."""
    records = plane.records
    labels = np.array(records.classes, object)[records.codes]
    is_test = records.is_test
    return Scene(
        records.X[~is_test],
        labels[~is_test],
        classes=[records.classes[code] for code in np.unique(records.codes)],
        sample_weight=records.weights[~is_test],
        test=(records.X[is_test], labels[is_test]),
        x_name=plane.x_name,
        y_name=plane.y_name,
        credit=plane.credit,
    )


def _column_notes(
    columns: Sequence[str], chosen: Sequence[str], roles: Roles, classes: Sequence[Label]
) -> Iterator[str]:
    """Yield the notes that say which columns were taken. The first names x, y and the class."""
    if chosen[0]:
        yield _("Took x from {0}, y from {1} and the class from {2}.").format(*map(values.quoted, chosen))
    else:
        yield _("Took the class from {label}, and projected {columns}.").format(
            label=values.quoted(columns[roles.label]), columns=quoted_list([columns[index] for index in roles.features])
        )
    yield from roles.notes
    words = [str(label) for label in classes if not names.NUMBER.fullmatch(str(label))]
    if words and len(words) < len(classes) and all(map(is_missing, words)):
        note = _("Among numbered classes, {names} became classes too. To leave such rows out, empty those cells.")
        yield Caution(note.format(names=quoted_list(words)))
    if roles.weight is not None:
        yield _("Took the weights from {column}.").format(column=values.quoted(columns[roles.weight]))
