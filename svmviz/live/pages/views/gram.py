"""The Gram matrix, its eigenvalues, and Mercer's condition."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from svmviz.analysis.gram import Gram, gram_of
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, words
from svmviz.live.pages.content import notice
from svmviz.live.pages.views.subject import ROW, Subject, chart_control
from svmviz.numerals import short
from svmviz.picture.charts.gram import MAX_ROWS, gram_chart
from svmviz.scene.edits import fresh_kernel

_STACKED_HEIGHT = 600  # pixels


def show(subject: Subject) -> Iterator[Control]:
    """Yield the matrix and its eigenvalues. A full view also says whether Mercer's condition holds."""
    scene = subject.scene
    gram = gram_of(subject.model, subject.machine)
    chart_in = partial(gram_chart, scene, gram)
    chart = replace(chart_in(subject.palette), columns=2 if subject.wide else 1)
    if not subject.full:
        yield chart_control(chart, "gram", subject.height, scene)
        return

    yield subject.toolbar([_verdict(gram), _other_kernel(subject, gram)], "gram", chart_in)
    yield chart_control(chart, "gram", subject.height - 2 * ROW if subject.wide else _STACKED_HEIGHT, scene)
    count = len(subject.machine.y)
    if count > MAX_ROWS:
        text = _("Of the machine's {count} points, {drawn} are drawn, and the eigenvalues are those of {used}.")
        yield words(text.format(count=count, drawn=MAX_ROWS, used=len(gram.rows)), "sampled")


def _verdict(gram: Gram) -> Control:
    """Return a notice that says whether Mercer's condition holds, with counts of the eigenvalues."""
    values = gram.eigenvalues
    if gram.mercer:
        text = _(
            "Mercer's condition holds on these points. Positive eigenvalues: {positive}; zero: {zero}; negative: none."
        )
        return notice(text.format(positive=(values > 0).sum(), zero=(values == 0).sum()), "right", "verdict")
    text = _("Mercer's condition fails, so no feature space exists. Negative eigenvalues: {count}, down to {least}.")
    return notice(text.format(count=(values < 0).sum(), least=short(values[-1])), "warning", "verdict")


def _other_kernel(subject: Subject, gram: Gram) -> Control:
    """Return a button for a kernel that gives the opposite verdict."""
    if gram.mercer:
        # With a negative coef0 and the usual γ, even K(x, x) is negative for points near the origin.
        return subject.offer("use-sigmoid", _("Break it with a sigmoid"), **fresh_kernel("sigmoid", coef0=-1.0))
    return subject.offer("use-rbf", _("Mend it with the RBF kernel"), **fresh_kernel("rbf"))
