"""Each point's α, ξ and role, in a table and on the plane. Choosing a point in either lights it in both."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from svmviz.analysis.roles import ROLES
from svmviz.arrays import Ints
from svmviz.i18n import _
from svmviz.numerals import short, signed
from svmviz.picture.charts.points import draw_machine, with_halos
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import PaletteChoice
from svmviz.ui.inside.figures import downloads, show_figure, still_figure
from svmviz.ui.inside.subject import HEIGHT, Subject
from svmviz.ui.inside.work import kept
from svmviz.ui.widgets import palette

_PLANE, _TABLE = "points-plane", "points-table"


def show(subject: Subject) -> None:
    solution = subject.solution
    order = np.lexsort((-solution.slack, -solution.alpha.round(9), -solution.roles))  # the table's rows
    chosen: list[int] = kept("points", subject.identity(), list)  # one row of the table, or none
    lit = order[chosen]
    plane, table = st.columns(2, gap="medium")
    with plane:
        _plane(subject, order, chosen)
    with table:
        _table(subject, order, chosen)
        st.markdown(_about(subject, int(lit[0])) if len(lit) else _census(subject))
    with subject.toolbar:
        downloads("points", lambda colours: partial(_draw, subject, lit, colours))


def _draw(subject: Subject, lit: Ints, colours: PaletteChoice, size: tuple[float, float]) -> Picture:
    layers = ("boundaries", "regions", "slack")
    picture = draw_machine(subject.scene, subject.model, subject.machine, layers, size, colours)
    return with_halos(picture, subject.scene.points[subject.machine.indices[lit]], colours)


def _plane(subject: Subject, order: Ints, chosen: list[int]) -> None:
    rows = subject.machine.indices[order]

    def clicked() -> None:
        chosen[:] = [point["point_index"] for point in st.session_state[_PLANE]["selection"]["points"]][:1]

    figure = still_figure(_draw(subject, order[chosen], palette(), (490, HEIGHT - 90)))
    figure.update_traces(unselected={"marker": {"opacity": 1}}, selector={"opacity": 1.0})
    figure.add_scatter(
        x=subject.scene.points[rows, 0],
        y=subject.scene.points[rows, 1],
        text=[_values(subject, i) for i in order],
        hoverinfo="text",
        mode="markers",
        marker={"size": 14, "color": "rgba(0,0,0,0)"},
        showlegend=False,
    )
    description = _("The machine's points, with each slack as a segment")
    show_figure(figure, _PLANE, HEIGHT, description, on_select=clicked, selection_mode="points")


def _table(subject: Subject, order: Ints, chosen: list[int]) -> None:
    solution, rows = subject.solution, subject.machine.indices[order]

    def ticked() -> None:
        chosen[:] = st.session_state[_TABLE]["selection"]["rows"]

    numbers = {"α": solution.alpha, "ξ": solution.slack, "y f(x)": solution.y * solution.values}
    if len(set(solution.C)) > 1:
        numbers = {"C": solution.C} | numbers
    table = pd.DataFrame(
        {"i": rows + 1, _("Class"): [str(subject.scene.labels[row]) for row in rows]}
        | {name: values[order] for name, values in numbers.items()}
        | {_("Role"): [_(ROLES[role][0]) for role in solution.roles[order]]}
    )
    st.session_state[_TABLE] = {"selection": {"rows": chosen.copy()}}
    st.dataframe(
        table,
        key=_TABLE,
        height=HEIGHT - 70,
        hide_index=True,
        row_height=30,
        column_config={name: st.column_config.NumberColumn(format="%.4g") for name in numbers},
        on_select=ticked,
        selection_mode="single-row",
    )


def _values(subject: Subject, i: int) -> str:
    solution = subject.solution
    return _("Point {number}: α = {alpha}, ξ = {slack}, f(x) = {value}.").format(
        number=subject.machine.indices[i] + 1,
        alpha=short(solution.alpha[i]),
        slack=short(solution.slack[i]),
        value=signed(solution.values[i]),
    )


def _about(subject: Subject, i: int) -> str:
    return f"**{_values(subject, i)}**  \n{_(ROLES[subject.solution.roles[i]][1])}"


def _census(subject: Subject) -> str:
    counts = np.bincount(subject.solution.roles, minlength=len(ROLES))
    return " · ".join(f"{_(name)} **{counts[role]}**" for role, (name, _meaning) in ROLES.items())
