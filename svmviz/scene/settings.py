"""How the machines are trained and combined."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.scene import values
from svmviz.scene.classes import Label, Tree, find, read_order, read_tree
from svmviz.scene.limits import MAX_DEGREE

# Each choice's key, and the name that people see.
STRATEGIES = {
    "ovo": N_("One-vs-one"),
    "ovr": N_("One-vs-rest"),
    "hierarchical": N_("Hierarchical"),
    "ddag": N_("DDAG"),
    "ww-qp": N_("All at once (QP)"),
    "ww-lp": N_("All at once (LP)"),
}
KERNELS = {"linear": N_("Linear"), "poly": N_("Polynomial"), "rbf": N_("RBF"), "sigmoid": N_("Sigmoid")}
TIES = {"margin": N_("Largest margin"), "sum": N_("Largest sum"), "first": N_("First class")}
TREES = {"balanced": N_("Balanced"), "nearest": N_("Nearest classes"), "chain": N_("Chain")}
SOLVERS = {"auto": N_("Default"), "smo": N_("SMO"), "chunking": N_("Chunking")}


class ClassWeights(dict[Label, float]):
    """A weight for some of the classes. Like every setting it is never changed, so it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True)
class Settings:
    strategy: str = "ovo"
    kernel: str = "linear"
    C: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float | None = None  # None: the kernel's usual value, see `offset`
    ties: str = "margin"
    positive_weight: float | str = 1.0
    tree: "str | tuple[Tree, Tree]" = "balanced"
    order: tuple[Label, ...] | None = None  # None: class order
    solver: str = "auto"
    standardize: bool = False
    class_weight: "str | ClassWeights | None" = None

    @property
    def offset(self) -> float:
        """The coef0 in force."""
        if self.coef0 is not None:
            return self.coef0
        return 1.0 if self.kernel == "poly" else 0.0

    def applies(self, name: str) -> bool:
        """Whether this setting has any effect, given the strategy and the kernel."""
        needed, allowed = _APPLIES_WITH.get(name, ("strategy", STRATEGIES))
        return getattr(self, needed) in allowed


SETTING_NAMES = tuple(field.name for field in fields(Settings))

_APPLIES_WITH: dict[str, tuple[str, Any]] = {
    "gamma": ("kernel", ("poly", "rbf", "sigmoid")),
    "degree": ("kernel", ("poly",)),
    "coef0": ("kernel", ("poly", "sigmoid")),
    "ties": ("strategy", ("ovo",)),
    "positive_weight": ("strategy", ("ovr",)),
    "tree": ("strategy", ("hierarchical",)),
    "order": ("strategy", ("ddag",)),
    "solver": ("strategy", ("ovo", "ovr", "hierarchical", "ddag")),
}

# Each number's test, and what to say when it fails.
_NUMBERS: dict[str, tuple[Callable[[float], bool], str]] = {
    "C": (lambda x: x > 0, N_("C must be a positive number, or inf for a hard margin, not {value}.")),
    "gamma": (lambda x: 0 < x < math.inf, N_('gamma must be a positive number or "scale", not {value}.')),
    "degree": (
        lambda x: x in range(1, MAX_DEGREE + 1),
        N_("degree must be a whole number from 1 to {most}, not {value}."),
    ),
    "coef0": (math.isfinite, N_("coef0 must be a finite number, not {value}.")),
    "positive_weight": (
        lambda x: 0 < x < math.inf,
        N_('positive_weight must be a positive number or "balanced", not {value}.'),
    ),
}
_CHOICES = {"strategy": STRATEGIES, "kernel": KERNELS, "ties": TIES, "solver": SOLVERS, "tree": TREES}


def read_settings(given: Mapping[str, Any], classes: Sequence[Label]) -> dict[str, Any]:
    """The given settings, cleaned. γ must already be a number: "scale" needs the points."""
    return {name: _read(name, value, classes) for name, value in given.items()}


def _read(name: str, value: Any, classes: Sequence[Label]) -> Any:
    if value is None and name in ("coef0", "order", "class_weight"):
        return None
    if name == "class_weight" and isinstance(value, Mapping):
        return ClassWeights({find(label, classes): values.weight(name, weight) for label, weight in value.items()})
    if name == "class_weight":
        return values.choice(name, value, ["balanced"])
    if name == "order":
        return read_order(value, classes)
    if name == "tree" and isinstance(value, list | tuple):
        return read_tree(value, classes)
    if name in _CHOICES:
        return values.choice(name, value, _CHOICES[name])
    if name == "standardize":
        return read_switch(name, value)
    if name == "positive_weight" and isinstance(value, str) and value == "balanced":
        return value
    if name not in _NUMBERS:
        raise SvmVizError(
            _("There is no setting {name}. The settings are: {options}.").format(
                name=values.quoted(name), options=", ".join(SETTING_NAMES)
            )
        )
    acceptable, message = _NUMBERS[name]
    number = values.number(value)
    if not acceptable(number):
        raise SvmVizError(_(message).format(value=values.quoted(value), most=MAX_DEGREE))
    return int(number) if name == "degree" else number


def read_switch(name: str, value: object) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise SvmVizError(_("{name} must be true or false, not {value}.").format(name=name, value=values.quoted(value)))
