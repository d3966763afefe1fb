"""What C does to the errors, the support vectors, the margin, the capacity and the solver's work."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from svmviz.analysis.cross_validation import why_no_cross_validation
from svmviz.analysis.sweep import SMO_BUDGET, ClassifierSweep, Measures, Sweep
from svmviz.analysis.tuning import SWEPT_C, best_cell, trial_scene
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, words
from svmviz.live.pages.views.scoring import has_several_machines, scores_one_machine, scoring_choice, sweep_of
from svmviz.live.pages.views.subject import ROW, Subject, chart_control, problem_digest
from svmviz.live.pages.views.work import work_through
from svmviz.numerals import short, whole
from svmviz.picture.charts.sweep import sweep_chart

_NOTES_HEIGHT = 56  # pixels
_STACKED_PLOT_HEIGHT = 210


def show(subject: Subject) -> Iterator[Control]:
    """Yield the plots against C. Beside a lesson there is room only for the two plots of errors."""
    scene = subject.scene
    sweep = sweep_of(subject)
    about = problem_digest(
        trial_scene(scene, 1.0, scene.settings.gamma),
        (scene.test_points.tobytes(), scene.test_labels),
        (subject.machine.name, scores_one_machine(subject)),
    )
    measure = sweep.measure if subject.full else ClassifierSweep(subject.model, subject.machine).measure_errors
    work = work_through(subject.context, about, SWEPT_C, measure)
    measured = [Measures._make(numbers) for numbers in work.results.values()]
    tools = [*scoring_choice(subject), work.control]
    if not measured:
        yield subject.toolbar(tools, "sweep")
        if len(work.refusals) == len(SWEPT_C):
            raise SvmVizError(work.refusals[SWEPT_C[0]])
        return

    best = _best_C(measured)
    if subject.full and best and not work.running and not scores_one_machine(subject):
        tools.append(subject.offer("use-best", _("Use the best: C = {C}").format(C=short(best, 2)), C=best))
    mixed = has_several_machines(subject) and not scores_one_machine(subject)
    chart_in = partial(sweep_chart, measured, scene.settings.C, machine=subject.machine.caption if mixed else "")
    yield subject.toolbar(tools, "sweep", chart_in)

    chart = chart_in(subject.palette)
    if not subject.full:
        errors = replace(chart, plots=chart.plots[:2], columns=2 if subject.wide else 1)
        yield chart_control(errors, "sweep", subject.height - ROW, scene)
        return
    if subject.wide:
        yield chart_control(chart, "sweep", subject.height - ROW - _NOTES_HEIGHT, scene)
    else:
        yield chart_control(replace(chart, columns=1), "sweep", len(chart.plots) * _STACKED_PLOT_HEIGHT, scene)
    yield words(" ".join(_notes(subject, sweep, measured, refused=list(work.refusals))), "notes")


def _notes(
    subject: Subject, sweep: Sweep | ClassifierSweep, measured: list[Measures], refused: list[float]
) -> list[str]:
    """Return the sentences under the plots. `refused` lists the values of C at which nothing could be trained."""
    best = _best_C(measured)
    notes = [_("The dotted line is the scene's C.")]
    if reason := why_no_cross_validation(sweep.y):
        notes.append(reason)
    elif best:
        notes.append(_("Cross-validation finds its lowest error at C = {C}.").format(C=short(best, 2)))
    if not subject.model.joint:
        notes += _notes_on_the_machine(sweep, measured)
    unsolved = [measures.C for measures in measured if not measures.converged] + refused
    if unsolved:
        message = _("At C = {C} the solver fell short of the optimum; try standardizing.")
        notes.append(message.format(C=short(min(unsolved), 2)))
    return notes


def _best_C(measured: list[Measures]) -> float | None:
    """Return the C with the lowest cross-validated error, chosen as `tune` chooses it. None if there are no folds."""
    accuracies = {
        (measures.C, 1.0): 1 - measures.held_out_error
        for measures in measured
        if not math.isnan(measures.held_out_error)
    }
    return best_cell(accuracies)[0] if accuracies else None


def _notes_on_the_machine(sweep: Sweep | ClassifierSweep, measured: list[Measures]) -> Iterator[str]:
    """Yield sentences that explain the plot of the capacity, and any values that are missing or cut short."""
    if math.isnan(sweep.squared_radius):
        yield _("This kernel breaks Mercer's condition here, so there is no feature space, and no capacity to plot.")
    else:
        yield _("The bound: test error ≤ the share of points with y·f < 1, plus a term that grows with R²‖w‖²/n.")
        message = _("R = {radius} is the radius of the smallest ball around the points in feature space.")
        yield message.format(radius=short(math.sqrt(sweep.squared_radius)))
    if any(math.isnan(measures.width) for measures in measured):
        yield _("Where ‖w‖² is not positive, the margin has no width.")
    if not all(measures.smo_finished for measures in measured):
        yield _("SMO is stopped after {count} steps.").format(count=whole(SMO_BUDGET))
