"""Beat the SVM: draw a separating line, and set its margin beside the widest that there is."""

import math

import numpy as np
import streamlit as st

from svmviz.analysis.own_line import first_line, judge_line, two_sides
from svmviz.course.presets import preset
from svmviz.i18n import _, ngettext
from svmviz.live.models import model_of
from svmviz.multiclass.model import Model
from svmviz.numerals import short
from svmviz.scene import Scene
from svmviz.scene.view import view_around
from svmviz.svm.binary import Inseparable
from svmviz.ui import state
from svmviz.ui.components import stage
from svmviz.ui.inside.subject import Subject, side_copy

SLOT = "inside:beat"
_AS_GOOD = 0.98  # of the optimum's width: a hand on a mouse gets no nearer
_OPTIMUM = ["boundaries", "regions", "margins", "support"]


def show(subject: Subject) -> None:
    try:
        model = model_of(two_sides(subject.scene, subject.machine))
    except Inseparable:
        st.info(_("No straight line separates this machine's points, so here are some that one does."))
        example = preset("pets")
        model = model_of(two_sides(example, model_of(example).machines[0]))
    ends = first_line(model)
    view = view_around(np.vstack([model.scene.points, ends]), model.scene.aspect)
    first = model.scene.replace(lines=[ends.ravel()], view=view)
    scene = side_copy(SLOT, first, "lines")
    plane, board = st.columns((5, 2), gap="medium")
    with board:
        _score(model, scene)
        revealed = st.toggle(_("Show the SVM's line"), key="beat-revealed")
        st.button(
            _("Start again"),
            icon=":material/replay:",
            on_click=lambda: state.change(SLOT, lines=first.lines, view=view),
        )
        st.caption(_("The rival is the linear machine with a hard margin. Your own scene is left as it is."))
    with plane:
        layers = ["points", "legend", *(_OPTIMUM if revealed else ())]
        stage(SLOT, key="beat-stage", side=False, history=False, tools=(), sliders=(), show={"layers": layers})


def _score(model: Model, scene: Scene) -> None:
    machine = model.machines[0]
    judged, widest = judge_line(model, machine, scene.lines[0].reshape(2, 2)), 2 / machine.f.norm
    share = min(1.0, judged.width / widest)
    with st.container(horizontal=True):
        st.metric(_("Your width"), "–" if judged.wrong else short(judged.width))
        st.metric(_("The SVM's width"), short(widest))
    st.progress(share, _("{percent} % of the optimum").format(percent=math.floor(100 * share + 1e-6)))
    if judged.wrong:
        text = ngettext(
            "{count} point is on the wrong side. Separate the classes first.",
            "{count} points are on the wrong side. Separate the classes first.",
            judged.wrong,
        )
        st.warning(text.format(count=judged.wrong))
    elif share >= _AS_GOOD:
        st.success(_("A draw! No line can do better: the widest street is unique, and the SVM finds it."))
    else:
        st.info(_("Your line separates the classes. Now turn and slide it away from the nearest points."))
