"""Trained machines, and the rule that combines them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.explanation import Explanation, Reading
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.rule import Decision, Names, Rule
from svmviz.scene import Label, Scaling, Scene
from svmviz.scene.values import coordinates
from svmviz.svm.function import evaluate, evaluate_grid

# Queries are decided this many at a time, which bounds the memory that 190 machines take.
_BATCH = 20_000


@dataclass(frozen=True, eq=False)
class Model:
    """Every place that goes in or comes out is in the user's units. Q has shape (n, 2)."""

    classes: tuple[Label, ...]  # those of the scene's classes that have points
    machines: tuple[Machine, ...]
    converged: bool
    scene: Scene = field(repr=False)  # what it was trained on
    y: Ints = field(repr=False)  # each point's place in `classes`
    rule: Rule = field(repr=False)
    scaling: Scaling = field(repr=False)
    # The functions whose zeros are drawn: the machines themselves, except for the joint programmes.
    boundaries: tuple[Machine, ...] = field(repr=False)

    @property
    def objective(self) -> float:
        """The optimum, summed over the machines."""
        return float(sum(machine.objective for machine in self.machines))

    @property
    def joint(self) -> bool:
        """Whether the machines are the scores of one programme."""
        return self.machines is not self.boundaries

    def decision_function(self, Q: Any) -> Floats:
        """Each machine's value, shape (n, machines)."""
        with np.errstate(over="ignore", invalid="ignore"):
            return _finite(evaluate([machine.f for machine in self.machines], self.scaling(coordinates("Q", Q))))

    def predict(self, Q: Any) -> NDArray[Any]:
        """The class of each place. Ties go by the tie rule."""
        mixed = len({type(label) for label in self.classes}) > 1
        return np.array(self.classes, dtype=object if mixed else None)[self.decide(Q).winner]

    def ambiguous(self, Q: Any) -> Bools:
        """Whether the machines leave each place in doubt."""
        return self.decide(Q).doubt > 0

    def explain(self, point: Any) -> Explanation:
        """Each machine's value at one place, the votes or the path, and the verdict."""
        Q = coordinates("point", [point])
        F = self.decision_function(Q)
        f, (winner, doubt) = F[0], self.rule.decide(F)
        votes, path = self.rule.votes(F), self.rule.path(f)
        names = Names([spoken(label) for label in self.classes], [machine.name for machine in self.machines])
        if self.joint:
            readings = tuple(
                Reading(m.name, v, None, m.positive, True) for m, v in zip(self.machines, f.tolist(), strict=True)
            )
        else:
            readings = self.read_boundaries(f)
        return Explanation(
            point=(float(Q[0, 0]), float(Q[0, 1])),
            readings=readings,
            votes=None if votes is None else dict(zip(self.classes, votes[0].tolist(), strict=True)),
            path=None if path is None else tuple(names.machines[m] for m in path),
            label=self.classes[winner[0]],
            ambiguous=bool(doubt[0]),
            verdict=self.rule.verdict(f, names),
        )

    def read_boundaries(self, f: Floats) -> tuple[Reading, ...]:
        """What each boundary says about the place at which the machines have the values f."""
        path, values = self.rule.path(f), self.rule.boundary_values(f)
        positive = values >= self.rule.thresholds()
        return tuple(
            Reading(
                machine.name,
                value,
                value / machine.f.norm if machine.f.norm > 0 and not machine.f.flat else None,
                machine.positive if positive[m] else machine.negative,
                path is None or m in path,
            )
            for m, (machine, value) in enumerate(zip(self.boundaries, values.tolist(), strict=True))
        )

    def decide(self, Q: Any) -> Decision:
        batches = np.array_split(Q := coordinates("Q", Q), len(Q) // _BATCH + 1)
        decisions = [self.rule.decide(self.decision_function(batch)) for batch in batches]
        return Decision(*map(np.concatenate, zip(*decisions, strict=True)))

    def on_grid(self, machines: tuple[Machine, ...], xs: Floats, ys: Floats) -> Floats:
        """These machines' values at every crossing of xs and ys, shape (machines, len(ys), len(xs))."""
        (x, y), (across, up) = self.scaling.centre, self.scaling.spread
        with np.errstate(over="ignore", invalid="ignore"):
            return _finite(evaluate_grid([machine.f for machine in machines], (xs - x) / across, (ys - y) / up))

    @cached_property
    def predicted(self) -> Ints:
        """The class that each training point is given, as a place in `classes`."""
        return frozen(self.decide(self.scene.points).winner)

    @property
    def accuracy(self) -> float:
        """The share of the training points that are given their own class."""
        return float((self.predicted == self.y).mean())

    @cached_property
    def support(self) -> Ints:
        """The rows of the scene that are a support vector of at least one machine."""
        return frozen(np.unique(np.concatenate([machine.indices[machine.support] for machine in self.machines])))

    def score(self, Q: Any, truth: Any) -> float:
        """The share of the places Q that are given their true class."""
        return self._share_right(*Scene(test=(Q, truth)).test)

    def _share_right(self, Q: Floats, truth: tuple[Label, ...]) -> float:
        return float((self.decide(Q).winner == self.places_of(truth)).mean())

    def places_of(self, labels: tuple[Label, ...]) -> Ints:
        """Each label's place in `classes`, or −1 for a class that the model never saw."""
        place = {str(label): k for k, label in enumerate(self.classes)}
        return np.array([place.get(str(label), -1) for label in labels], dtype=np.intp)

    @cached_property
    def test_y(self) -> Ints:
        """Each test point's place in `classes`, or −1."""
        return frozen(self.places_of(self.scene.test_labels))

    @cached_property
    def test_predicted(self) -> Ints:
        return frozen(self.decide(self.scene.test_points).winner)

    @property
    def test_accuracy(self) -> float | None:
        """The share of the test points that are given their own class. None without test points."""
        return float((self.test_predicted == self.test_y).mean()) if len(self.test_y) else None

    def confusion(self, test: bool = False) -> Ints:
        """Counts of training or test points, with a row for each true class and a column for each given one."""
        K = len(self.classes)
        y, given = (self.test_y, self.test_predicted) if test else (self.y, self.predicted)
        return np.bincount((y * K + given)[y >= 0], minlength=K * K).reshape(K, K)

    def showing(self, scene: Scene) -> "Model":
        """These machines for a scene that trains the same, but may have other test points, colours or layers."""
        return self if scene is self.scene else replace(self, scene=scene)


def _finite(values: Floats) -> Floats:
    if not np.isfinite(values).all():
        raise SvmVizError(_("The kernel overflows this far from the points. Zoom in, or standardize."))
    return values
