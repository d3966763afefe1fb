"""Inside the machine: one binary machine of the scene, in one view at a time. Only that view is computed."""

import math
from functools import partial
from importlib.resources import files

import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.training import RULES
from svmviz.multiclass.weston_watkins import AllAtOnce
from svmviz.numerals import short
from svmviz.scene import Scene
from svmviz.ui import state
from svmviz.ui.inside.subject import Subject, offer
from svmviz.ui.inside.views import VIEWS
from svmviz.ui.sidebar import sidebar
from svmviz.ui.widgets import menu, refuse, solved


def show() -> None:
    sidebar()
    scene = state.scene()
    st.html(f"<style>{files('svmviz.ui.inside').joinpath('inside.css').read_text(encoding='utf-8')}</style>")
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        key = _chosen_view()
        picker = st.container(width=200)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(_(VIEWS[key].lead), width="stretch")
        if VIEWS[key].tunable:
            _numbers(scene)
        toolbar = st.container(horizontal=True, width="content")
    with st.container(key=f"view-{key}", gap="xsmall"):
        if model := _binary_model(scene):
            with picker:
                machine = _chosen_machine(scene, model)
            try:
                VIEWS[key].show(Subject(scene, model, machine, toolbar))
            except SvmVizError as error:
                refuse(error)


def _chosen_view() -> str:
    """The address has the last word; without one, the page opens where it was left."""
    wanted = st.query_params.get("view", st.session_state.get("inside-last"))
    key = st.session_state["inside-last"] = wanted if wanted in VIEWS else next(iter(VIEWS))
    names = {name: _(view.name) for name, view in VIEWS.items()}
    st.segmented_control(
        _("View"),
        list(names),
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **state.bind("inside-view", key, lambda new: st.query_params.update(view=new), "default"),
    )
    return key


def _numbers(scene: Scene) -> None:
    """C and γ, which elsewhere are set on the stage."""
    settings = scene.settings
    shown = {"C": ("C", settings.C)} | ({"gamma": ("γ", settings.gamma)} if settings.applies("gamma") else {})
    label = ", ".join(f"{symbol} = {short(value, 2)}" for symbol, value in shown.values())
    boxes = st.popover(label, icon=":material/tune:", key="inside-numbers", on_change="rerun")
    if not boxes.open:
        return
    with boxes:
        for name, (symbol, value) in shown.items():
            st.text_input(symbol, **state.bind(f"inside-{name}", f"{value:.6g}", partial(_set_number, name)))
        st.caption(_("For a hard margin, type inf as C."))


def _set_number(name: str, text: str) -> None:
    state.change(**{name: text})


def _binary_model(scene: Scene) -> Model | None:
    if not issubclass(RULES[scene.settings.strategy], AllAtOnce):
        model = solved(scene)
        if model is None and math.isinf(scene.settings.C):
            offer(_("Use a soft margin, C = 1"), "use-soft", C=1)
        return model
    st.info(_("This strategy trains all its scores in one programme, so it has no two-class machine to look inside."))
    offer(_("Switch to one-vs-one"), "use-ovo", strategy="ovo")
    return None


def _chosen_machine(scene: Scene, model: Model) -> Machine:
    """The scene's focus, or else the first. The scene changes only if the user picks one."""
    machines = {machine.name: machine for machine in model.machines}
    name = scene.focus if scene.focus in machines else next(iter(machines))
    texts = {
        key: _("{name}: {positive} | {negative}").format(
            name=key, positive=", ".join(map(str, each.positive)), negative=", ".join(map(str, each.negative))
        )
        for key, each in machines.items()
    }
    looks = {"label_visibility": "collapsed", "filter_mode": "contains"}
    menu("inside-machine", _("Machine"), texts, name, lambda new: state.change(focus=new), **looks)
    return machines[name]
