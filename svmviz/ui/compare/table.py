"""The figures of each panel of a comparison. The quick ones are shown first, and the slow ones follow."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from svmviz.analysis.costs import counts_of, training_time
from svmviz.analysis.cross_validation import model_accuracy, too_few
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.live.models import model_of
from svmviz.multiclass.model import Model
from svmviz.numerals import percent, short
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.layers.areas import disagreement
from svmviz.picture.regions.partition import partition_of
from svmviz.scene import Scene, View
from svmviz.scene.scene import problem_of
from svmviz.ui.inside.work import work_through
from svmviz.ui.widgets import plain, refuse

COLUMNS = {
    "panel": N_("Panel"),
    "trained": N_("Machines trained"),
    "asked": N_("Evaluated per point"),
    "support": N_("Support vectors"),
    "accuracy": N_("Training accuracy"),
    "test": N_("Test accuracy"),
    "held out": N_("Cross-validated accuracy"),
    "ambiguous": N_("Ambiguous share"),
    "differs": N_("Differs from the first"),
    "time": N_("Training time"),
}
# Each slow figure: how it is measured, and how it is written.
_SLOW: dict[str, tuple[Callable[[Scene], float], Callable[[float], str]]] = {
    "time": (training_time, lambda seconds: f"{short(1000 * seconds, 2)} ms"),
    "held out": (model_accuracy, percent),
}
# After an edit the slow figures get this many seconds, so that they never compete for long with the next drag.
PATIENCE = 2.0
_MISSING = "–"


def table(scene: Scene) -> None:
    """The shares are those of the scene's view."""
    panels, place = panel_scenes(scene), st.empty()
    rows, reasons = _quick_rows(panels, scene.view)
    trained = [number for number, row in enumerate(rows) if "trained" in row]
    no_folds = too_few(scene.codes[scene.used]) if trained else None
    items = [(number, name) for name in _SLOW for number in trained if not (name == "held out" and no_folds)]
    _show(place, rows)

    def measure(item: tuple[int, str]) -> float | None:
        try:
            return _SLOW[item[1]][0](panels[item[0]])
        except SvmVizError:  # a fold that cannot be trained costs its own figure, and no other
            return None

    identity = tuple(map(problem_of, panels)), tuple(items)
    for (number, name), value in work_through("compare", identity, items, measure, PATIENCE).items():
        if value is None:
            reasons[_("One of its folds could not be trained, so it has no cross-validated accuracy.")] = [number]
        else:
            rows[number][name] = _SLOW[name][1](value)
    _show(place, rows)
    for reason, numbers in reasons.items():
        titles = ", ".join(panels[number].title for number in numbers)
        refuse(_("Panel {title}: {reason}").format(title=titles, reason=reason))
    st.caption(plain(no_folds or _("Shares are of the area in view. Cross-validation holds out each point once.")))


def _quick_rows(panels: list[Scene], view: View) -> tuple[list[dict[str, str]], dict[str, list[int]]]:
    """A row for each panel; and each reason why some could not be trained, with their numbers."""
    rows = [{"panel": panel.title} for panel in panels]
    reasons: dict[str, list[int]] = {}
    first = None
    for number, panel in enumerate(panels):
        try:
            with st.spinner(_("Solving…")):
                model = model_of(panel).showing(panel)
            rows[number] |= _figures(model, first, view)
            first = first if number else model
        except SvmVizError as error:
            reasons.setdefault(str(error), []).append(number)
    return rows, reasons


def _figures(model: Model, first: Model | None, view: View) -> dict[str, str]:
    trained, fewest, most = counts_of(model)
    tested = {} if model.test_accuracy is None else {"test": percent(model.test_accuracy)}
    return tested | {
        "trained": _("1 programme") if model.joint else str(trained),
        "asked": str(most) if fewest == most else f"{fewest}–{most}",
        "support": str(len(model.support)),
        "accuracy": percent(model.accuracy),
        "ambiguous": percent(partition_of(model, view, shared=True).share()),
        "differs": percent(sum(part.area for part in disagreement(first, model, view))) if first else _MISSING,
    }


def _show(place: st.delta_generator.DeltaGenerator, rows: list[dict[str, str]]) -> None:
    names = [name for name in COLUMNS if name != "test" or any(name in row for row in rows)]
    cells = [{_(COLUMNS[name]): plain(row.get(name, _MISSING)) for name in names} for row in rows]
    place.table(pd.DataFrame(cells), border="horizontal", hide_index=True)
