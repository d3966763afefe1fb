"""The primal, the dual and the decision function, beside the plane that they follow."""

import streamlit as st

from svmviz.analysis.formulas import figures_of, formulas_of
from svmviz.i18n import _
from svmviz.numerals import place, short
from svmviz.ui.components import stage
from svmviz.ui.inside.subject import Subject

_LAYERS = ["points", "boundaries", "labels", "regions", "margins", "support", "width", "legend"]


def show(subject: Subject) -> None:
    plane, board = st.columns(2, gap="medium")
    with plane:
        shown = {"focus": subject.machine.name, "layers": _LAYERS, "lines": []}
        stage(key="formulas-stage", side=False, history=False, tools=("add", "erase", "move"), show=shown)
    formulas = formulas_of(subject.model, subject.machine)
    titles = _("Primal"), _("Dual: it meets the primal at the optimum"), _("Decision function")
    with board, st.container(key="formulas"):
        _figures(subject)
        for title, formula in zip(titles, formulas, strict=True):
            st.caption(title)
            st.latex(formula, width="content")
    with subject.toolbar, st.popover("LaTeX", icon=":material/content_copy:"):
        st.code("\n".join(f"\\[\n{formula}\n\\]" for formula in formulas), language="latex")


def _figures(subject: Subject) -> None:
    figures = figures_of(subject.solution)
    w = ("‖w‖", short(figures.norm)) if figures.w is None else ("w", place(figures.w[0], figures.w[1]))
    numbers = [w, ("b", short(figures.bias)), (_("Width 2/‖w‖"), short(figures.width))]
    with st.container(horizontal=True, horizontal_alignment="distribute", key="figures"):
        for name, value in (*numbers, (_("Duality gap"), short(figures.gap, 2))):
            st.metric(name, value, width="content")
