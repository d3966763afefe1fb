"""Names of machines (d12, d1-23), their captions, and the names of classes in a sentence."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from svmviz.i18n import _
from svmviz.multiclass.rule import Split, Task
from svmviz.scene import Label
from svmviz.scene.values import number


class MachineName(NamedTuple):
    name: str  # in files, flags and Python: d12
    caption: str  # as people see it: the same, or d[cat|dog] where the numbers would mislead


def names_of(splits: Sequence[Split], task: Task, pairwise: bool) -> tuple[MachineName, ...]:
    """Return the name of each split's machine. A split that comes a second time is told apart as d1-23(2)."""
    class_names = tuple(map(str, task.classes)) if numbers_mislead(task.classes, task.numbers) else None
    return _names_of(tuple(splits), tuple(task.numbers), class_names, pairwise)


@lru_cache(maxsize=64)
def _names_of(
    splits: tuple[Split, ...], numbers: tuple[int, ...], class_names: tuple[str, ...] | None, pairwise: bool
) -> tuple[MachineName, ...]:
    """Return the name and the caption of each split's machine.

    `numbers` has each class's number, from 1. With `class_names`, the captions use those in place of the numbers.
    `pairwise` says that each split has one class on each side.
    """
    times_seen: Counter[Split] = Counter()
    names = []
    for split in splits:
        times_seen[split] += 1
        suffix = f"({times_seen[split]})" if times_seen[split] > 1 else ""
        name = _name(split, numbers, pairwise)
        caption = _caption(split, class_names) if class_names else name
        names.append(MachineName(name + suffix, caption + suffix))
    return tuple(names)


def score_names(task: Task) -> list[MachineName]:
    """Return the name of each class's score in a joint programme: f1, f2, …"""
    misleading = numbers_mislead(task.classes, task.numbers)
    return [
        MachineName(f"f{n}", f"f[{label}]" if misleading else f"f{n}")
        for n, label in zip(task.numbers, task.classes, strict=True)
    ]


def numbers_mislead(classes: Sequence[Label], numbers: Sequence[int] | None = None) -> bool:
    """Return whether a class's number could be taken for another class's name, as where the classes are 0, 1, 2.

    Captions then give the classes by name: d[0|1] where the name is d12.
    """
    for label, class_number in zip(classes, numbers or range(1, len(classes) + 1), strict=True):
        if math.isfinite(number(label)) and number(label) != class_number:
            return True
    return False


def _name(split: Split, numbers: Sequence[int], pairwise: bool) -> str:
    """Return d12 if every split is a pair of classes (`pairwise`), and otherwise a name such as d1-23.

    `numbers` has each class's number. From ten classes up the numbers need commas between them: d1,12.
    """
    left = [numbers[k] for k in split.positive]
    right = [numbers[k] for k in split.negative]
    if max(numbers) < 10:
        separator = "" if pairwise else "-"
        return "d" + "".join(map(str, left)) + separator + "".join(map(str, right))
    if pairwise:
        return f"d{left[0]},{right[0]}"
    if len(left) == 1 and len(right) == len(numbers) - 1 > 2:
        return f"d{left[0]}-rest"
    return f"d{_listed(left)}-{_listed(right)}"


def _listed(numbers: list[int]) -> str:
    """Return 1,2,5; or 1..5 for three or more numbers in a row."""
    in_a_row = numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{numbers[0]}..{numbers[-1]}" if in_a_row and len(numbers) > 2 else ",".join(map(str, numbers))


def _caption(split: Split, class_names: Sequence[str]) -> str:
    left = ",".join(class_names[k] for k in split.positive)
    right = ",".join(class_names[k] for k in split.negative)
    against_many = len(split.positive) == 1 and len(split.negative) == len(class_names) - 1 > 3
    return f"d[{left}|{'rest' if against_many else right}]"


def spoken(*labels: Label) -> str:
    """Return one class or several as they are called inside a sentence: "cat", "class 2", "classes 2, 3"."""
    names = ", ".join(map(str, labels))
    if any(math.isnan(number(label)) for label in labels):
        return names
    return (_("class {name}") if len(labels) == 1 else _("classes {name}")).format(name=names)
