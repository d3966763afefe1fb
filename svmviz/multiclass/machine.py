"""One trained machine, with its place in the scene."""

from dataclasses import dataclass, field

from svmviz.arrays import Bools, Floats, Ints
from svmviz.scene import Label
from svmviz.svm.binary import Solution
from svmviz.svm.function import Function


@dataclass(frozen=True, eq=False)
class Machine:
    """Its arrays run along `indices`. With `standardize`, f takes z-scores."""

    name: str
    positive: tuple[Label, ...]
    negative: tuple[Label, ...]
    objective: float
    indices: Ints = field(repr=False)  # the rows of the scene that it was trained on
    y: Floats = field(repr=False)  # ±1
    alpha: Floats = field(repr=False)
    slack: Floats = field(repr=False)
    support: Bools = field(repr=False)
    f: Function = field(repr=False)
    solution: Solution | None = field(default=None, repr=False)  # None for a part of a joint programme
    warm: bool = field(default=False, repr=False)  # solved from an earlier solution, during a gesture

    @property
    def bias(self) -> float:
        return float(self.f.bias)
