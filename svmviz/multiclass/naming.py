"""Names of machines (d12, d1-23) and of classes in a sentence."""

import math
from collections.abc import Sequence

from svmviz.i18n import _
from svmviz.multiclass.rule import Split
from svmviz.scene import Label
from svmviz.scene.values import number


def machine_name(split: Split, numbers: Sequence[int], pairwise: bool) -> str:
    """`numbers` holds each class's place in the scene, from 1. From ten up, digits need separators."""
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


def spoken(*labels: Label) -> str:
    """One class or several inside a sentence: "cat", "class 2", "classes 2, 3"."""
    names = ", ".join(map(str, labels))
    if any(math.isnan(number(label)) for label in labels):
        return names
    return (_("class {name}") if len(labels) == 1 else _("classes {name}")).format(name=names)
