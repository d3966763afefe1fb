"""The C × γ map of cross-validated accuracy. A click applies a cell's setting."""

import math
from functools import partial
from itertools import product

import streamlit as st

from svmviz.analysis.cross_validation import too_few
from svmviz.analysis.sweep import MAPPED_C, Sweep
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import short
from svmviz.picture.charts.points import draw_machine
from svmviz.picture.charts.sweep import map_chart
from svmviz.scene.edits import fresh_kernel
from svmviz.ui import state
from svmviz.ui.inside.figures import downloads, show_chart, show_figure, still_figure
from svmviz.ui.inside.subject import HEIGHT, Subject, offer
from svmviz.ui.inside.work import work_through
from svmviz.ui.widgets import palette


def show(subject: Subject) -> None:
    settings = subject.scene.settings
    if not settings.applies("gamma"):
        st.info(_("This kernel has no γ, so its map would be the C sweep over again."))
        offer(_("Use the RBF kernel"), "use-rbf", **fresh_kernel("rbf"))
        return
    heat, plane = st.columns((4, 3), gap="medium")
    with heat:
        accuracy, gammas = heat_map(subject, HEIGHT)
    if not accuracy:
        return
    with plane:
        layers = "boundaries", "regions", "errors"
        picture = draw_machine(subject.scene, subject.model, subject.machine, layers, (410, HEIGHT - 150), palette())
        show_figure(still_figure(picture), "map-plane", HEIGHT - 60, _("The machine at the scene's C and γ"))
        C, gamma = max(accuracy, key=lambda cell: (accuracy[cell], -abs(math.log(cell[0]))))  # of equals, a mild C
        offer(
            _("Use the best: C = {C}, γ = {gamma}").format(C=short(C), gamma=short(gamma)), "use-best", C=C, gamma=gamma
        )
    with subject.toolbar:
        downloads("map", partial(map_chart, accuracy, gammas, settings))


def heat_map(
    subject: Subject, height: int, slot: str = state.MAIN
) -> tuple[dict[tuple[float, float], float], tuple[float, ...]]:
    """Shows the map, and returns each cell's accuracy so far, with the values of γ."""
    sweep = Sweep(subject.model, subject.machine)
    if reason := too_few(sweep.y):
        raise SvmVizError(reason)
    cells, identity = list(product(MAPPED_C, sweep.gammas)), subject.identity(C=1, gamma=1, solver="auto")
    accuracy = work_through("map", identity, cells, lambda cell: sweep.accuracy(*cell))

    def clicked() -> None:
        for point in st.session_state["map-0"]["selection"]["points"]:
            state.change(slot, C=MAPPED_C[int(point["x"])], gamma=sweep.gammas[int(point["y"])])

    if accuracy:
        chart = map_chart(accuracy, sweep.gammas, subject.scene.settings, palette())
        show_chart(chart, "map", height, on_select=clicked, selection_mode="points")
    return accuracy, sweep.gammas
