"""From a table's three columns to a Scene, with an account of what was done."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from svmviz.errors import SvmVizError
from svmviz.files.tables import names, numbers
from svmviz.files.tables.columns import Column, choose_columns, column_names
from svmviz.files.tables.errors import TableError, listed, too_many_points
from svmviz.files.tables.faults import class_faults, good_rows, number_faults
from svmviz.files.tables.sampling import stratified
from svmviz.files.tables.table import Table
from svmviz.i18n import _
from svmviz.scene import Scene, values
from svmviz.scene.limits import MAX_CLASSES, MAX_POINTS

# An SVM all but ignores an axis whose spread is this many times smaller than the other's.
_LOPSIDED = 5.0
# Outside this range of spreads, the usual values of C give a margin that is far too soft or too hard.
_USUAL_SPREADS = (0.1, 100.0)


@dataclass(frozen=True)
class Options:
    x: Column | None = None
    y: Column | None = None
    label: Column | None = None
    sample: int | None = None
    decimal: str | None = None
    skip_bad_rows: bool = False

    def __post_init__(self) -> None:
        if self.decimal is not None and self.decimal not in numbers.MARKS:
            raise SvmVizError(_('decimal must be "." or ",", not {value}.').format(value=values.quoted(self.decimal)))
        if self.sample is not None and not (isinstance(self.sample, Integral) and 2 <= self.sample <= MAX_POINTS):
            raise SvmVizError(
                _("sample must be a number of points from 2 to {most}, not {value}.").format(
                    most=MAX_POINTS, value=values.quoted(self.sample)
                )
            )


@dataclass(frozen=True)
class Imported:
    scene: Scene
    columns: tuple[str, ...] = ()  # all of a table's; none for a scene file
    chosen: tuple[str, ...] = ()  # the x, y and class columns
    notes: tuple[str, ...] = ()  # sentences for the user

    @property
    def suggest_standardize(self) -> bool:
        """Whether a table's scales call for training on z-scores."""
        if not self.columns:
            return False
        points = self.scene.points
        spreads = points.std(axis=0)[points.min(axis=0) < points.max(axis=0)].tolist() or [1.0]
        usual = _USUAL_SPREADS[0] <= max(spreads) <= _USUAL_SPREADS[1]
        return not usual or max(spreads) > _LOPSIDED * min(spreads)


def import_table(table: Table, options: Options) -> Imported:
    columns = column_names(table)
    chosen: tuple[str, ...] = ()
    try:
        places = choose_columns(table, (options.x, options.y, options.label))
        chosen = tuple(columns[i] for i in places)
        scene, notes = _scene(table, places, [values.quoted(name) for name in chosen], options)
    except TableError as error:
        error.columns, error.chosen = columns, chosen
        raise
    taken = _("Took x from {0}, y from {1} and the class from {2}.").format(*map(values.quoted, chosen))
    return Imported(scene, columns, chosen, (taken, *table.notes, *notes))


def _scene(table: Table, places: Sequence[int], shown: Sequence[str], options: Options) -> tuple[Scene, list[str]]:
    notes: list[str] = []
    *axes, cells = (table.column(i) for i in places)
    mark = options.decimal or numbers.decimal_mark(table.lines, axes, notes)
    xs, ys = ([numbers.value_of(cell, mark) for cell in axis] for axis in axes)
    faults = class_faults(table.lines, cells, shown[2])
    faults |= number_faults(table.lines, axes[1], ys, shown[1])
    faults |= number_faults(table.lines, axes[0], xs, shown[0])
    kept = good_rows(table.lines, faults | dict(table.faults), options.skip_bad_rows, notes)
    class_of = _classes([cells[row] for row in kept], shown[2], notes)
    classes = names.in_order(list(dict.fromkeys(class_of.values())))
    kept = [kept[i] for i in _sample([class_of[cells[row]] for row in kept], options.sample, notes)]
    x_name, y_name = ("" if table.sparse else names.plain(table.headings[i]) for i in places[:2])
    points, labels = [(xs[row], ys[row]) for row in kept], [class_of[cells[row]] for row in kept]
    return Scene(points, labels, classes=classes, x_name=x_name, y_name=y_name), notes


def _classes(cells: Sequence[str], column: str, notes: list[str]) -> dict[str, str]:
    """The class of each spelling."""
    class_of = names.class_names(cells)
    classes = dict.fromkeys(class_of.values())
    if len(classes) > MAX_CLASSES:
        raise TableError(
            _("{column} holds {count} classes, and the limit is {most}. Choose another class column.").format(
                column=column, count=len(classes), most=MAX_CLASSES
            )
        )
    for name in classes:
        spellings = [values.quoted(cell) for cell in class_of if class_of[cell] == name]
        if len(spellings) > 1:
            notes.append(_("These were read as one class: {names}.").format(names=listed(spellings)))
    return class_of


def _sample(labels: Sequence[str], size: int | None, notes: list[str]) -> Sequence[int]:
    if len(labels) <= (size or MAX_POINTS):
        return range(len(labels))
    if size is None:
        raise too_many_points()
    if size < len(set(labels)):
        raise TableError(
            _("A sample needs a point from each class. Ask for {count} or more.").format(count=len(set(labels)))
        )
    note = _("Took a stratified sample: {size:,} of the {count:,} points, with the classes in proportion.")
    notes.append(note.format(size=size, count=len(labels)))
    return stratified(labels, size)
