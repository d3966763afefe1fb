"""Names of machines (d12, d1-23), their captions, and the names of classes in a sentence."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from svmviz.i18n import _
from svmviz.multiclass.rule import Split, Task
from svmviz.scene import Label
from svmviz.scene.values import number


def names_of(splits: Sequence[Split], task: Task, pairwise: bool) -> tuple[tuple[str, str], ...]:
    """Each machine's name and caption. A split that comes again is told apart as d1-23(2)."""
    by_name = tuple(map(str, task.classes)) if numbers_mislead(task.classes, task.numbers) else None
    return _names_of(tuple(splits), tuple(task.numbers), by_name, pairwise)


@lru_cache(maxsize=64)
def _names_of(
    splits: tuple[Split, ...], numbers: tuple[int, ...], by_name: tuple[str, ...] | None, pairwise: bool
) -> tuple[tuple[str, str], ...]:
    seen: Counter[Split] = Counter()
    named = []
    for split in splits:
        seen[split] += 1
        again = f"({seen[split]})" if seen[split] > 1 else ""
        name = _name(split, numbers, pairwise)
        named.append((name + again, (_caption(split, by_name) if by_name else name) + again))
    return tuple(named)


def score_names(task: Task) -> list[tuple[str, str]]:
    """The name and the caption of each class's score in a joint programme."""
    misleading = numbers_mislead(task.classes, task.numbers)
    return [(f"f{n}", f"f[{k}]" if misleading else f"f{n}") for n, k in zip(task.numbers, task.classes, strict=True)]


def numbers_mislead(classes: Sequence[Label], numbers: Sequence[int] | None = None) -> bool:
    """Whether a class's number could be taken for another class's name, as where the classes are 0, 1, 2.

    Captions then give the classes by name: d[0|1] where the name is d12.
    """
    named = zip(map(number, classes), numbers or range(1, len(classes) + 1), strict=True)
    return any(math.isfinite(name) and name != place for name, place in named)


def _name(split: Split, numbers: Sequence[int], pairwise: bool) -> str:
    """From ten classes up, digits need separators."""
    left, right = ([numbers[k] for k in side] for side in split)
    if max(numbers) < 10:
        return "d" + ("" if pairwise else "-").join("".join(map(str, side)) for side in (left, right))
    if pairwise:
        return f"d{left[0]},{right[0]}"
    if len(left) == 1 and len(right) == len(numbers) - 1 > 2:
        return f"d{left[0]}-rest"
    return f"d{_listed(left)}-{_listed(right)}"


def _listed(numbers: list[int]) -> str:
    unbroken = numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{numbers[0]}..{numbers[-1]}" if unbroken and len(numbers) > 2 else ",".join(map(str, numbers))


def _caption(split: Split, classes: Sequence[str]) -> str:
    left, right = (",".join(classes[k] for k in side) for side in split)
    rest = len(split.positive) == 1 and len(split.negative) == len(classes) - 1 > 3
    return f"d[{left}|{'rest' if rest else right}]"


def spoken(*labels: Label) -> str:
    """One class or several inside a sentence: "cat", "class 2", "classes 2, 3"."""
    names = ", ".join(map(str, labels))
    if any(math.isnan(number(label)) for label in labels):
        return names
    return (_("class {name}") if len(labels) == 1 else _("classes {name}")).format(name=names)
