"""The Gram matrix, its eigenvalues, and Mercer's condition."""

from functools import partial

import streamlit as st

from svmviz.analysis.gram import Gram, gram_of
from svmviz.i18n import _
from svmviz.numerals import short
from svmviz.picture.charts.gram import MAX_ROWS, gram_chart
from svmviz.scene.edits import fresh_kernel
from svmviz.ui.inside.figures import downloads, show_chart
from svmviz.ui.inside.subject import HEIGHT, Subject, offer
from svmviz.ui.widgets import palette


def show(subject: Subject) -> None:
    scene, gram = subject.scene, gram_of(subject.model, subject.machine)
    chart = partial(gram_chart, scene, gram)
    with st.container(horizontal=True, vertical_alignment="center"):
        _verdict(gram)
        if gram.mercer:
            # With a negative coef0 and the usual γ, K(x, x) itself is negative for points near the origin.
            offer(_("Break it with a sigmoid"), "use-sigmoid", **fresh_kernel("sigmoid", coef0=-1.0))
        else:
            offer(_("Mend it with the RBF kernel"), "use-rbf", **fresh_kernel("rbf"))
    show_chart(chart(palette()), "gram", HEIGHT - 80)
    if len(subject.machine.y) > MAX_ROWS:
        text = _("Of the machine's {count} points, {drawn} are drawn, and the eigenvalues are those of {used}.")
        st.caption(text.format(count=len(subject.machine.y), drawn=MAX_ROWS, used=len(gram.rows)))
    with subject.toolbar:
        downloads("gram", chart)


def _verdict(gram: Gram) -> None:
    values = gram.eigenvalues
    if gram.mercer:
        text = _(
            "Mercer's condition holds on these points. Positive eigenvalues: {positive}; zero: {zero}; negative: none."
        )
        st.success(text.format(positive=(values > 0).sum(), zero=(values == 0).sum()), icon=":material/check:")
    else:
        text = _(
            "Mercer's condition fails, so no feature space exists. Negative eigenvalues: {count}, down to {least}."
        )
        st.error(text.format(count=(values < 0).sum(), least=short(values[-1])), icon=":material/close:")
