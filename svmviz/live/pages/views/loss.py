"""The 0/1, hinge and logistic losses, with the machine's own points."""

from collections.abc import Iterator
from functools import partial

from svmviz.analysis.losses import functional_margins, hinge_loss, logistic_loss, zero_one_loss
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, words
from svmviz.live.pages.views.subject import ROW, Subject, chart_control
from svmviz.numerals import short, whole
from svmviz.picture.charts.loss import loss_chart


def show(subject: Subject) -> Iterator[Control]:
    """Yield the sum of each loss over the machine's points, and the chart."""
    margins = functional_margins(subject.model, subject.machine)
    sums = _("Summed over the {count} points: 0/1 loss {errors}, hinge loss {hinge}, logistic loss {logistic}.").format(
        count=whole(len(margins)),
        errors=whole(zero_one_loss(margins).sum()),
        hinge=short(hinge_loss(margins).sum()),
        logistic=short(logistic_loss(margins).sum()),
    )
    if subject.model.joint:
        sums += " " + _("Here f is half the difference of the two classes' scores.")
    chart_in = partial(loss_chart, subject.scene, subject.model, subject.machine)
    yield subject.toolbar([words(sums, "sums")], "loss", chart_in)
    height = min(subject.height - 1.2 * ROW, subject.context.width)
    yield chart_control(chart_in(subject.palette), "loss", height, subject.scene)
