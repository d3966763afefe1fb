"""Compare: the same points under two to eight sets of settings, side by side."""

import streamlit as st

from svmviz.i18n import _
from svmviz.ui import state
from svmviz.ui.components import controls, stage
from svmviz.ui.sidebar import sidebar


def show() -> None:
    sidebar()
    controls(["panels"], layout="row")
    hint = _("Drag a point or the probe in any panel, and all of them follow.")
    stage(key="compare-stage", compare=True, hint=hint, controls=["panels"])
    st.subheader(_("The panels in figures"), anchor=False)
    figures = st.container()
    if not state.visitor().copy.get("panelsPainted", True):
        figures.skeleton(height=240)  # the planes come first: the chart's library alone is megabytes
        return
    # These load pandas and Plotly, which would hold up a new server's first planes.
    from svmviz.ui.compare.growth import growth
    from svmviz.ui.compare.table import table

    growth()
    with figures:  # last, because it may be slow
        table(state.shown_scene())
