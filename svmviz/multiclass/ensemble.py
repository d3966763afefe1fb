"""Trained machines and the rule that combines them, for any number of features."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints, frozen, in_batches
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.rule import Decision, Rule
from svmviz.scene import Label, Scaling
from svmviz.svm.function import evaluate
from svmviz.svm.joint import JointSolution

# Queries are decided this many at a time, which bounds the memory that 190 machines take.
_BATCH = 20_000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Ensemble:
    """A classifier. Q holds the places to classify, shape (n, d), in the user's units."""

    classes: tuple[Label, ...]  # those that were trained on
    y: Ints  # each row's index in `classes`; −1 if its whole class was left out
    weights: Floats  # each row's factor on C; 0 for a row that was left out
    rule: Rule
    scaling: Scaling
    machines: tuple[Machine, ...]
    # The functions whose zeros are drawn: the machines themselves, except for the joint programmes.
    boundaries: tuple[Machine, ...]
    converged: bool = True
    joint_solution: JointSolution | None = None  # α, ξ and the objective of a joint programme

    @property
    def objective(self) -> float:
        """The optimum, summed over the machines."""
        return float(sum(machine.objective for machine in self.machines))

    @property
    def joint(self) -> bool:
        """Whether the machines are the scores of one programme."""
        return self.rule.joint

    @cached_property
    def support(self) -> Ints:
        """The rows that are a support vector of at least one machine."""
        rows = np.concatenate([machine.indices[machine.support] for machine in self.machines])
        return frozen(np.bincount(rows).nonzero()[0])

    def queries(self, Q: Any) -> Floats:
        """Return the places as an array (n, d)."""
        return np.asarray(Q, float)

    def decision_function(self, Q: Any) -> Floats:
        """Return each machine's value at each place, shape (n, machines)."""
        return self._values(self.queries(Q))

    def _values(self, Q: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return finite(evaluate([machine.f for machine in self.machines], self.scaling(Q)))

    def decide(self, Q: Any) -> Decision:
        """Return each place's class as an index in `classes`, and why it is ambiguous if it is."""

        def decide_batch(batch: Floats) -> Decision:
            return self.rule.decide(self._values(batch))

        return Decision(*in_batches(decide_batch, self.queries(Q), _BATCH))

    def predict(self, Q: Any) -> NDArray[Any]:
        """Return the class of each place. Ties go by the tie rule."""
        mixed_types = len({type(label) for label in self.classes}) > 1
        return np.array(self.classes, dtype=object if mixed_types else None)[self.decide(Q).winner]

    def ambiguous(self, Q: Any) -> Bools:
        """Return whether the machines leave each place in doubt."""
        return self.decide(Q).doubt > 0


def finite(values: Floats) -> Floats:
    """Return the values, or refuse them if one has overflowed."""
    if not np.isfinite(values).all():
        raise SvmVizError(_("The kernel overflows this far from the points. Zoom in, or standardize."))
    return values
