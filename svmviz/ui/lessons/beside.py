"""The views of a machine's inside that a step can put beside its plane."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import streamlit as st

from svmviz.analysis.gram import gram_of
from svmviz.analysis.sweep import SWEPT_C, Sweep
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.picture.chart_gram import gram_chart
from svmviz.picture.chart_lift import lift_chart
from svmviz.picture.chart_sweep import sweep_chart
from svmviz.picture.network import draw_network
from svmviz.scene import Scene
from svmviz.ui.inside import steps
from svmviz.ui.inside.figures import show_chart, show_figure, still_figure
from svmviz.ui.inside.subject import Subject
from svmviz.ui.inside.work import kept, work_through
from svmviz.ui.widgets import palette, refuse, solved

_HEIGHT = 640
_NETWORK = (540, 540)


def _lift(subject: Subject) -> None:
    show_chart(lift_chart(subject.scene, subject.model, subject.machine, palette()), "lift", _HEIGHT)


def _gram(subject: Subject) -> None:
    chart = gram_chart(subject.scene, gram_of(subject.model, subject.machine), palette())
    show_chart(replace(chart, columns=1), "gram", _HEIGHT)


def _network(subject: Subject) -> None:
    picture = draw_network(subject.scene, subject.model, subject.machine, _NETWORK, palette())
    description = _("The machine as a network, with the probe's value at each unit")
    show_figure(still_figure(picture), "network", _HEIGHT, description)


def _sweep(subject: Subject) -> None:
    """The training error and the cross-validated error."""
    identity = subject.identity(C=1, solver="auto")
    sweep = kept("sweeper", identity, lambda: Sweep(subject.model, subject.machine))
    if measured := list(work_through("sweep", identity, SWEPT_C, sweep.measure).values()):
        chart = sweep_chart(measured, subject.scene.settings.C, palette())
        show_chart(replace(chart, plots=chart.plots[1:3], columns=1), "sweep", _HEIGHT)


def _steps(subject: Subject) -> None:
    st.session_state.pop("steps-solver", None)  # the scene's solver, not one that was picked on another page
    st.html(Path(steps.__file__).with_name("inside.css"))
    steps.show(subject)


# These stand to the right of the plane. The solver's steps need the whole width, and go above it.
NARROW: dict[str | None, Callable[[Subject], None]] = {
    "lift": _lift,
    "gram": _gram,
    "network": _network,
    "sweep": _sweep,
}
WIDTHS = {"lift": 440, "gram": 440, "network": _NETWORK[0], "sweep": 340}
WIDE: dict[str | None, Callable[[Subject], None]] = {"steps": _steps}


def show(view: Callable[[Subject], None], scene: Scene) -> None:
    """For the machine that the scene shows alone, or else its first."""
    if not (model := solved(scene)):
        return
    machine = next((each for each in model.machines if each.name == scene.focus), model.machines[0])
    if machine.solution is None:
        refuse(
            _("This strategy trains all its scores in one programme, so it has no two-class machine to look inside.")
        )
        return
    try:
        view(Subject(scene, model, machine, st.container(key="unused-toolbar")))
    except SvmVizError as refusal:
        refuse(refusal)
