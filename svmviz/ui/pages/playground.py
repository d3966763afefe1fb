"""The playground: the stage, and under it the numbers, the points and the classes."""

import streamlit as st

from svmviz.course.presets import PRESETS
from svmviz.i18n import N_, _
from svmviz.ui import state
from svmviz.ui.panels import class_editor, point_table, scores
from svmviz.ui.sidebar import example, sidebar
from svmviz.ui.stage import stage

_PANELS = {
    N_("Confusion matrix"): scores.show,
    N_("Table of points"): point_table.show,
    N_("Rename or remove classes"): class_editor.show,
}


def show() -> None:
    sidebar()
    stage(key="playground", hint=_hint())
    tabs = st.tabs([_(title) for title in _PANELS], key="panels", on_change="rerun")
    for tab, panel in zip(tabs, _PANELS.values(), strict=True):
        if tab.open:
            with tab:
                panel()


def _hint() -> str:
    """An example's own hint holds only under its own strategy."""
    chosen = example()
    if chosen and PRESETS[chosen[0]].options.get("strategy", "ovo") == state.scene().settings.strategy:
        return _(PRESETS[chosen[0]].hint)
    return _("Click to add a point, or drag one and watch the lines follow.")
