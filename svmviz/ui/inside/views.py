"""The views, in the order of the menu. A view's key is its address: /inside?view=gram."""

from collections.abc import Callable
from typing import NamedTuple

from svmviz.i18n import N_
from svmviz.ui.inside import beat, formulas, gram, grid_search, lift, network, points, steps, sweep
from svmviz.ui.inside.subject import Subject


class Tab(NamedTuple):
    name: str
    show: Callable[[Subject], None]
    lead: str  # what to look for
    tunable: bool = True  # whether the page offers C and γ; not if the view has its own, or no use for them


VIEWS = {
    "formulas": Tab(
        N_("Formulas"),
        formulas.show,
        N_("Drag a ringed point and every number changes. Drag any other, outside the margin, and none does."),
        tunable=False,
    ),
    "points": Tab(
        N_("α and ξ"),
        points.show,
        N_("Only points with α > 0 hold the boundary up. Click a point or tick a row to find it in the other."),
    ),
    "beat": Tab(
        N_("Beat the SVM"),
        beat.show,
        N_("Drag the two handles until the empty street around your line is as wide as you can make it."),
        tunable=False,
    ),
    "steps": Tab(
        N_("Solver steps"),
        steps.show,
        N_("Each step solves for the lit points alone. The objective climbs until no KKT condition is violated."),
    ),
    "sweep": Tab(
        N_("C sweep"),
        sweep.show,
        N_("A larger C buys fewer training errors with a narrower margin. Does the held-out error follow?"),
    ),
    "map": Tab(
        N_("C × γ map"),
        grid_search.show,
        N_("Look for a ridge between too smooth (bottom left) and too wiggly (top right). Click a cell to use it."),
    ),
    "lift": Tab(
        N_("Kernel trick"),
        lift.show,
        N_("A boundary that is curved in the plane is a flat cut higher up. Drag the box to turn it."),
    ),
    "gram": Tab(
        N_("Gram matrix"),
        gram.show,
        N_("This table of kernel values is all that the solver sees. Mercer's condition: no eigenvalue is negative."),
    ),
    "network": Tab(
        N_("Network"),
        network.show,
        N_("Each support vector is one unit, which compares itself with the input. Move the probe to feed it."),
    ),
}
