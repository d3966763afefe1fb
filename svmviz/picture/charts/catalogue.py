"""The finished charts of a scene, by the name of their view. Files and slides are made from these."""

from collections.abc import Callable
from itertools import product

from svmviz.analysis.cross_validation import require_enough
from svmviz.analysis.gram import gram_of
from svmviz.analysis.steps import default_objective, textbook_trace
from svmviz.analysis.subject import chosen_machine
from svmviz.analysis.sweep import ClassifierSweep
from svmviz.analysis.tuning import MAPPED_C, SWEPT_C, gammas_for, measure_all
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.charts.chart import Chart
from svmviz.picture.charts.gram import gram_chart
from svmviz.picture.charts.lift import lift_chart
from svmviz.picture.charts.loss import loss_chart
from svmviz.picture.charts.steps import steps_chart
from svmviz.picture.charts.sweep import map_chart, sweep_chart
from svmviz.picture.style.palette import PaletteChoice
from svmviz.scene import Scene


def chart_of(name: str, scene: Scene, model: Model, palette: PaletteChoice = "light") -> Chart:
    """Return the chart called `name`, one of CHARTS. The sweep and the map score the whole classifier."""
    return CHARTS[name](scene, model.showing(scene), chosen_machine(scene, model), palette)


def _gram(scene: Scene, model: Model, machine: Machine, palette: PaletteChoice) -> Chart:
    return gram_chart(scene, gram_of(model, machine), palette)


def _sweep(scene: Scene, model: Model, machine: Machine, palette: PaletteChoice) -> Chart:
    measured = measure_all(SWEPT_C, ClassifierSweep(model, machine).measure)
    caption = machine.caption if len(model.machines) > 1 else ""
    return sweep_chart(list(measured.values()), scene.settings.C, palette, caption)


def _map(scene: Scene, model: Model, machine: Machine, palette: PaletteChoice) -> Chart:
    """Return the chart of cross-validated accuracy over a grid of C and γ."""
    if not scene.settings.applies("gamma"):
        raise SvmVizError(_("This kernel has no γ, so its map would be the C sweep over again."))
    sweep = ClassifierSweep(model, machine)
    require_enough(sweep.y)
    gammas = gammas_for(scene)
    accuracy = measure_all(list(product(MAPPED_C, gammas)), lambda cell: sweep.accuracy(*cell))
    return map_chart(accuracy, gammas, scene.settings, palette)


def _steps(scene: Scene, model: Model, machine: Machine, palette: PaletteChoice) -> Chart:
    trace = textbook_trace(machine, scene.settings.solver)
    return steps_chart(trace, len(trace.steps) - 1, default_objective(machine), palette)


CHARTS: dict[str, Callable[[Scene, Model, Machine, PaletteChoice], Chart]] = {
    "lift": lift_chart,
    "gram": _gram,
    "sweep": _sweep,
    "map": _map,
    "loss": loss_chart,
    "steps": _steps,
}
