"""From a scene to a model."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.ddag import Ddag
from svmviz.multiclass.hierarchical import Hierarchical
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import machine_name, spoken
from svmviz.multiclass.one_vs_one import OneVsOne
from svmviz.multiclass.one_vs_rest import OneVsRest, against_the_rest
from svmviz.multiclass.rule import Problem, Rule, Split
from svmviz.multiclass.weston_watkins import AllAtOnce, JointLp, JointQp
from svmviz.progress import working_on
from svmviz.scene import Scaling, Scene, Settings
from svmviz.svm import binary
from svmviz.svm.function import Function
from svmviz.svm.joint import JointSolution
from svmviz.svm.kernels import Kernel

RULES: dict[str, type[Rule]] = {
    "ovo": OneVsOne,
    "ovr": OneVsRest,
    "hierarchical": Hierarchical,
    "ddag": Ddag,
    "ww-qp": JointQp,
    "ww-lp": JointLp,
}


def fit(X: Any, y: Any = None, **settings: Any) -> Model:
    """Train on points X, shape (n, 2), with classes y; or on a Scene, with any settings changed."""
    if isinstance(X, Scene) and y is None:
        return train(X.replace(**settings) if settings else X)
    if y is None or isinstance(X, Scene):
        raise SvmVizError(_("Give fit either the points and their classes, or a Scene alone."))
    return train(Scene(X, y, **settings))


def train(scene: Scene, previous: Model | None = None, live: bool = False) -> Model:
    """Train the scene's machines, taking over those of `previous` that nothing has touched.

    `live` is for the middle of a gesture: machines start from their last solution and z-scores keep their
    scale. Otherwise the result depends on the scene alone.
    """
    present, y = np.unique(scene.codes, return_inverse=True)
    if len(present) < 2:
        raise SvmVizError(
            _("Only one class has points. Pick another class and add some of its points.")
            if len(present)
            else _("There are no points yet. Add points of at least two classes.")
        )
    settings = scene.settings
    if live and previous and previous.scene.settings.standardize == settings.standardize:
        scaling = previous.scaling
    else:
        scaling = Scaling.of(scene.points, settings.standardize)
    problem = Problem(scaling(scene.points), frozen(y), tuple(scene.classes[k] for k in present), settings)
    rule = RULES[settings.strategy](problem)
    trainer = _Trainer(problem, rule, (present + 1).tolist())
    if isinstance(rule, AllAtOnce):
        joint = rule.solve(problem.X, y, settings.C, kernel_of(settings))
        machines, boundaries = tuple(trainer.scores(joint)), tuple(trainer.differences(joint))
        converged = joint.converged
    else:
        machines = boundaries = tuple(trainer.machines(previous, live))
        converged = all(machine.solution and machine.solution.converged for machine in machines)
    return Model(problem.classes, machines, bool(converged), scene, y, rule, scaling, boundaries)


def kernel_of(settings: Settings) -> Kernel:
    """Parameters that the kernel ignores are left out, so that changing them re-solves nothing."""
    given: dict[str, Any] = {"gamma": settings.gamma, "degree": settings.degree, "coef0": settings.offset}
    return Kernel(settings.kernel, **{name: value for name, value in given.items() if settings.applies(name)})


class _Trainer:
    def __init__(self, problem: Problem, rule: Rule, numbers: list[int]) -> None:
        self.problem, self.rule, self.numbers = problem, rule, numbers
        self.kernel = kernel_of(problem.settings)

    def _describe(self, split: Split) -> dict[str, Any]:
        """A machine's name, classes and rows."""
        side = np.zeros(self.rule.K)
        side[list(split.positive)], side[list(split.negative)] = 1.0, -1.0
        y = side[self.problem.y]
        indices = np.flatnonzero(y)
        return {
            "name": machine_name(split, self.numbers, self.rule.pairwise),
            "positive": tuple(self.problem.classes[k] for k in split.positive),
            "negative": tuple(self.problem.classes[k] for k in split.negative),
            "indices": frozen(indices),
            "y": frozen(y[indices]),
        }

    def machines(self, previous: Model | None, live: bool) -> Iterator[Machine]:
        usable = previous and previous.scene.settings.solver == self.problem.settings.solver
        earlier = {(m.positive, m.negative): m for m in previous.machines} if previous and usable else {}
        for done, split in enumerate(self.rule.splits):
            parts = self._describe(split)
            with working_on(done, len(self.rule.splits)):
                solution, warm = self._solve(parts, earlier.get((parts["positive"], parts["negative"])), live)
            numbers = {name: getattr(solution, name) for name in ("objective", "alpha", "slack", "support", "f")}
            yield Machine(**parts, **numbers, solution=solution, warm=warm)

    def _solve(self, parts: dict[str, Any], earlier: Machine | None, live: bool) -> tuple[binary.Solution, bool]:
        X, y = self.problem.X[parts["indices"]], parts["y"]
        C, solver = self.rule.penalties(y), self.problem.settings.solver
        start = None
        if earlier and (last := earlier.solution) and (live or not earlier.warm):
            same_rows = all(map(np.array_equal, (last.X, last.y, last.C), (X, y, C)))
            if same_rows and last.f.kernel == self.kernel:
                return last, earlier.warm
            start = _carried_over(last, X, y) if live else None
        try:
            return binary.train(X, y, C, self.kernel, solver, start), start is not None
        except binary.Inseparable as refusal:
            raise binary.Inseparable(
                _("Machine {name} ({positive} against {negative}): {reason}").format(
                    name=parts["name"],
                    positive=spoken(*parts["positive"]),
                    negative=spoken(*parts["negative"]),
                    reason=refusal,
                )
            ) from None

    def scores(self, joint: JointSolution) -> Iterator[Machine]:
        """The K scores. A point's α in a score is the size of its weight there."""
        for k, split in enumerate(against_the_rest(self.rule.K)):
            weights = joint.coefficients[:, k]
            parts = self._describe(split)
            parts["name"] = f"f{self.numbers[k]}"
            yield Machine(
                **parts,
                objective=float(joint.objectives[k]),
                alpha=frozen(np.abs(weights)),
                slack=joint.slack[:, k],
                support=frozen(joint.support & (weights != 0)),
                f=joint.functions[k],
            )

    def differences(self, joint: JointSolution) -> Iterator[Machine]:
        """(fᵢ − fⱼ)/2 for each pair of classes, seen as a two-class machine on their points."""
        for split, (i, j) in zip(self.rule.splits, combinations(range(self.rule.K), 2), strict=True):
            parts = self._describe(split)
            rows, rival = parts["indices"], np.where(parts["y"] > 0, j, i)
            weights = (joint.coefficients[:, i] - joint.coefficients[:, j]) / 2
            used = weights != 0
            bias = (joint.functions[i].bias - joint.functions[j].bias) / 2
            yield Machine(
                **parts,
                objective=0.0,
                alpha=frozen(np.abs(weights[rows])),
                slack=frozen(joint.slack[rows, rival] / 2),
                support=frozen(joint.support[rows] & used[rows]),
                f=Function(self.kernel, self.problem.X[used], weights[used], bias),
            )


def _carried_over(last: binary.Solution, X: Floats, y: Floats) -> Floats:
    """The last α for these rows: as it was if a point only moved, and zero for new points."""
    if np.array_equal(last.y, y):
        return last.alpha
    known = dict(zip(map(tuple, np.c_[last.X, last.y].tolist()), last.alpha.tolist(), strict=True))
    return np.array([known.get(tuple(row), 0.0) for row in np.c_[X, y].tolist()])
