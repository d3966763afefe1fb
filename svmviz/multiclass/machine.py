"""One trained machine, with its place among the classes and the rows."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.scene import Label, Scaling
from svmviz.svm.binary import Solution
from svmviz.svm.function import Function


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Machine:
    """Its arrays run along `indices`. With `standardize`, f takes z-scores."""

    name: str
    caption: str  # the name as people see it
    positive: tuple[Label, ...]
    negative: tuple[Label, ...]
    indices: Ints  # the rows that it was trained on
    y: Floats  # ±1
    alpha: Floats
    slack: Floats
    support: Bools
    objective: float
    f: Function
    scaling: Scaling  # from the user's units to f's
    solution: Solution | None = None  # None for a part of a joint programme
    warm: bool = False  # solved from an earlier solution, during a gesture

    @property
    def bias(self) -> float:
        """f's own b, which goes with `alpha`."""
        return float(self.f.bias)

    @property
    def w(self) -> Floats | None:
        """With `b`, the machine is w·x + b in the user's units. None unless the kernel is linear."""
        return None if self.f.w is None else frozen(self.f.w / self.scaling.spread)

    @property
    def b(self) -> float:
        """The b that goes with `w`. It differs from `bias` only where the points were standardized."""
        return self.bias if self.w is None else self.bias - float(self.w @ np.array(self.scaling.centre))

    def __repr__(self) -> str:
        positive, negative = (", ".join(map(str, side)) for side in (self.positive, self.negative))
        count = f"{np.count_nonzero(self.support)} of {len(self.indices)} points are support vectors"
        return f"<Machine {self.name}: {positive} against {negative}; {count}>"
