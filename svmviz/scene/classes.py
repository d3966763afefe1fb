"""Class labels, and the orders and trees that are made of them."""

import math
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from svmviz.arrays import Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.limits import MAX_CLASSES, MAX_NAME_LENGTH, MAX_POINTS
from svmviz.scene.naming import name_of

Label: TypeAlias = bool | int | float | str
Tree: TypeAlias = "Label | tuple[Tree, Tree]"

# A browser holds every number as a double, which is exact for whole numbers up to here.
_LARGEST_EXACT = 2**53


def read_label(value: object) -> Label:
    """Return a class's name or number as a plain Python value. A whole number becomes an int."""
    if isinstance(value, str) and value.strip():
        return values.text("class", value, MAX_NAME_LENGTH)
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral) and abs(int(value)) <= _LARGEST_EXACT:
        return int(value)
    number = values.number(value)
    if isinstance(value, Real) and math.isfinite(number) and abs(number) < _LARGEST_EXACT:
        return int(number) if number.is_integer() else number
    raise SvmVizError(
        _("{value} is not a class. Give every point a name or a number as its class.").format(
            value=values.quoted(value)
        )
    )


def read_classes(labels: Sequence[Any], classes: Any) -> tuple[tuple[Label, ...], Ints]:
    """Return the classes in order, and each label's index among them. Without `classes`, they are sorted."""
    try:
        distinct = {value: read_label(value) for value in dict.fromkeys(labels)}
    except TypeError:
        raise SvmVizError(_("labels must be a flat list with one class for each point.")) from None
    if classes is None:
        ordered = sorted(set(distinct.values()), key=lambda label: (isinstance(label, str), label))
    else:
        ordered = [read_label(value) for value in values.items("classes", classes, MAX_POINTS)]
    if len(ordered) > MAX_CLASSES:
        raise SvmVizError(
            _("There are {count} classes, and the limit is {most}. Merge or remove some.").format(
                count=len(ordered), most=MAX_CLASSES
            )
        )
    names = [str(label) for label in ordered]
    for name, label in zip(names, ordered, strict=True):
        if names.count(name) > 1 or ordered.count(label) > 1:  # True equals 1
            raise SvmVizError(
                _("Two classes are called {name}. Give each its own name.").format(name=values.quoted(name))
            )
    code_of = {value: ordered.index(find(label, ordered)) for value, label in distinct.items()}
    return tuple(ordered), frozen(np.fromiter(map(code_of.__getitem__, labels), np.intp, len(labels)))


def find(value: object, classes: Sequence[Label]) -> Label:
    """Return the class with this name. 1 and "1" name the same class, since a flag can only give text."""
    if (label := known(read_label(value), classes)) is not None:
        return label
    raise SvmVizError(
        _("There is no class {name}. The classes are: {classes}.").format(
            name=values.quoted(value), classes=", ".join(map(str, classes))
        )
    )


def known(wanted: Label, classes: Sequence[Label]) -> Label | None:
    """Return the class that has this name, or None. 1 and "1" name the same class."""
    return next((label for label in classes if str(label) == str(wanted) or label == wanted), None)


def read_order(value: Any, classes: Sequence[Label]) -> tuple[Label, ...]:
    """Return a list that names every class once."""
    order = tuple(find(label, classes) for label in values.items("order", value, MAX_CLASSES))
    _require_each_once("order", order, classes)
    return order


def read_tree(value: Any, classes: Sequence[Label]) -> Tree:
    """Return nested pairs that name every class once, such as ((1, 2), 3)."""

    def node(branch: Any, depth: int) -> Tree:
        if not isinstance(branch, list | tuple):
            return find(branch, classes)
        if len(branch) != 2 or depth > MAX_CLASSES:
            raise SvmVizError(_("Each fork of a tree must be a pair, as in [[1, 2], [3, 4]]."))
        return node(branch[0], depth + 1), node(branch[1], depth + 1)

    if not isinstance(value, list | tuple):
        raise SvmVizError(_("Each fork of a tree must be a pair, as in [[1, 2], [3, 4]]."))
    tree = node(value, 0)
    _require_each_once("tree", leaves(tree), classes)
    return tree


def _require_each_once(name: str, found: Sequence[Label], classes: Sequence[Label]) -> None:
    """Refuse the setting `name` unless the labels `found` in it hold every class exactly once."""
    for label in classes:
        if found.count(label) != 1:
            raise SvmVizError(
                _("{name} must name every class once, but names {label} {count} times.").format(
                    name=name_of(name), label=values.quoted(label), count=found.count(label)
                )
            )


def leaves(tree: Any) -> list[Any]:
    return [leaf for branch in tree for leaf in leaves(branch)] if isinstance(tree, tuple) else [tree]


def map_tree(tree: Any, change: Callable[[Any], Any]) -> Any:
    """Return the tree with each leaf changed. A leaf that becomes None is cut off, with its fork."""
    if not isinstance(tree, tuple):
        return change(tree)
    left, right = (map_tree(branch, change) for branch in tree)
    if left is None:
        return right
    return left if right is None else (left, right)
