"""The kernel trick in three dimensions."""

from dataclasses import replace
from functools import partial

import streamlit as st

from svmviz.analysis.lift import QUADRATIC, is_exact
from svmviz.i18n import _
from svmviz.picture.charts.lift import lift_chart
from svmviz.picture.charts.points import draw_machine
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import PaletteChoice
from svmviz.scene.edits import fresh_kernel
from svmviz.ui.inside.figures import downloads, show_chart, show_figure, still_figure
from svmviz.ui.inside.subject import HEIGHT, Subject, offer
from svmviz.ui.widgets import palette

_MAP = r"\varphi(x) = \gamma\,(x_1^2,\ \sqrt2\,x_1 x_2,\ x_2^2)"


def show(subject: Subject) -> None:
    scene, model, machine = subject.scene, subject.model, subject.machine
    chart = partial(lift_chart, scene, model, machine)

    def draw(colours: PaletteChoice, size: tuple[float, float]) -> Picture:
        picture = draw_machine(scene, model, machine, ("boundaries", "regions"), size, colours)
        return replace(picture, legend=())  # the box beside it has one

    plane, space = st.columns((2, 3), gap="medium")
    with space:
        show_chart(chart(palette()), "lift", HEIGHT)
    with plane:
        figure = still_figure(draw(palette(), (380, HEIGHT - 200)))
        show_figure(figure, "lift-plane", HEIGHT - 160, _("The same machine in the plane"))
        if is_exact(machine.f.kernel):
            st.latex(_MAP)
            st.caption(_("This lift is exact. It sends x and −x to one place, so it suits rings and XOR around 0."))
        else:
            st.caption(
                _(
                    "The height here is the machine's own f(x), not a feature. "
                    "The kernel (γ x·z)² has a true feature space of just three dimensions."
                )
            )
            offer(_("Use that kernel"), "use-quadratic", **fresh_kernel(QUADRATIC["kernel"]) | QUADRATIC)
    with subject.toolbar:
        downloads("lift", lambda colours: partial(draw, colours), chart)
