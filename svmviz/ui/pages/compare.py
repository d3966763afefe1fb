"""Compare: the same points under two to eight sets of settings, side by side."""

from functools import partial

import streamlit as st

from svmviz.i18n import _
from svmviz.picture.chart_counts import counts_chart
from svmviz.ui import state
from svmviz.ui.compare.table import table
from svmviz.ui.components import controls, stage
from svmviz.ui.inside.figures import downloads, show_chart
from svmviz.ui.sidebar import sidebar
from svmviz.ui.widgets import palette


def show() -> None:
    sidebar()
    controls(["panels"], layout="row")
    hint = _("Drag a point or the probe in any panel, and all of them follow.")
    stage(key="compare-stage", compare=True, hint=hint, controls=["panels"])
    figures = st.container()
    _growth()
    with figures:  # last, because it may be slow
        st.subheader(_("The panels in figures"), anchor=False)
        table(state.shown_scene())


def _growth() -> None:
    chart = partial(counts_chart, len(set(state.scene().labels)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(_("With a thousand classes"), anchor=False)
        downloads("machines", chart)
    st.markdown(_("One-vs-one's machines are small, but their number grows as K². The legends give it at K = 1,000."))
    show_chart(chart(palette()), "counts", 400)
