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
    """The boundary that the step's α gives, with the pair or working set lit."""
    so_far = replace(machine, f=step.f, alpha=step.alpha, support=step.alpha > 0)
    machines = tuple(so_far if other is machine else other for other in model.machines)
    layers = ("boundaries", "regions") if step.alpha.any() else ()
    part_way = replace(model, machines=machines, boundaries=machines)
    picture = draw_machine(scene, part_way, so_far, layers, size, palette)
    return with_halos(picture, scene.points[machine.indices[step.working]], palette)


def steps_chart(trace: Trace, shown: int, optimum: float, palette: PaletteChoice = "light") -> Chart:
    """The curves are strong up to the step that is shown, and faint beyond it."""
    colours = palette_of(palette)
    numbers = np.arange(len(trace.steps), dtype=float)
    objective = np.array([step.objective for step in trace.steps])
    violation = np.maximum([step.violation for step in trace.steps], TOLERANCE)  # a log axis has no zero
    last = max(1, len(numbers) - 1)
    ticks = tuple((k, str(k)) for k in range(last + 1)) if last <= 6 else ()
    x = Axis(_("Step"), span=(-0.03 * last, 1.03 * last), ticks=ticks)

    def course(values: Floats) -> tuple[Series, ...]:
        past, now = slice(shown + 1), slice(shown, shown + 1)
        return (
            Series(numbers, values, colours.faint),
            Series(numbers[past], values[past], colours.accent),
            Series(numbers[now], values[now], colours.accent, dots=True),
        )

    goal = Series(np.array([0.0, last]), np.full(2, optimum), colours.ink, _("Default solver"), dash="dash")
    plots = (
        Curves(_("Dual objective"), x, Axis(), (goal, *course(objective)), (shown, "")),
        Curves(_("KKT violation"), x, log_axis(violation), course(violation), (shown, "")),
    )
    return Chart(plots, colours)
