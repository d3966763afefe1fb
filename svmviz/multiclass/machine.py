"""One machine: what is known of it before training, and what training adds."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.scene import Label, Scaling
from svmviz.svm.binary import Solution
from svmviz.svm.function import Function


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PlannedMachine:
    """A machine's name, classes and points."""

    name: str
    caption: str  # the name as people see it
    positive: tuple[Label, ...]
    negative: tuple[Label, ...]
    indices: Ints  # the rows of the scene that it is trained on
    y: Floats  # ±1 for each of those rows
    scaling: Scaling  # from the user's units to the machine's


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Machine(PlannedMachine):
    """A trained machine. Its arrays have one entry for each of `indices`. With `standardize`, f takes z-scores."""

    alpha: Floats
    slack: Floats
    support: Bools
    objective: float
    f: Function
    solution: Solution | None = None  # None for a part of a joint programme
    warm: bool = False  # it was solved from an earlier solution, so its last digits depend on that one

    @classmethod
    def of(cls, planned: PlannedMachine, solution: Solution, warm: bool = False) -> "Machine":
        """Return the planned machine with this solution. `warm` says that the solver started from an earlier one."""
        return cls(
            **vars(planned),
            alpha=solution.alpha,
            slack=solution.slack,
            support=solution.support,
            objective=solution.objective,
            f=solution.f,
            solution=solution,
            warm=warm,
        )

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
        positive = ", ".join(map(str, self.positive))
        negative = ", ".join(map(str, self.negative))
        count = f"{np.count_nonzero(self.support)} of {len(self.indices)} points are support vectors"
        return f"<Machine {self.name}: {positive} against {negative}; {count}>"
