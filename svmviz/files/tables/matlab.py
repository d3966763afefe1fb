"""Finding the points and their classes among the variables of a MATLAB file."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Ints
from svmviz.files.tables.errors import Caution, TableError
from svmviz.files.tables.table import Declarations, Table, require_room
from svmviz.i18n import _
from svmviz.numerals import whole
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES

_CLASS_NAME = re.compile(r"(?i)y|y_?(train|test|val).*|.*[_a-z](?-i:Y)|.*_y|.*(label|class|target|species|group).*|gnd")
_LIST_OF_NAMES = re.compile(r"(?i).*names")  # class_names has a value for each class, and not for each point
_HELD_OUT_NAME = re.compile(r"(?i)test|val")  # such a matrix is taken only if there is no other


class Variable(NamedTuple):
    name: str
    shape: tuple[int, ...]  # without the sizes that are 1, so a vector has one size
    array: NDArray[Any] | None  # None if it was too large to load

    @property
    def value_count(self) -> int:
        return math.prod(self.shape) if self.array is None else len(np.unique(self.array))


def read_table(variables: Sequence[Variable]) -> Table:
    """Return the matrix of points and the vector of classes, or else a table that is stored in another way."""
    matrices = [variable for variable in variables if len(variable.shape) == 2 and 0 not in variable.shape]
    matrices.sort(key=lambda matrix: (matrix.name != "X", matrix.name != "x", bool(_HELD_OUT_NAME.search(matrix.name))))
    vectors = [variable for variable in variables if len(variable.shape) == 1 and variable.shape != (0,)]
    named = [vector for vector in vectors if _CLASS_NAME.fullmatch(vector.name)]
    named = [vector for vector in named if not _LIST_OF_NAMES.fullmatch(vector.name)]
    # If a name says that a vector holds the classes, no other vector may take its place.
    candidates = named or [vector for vector in vectors if vector.name.lower() != "x" and vector.value_count > 1]

    for matrix in matrices:
        partners = [vector for vector in vectors if _is_partner(matrix, vector)]
        if matrix.name == "X" and partners and not any(_fits(matrix, vector) for vector in partners):
            raise _wrong_length(matrix, partners[0])
        fitting = [vector for vector in candidates if _fits(matrix, vector)]
        if fitting:
            return _labelled_matrix(matrix, min(fitting, key=lambda vector: _preference(matrix, vector)))
        if matrix.name == "X" and named:
            break
    if matrices and named:
        raise _wrong_length(matrices[0], named[0])
    if len(matrices) == 1 and matrices[0].shape[1] > 2:  # the classes must be one of its columns
        columns = list(_loaded(matrices[0]).T)
        return _table([""] * len(columns), columns)
    if not matrices and len(vectors) > 2 and len({vector.shape for vector in vectors}) == 1:  # one for each column
        return _table([vector.name for vector in vectors], [_loaded(vector) for vector in vectors])
    raise TableError(_("This .mat file has no matrix X with a class in y for each row. Save those two."))


def _fits(matrix: Variable, vector: Variable) -> bool:
    """Say whether the vector has a class for each row of the matrix, or for each column if those are the points."""
    rows, columns = matrix.shape
    length = vector.shape[0]
    if length == rows:
        return True
    # A short vector with a different value for each column is more likely a w than the classes.
    classes_recur = 2 * vector.value_count <= length and length > 3
    return length == columns and (columns > rows or classes_recur)


def _is_partner(matrix: Variable, vector: Variable) -> bool:
    """Say whether the two names belong together, as X and y do, or Xval and yval."""
    return vector.name.lower() == matrix.name.lower().replace("x", "y") != matrix.name.lower()


def _preference(matrix: Variable, vector: Variable) -> tuple[bool, bool, bool]:
    """Return a sort key that puts the likeliest vector of classes first."""
    has_too_many_values = vector.value_count > min(MAX_CLASSES, vector.shape[0] - 1)
    return has_too_many_values, not _is_partner(matrix, vector), vector.shape[0] != matrix.shape[0]


def _labelled_matrix(matrix: Variable, vector: Variable) -> Table:
    """Return a table of the matrix's points, with the vector as its last column."""
    points = _loaded(matrix)
    notes = []
    if len(points) != vector.shape[0]:
        points = points.T
        note = _("Each column of {matrix} was taken as a point, since {vector} has a value for each column.")
        note = note.format(matrix=values.quoted(matrix.name), vector=values.quoted(vector.name))
        notes.append(note if _CLASS_NAME.fullmatch(vector.name) else Caution(note))
    feature_count = points.shape[1]
    require_room(len(points), feature_count)
    headings = [f"{matrix.name}{number}" for number in range(1, feature_count + 1)]
    table = _table([*headings, vector.name], [*points.T, _loaded(vector)], label=feature_count)
    return replace(table, notes=notes)


def _loaded(variable: Variable) -> NDArray[Any]:
    if variable.array is None:
        message = _("{name} has {size} cells, which is too many. Save fewer rows or columns.")
        size = " × ".join(map(whole, variable.shape))
        raise TableError(message.format(name=values.quoted(variable.name), size=size))
    return variable.array


def _table(headings: Sequence[str], columns: Sequence[NDArray[Any]], label: int | None = None) -> Table:
    """Return a Table with these arrays as its columns. `label` is the index of the class column, if it is known."""
    require_room(1, len(columns) - 1)

    def cells(column: int, rows: Ints) -> list[str]:
        return [_cell_text(value) for value in columns[column][rows].tolist()]

    lines = np.arange(1, len(columns[0]) + 1)
    return Table(headings, lines, cells, declared=Declarations(label=label, decimal_point=True))


def _cell_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return "" if math.isnan(value) else repr(value).removesuffix(".0")


def _wrong_length(matrix: Variable, vector: Variable) -> TableError:
    """Return the error for a vector of classes that does not have one value for each row of the matrix."""
    message = _("{matrix} has {rows} rows, but {vector} has {count} values. Save one class for each row.")
    return TableError(
        message.format(
            matrix=values.quoted(matrix.name),
            rows=whole(matrix.shape[0]),
            vector=values.quoted(vector.name),
            count=whole(vector.shape[0]),
        )
    )
