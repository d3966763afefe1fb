"""The playground: the stage, and under it the numbers, the points, the classes and the texts."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from svmviz.i18n import N_, _
from svmviz.ui.components import controls, stage
from svmviz.ui.panels import scores
from svmviz.ui.sidebar import sidebar

_PANELS: dict[str, Callable[[], None]] = {
    N_("Confusion matrix"): scores.show,
    N_("Table of points"): partial(controls, ["points"]),
    N_("Classes"): partial(controls, ["classes"]),
    N_("Test points"): partial(controls, ["testing"]),
    N_("Titles and notes"): partial(controls, ["title", "x_name", "y_name", "math", "annotations"], key="texts"),
}


def show() -> None:
    sidebar()
    stage(key="playground", hint=None)
    tabs = st.tabs([_(title) for title in _PANELS], key="panels", on_change="rerun")
    for tab, panel in zip(tabs, _PANELS.values(), strict=True):
        if tab.open:
            with tab, st.container(width="stretch" if panel is scores.show else 700):
                panel()
