"""From labelled points to trained machines: for each split of the classes, take its points, solve, and keep it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from svmviz.arrays import Floats, Ints
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass import reuse
from svmviz.multiclass.all_at_once import train_jointly
from svmviz.multiclass.ensemble import Ensemble
from svmviz.multiclass.machine import Machine, PlannedMachine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.plan import Plan, kernel_of
from svmviz.progress import working_on
from svmviz.scene import Label, Scene, Settings
from svmviz.scene.idle import warn_of_idle
from svmviz.svm import binary
from svmviz.svm.function import TOLERANCE, evaluate

__all__ = ["SIZE_CHECKS", "fit", "fit_machines", "kernel_of", "train", "train_machines"]

# A host with lower limits than the app's adds a function here, which raises SvmVizError for a scene that is too large.
SIZE_CHECKS: list[Callable[[Scene], None]] = []

# A tiny C or γ leaves machines that vary by less than 1e-3 over their points. The tolerance for equal values then
# shrinks with them, so that it hides no real difference, down to a little above the rounding of values near 1.
_TOLERANCE_SHARE = 1e-6
_LEAST_TOLERANCE = 1e-13


def fit(X: Any, y: Any = None, **settings: Any) -> Model:
    """Train on points X, shape (n, 2), with classes y; or on a Scene, with any settings changed. Return the model."""
    if isinstance(X, Scene) and y is None:
        scene = X.replace(**settings) if settings else X
    elif y is None or isinstance(X, Scene):
        raise SvmVizError(_("Give fit either the points and their classes, or a Scene alone."))
    else:
        scene = Scene(X, y, **settings)
    warn_of_idle(scene, settings)
    return train(scene)


def train(scene: Scene, previous: Model | None = None, live: bool = False) -> Model:
    """Return the scene's model.

    `previous` is the model of a similar scene, and only saves time: see reuse.py. `live` is for the middle of a
    gesture, where the result may depend a little on `previous`. Otherwise it depends on the scene alone.
    """
    for check in SIZE_CHECKS:
        check(scene)
    if previous is None:
        return Model(**vars(fit_machines(Plan.of(scene))), scene=scene)
    retraining = reuse.Retraining(scene, previous, live, solve_machine)
    ensemble = fit_machines(retraining.plan, retraining.train_machine)
    return Model(**vars(ensemble), scene=scene, draft=live)


def train_machines(
    X: Floats, codes: Ints, classes: Sequence[Label], settings: Settings, sample_weight: Floats | None = None
) -> Ensemble:
    """Train on checked points X (n, d) with any number of features, whose classes are `classes[codes]`."""
    return fit_machines(Plan(X, codes, classes, settings, sample_weight))


def solve_machine(plan: Plan, machine: PlannedMachine, start: Floats | None = None) -> binary.Solution:
    """Solve one machine's two-class problem. `start` is a guess at its α, which only saves time."""
    X = plan.points_of(machine)
    C = plan.penalties_of(machine)
    try:
        return binary.train(X, machine.y, C, plan.kernel, plan.task.settings.solver, start)
    except binary.Inseparable as refusal:
        message = _("Machine {name} ({positive} against {negative}): {reason}").format(
            name=machine.caption,
            positive=spoken(*machine.positive),
            negative=spoken(*machine.negative),
            reason=refusal,
        )
        raise binary.Inseparable(message) from None


def _train_from_nothing(plan: Plan, m: int) -> Machine:
    planned = plan.planned_boundary(m)
    return Machine.of(planned, solve_machine(plan, planned))


def fit_machines(plan: Plan, train_machine: Callable[[Plan, int], Machine] = _train_from_nothing) -> Ensemble:
    """Train one machine for each of the rule's splits, or all the scores of a joint programme at once.

    `train_machine(plan, m)` returns the machine for split number m; reuse.py has a quicker one than the default.

    The result's `machines` are the functions that the rule reads, and its `boundaries` are those whose zeros are drawn.
    They are the same, except in a joint programme: there the machines are the K scores, and a boundary is half the
    difference of two scores. The result's rule has a tolerance that suits the size of the machines' values, so that
    rounding errors do not decide a tie.
    """
    if plan.rule.joint:
        joint_solution, machines, boundaries = train_jointly(plan)
        converged = joint_solution.converged
        values = list(evaluate(joint_solution.functions, plan.task.X).T)
    else:
        machines = []
        for m in range(len(plan.rule.splits)):
            with working_on(m, len(plan.rule.splits)):
                machines.append(train_machine(plan, m))
        boundaries = machines
        joint_solution = None
        # Each of these machines has a solution. Only the parts of a joint programme have none of their own.
        solutions = [machine.solution for machine in machines if machine.solution]
        converged = all(solution.converged for solution in solutions)
        values = [solution.values for solution in solutions]
    return Ensemble(
        classes=plan.task.classes,
        y=plan.y,
        weights=plan.weights,
        rule=plan.rule_with(_tolerance(values)),
        scaling=plan.scaling,
        machines=tuple(machines),
        boundaries=tuple(boundaries),
        converged=converged,
        joint_solution=joint_solution,
    )


def _tolerance(values_of_machines: Iterable[Floats]) -> float:
    """Return how near two values must be to count as equal, given each machine's values at its points."""
    variation = 0.0
    for values in values_of_machines:
        variation = max(variation, float(values.max() - values.min()))
        if _TOLERANCE_SHARE * variation >= TOLERANCE:
            return TOLERANCE
    every_w_is_zero = variation <= TOLERANCE
    return TOLERANCE if every_w_is_zero else max(_TOLERANCE_SHARE * variation, _LEAST_TOLERANCE)
