"""Compare: the same points under several sets of settings, side by side, with their numbers in a table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from svmviz.analysis.costs import counts_of, training_time
from svmviz.analysis.cross_validation import model_accuracy, why_no_cross_validation
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.live.controls.kinds import Context, Control, group, words
from svmviz.live.models import model_of
from svmviz.live.pages.content import data_table, heading, notice, prose
from svmviz.live.pages.export import FACTS, downloads
from svmviz.live.pages.structure import panel, stage, with_sidebar
from svmviz.live.pages.views.subject import chart_control, is_wide, problem_digest
from svmviz.live.pages.views.work import work_through
from svmviz.multiclass.model import Model
from svmviz.numerals import percent, short
from svmviz.picture.charts.counts import counts_chart
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.layers.areas import disagreement_share
from svmviz.picture.regions.partition import ambiguous_share
from svmviz.scene import Scene

COLUMNS = {
    "panel": N_("Panel"),
    "trained": N_("Machines trained"),
    "evaluated": N_("Evaluated per point"),
    "support": N_("Support vectors"),
    "accuracy": N_("Training accuracy"),
    "test": N_("Test accuracy"),
    "cross-validated": N_("Cross-validated accuracy"),
    "ambiguous": N_("Ambiguous share"),
    "differs": N_("Differs from the first"),
    "time": N_("Training time"),
}
# After an edit the slow numbers get this many seconds, so that they do not compete for long with the next drag.
TIME_LIMIT = 2.0
_MISSING = "–"
_PLOT_HEIGHT = 400  # pixels

_Row = dict[str, str]  # the cells of one panel, by the keys of COLUMNS


class _SlowColumn(NamedTuple):
    measure: Callable[[Scene], float]
    write: Callable[[float], str]


_SLOW_COLUMNS = {
    "time": _SlowColumn(training_time, lambda seconds: f"{short(1000 * seconds, 2)} ms"),
    "cross-validated": _SlowColumn(model_accuracy, percent),
}


def _page(context: Context) -> Iterator[Control]:
    """Yield the Compare page: the panels' settings, their planes, and the tables under them."""
    hint = _("Drag a point or the probe in any panel, and all of them follow.")
    content = [
        panel(["panels"], look="row"),
        stage(compare=True, hint=hint, controls=["panels"]),
        heading(_("The panels in numbers"), "numbers", level=3),
        panel("compare.table"),
        heading(_("With a thousand classes"), "growth", level=3),
        panel("compare.growth", remembers=FACTS),
    ]
    yield with_sidebar(context, content)


def _table(context: Context) -> Iterator[Control]:
    """Yield a table with a row for each panel, and its notes. Slow measurements come in later replies."""
    scene = context.scene
    panels = panel_scenes(scene)
    rows, refusals = _quick_rows(panels)
    trained = [index for index in range(len(panels)) if index not in refusals]
    too_few_message = why_no_cross_validation(scene.codes[scene.used]) if trained else None

    slow_columns = ["time"] if too_few_message else list(_SLOW_COLUMNS)
    cells = [(index, column) for column in slow_columns for index in trained]
    problem_id = problem_digest(scene, [problem_digest(panel_scene) for panel_scene in panels], cells)

    def measure(cell: tuple[int, str]) -> list[float]:
        index, column = cell
        return [_SLOW_COLUMNS[column].measure(panels[index])]

    work = work_through(context, problem_id, cells, measure, TIME_LIMIT)
    for (index, column), (value,) in work.results.items():
        rows[index][column] = _SLOW_COLUMNS[column].write(value)
    for index, _column in work.refusals:
        refusals[index] = _("One of its folds could not be trained, so it has no cross-validated accuracy.")

    columns = [column for column in COLUMNS if column != "test" or len(scene.test_points)]
    lines = [[row.get(column, _MISSING) for column in columns] for row in rows]
    headings = [_(COLUMNS[column]) for column in columns]
    yield data_table(headings, lines, "comparison", look="wide", spoken=_("The panels in numbers"))
    yield work.control
    yield from _notices(panels, refusals)
    method = _("An area is given as a percentage of the scene's view. Cross-validation holds out each point once.")
    yield words(too_few_message or method, "note")


def _quick_rows(panels: list[Scene]) -> tuple[list[_Row], dict[int, str]]:
    """Return a row for each panel, and the reason for each panel that could not be trained, by its index."""
    rows = [{"panel": panel_scene.title} for panel_scene in panels]
    refusals = {}
    first = None
    for index, panel_scene in enumerate(panels):
        try:
            model = model_of(panel_scene).showing(panel_scene)
            rows[index] |= _quick_figures(model, first)
        except SvmVizError as refusal:
            refusals[index] = str(refusal)
            continue
        if index == 0:
            first = model
    return rows, refusals


def _quick_figures(model: Model, first: Model | None) -> _Row:
    """Return a model's row of the table. With the `first` panel's model, add the share on which the two differ.

    The shares are of the scene's own view, so they do not depend on the window.
    """
    view = model.scene.view
    trained, fewest, most = counts_of(model)
    row = {
        "trained": _("1 programme") if model.joint else str(trained),
        "evaluated": str(most) if fewest == most else f"{fewest}–{most}",
        "support": str(len(model.support)),
        "accuracy": percent(model.accuracy),
        "ambiguous": percent(ambiguous_share(model, view)),
    }
    if model.test_accuracy is not None:
        row["test"] = percent(model.test_accuracy)
    if first:
        row["differs"] = percent(disagreement_share(first, model, view))
    return row


def _notices(panels: list[Scene], refusals: dict[int, str]) -> Iterator[Control]:
    """Yield each reason once, with the titles of all the panels that it holds for."""
    for reason in dict.fromkeys(refusals.values()):
        titles = [panels[index].title for index in sorted(refusals) if refusals[index] == reason]
        text = _("Panel {title}: {reason}").format(title=", ".join(titles), reason=reason)
        yield notice(text, "warning", name="refusal", of=reason)


def _growth(context: Context) -> Iterator[Control]:
    """Yield the chart of how each strategy's machines multiply with the classes."""
    chart_in = partial(counts_chart, len(set(context.scene.labels)))
    text = _("One-vs-one's machines are small, but their number grows as K². The legends give it at K = 1,000.")
    tools = [prose(text, "growth"), downloads(context, "machines", chart_in)]
    yield group("row", "view-tools", tools, look="view-tools")
    chart = replace(chart_in(context.palette), columns=2 if is_wide(context) else 1)
    yield chart_control(chart, "counts", chart.rows * _PLOT_HEIGHT, context.scene)


PANELS = {"page": _page, "table": _table, "growth": _growth}
