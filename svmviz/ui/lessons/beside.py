"""The views of a machine's inside that a step can put beside its plane."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from svmviz.analysis.gram import gram_of
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.picture.charts.gram import gram_chart
from svmviz.picture.charts.lift import lift_chart
from svmviz.picture.charts.sweep import sweep_chart
from svmviz.picture.diagrams.network import draw_network
from svmviz.ui import state
from svmviz.ui.inside import steps
from svmviz.ui.inside.figures import show_chart, show_figure, still_figure
from svmviz.ui.inside.grid_search import heat_map
from svmviz.ui.inside.subject import Subject
from svmviz.ui.inside.sweep import swept
from svmviz.ui.widgets import palette, refuse, solved

_HEIGHT = 640
_NETWORK = (540, 540)


def _lift(subject: Subject, _slot: str) -> None:
    show_chart(lift_chart(subject.scene, subject.model, subject.machine, palette()), "lift", _HEIGHT)


def _gram(subject: Subject, _slot: str) -> None:
    chart = gram_chart(subject.scene, gram_of(subject.model, subject.machine), palette())
    show_chart(replace(chart, columns=1), "gram", _HEIGHT)


def _network(subject: Subject, _slot: str) -> None:
    picture = draw_network(subject.scene, subject.model, subject.machine, _NETWORK, palette())
    description = _("The machine as a network, with the probe's value at each unit")
    show_figure(still_figure(picture), "network", _HEIGHT, description)


def _sweep(subject: Subject, _slot: str) -> None:
    """The errors alone."""
    if measured := swept(subject)[1]:
        chart = sweep_chart(measured, subject.scene.settings.C, palette())
        show_chart(replace(chart, plots=chart.plots[1:3], columns=1), "sweep", _HEIGHT)


def _map(subject: Subject, slot: str) -> None:
    heat_map(subject, _HEIGHT - 120, slot)


def _steps(subject: Subject, _slot: str) -> None:
    st.session_state.pop("steps-solver", None)  # the scene's solver, not one that was picked on another page
    st.html(Path(steps.__file__).with_name("inside.css"))
    steps.show(subject, stacked=True)


class SideView(NamedTuple):
    show: Callable[[Subject, str], None]
    width: int  # pixels


VIEWS: dict[str | None, SideView] = {
    "lift": SideView(_lift, 440),
    "gram": SideView(_gram, 440),
    "network": SideView(_network, _NETWORK[0]),
    "sweep": SideView(_sweep, 340),
    "map": SideView(_map, 450),
    "steps": SideView(_steps, 540),
}


def show(name: str | None, slot: str) -> None:
    """For the machine that the slot's scene shows alone, or else its first."""
    if not (model := solved(scene := state.scene(slot))):
        return
    machine = next((each for each in model.machines if each.name == scene.focus), model.machines[0])
    if machine.solution is None:
        refuse(
            _("This strategy trains all its scores in one programme, so it has no two-class machine to look inside.")
        )
        return
    try:
        VIEWS[name].show(Subject(scene, model, machine, st.container(key="unused-toolbar")), slot)
    except SvmVizError as refusal:
        refuse(refusal)
