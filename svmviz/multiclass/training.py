"""From labelled points to trained machines."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from svmviz.arrays import Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.all_at_once import AllAtOnce
from svmviz.multiclass.ensemble import Ensemble
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.plan import Plan
from svmviz.progress import working_on
from svmviz.scene import Label, Scene, Settings
from svmviz.scene.idle import warn_of_idle
from svmviz.scene.scene import problem_of
from svmviz.svm import binary
from svmviz.svm.function import TOLERANCE, Function, evaluate
from svmviz.svm.joint import JointSolution
from svmviz.svm.kernels import KERNELS, Kernel
from svmviz.svm.numerics.follow import follow

# A tiny C or γ leaves machines that vary by less than 1e-3 over their points. The tolerance for equal values then
# shrinks with them, so that it hides no real difference, down to a little above the rounding of values near 1.
_TOLERANCE_SHARE, _LEAST_TOLERANCE = 1e-6, 1e-13

# A host with lower limits than the app's adds a function here, which raises SvmVizError for a scene that is too large.
SIZE_CHECKS: list[Callable[[Scene], None]] = []


def fit(X: Any, y: Any = None, **settings: Any) -> Model:
    """Train on points X, shape (n, 2), with classes y; or on a Scene, with any settings changed."""
    if isinstance(X, Scene) and y is None:
        scene = X.replace(**settings) if settings else X
    elif y is None or isinstance(X, Scene):
        raise SvmVizError(_("Give fit either the points and their classes, or a Scene alone."))
    else:
        scene = Scene(X, y, **settings)
    warn_of_idle(scene, settings)
    return train(scene)


def train(scene: Scene, previous: Model | None = None, live: bool = False) -> Model:
    """Train the scene's machines, taking over those of `previous` that nothing has touched.

    `live` is for the middle of a gesture: machines start from their last solution and z-scores keep their
    scale. Otherwise the result depends on the scene alone.
    """
    for check in SIZE_CHECKS:
        check(scene)
    keeps_scale = live and previous and previous.scene.settings.standardize == scene.settings.standardize
    plan = Plan.of(scene, previous.scaling if previous and keeps_scale else None)
    if not previous or previous.scene.settings.solver != scene.settings.solver:
        return Model(**vars(_carry_out(plan)), scene=scene)
    return Model(**vars(_carry_out(plan, previous.machines, _moved(scene, plan, previous), live)), scene=scene)


def train_machines(
    X: Floats, codes: Ints, classes: Sequence[Label], settings: Settings, sample_weight: Floats | None = None
) -> Ensemble:
    """The same for clean points (n, d) with any number of features, whose classes are `classes[codes]`."""
    return _carry_out(Plan(X, codes, classes, settings, sample_weight))


def kernel_of(settings: Settings) -> Kernel:
    """Parameters that the kernel ignores are left out, so that changing them re-solves nothing."""
    return Kernel.of(
        settings.kernel, {own.name: settings.in_force(own.name) for own in KERNELS[settings.kernel].settings}
    )


def _moved(scene: Scene, plan: Plan, previous: Model) -> set[int] | None:
    """The classes of the points that have moved, if nothing else has changed."""
    before = previous.scene
    if problem_of(before, places=False) != problem_of(scene, places=False):
        return None
    if (previous.scaling, previous.rule.splits) != (plan.scaling, plan.rule.splits):
        return None
    return set(plan.y[(scene.points != before.points).nonzero()[0]].tolist())


def _carry_out(
    plan: Plan, earlier: Sequence[Machine] = (), moved: set[int] | None = None, live: bool = False
) -> Ensemble:
    task, rule, kernel = plan.task, plan.rule, kernel_of(plan.task.settings)
    joint = None
    if isinstance(rule, AllAtOnce):
        joint = rule.solve(task.X, task.y, _weighted(task.settings.C, plan.weights[plan.rows]), kernel)
        machines, boundaries = tuple(_scores(plan, joint)), tuple(_differences(plan, joint, kernel))
        converged, values = joint.converged, list(evaluate(joint.functions, task.X).T)
    else:
        machines = boundaries = tuple(_machines(plan, kernel, earlier, moved, live))
        solutions = [machine.solution for machine in machines if machine.solution]
        converged, values = all(each.converged for each in solutions), [each.values for each in solutions]
    rule.tolerance = _tolerance(values)
    return Ensemble(
        **plan.facts(), machines=machines, boundaries=boundaries, converged=bool(converged), joint_solution=joint
    )


def _tolerance(values: Sequence[Floats]) -> float:
    """For machines that have these values at their points."""
    variation = 0.0
    for each in values:
        variation = max(variation, float(each.max() - each.min()))
        if _TOLERANCE_SHARE * variation >= TOLERANCE:
            return TOLERANCE
    every_w_is_zero = variation <= TOLERANCE
    return TOLERANCE if every_w_is_zero else max(_TOLERANCE_SHARE * variation, _LEAST_TOLERANCE)


def _weighted(C: Floats | float, weights: Floats) -> Floats:
    with np.errstate(over="ignore"):  # a C near the largest double becomes a hard margin
        return C * weights


def _machines(
    plan: Plan, kernel: Kernel, earlier: Sequence[Machine], moved: set[int] | None, live: bool
) -> Iterator[Machine]:
    known = {(machine.positive, machine.negative): machine for machine in earlier}
    for m, split in enumerate(plan.rule.splits):
        if moved is not None and moved.isdisjoint(split.positive + split.negative) and (live or not earlier[m].warm):
            yield earlier[m]
            continue
        parts = plan.boundary(m)
        with working_on(m, len(plan.rule.splits)):
            solution, warm = _solve(plan, kernel, parts, known.get((parts["positive"], parts["negative"])), live)
        numbers = {name: getattr(solution, name) for name in ("objective", "alpha", "slack", "support", "f")}
        yield Machine(**parts, **numbers, solution=solution, warm=warm)


def _solve(
    plan: Plan, kernel: Kernel, parts: dict[str, Any], earlier: Machine | None, live: bool
) -> tuple[binary.Solution, bool]:
    """One machine's solution, and whether it was started from an earlier one."""
    X, y = plan.X.take(parts["indices"], axis=0), parts["y"]
    C = _weighted(plan.rule.penalties(y), plan.weights[parts["indices"]]) if plan.weighted else plan.rule.penalties(y)
    start, solver = None, plan.task.settings.solver
    if earlier and (last := earlier.solution) and (live or not earlier.warm):
        same_rows = (last.X.tobytes(), last.y.tobytes(), last.C.tobytes()) == (X.tobytes(), y.tobytes(), C.tobytes())
        if same_rows and last.f.kernel == kernel:
            return last, earlier.warm
        if live and solver == "auto" and np.array_equal(last.y, y) and (followed := follow(last, X, C, kernel)):
            return followed, True
        start = _carried_over(last, X, y) if live else None
    try:
        return binary.train(X, y, C, kernel, solver, start), start is not None
    except binary.Inseparable as refusal:
        raise type(refusal)(
            _("Machine {name} ({positive} against {negative}): {reason}").format(
                name=parts["caption"],
                positive=spoken(*parts["positive"]),
                negative=spoken(*parts["negative"]),
                reason=refusal,
            )
        ) from None


def _scores(plan: Plan, joint: JointSolution) -> Iterator[Machine]:
    """The K scores. A point's α in a score is the size of its weight there."""
    for k, parts in enumerate(plan.scores()):
        weights = joint.coefficients[:, k]
        yield Machine(
            **parts,
            objective=float(joint.objectives[k]),
            alpha=frozen(np.abs(weights)),
            slack=joint.slack[:, k],
            support=frozen(joint.support & (weights != 0)),
            f=joint.functions[k],
        )


def _differences(plan: Plan, joint: JointSolution, kernel: Kernel) -> Iterator[Machine]:
    """(fᵢ − fⱼ)/2 for each pair of classes, seen as a two-class machine on their points."""
    for parts, (i, j) in zip(plan.boundaries(), combinations(range(plan.rule.K), 2), strict=True):
        rows, rival = np.searchsorted(plan.rows, parts["indices"]), np.where(parts["y"] > 0, j, i)
        weights = (joint.coefficients[:, i] - joint.coefficients[:, j]) / 2
        used = weights != 0
        bias = (joint.functions[i].bias - joint.functions[j].bias) / 2
        yield Machine(
            **parts,
            objective=0.0,
            alpha=frozen(np.abs(weights[rows])),
            slack=frozen(joint.slack[rows, rival] / 2),
            support=frozen(joint.support[rows] & used[rows]),
            f=Function(kernel, plan.task.X[used], weights[used], bias),
        )


def _carried_over(last: binary.Solution, X: Floats, y: Floats) -> Floats:
    """The last α for these rows: as it was if a point only moved, and zero for new points."""
    if np.array_equal(last.y, y):
        return last.alpha
    known = dict(zip(map(tuple, np.c_[last.X, last.y].tolist()), last.alpha.tolist(), strict=True))
    return np.array([known.get(tuple(row), 0.0) for row in np.c_[X, y].tolist()])
