"""Points and labels as Python's users hold them: lists, arrays, data frames and their columns."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError, warn
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.limits import MAX_POINTS, MAX_TEXT_LENGTH


def columns_of(table: Any) -> tuple[Hashable, ...]:
    """Return the names of a data frame's columns. Anything else has none."""
    return tuple(getattr(table, "columns", ()))


def read_places(name: str, points: Any, most: int | None = None) -> Floats:
    """Return points as an array (n, 2), of at most `most` rows. `name` is what a message calls them."""
    if hasattr(points, "toarray"):
        message = _("{name} is a sparse matrix of shape {shape}. Give two of its columns, as in X[:, :2].toarray().")
        raise SvmVizError(message.format(name=name, shape=points.shape))
    shape = _shape(points)
    if len(shape) == 2 and shape[1] > 2:
        message = _(
            "{name} has shape {shape}, but must be rows with 2 numbers each. Choose two columns, as in X[:, :2], "
            "or fit svmviz.Classifier on them all."
        )
        raise SvmVizError(message.format(name=name, shape=shape))
    if shape and shape[0] and shape[1:] != (2,):
        message = _("{name} has shape {shape}. Give a list of rows with 2 numbers each, as in [[x, y], …].")
        raise SvmVizError(message.format(name=name, shape=shape))
    return values.coordinates(name, points) if most is None else values.rows(name, points, most)


def read_place(point: Any) -> Floats:
    """Return one point as an array (1, 2), from a pair or from a table of one row."""
    try:
        return values.coordinates("point", point if _shape(point) == (1, 2) else [point])
    except SvmVizError:
        message = _("The place must be two finite numbers, as in (1.5, 2), not {value}.")
        raise SvmVizError(message.format(value=values.quoted(point))) from None


def read_labelled(name: str, points: Any, labels: Any) -> tuple[Floats, list[Any]]:
    """Return points as an array (n, 2), and a list of as many labels."""
    X = read_places(name, points, MAX_POINTS)
    labels = read_labels(labels)
    if len(labels) != len(X):
        message = _("There are {points} points but {labels} labels. Give one class for each point.")
        raise SvmVizError(message.format(points=len(X), labels=len(labels)))
    return X, labels


def read_labels(value: Any, most: int = MAX_POINTS) -> list[Any]:
    """Return the labels as a flat list, also from one column of shape (n, 1)."""
    shape = _shape(value)
    if len(shape) == 2 and (shape[1] > 1 or hasattr(value, "toarray")):
        message = _(
            "labels has shape {shape}. Give a flat list with one class for each point; "
            "for one-hot rows, that is np.argmax(y, axis=1)."
        )
        raise SvmVizError(message.format(shape=shape))
    labels = values.items("labels", value, most)
    return [row[0] for row in labels] if shape[1:] == (1,) else labels


def read_test(test: Any) -> Sequence[Any]:
    """Return the pair of test points and their labels, both still unchecked."""
    if test is None or (isinstance(test, list | tuple) and not test):
        return (), ()
    if not isinstance(test, list | tuple) or len(test) != 2:
        raise SvmVizError(_("test must be a pair: the test points, and their classes."))
    return test


def axis_name(name: Any, column: Hashable) -> Any:
    """Return the given name of an axis. If it is empty, return its column's name, on one line and cut to length."""
    if not isinstance(name, str) or name or not isinstance(column, str):
        return name
    printable = "".join(character if character.isprintable() else " " for character in column)
    return " ".join(printable.split())[:MAX_TEXT_LENGTH]


def order_of(labels: Any, present: Sequence[Any]) -> list[Any] | None:
    """Return the categories that are present, in order, if the labels are an ordered categorical. Otherwise None."""
    kinds = labels.dtypes if len(columns_of(labels)) == 1 else [getattr(labels, "dtype", None)]
    kind: Any = next(iter(kinds))
    if not getattr(kind, "ordered", False):
        return None
    occurring = set(present)
    return [category for category in kind.categories.tolist() if category in occurring]


def by_name(table: Any, names: Sequence[Hashable], expected: bool) -> Any:
    """Return a data frame's columns, or a row's cells, in the order of these names. Anything else stays as it is.

    `expected` says that the names are those of a data frame's columns, and not merely the axes' titles.
    """
    columns = columns_of(table) or (tuple(table.index) if hasattr(table, "iloc") else ())
    if not columns or len(set(names)) != 2:
        return table
    if set(names) <= set(columns):
        return table[list(names)]
    facts = {"found": _listed(columns), "wanted": _listed(names)}
    if any(name in columns and columns.index(name) != index for index, name in enumerate(names)):
        raise SvmVizError(_("The columns are {found}, but the points have {wanted}. Name them alike.").format(**facts))
    if expected and len(columns) == 2 and all(isinstance(name, str) for name in (*columns, *names)):
        message = _("The columns are {found}, but the points have {wanted}. They are taken in the order given.")
        warn(message.format(**facts))
    return table


def _listed(names: Sequence[Hashable]) -> str:
    return ", ".join(map(values.quoted, names[:6])) + (", …" if len(names) > 6 else "")


def _shape(value: Any) -> tuple[int, ...]:
    """Return the shape of an array, or of a list of equally long lists. Anything else gives ()."""
    if isinstance(getattr(value, "shape", None), tuple):
        return tuple(value.shape)
    if not isinstance(value, list | tuple) or not value or not isinstance(value[0], list | tuple | np.ndarray):
        return ()
    try:
        lengths = set(map(len, value))
    except TypeError:
        return ()
    all_rows = all(issubclass(kind, list | tuple | np.ndarray) for kind in set(map(type, value)))
    return (len(value), *lengths) if all_rows and len(lengths) == 1 else ()
