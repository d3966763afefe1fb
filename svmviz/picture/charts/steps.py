"""A textbook solver part-way through: the plane as it stands, and how the solver got there."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.charts.chart import Axis, Chart, Curves, Series, log_axis
from svmviz.picture.charts.points import draw_machine, with_halos
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import PaletteChoice, palette_of
from svmviz.scene import Scene
from svmviz.svm.function import TOLERANCE
from svmviz.svm.trace import Iteration, Trace


def draw_step(
    scene: Scene,
    model: Model,
    machine: Machine,
    step: Iteration,
    size: tuple[float, float],
    palette: PaletteChoice = "light",
) -> Picture:
    """Draw the boundary that the step's α gives, with a halo on each point that the step solved for."""
    unfinished = replace(machine, f=step.f, alpha=step.alpha, support=step.alpha > 0)
    machines = tuple(unfinished if other is machine else other for other in model.machines)
    unfinished_model = replace(model, machines=machines, boundaries=machines)
    layers = ("boundaries", "regions") if step.alpha.any() else ()
    picture = draw_machine(scene, unfinished_model, unfinished, layers, size, palette)
    return with_halos(picture, scene.points[machine.indices[step.working]], palette)


def steps_chart(trace: Trace, shown: int, optimum: float, palette: PaletteChoice = "light") -> Chart:
    """Return plots of the dual objective and of the KKT violation. The curves are faint after the step `shown`."""
    colours = palette_of(palette)
    steps = np.arange(len(trace.steps), dtype=float)
    objective = np.array([step.objective for step in trace.steps])
    # A logarithmic axis has no zero.
    violation = np.maximum([step.violation for step in trace.steps], TOLERANCE)

    last = max(1, len(steps) - 1)
    # With only a few steps, the painter's own ticks would fall between them.
    ticks = tuple((step, str(step)) for step in range(last + 1)) if last <= 6 else ()
    x = Axis(_("Step"), span=(-0.03 * last, 1.03 * last), ticks=ticks)

    def curves(values: Floats) -> tuple[Series, ...]:
        whole_run = Series(steps, values, colours.faint)
        so_far = Series(steps[: shown + 1], values[: shown + 1], colours.accent)
        now = Series(steps[[shown]], values[[shown]], colours.accent, dots=True)
        return whole_run, so_far, now

    goal = Series(np.array([0.0, last]), np.full(2, optimum), colours.ink, _("Default solver"), dash="dash")
    plots = (
        Curves(_("Dual objective"), x, Axis(), (goal, *curves(objective)), here=(shown, "")),
        Curves(_("KKT violation"), x, log_axis(violation), curves(violation), here=(shown, "")),
    )
    return Chart(plots, colours)
