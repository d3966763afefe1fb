"""The 0/1, hinge and logistic losses, with one machine's own points on the hinge."""

import numpy as np

from svmviz.analysis.losses import functional_margins, hinge_loss, logistic_loss, zero_one_loss
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.picture.charts.chart import Axis, Chart, Curves, Series
from svmviz.picture.style.looks import side_colour
from svmviz.picture.style.palette import PaletteChoice, palette_of
from svmviz.scene import Scene

_LEAST_SPAN = (-2.0, 3.0)  # of m, so that the shapes of the curves always show
_SAMPLES = 200  # along the logistic curve


def loss_chart(scene: Scene, model: Model, machine: Machine, palette: PaletteChoice = "light") -> Chart:
    """Return the three losses against m = y·f(x). Each training point is a dot at its own m and hinge loss."""
    colours = palette_of(palette)
    margins = functional_margins(model, machine)
    left = min(_LEAST_SPAN[0], 1.05 * margins.min())
    right = max(_LEAST_SPAN[1], 1.05 * margins.max())

    step_corners = np.array([left, 0.0, np.nextafter(0.0, 1.0), right])
    hinge_corners = np.array([left, 1.0, right])
    # The logistic curve bends near zero, so it gets as many samples there however wide the plot is.
    smooth = np.union1d(np.linspace(left, right, _SAMPLES), np.linspace(*_LEAST_SPAN, _SAMPLES))
    series = [
        Series(step_corners, zero_one_loss(step_corners), colours.muted, _("0/1 loss"), dash="dot"),
        Series(smooth, logistic_loss(smooth), colours.ink, _("Logistic loss log₂(1 + e⁻ᵐ)"), dash="dash"),
        Series(hinge_corners, hinge_loss(hinge_corners), colours.accent, _("Hinge loss max(0, 1 − m)")),
    ]

    sides = (1, machine.positive, _("Points with y = +1")), (-1, machine.negative, _("Points with y = −1"))
    for y, classes, name in sides:
        m = margins[machine.y == y]
        series.append(Series(m, hinge_loss(m), side_colour(scene, classes, colours), name, dash="none", dots=True))

    highest = float(max(1 - left, logistic_loss(np.array(left))))
    plot = Curves(
        title=_("What each point costs"),
        x=Axis(_("Functional margin m = y·f(x)"), span=(float(left), float(right))),
        y=Axis(_("Loss"), span=(-0.04 * highest, 1.04 * highest)),
        series=tuple(series),
        here=(1.0, ""),
    )
    return Chart((plot,), colours)
