"""From a table to a Scene, with an account of what was done; and test points for any Scene."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.arrays import Ints
from svmviz.errors import SvmVizError
from svmviz.files import projection
from svmviz.files.options import ReadOptions
from svmviz.files.sampling import stratified
from svmviz.files.tables import names
from svmviz.files.tables.columns import OUTCOME, Roles, choose_columns, column_names, find
from svmviz.files.tables.errors import Caution, TableError, TooManyPoints, listed
from svmviz.files.tables.numbers import is_missing
from svmviz.files.tables.rows import Records, complete, records_of
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.scene import Label, Scene, values
from svmviz.scene.edits import held_out, hold_out
from svmviz.scene.limits import MAX_POINTS


@dataclass(frozen=True)
class Imported:
    scene: Scene
    columns: tuple[str, ...] = ()  # all of a table's; none for a scene file
    chosen: tuple[str, ...] = ()  # the x, y and class columns; x and y are empty for PCA and LDA
    notes: tuple[str, ...] = ()  # sentences for the user, of which some may be Cautions


def import_table(table: Table, options: ReadOptions, test: Table | None = None) -> Imported:
    if options.project and (options.x, options.y) != (None, None):
        raise SvmVizError(_("A projection chooses the axes itself. Leave out x and y, or the projection."))
    columns, notes = column_names(table), list(table.notes)
    chosen: tuple[str, ...] = ()
    try:
        roles = choose_columns(table, (options.x, options.y, options.label, options.weight), options.project)
        chosen = (*(("", "") if options.project else (columns[i] for i in roles.features)), columns[roles.label])
        records = _records(table, roles, options, notes)
        if options.hold_out:
            held = held_out(records.codes, options.hold_out, options.seed, records.trains)
            if not held.any():
                raise TableError(_("There are too few points to hold any out. Add points, or hold out a larger share."))
            notes.append(_held(int(held.sum()), int((~records.is_test).sum())))
            records = records._replace(is_test=records.is_test | held)
        if test is not None:
            with about_the_test_file(notes) as its_notes:
                its_notes += test.notes
                more = _records(test, _same_roles(table, roles, test), options, its_notes)
            records = _joined(records, more, notes)
        records, axes, words = _on_a_plane(records, table, roles, options.project, notes)
    except TableError as error:
        error.columns, error.chosen = columns, chosen
        raise
    chosen = (*([columns[i] for i in axes] or ("", "")), columns[roles.label])
    labels, held = np.array(records.classes, object)[records.codes], records.is_test
    scene = Scene(
        records.X[~held],
        labels[~held],
        classes=[records.classes[code] for code in np.unique(records.codes)],
        sample_weight=records.weights[~held],
        test=(records.X[held], labels[held]),
        **words,
    )
    return Imported(scene, columns, chosen, (*_taken(columns, chosen, roles, scene.classes), *notes))


def with_test_points(scene: Scene, options: ReadOptions, test: Table | Scene | None = None) -> Imported:
    """A scene from a file or a preset, with some points held out or with those of another file."""
    notes: list[str] = []
    if options.hold_out:
        before, scene = len(scene.points), hold_out(scene, options.hold_out, options.seed)
        notes.append(_held(before - len(scene.points), before))
    if isinstance(test, Table):
        if options.x is options.y is None and {scene.x_name, scene.y_name} <= {*column_names(test)}:
            options = options.model_copy(update={"x": scene.x_name, "y": scene.y_name})
        with about_the_test_file(notes) as its_notes:
            imported = import_table(test, options)
            taken, *others = imported.notes
            is_guess = options.x is None and scene.x_name and len(imported.columns) > 3
            its_notes += [Caution(taken) if is_guess else taken, *others]
        test = imported.scene
    if test is not None:
        classes, places = _merged(scene.classes, test.classes, notes)
        view = scene.view if scene.view.contains(test.points).all() else None
        scene = scene.replace(classes=classes, test=(test.points, [classes[k] for k in places[test.codes]]), view=view)
    return Imported(scene, notes=tuple(notes))


@contextmanager
def about_the_test_file(notes: list[str]) -> Iterator[list[str]]:
    """Refusals and notes from within say which of the two files they mean."""
    its_notes: list[str] = []
    prefix = _("In the test file: {remark}")
    try:
        yield its_notes
    except SvmVizError as error:
        error.args = (prefix.format(remark=error),)
        raise
    notes += [type(note)(prefix.format(remark=note)) for note in its_notes]


def _records(table: Table, roles: Roles, options: ReadOptions, notes: list[str]) -> Records:
    records = records_of(table, roles, options.decimal, options.skip_bad_rows, notes)
    # The best pair is not yet known, and a gap in another column must not cost a row.
    records = complete(records, () if options.project == "best" else range(len(roles.features)), notes)
    parts = [np.flatnonzero(part) for part in (~records.is_test, records.is_test)]
    return records.only(np.concatenate([rows[_sample(records.codes[rows], options, notes)] for rows in parts]))


def _sample(codes: Ints, options: ReadOptions, notes: list[str]) -> Ints:
    if len(codes) <= (options.sample or MAX_POINTS):
        return np.arange(len(codes))
    if options.sample is None:
        message = _("This table has more than the limit of {most} points. Take a stratified sample of it.")
        raise TooManyPoints(message.format(most=whole(MAX_POINTS)))
    if options.sample < (count := np.count_nonzero(np.bincount(codes))):
        raise TableError(_("A sample needs a point from each class. Ask for {count} or more.").format(count=count))
    note = _("Took a stratified sample: {size} of the {count} points, with the classes in proportion.")
    notes.append(note.format(size=whole(options.sample), count=whole(len(codes))))
    return stratified(codes, options.sample, options.seed)


def _held(size: int, count: int) -> str:
    note = _("Held out {size} of the {count} points for testing, with the classes in proportion.")
    return note.format(size=whole(size), count=whole(count))


def _same_roles(table: Table, roles: Roles, test: Table) -> Roles:
    """The test table's columns: by name if both have a header, and otherwise by place."""
    ours, theirs = column_names(table), column_names(test)
    by_name = any(table.headings) and any(test.headings)
    if not by_name and len(ours) != len(theirs):
        message = _("There are {count} columns, but the first file has {first}. Give both the same columns.")
        raise TableError(message.format(count=whole(len(theirs)), first=whole(len(ours))))

    def place(i: int) -> int:
        if table.sparse and test.sparse and ours[i] not in theirs:
            return -1  # a feature that is 0 throughout is never named
        return find(ours[i], theirs) if by_name else i

    return Roles([place(i) for i in roles.features], place(roles.label), None, None)


def _joined(records: Records, test: Records, notes: list[str]) -> Records:
    classes, places = _merged(records.classes, test.classes, notes)
    test = test._replace(codes=places[test.codes], is_test=~test.is_test)
    first = records.only(~records.is_test)
    return Records._make([*map(np.concatenate, zip(first[:-1], test[:-1], strict=True)), classes])


def _merged(classes: Sequence[Label], others: Sequence[Label], notes: list[str]) -> tuple[list[Label], Ints]:
    """All the classes, and the place of each of the others among them."""
    place = {names.identity(str(label)): k for k, label in enumerate(classes)}
    if new := [label for label in others if label not in classes and names.identity(str(label)) not in place]:
        note = _("The test file has classes without training points, which no machine can get right: {names}.")
        notes.append(Caution(note.format(names=listed([values.quoted(label) for label in new]))))
    every = [*classes, *new]
    return every, np.array([every.index(c) if c in every else place[names.identity(str(c))] for c in others], np.intp)


def _on_a_plane(
    records: Records, table: Table, roles: Roles, project: str | None, notes: list[str]
) -> tuple[Records, list[int], dict[str, Any]]:
    """The records with two coordinates; the columns that those are, if any; and the scene's words for them."""
    axes, account, train = roles.features, "", records.trains
    if project and not train.any():
        raise TableError(_("A projection needs training points with a weight above 0. Choose x and y instead."))
    if project in projection.PLANES:
        plane = projection.PLANES[project](records.X, records.codes, train)
        notes.append(plane.account)
        words = {"x_name": plane.x_name, "y_name": plane.y_name, "credit": plane.account}
        return records._replace(X=plane.points), [], words
    if project:
        pair = projection.best_pair(records.X, records.codes, train)
        account = _("Of {count} columns, this best pair parts the classes most. The machines see only this plane.")
        notes.append(account := account.format(count=whole(len(axes))))
        records, axes = complete(records._replace(X=records.X[:, pair]), (0, 1), notes), [axes[i] for i in pair]
    shown = column_names(table) if project else ["" if table.sparse else names.plain(h) for h in table.headings]
    return records, axes, {"x_name": shown[axes[0]], "y_name": shown[axes[1]], "credit": account}


def _taken(columns: Sequence[str], chosen: Sequence[str], roles: Roles, classes: Sequence[Label]) -> Iterator[str]:
    def shown(places: Sequence[int]) -> str:
        return listed([values.quoted(columns[i]) for i in places])

    words = [str(label) for label in classes if not names.NUMBER.fullmatch(str(label))]
    if chosen[0]:
        yield _("Took x from {0}, y from {1} and the class from {2}.").format(*map(values.quoted, chosen))
    else:
        yield _("Took the class from {label}, and projected {columns}.").format(
            label=shown([roles.label]), columns=shown(roles.features)
        )
    if roles.rivals:
        offer = _("The class could also be taken from {columns}.").format(columns=shown(roles.rivals))
        # Numbers that won over names by their place alone are the doubtful case.
        yield Caution(offer) if not words and not OUTCOME.fullmatch(chosen[2]) else offer
    if words and len(words) < len(classes) and all(map(is_missing, words)):
        note = _("Among numbered classes, {names} became classes too. To leave such rows out, empty those cells.")
        yield Caution(note.format(names=listed([values.quoted(word) for word in words])))
    if roles.weight is not None:
        yield _("Took the weights from {column}.").format(column=shown([roles.weight]))
