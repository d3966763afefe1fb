"""What is settled before any solving: which rows count, the rule, and each machine's name, classes and rows."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from svmviz.arrays import Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.naming import names_of, score_names
from svmviz.multiclass.rule import STRATEGIES, Rule, Split, Task, against_the_rest
from svmviz.scene import Label, Scaling, Scene, Settings
from svmviz.scene.weights import point_weights

Sides = tuple[tuple[Label, ...], tuple[Label, ...]]  # a machine's positive classes, and its negative ones


class Plan:
    def __init__(
        self,
        X: Floats,
        codes: Ints,
        classes: Sequence[Label],
        settings: Settings,
        sample_weight: Floats | None = None,
        scaling: Scaling | None = None,
        rule: Callable[[Task], Rule] | None = None,
    ) -> None:
        """`scaling` and `rule` stand in for those that the settings would give."""
        self.weights = point_weights(codes, classes, settings.class_weight, sample_weight)
        self.rows = np.flatnonzero(self.weights)
        self.weighted = settings.class_weight is not None or sample_weight is not None
        present = np.flatnonzero(np.bincount(codes[self.rows]))
        if len(present) < 2:
            raise _too_few_classes(len(np.unique(codes)))
        place = np.full(len(classes), -1)
        place[present] = range(len(present))
        self.y = frozen(place[codes])
        self.scaling = scaling or Scaling.of(X.take(self.rows, axis=0), settings.standardize)
        self.X = self.scaling(X)
        trained = tuple(classes[k] for k in present.tolist())
        self.task = Task(self.X.take(self.rows, axis=0), self.y[self.rows], trained, settings, tuple(present.tolist()))
        self.rule = (rule or STRATEGIES[settings.strategy])(self.task)
        self._names = names_of(self.rule.splits, self.task, self.rule.pairwise)

    @classmethod
    def of(cls, scene: Scene, scaling: Scaling | None = None, rule: Callable[[Task], Rule] | None = None) -> "Plan":
        return cls(scene.points, scene.codes, scene.classes, scene.settings, scene.sample_weight, scaling, rule)

    def facts(self) -> dict[str, Any]:
        """The fields of a Model that need no solving."""
        known = {"y": self.y, "weights": self.weights, "rule": self.rule, "scaling": self.scaling}
        return known | {"classes": self.task.classes}

    def boundary(self, m: int) -> dict[str, Any]:
        """For the rule's m-th split, the fields of a Machine that need no solving."""
        return self._parts(self.rule.splits[m], self._names[m])

    def boundaries(self) -> Iterator[dict[str, Any]]:
        return map(self.boundary, range(len(self.rule.splits)))

    def scores(self) -> Iterator[dict[str, Any]]:
        """The same for the K scores of a joint programme."""
        return map(self._parts, against_the_rest(self.rule.K), score_names(self.task))

    def _parts(self, split: Split, named: tuple[str, str]) -> dict[str, Any]:
        side = np.zeros(self.rule.K)
        side.put(split.positive, 1.0)
        side.put(split.negative, -1.0)
        y = side[self.task.y]
        (taking_part,) = (y != 0).nonzero()
        return {
            "name": named[0],
            "caption": named[1],
            "positive": tuple(self.task.classes[k] for k in split.positive),
            "negative": tuple(self.task.classes[k] for k in split.negative),
            "indices": frozen(self.rows[taking_part]),
            "y": frozen(y[taking_part]),
            "scaling": self.scaling,
        }


def _too_few_classes(with_points: int) -> SvmVizError:
    if not with_points:
        return SvmVizError(_("There are no points yet. Add points of at least two classes."))
    if with_points < 2:
        return SvmVizError(_("Only one class has points. Pick another class and add some of its points."))
    return SvmVizError(_("The weights of zero leave fewer than two classes. Give some points a weight above zero."))


def machine_names(scene: Scene) -> dict[Sides, str]:
    """The name of each boundary that training would give, by its classes. Empty if there is nothing to train."""
    try:
        plan = Plan.of(scene)
    except SvmVizError:
        return {}
    names: dict[Sides, str] = {}
    for parts in plan.boundaries():
        names.setdefault((parts["positive"], parts["negative"]), parts["name"])
    return names
