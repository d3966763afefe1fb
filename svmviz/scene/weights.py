"""Weights. Point i's penalty is Cᵢ = C × its class's weight × its own, and a weight of 0 leaves the point out."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from svmviz.arrays import Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.registry import Setting
from svmviz.scene import values
from svmviz.scene.classes import Label, find
from svmviz.scene.limits import MAX_WEIGHT
from svmviz.scene.naming import name_of


class ClassWeights(dict[Label, float]):
    """A weight for some of the classes. Like every setting it is never changed, so it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def _read_class_weights(by_class: Any, classes: Sequence[Label]) -> ClassWeights | None:
    if not isinstance(by_class, Mapping):
        message = _('{name} must be "balanced" or a weight for each class by name, not {value}.')
        raise SvmVizError(message.format(name=name_of("class_weight"), value=values.quoted(by_class)))
    weights = {find(label, classes): values.weight("class_weight", weight) for label, weight in by_class.items()}
    return ClassWeights({label: weights[label] for label in classes if label in weights}) or None


CLASS_WEIGHT = Setting(
    "class_weight",
    N_("Class weights"),
    N_("A factor on C for each class: balanced, or weights such as cat=2,dog=0.5."),
    "weights",
    None,
    options={"balanced": N_("balanced")},
    range=(0, MAX_WEIGHT),
    symbol=N_("class weights"),
    advanced=True,
    read=_read_class_weights,
    follow=lambda weights, becomes, added: {becomes[k]: w for k, w in weights.items() if becomes[k] is not None},
)


def read_sample_weight(sample_weight: Any, count: int) -> Floats | None:
    """Return a weight for each of `count` points, or None if they are all 1. In a mask, false counts as 0."""
    if sample_weight is None:
        return None
    listed = values.items("sample_weight", sample_weight, 10**9)
    weights = [values.weight("sample_weight", int(value) if isinstance(value, bool) else value) for value in listed]
    if len(weights) != count:
        message = _("There are {points} points but {weights} weights. Give one {name} for each point.")
        raise SvmVizError(message.format(points=count, weights=len(weights), name=name_of("sample_weight").lower()))
    return frozen(np.array(weights)) if set(weights) - {1} else None


def point_weights(codes: Ints, classes: Sequence[Label], class_weight: Any, sample_weight: Floats | None) -> Floats:
    """Return each point's factor on C. "balanced" gives class k the weight n / (K nₖ), counting the points in use."""
    of_point = np.ones(len(codes)) if sample_weight is None else sample_weight
    if isinstance(class_weight, str):
        counts = np.bincount(codes[of_point > 0], minlength=len(classes))
        of_class = counts.sum() / np.maximum(np.count_nonzero(counts) * counts, 1)
    else:
        of_class = np.array([(class_weight or {}).get(label, 1.0) for label in classes])
    return frozen(of_point * of_class[codes])
