"""Our machines and rule, made from an estimator's values on the plane."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats, frozen
from svmviz.bridge.estimators import Adapter
from svmviz.bridge.functions import EstimatorFunction, PlaneValues, grid_points
from svmviz.bridge.plane import Plane
from svmviz.bridge.support import dense
from svmviz.multiclass.ensemble import Ensemble
from svmviz.multiclass.machine import Machine, PlannedMachine
from svmviz.multiclass.plan import Plan
from svmviz.multiclass.rule import Rule
from svmviz.scene import Scaling, Scene
from svmviz.svm.function import TOLERANCE
from svmviz.svm.kernels import Kernel

# LIBSVM stops at a violation of 1e-3, so a point on the margin may seem to have this much slack.
_SLACK_OF_ROUNDING = 5e-3
_SAMPLES_PER_AXIS = 15


def sample_points(scene: Scene) -> Floats:
    """Return some hundreds of positions at which to check a claim: a grid over the view, and the scene's own points."""
    x0, x1, y0, y1 = scene.view
    grid = grid_points(np.linspace(x0, x1, _SAMPLES_PER_AXIS), np.linspace(y0, y1, _SAMPLES_PER_AXIS))
    return np.vstack([grid, scene.points[:500]])


def ensemble_of(scene: Scene, plane: Plane, adapter: Adapter, alpha: Floats | None, limits: Floats | None) -> Ensemble:
    """Return the estimator's machines and rule on this plane.

    `alpha` (n, boundaries) runs along the scene's points. `limits` are as in PlaneValues.
    """
    point_count = len(scene.points)
    scaling = _scaling(scene, plane, adapter)
    plan = _plan(scene, adapter, scaling)
    rule = plan.rule
    boundary_count = len(rule.splits)

    def ask(Q: Floats) -> Floats:
        """Return the values of the boundaries. For a joint rule, the scores of the classes follow them."""
        values = plane.ask(adapter.values, scaling.undo(Q))
        if rule.joint:
            return np.hstack([rule.boundary_values(values.T).T, values])
        return values

    source = PlaneValues(ask, None if limits is None else scaling(limits))
    functions = _functions(source, scene, adapter, scaling)
    values = source.at_places(scaling(scene.points))
    if alpha is None:
        alpha = np.zeros((point_count, boundary_count))
    # A point that lies off the slice has a slack that the slice cannot show.
    shows_slack = adapter.has_margins and not plane.is_slice
    boundaries = tuple(
        _machine(planned, functions[m], alpha[:, m], values[:, m] if shows_slack else None)
        for m, planned in enumerate(plan.planned_boundaries())
    )
    machines = boundaries
    if rule.joint:
        machines = tuple(
            _machine(planned, functions[boundary_count + k], _alpha_of_score(alpha, rule, k), None)
            for k, planned in enumerate(plan.planned_scores())
        )
    return Ensemble(
        classes=plan.task.classes,
        y=plan.y[:point_count],
        weights=plan.weights[:point_count],
        rule=rule,
        scaling=scaling,
        machines=machines,
        boundaries=boundaries,
    )


def _plan(scene: Scene, adapter: Adapter, scaling: Scaling) -> Plan:
    # The estimator has machines for classes that X may lack. So the plan is given one extra point of each class.
    trained = np.arange(len(scene.classes)) if adapter.trained_classes is None else adapter.trained_classes
    codes = np.concatenate([scene.codes, trained])
    weights = np.isin(codes, trained).astype(float)
    settings = scene.settings.replace(class_weight=None)
    return Plan(np.zeros((len(codes), 2)), codes, scene.classes, settings, weights, scaling, adapter.rule)


def _alpha_of_score(alpha: Floats, rule: Rule, k: int) -> Floats:
    """Return each point's α in the score of class k, which is its largest α at that class's boundaries."""
    borders_the_class = [k in split.positive + split.negative for split in rule.splits]
    return alpha[:, borders_the_class].max(axis=1)


def _machine(planned: PlannedMachine, f: EstimatorFunction, alpha: Floats, values: Floats | None) -> Machine:
    """Return one machine. `alpha` and `values` run along the scene's points; without `values` there is no slack."""
    is_drawn = planned.indices < len(alpha)  # the plan's extra points come last
    rows = planned.indices[is_drawn]
    y = planned.y[is_drawn]
    slack = np.zeros(len(rows)) if values is None else 1 - y * values[rows]
    slack[slack <= _SLACK_OF_ROUNDING] = 0.0
    return Machine(
        **vars(replace(planned, indices=frozen(rows), y=frozen(y))),
        alpha=frozen(alpha[rows]),
        support=frozen(alpha[rows] > 0),
        slack=frozen(slack),
        objective=np.nan,
        f=f,
    )


def _centre_and_steps(scene: Scene) -> tuple[Floats, Floats]:
    """Return three positions (3, 2): the view's centre, and a step from it along each axis. Also the steps' lengths."""
    x0, x1, y0, y1 = scene.view
    centre = np.array([x0 + x1, y0 + y1]) / 2
    positions = centre + np.array([[0, 0], [x1 - x0, 0], [0, y1 - y0]]) / 4
    return positions, (positions[1:] - centre).diagonal()


def _scaling(scene: Scene, plane: Plane, adapter: Adapter) -> Scaling:
    """Return roughly how a pipeline stretches each axis before an RBF kernel, so that the grid can be fine enough."""
    if adapter.kernel is None or adapter.kernel.length is None:
        return Scaling()
    positions, step_lengths = _centre_and_steps(scene)
    transformed = dense(plane.ask(adapter.transform, positions))
    stretch = np.linalg.norm(transformed[1:] - transformed[0], axis=1) / step_lengths
    # Scaling by a power of two changes no digit, so the estimator is still asked about exactly the user's positions.
    exponents = np.log2(np.where(stretch > 0, stretch, 1.0)).round()
    return Scaling(spread=tuple(np.exp2(-exponents).tolist()))


def _functions(source: PlaneValues, scene: Scene, adapter: Adapter, scaling: Scaling) -> list[EstimatorFunction]:
    """Return a function for each column of the source."""
    positions, step_lengths = _centre_and_steps(scene)
    values = source.at_places(scaling(positions))
    count = values.shape[1]
    rises = values[1:] - values[0]
    rises[np.abs(rises) <= TOLERANCE / 1000] = 0.0  # this little is only rounding
    normals = rises.T / step_lengths
    offsets = values[0] - normals @ positions[0]
    is_linear = adapter.is_linear and _are_linear(source, sample_points(scene), normals, offsets)

    norms = np.full(count, np.nan)
    biases = np.full(count, np.nan)
    if is_linear:
        norms = np.hypot(*normals.T)
        biases = offsets
    if not is_linear and adapter.norms is not None:
        norms[: len(adapter.norms)] = adapter.norms
    if not is_linear and adapter.biases is not None:
        biases[-len(adapter.biases) :] = adapter.biases
    return [
        EstimatorFunction(
            adapter.kernel or Kernel("linear" if is_linear else "poly"),
            np.zeros((0, 2)),
            np.zeros(0),
            float(biases[m]),
            source=source,
            column=m,
            normal=normals[m] if is_linear else None,
            length=float(norms[m]),
            has_margins=adapter.has_margins,
        )
        for m in range(count)
    ]


def _are_linear(source: PlaneValues, Q: Floats, normals: Floats, offsets: Floats) -> bool:
    """Say whether the functions equal w·x + b at the positions Q, up to the rounding of single precision."""
    values = source.at_places(Q)
    errors = values - (Q @ normals.T + offsets)
    return bool(np.abs(errors).max() <= 1e-4 * max(np.abs(values).max(), np.abs(offsets).max()))
