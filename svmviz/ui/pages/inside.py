"""Inside the machine: one binary machine of the scene, in one view at a time. Only that view is computed."""

import math
from pathlib import Path
from typing import Any

import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.model import Model
from svmviz.scene import Scene
from svmviz.ui import state
from svmviz.ui.components import controls
from svmviz.ui.inside.subject import Subject, offer
from svmviz.ui.inside.views import VIEWS
from svmviz.ui.sidebar import sidebar
from svmviz.ui.widgets import refuse, solved


def show() -> None:
    sidebar()
    scene = state.scene()
    st.html(Path(__file__).parents[1] / "inside" / "inside.css")
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        key = _chosen_view()
        with st.container(width=176):
            controls(["focus"])
    with st.container(horizontal=True, vertical_alignment="center", key="inside-lead"):
        st.markdown(_(VIEWS[key].lead), width="stretch")
        with st.container(width=300 if VIEWS[key].tunable else 66):
            controls(["history", "tuning"] if VIEWS[key].tunable else ["history"], layout="row end")
        toolbar = st.container(horizontal=True, width="content")
    with st.container(key=f"view-{key}", gap="xsmall"):
        if model := _binary_model(scene):
            machine = next((each for each in model.machines if each.name == scene.focus), model.machines[0])
            try:
                VIEWS[key].show(Subject(scene, model, machine, toolbar))
            except SvmVizError as error:
                refuse(error)


def _chosen_view() -> str:
    """The address has the last word; without one, the page opens where it was left."""
    picked, last = st.session_state.get("inside-view"), st.session_state.get("inside-last")
    if picked and picked != last:
        st.query_params["view"] = picked
    wanted = st.query_params.get("view", last)
    key = st.session_state["inside-last"] = wanted if wanted in VIEWS else next(iter(VIEWS))
    if picked != key:
        st.session_state["inside-view"] = key
    names = {name: _(view.name) for name, view in VIEWS.items()}
    looks: dict[str, Any] = {"required": True, "label_visibility": "collapsed"}
    st.segmented_control(_("View"), list(names), format_func=names.__getitem__, key="inside-view", **looks)
    return key


def _binary_model(scene: Scene) -> Model | None:
    if not STRATEGIES[scene.settings.strategy].joint:
        model = solved(scene)
        if model is None and math.isinf(scene.settings.C):
            offer(_("Use a soft margin, C = 1"), "use-soft", C=1)
        return model
    st.info(_("This strategy trains all its scores in one programme, so it has no two-class machine to look inside."))
    offer(_("Switch to one-vs-one"), "use-ovo", strategy="ovo")
    return None
