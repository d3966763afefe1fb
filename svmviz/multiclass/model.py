"""The trained machines of a scene: what they say about a place, and how well they do."""

from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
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
    draft: bool = False  # it was trained in the middle of a gesture, and will soon be replaced

    @property
    def is_slice(self) -> bool:
        """Whether the plane is a slice through a model of more than two features."""
        return False

    def queries(self, Q: Any) -> Floats:
        return read_places("Q", self.scene.by_name(Q))

    def explain(self, point: Any) -> Explanation:
        """Return why one place gets its class: each machine's value, the votes or the path, and the verdict."""
        Q = read_place(self.scene.by_name(point))
        F = self._values(Q)
        f = F[0]
        decision = self.rule.decide(F)
        path = self.rule.path(f)
        names = Names([spoken(label) for label in self.classes], [machine.caption for machine in self.machines])
        return Explanation(
            point=(float(Q[0, 0]), float(Q[0, 1])),
            readings=self._read_scores(f) if self.joint else self.read_boundaries(f),
            votes=self._by_class(self.rule.votes(F)),
            distances=self._by_class(self.rule.distances(F)),
            path=None if path is None else tuple(self.machines[m].name for m in path),
            label=self.classes[decision.winner[0]],
            ambiguous=bool(decision.doubt[0]),
            verdict=self.rule.verdict(f, names),
        )

    def _by_class(self, row: Floats | Ints | None) -> dict[Label, Any] | None:
        """Return one row of numbers, shape (1, K), by the names of their classes."""
        return None if row is None else dict(zip(self.classes, row[0].tolist(), strict=True))

    def _read_scores(self, f: Floats) -> tuple[Reading, ...]:
        return tuple(
            Reading(score.name, value, distance=None, favours=score.positive, asked=True, caption=score.caption)
            for score, value in zip(self.machines, f.tolist(), strict=True)
        )

    def read_boundaries(self, f: Floats) -> tuple[Reading, ...]:
        """Return what each boundary says about the place at which the machines have the values f."""
        path = self.rule.path(f)
        values = self.rule.boundary_values(f)
        positive = values >= self.rule.thresholds()
        return tuple(
            Reading(
                name=machine.name,
                value=value,
                distance=value / machine.f.norm if machine.f.norm > 0 and not machine.f.flat else None,
                favours=machine.positive if positive[m] else machine.negative,
                asked=path is None or m in path,
                caption=machine.caption,
            )
            for m, (machine, value) in enumerate(zip(self.boundaries, values.tolist(), strict=True))
        )

    def on_grid(self, machines: tuple[Machine, ...], xs: Floats, ys: Floats) -> Floats:
        """Return these machines' values at every crossing of xs and ys, shape (machines, len(ys), len(xs))."""
        with np.errstate(over="ignore", invalid="ignore"):
            scaled_xs = (xs - self.scaling.centre[0]) / self.scaling.spread[0]
            scaled_ys = (ys - self.scaling.centre[1]) / self.scaling.spread[1]
            return finite(evaluate_grid([machine.f for machine in machines], scaled_xs, scaled_ys))

    @property
    def used(self) -> Bools:
        """Which of the scene's points it was trained on: all but those of weight 0."""
        return self.weights > 0

    @cached_property
    def predicted(self) -> Ints:
        """The class that each training point is given, as an index in `classes`."""
        return frozen(self.decide(self.scene.points).winner)

    @property
    def accuracy(self) -> float:
        """The share of the training points that are given their own class."""
        return float((self.predicted == self.y)[self.used].mean())

    def score(self, Q: Any, truth: Any) -> float:
        """Return the share of the places Q that are given their true class, which `truth` lists."""
        predicted = self.decide(Q).winner
        true = self._indices_of(tuple(map(read_label, read_labels(truth, 10**9))))
        if len(predicted) != len(true):
            message = _("There are {points} points but {labels} labels. Give one class for each point.")
            raise SvmVizError(message.format(points=len(predicted), labels=len(true)))
        if not len(predicted):
            raise SvmVizError(_("There are no points to score. Give at least one."))
        if (true < 0).all():
            message = _("None of these labels is a class of the model, so the score is 0. Its classes are: {classes}.")
            warn(message.format(classes=", ".join(map(str, self.classes))))
        return float((predicted == true).mean())

    def _indices_of(self, labels: tuple[Label, ...]) -> Ints:
        """Return each label's index in `classes`, or −1 for a class that the model never saw."""
        index_of = {}
        for label in set(labels):
            found = known(label, self.classes)
            index_of[label] = -1 if found is None else self.classes.index(found)
        return np.array([index_of[label] for label in labels], dtype=np.intp)

    @cached_property
    def test_y(self) -> Ints:
        """Each test point's index in `classes`, or −1."""
        return frozen(self._indices_of(self.scene.test_labels))

    @cached_property
    def test_predicted(self) -> Ints:
        """The class that each test point is given, as an index in `classes`."""
        return frozen(self.decide(self.scene.test_points).winner)

    @property
    def test_accuracy(self) -> float | None:
        """The share of the test points that are given their own class. None without test points."""
        return float((self.test_predicted == self.test_y).mean()) if len(self.test_y) else None

    def confusion(self, test: bool = False) -> Ints:
        """Return counts of training or test points: a row for each true class, a column for each predicted one."""
        K = len(self.classes)
        true = self.test_y if test else self.y[self.used]
        predicted = self.test_predicted if test else self.predicted[self.used]
        cells = (true * K + predicted)[true >= 0]
        return np.bincount(cells, minlength=K * K).reshape(K, K)

    def showing(self, scene: Scene) -> "Model":
        """Return this model for a scene that trains the same, but may have other test points, colours or layers."""
        return self if scene is self.scene else replace(self, scene=scene)

    def __repr__(self) -> str:
        """Return one line with the main settings and the numbers of classes, machines and support vectors."""
        counts = {"class": len(self.classes), "score" if self.joint else "machine": len(self.machines)}
        if len(self.support):
            counts["support vector"] = len(self.support)
        settings = self.scene.settings
        origin = (
            "from scikit-learn" if self.foreign else f"{settings.strategy}, {settings.kernel}, C={exact(settings.C)}"
        )
        return f"<Model: {origin}, {counted(counts)}{'' if self.converged else ', not converged'}>"

    def _repr_png_(self) -> Any:
        """Return its picture, for a notebook. Only this needs the painters, so they are imported no sooner."""
        return import_module("svmviz.cell_output").model_png(self)
