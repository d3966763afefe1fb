"""The machine as a network, fed by a probe."""

from functools import partial

import streamlit as st

from svmviz.i18n import _
from svmviz.picture.diagrams.network import draw_network
from svmviz.ui import state
from svmviz.ui.components import stage
from svmviz.ui.inside.figures import downloads, show_figure, still_figure
from svmviz.ui.inside.subject import HEIGHT, Subject, side_copy
from svmviz.ui.widgets import palette

SLOT = "inside:network"
_LAYERS = ["points", "boundaries", "regions", "support", "probes", "legend"]


def show(subject: Subject) -> None:
    given, machine = subject.scene, subject.machine
    probes = given.probes[:1] if len(given.probes) else given.points[machine.indices].mean(axis=0, keepdims=True)
    wanted = given.replace(probes=probes, layers=_LAYERS, lines=(), panels=())
    scene = side_copy(SLOT, wanted, "probes")
    if len(scene.probes) > 1:  # the network has one input, so a new probe takes the place of the old
        scene = scene.replace(probes=scene.probes[-1:])
        state.change(SLOT, probes=scene.probes)
    draw = partial(draw_network, scene, subject.model, machine)
    plane, diagram = st.columns((2, 3), gap="medium")
    with plane:
        stage(
            SLOT,
            key="network-stage",
            side=False,
            history=False,
            tools=("probe",),
            sliders=(),
            show={"focus": machine.name},
        )
    with diagram:
        figure = still_figure(draw((620, HEIGHT - 20), palette()))
        show_figure(figure, "network", HEIGHT, _("The machine as a network, with the probe's value at each unit"))
    with subject.toolbar:
        downloads("network", lambda colours: partial(draw, palette=colours))
