"""The chart of how each strategy's machines multiply with the classes."""

from functools import partial

import streamlit as st

from svmviz.i18n import _
from svmviz.picture.charts.counts import counts_chart
from svmviz.ui import state
from svmviz.ui.inside.figures import downloads, show_chart
from svmviz.ui.widgets import palette


def growth() -> None:
    chart = partial(counts_chart, len(set(state.scene().labels)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(_("With a thousand classes"), anchor=False)
        downloads("machines", chart)
    st.markdown(_("One-vs-one's machines are small, but their number grows as K². The legends give it at K = 1,000."))
    show_chart(chart(palette()), "counts", 400)
