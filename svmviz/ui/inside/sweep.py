"""What C does to the margin, the errors, the support vectors, the capacity and the solver's work."""

import math
from collections.abc import Iterator
from functools import partial

import streamlit as st

from svmviz.analysis.cross_validation import too_few
from svmviz.analysis.sweep import SMO_BUDGET, SWEPT_C, Measures, Sweep
from svmviz.i18n import _
from svmviz.numerals import short, whole
from svmviz.picture.charts.sweep import sweep_chart
from svmviz.ui.inside.figures import downloads, show_chart
from svmviz.ui.inside.subject import HEIGHT, Subject
from svmviz.ui.inside.work import kept, work_through
from svmviz.ui.widgets import palette, plain


def swept(subject: Subject) -> tuple[Sweep, list[Measures]]:
    """With the measures so far."""
    scene = subject.scene
    identity = subject.identity(C=1, solver="auto"), scene.test_points.tobytes(), scene.test_labels
    sweep = kept("sweeper", identity, lambda: Sweep(subject.model.showing(scene), subject.machine))
    return sweep, list(work_through("sweep", identity, SWEPT_C, sweep.measure).values())


def show(subject: Subject) -> None:
    sweep, measured = swept(subject)
    if not measured:
        return
    chart = partial(sweep_chart, measured, subject.scene.settings.C)
    show_chart(chart(palette()), "sweep", HEIGHT - 50)
    st.caption(plain(" ".join(_notes(sweep, measured))))
    with subject.toolbar:
        downloads("sweep", chart)


def _notes(sweep: Sweep, measured: list[Measures]) -> Iterator[str]:
    yield _("The dotted line is the scene's C.")
    if reason := too_few(sweep.y):
        yield reason
    else:
        best = min(measured, key=lambda each: each.held_out_error)
        yield _("Cross-validation finds its lowest error at C = {C}.").format(C=short(best.C, 2))
    if math.isnan(sweep.squared_radius):
        yield _("This kernel breaks Mercer's condition here, so there is no feature space, and no capacity to plot.")
    else:
        radius = short(math.sqrt(sweep.squared_radius))
        yield _("R = {radius} is the radius of the smallest ball around the points in feature space.").format(
            radius=radius
        )
    if any(math.isnan(each.width) for each in measured):
        yield _("Where ‖w‖² is not positive, the margin has no width.")
    if not all(each.smo_finished for each in measured):
        yield _("SMO is stopped after {count} steps.").format(count=whole(SMO_BUDGET))
    if unsolved := [each.C for each in measured if not each.converged]:
        yield _("At C = {C} the solver fell short of the optimum; try standardizing.").format(C=short(unsolved[0], 2))
