"""The Playground: the stage, and under it the numbers, the points, the classes and the texts."""

from collections.abc import Iterator

from svmviz.i18n import N_, _
from svmviz.live.controls.kinds import Address, Context, Control, group
from svmviz.live.pages.content import link
from svmviz.live.pages.structure import panel, stage, with_sidebar

_TABS = {
    N_("Confusion matrix"): ["scores.matrix"],
    N_("Table of points"): ["points"],
    N_("Classes"): ["classes"],
    N_("Test points"): ["testing"],
    N_("Titles and notes"): ["title", "x_name", "y_name", "math", "annotations"],
}
_TAB_ROW = 40  # pixels under the stage, so that the tabs are on the first screen


def _page(context: Context) -> Iterator[Control]:
    tabs = [panel(names, label=_(title)) for title, names in _TABS.items()]
    first_lesson = Address("lessons", {"lesson": "widest-margin", "step": "1"})
    invitation = link("first-lesson", _("New to SVMs? Start lesson 1 →"), first_lesson, look="primary")
    under_the_plane = group("column", "under-the-plane", [invitation, group("tabs", "details", tabs)])
    yield with_sidebar(context, [stage(hint=None, below=_TAB_ROW), under_the_plane])


PANELS = {"page": _page}
