"""The trained machines of a scene: what they say about a place, and how well they do."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError, warn
from svmviz.i18n import _
from svmviz.multiclass.ensemble import Ensemble, finite
from svmviz.multiclass.explanation import Explanation, Reading
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.rule import Names
from svmviz.numerals import exact
from svmviz.scene import Label, Scene
from svmviz.scene.classes import known, read_label
from svmviz.scene.inputs import read_labels, read_place, read_places
from svmviz.scene.scene import counted
from svmviz.svm.function import evaluate_grid


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model(Ensemble):
    """Every place that goes in or comes out is in the user's units. Q has shape (n, 2)."""

    scene: Scene  # what it was trained on
    note: str = ""  # a sentence that its figure must show, such as that it is a slice
    foreign: bool = False  # its numbers came from elsewhere, and training the scene would not give them

    def queries(self, Q: Any) -> Floats:
        return read_places("Q", self.scene.by_name(Q))

    def explain(self, point: Any) -> Explanation:
        """Each machine's value at one place, the votes or the path, and the verdict."""
        Q = read_place(self.scene.by_name(point))
        F = self._values(Q)
        f, (winner, doubt) = F[0], self.rule.decide(F)
        votes, distances, path = self.rule.votes(F), self.rule.distances(F), self.rule.path(f)
        names = Names([spoken(label) for label in self.classes], [machine.caption for machine in self.machines])
        if self.joint:
            readings = tuple(
                Reading(m.name, v, None, m.positive, True, m.caption)
                for m, v in zip(self.machines, f.tolist(), strict=True)
            )
        else:
            readings = self.read_boundaries(f)
        return Explanation(
            point=(float(Q[0, 0]), float(Q[0, 1])),
            readings=readings,
            votes=None if votes is None else dict(zip(self.classes, votes[0].tolist(), strict=True)),
            distances=None if distances is None else dict(zip(self.classes, distances[0].tolist(), strict=True)),
            path=None if path is None else tuple(self.machines[m].name for m in path),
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
                machine.caption,
            )
            for m, (machine, value) in enumerate(zip(self.boundaries, values.tolist(), strict=True))
        )

    def on_grid(self, machines: tuple[Machine, ...], xs: Floats, ys: Floats) -> Floats:
        """These machines' values at every crossing of xs and ys, shape (machines, len(ys), len(xs))."""
        (x, y), (across, up) = self.scaling.centre, self.scaling.spread
        with np.errstate(over="ignore", invalid="ignore"):
            return finite(evaluate_grid([machine.f for machine in machines], (xs - x) / across, (ys - y) / up))

    @property
    def used(self) -> Bools:
        """Which of the scene's points it was trained on: all but those of weight 0."""
        return self.weights > 0

    @cached_property
    def predicted(self) -> Ints:
        """The class that each training point is given, as a place in `classes`."""
        return frozen(self.decide(self.scene.points).winner)

    @property
    def accuracy(self) -> float:
        """The share of the training points that are given their own class."""
        return float((self.predicted == self.y)[self.used].mean())

    def score(self, Q: Any, truth: Any) -> float:
        """The share of the places Q that are given their true class."""
        given, wanted = self.decide(Q).winner, self.places_of(tuple(map(read_label, read_labels(truth, 10**9))))
        if len(given) != len(wanted):
            message = _("There are {points} points but {labels} labels. Give one class for each point.")
            raise SvmVizError(message.format(points=len(given), labels=len(wanted)))
        if not len(given):
            raise SvmVizError(_("There are no points to score. Give at least one."))
        if (wanted < 0).all():
            message = _("None of these labels is a class of the model, so the score is 0. Its classes are: {classes}.")
            warn(message.format(classes=", ".join(map(str, self.classes))))
        return float((given == wanted).mean())

    def places_of(self, labels: tuple[Label, ...]) -> Ints:
        """Each label's place in `classes`, or −1 for a class that the model never saw."""
        found = {label: known(label, self.classes) for label in set(labels)}
        place = {label: -1 if own is None else self.classes.index(own) for label, own in found.items()}
        return np.array([place[label] for label in labels], dtype=np.intp)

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
        y, given = (self.test_y, self.test_predicted) if test else (self.y[self.used], self.predicted[self.used])
        return np.bincount((y * K + given)[y >= 0], minlength=K * K).reshape(K, K)

    def showing(self, scene: Scene) -> "Model":
        """These machines for a scene that trains the same, but may have other test points, colours or layers."""
        return self if scene is self.scene else replace(self, scene=scene)

    def __repr__(self) -> str:
        counts = {"class": len(self.classes), "score" if self.joint else "machine": len(self.machines)}
        counts |= {"support vector": len(self.support)} if len(self.support) else {}
        settings = self.scene.settings
        origin = (
            "from scikit-learn" if self.foreign else f"{settings.strategy}, {settings.kernel}, C={exact(settings.C)}"
        )
        return f"<Model: {origin}, {counted(counts)}{'' if self.converged else ', not converged'}>"
