"""The views of a machine's inside. Each is one module, and the panel "views.NAME".

The same panel is shown on the page Inside, beside a lesson and in present mode. It lays itself out for the width and
height that it is given. On the page Inside its query has `full`, and it then also offers downloads and other kernels.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from svmviz.i18n import N_
from svmviz.live.controls.kinds import Context, Control, group
from svmviz.live.pages.views import formulas, gram, grid_search, lift, loss, network, points, steps, sweep
from svmviz.live.pages.views.subject import Subject, with_subject


class InsideView(NamedTuple):
    title: str
    hint: str  # what to look for
    show: Callable[[Subject], Iterable[Control]]


VIEWS = {
    "formulas": InsideView(
        N_("Formulas"),
        N_("Drag a ringed point and every number changes. Drag any other, outside the margin, and none does."),
        formulas.show,
    ),
    "points": InsideView(
        N_("α and ξ"),
        N_("Only points with α > 0 shape the boundary. Click a point or a row to find it in the other."),
        points.show,
    ),
    "loss": InsideView(
        N_("Losses"),
        N_("Each dot is a point. Beyond the margin, m > 1, its hinge loss is 0, but its logistic loss is not."),
        loss.show,
    ),
    "steps": InsideView(
        N_("Solver steps"),
        N_("Each step solves for the lit points alone. The objective climbs until no KKT condition is violated."),
        steps.show,
    ),
    "sweep": InsideView(
        N_("C sweep"),
        N_("A larger C gives fewer training errors and a narrower margin. Does the cross-validated error fall too?"),
        sweep.show,
    ),
    "map": InsideView(
        N_("C × γ map"),
        N_("The best cells lie between underfitting (bottom left) and overfitting (top right). Click one to use it."),
        grid_search.show,
    ),
    "lift": InsideView(
        N_("Kernel trick"),
        N_("A boundary that is curved in the plane is a flat cut higher up. Drag the box to turn it."),
        lift.show,
    ),
    "gram": InsideView(
        N_("Gram matrix"),
        N_("This table of kernel values is all that the solver sees. Mercer's condition: no eigenvalue is negative."),
        gram.show,
    ),
    "network": InsideView(
        N_("Network"),
        N_("Each support vector is one unit, which compares itself with the input. Move the probe to feed it."),
        network.show,
    ),
}


def _panel(name: str, context: Context) -> Iterator[Control]:
    yield group("column", f"view-{name}", with_subject(context, VIEWS[name].show), look="view")


PANELS = {name: partial(_panel, name) for name in VIEWS}
