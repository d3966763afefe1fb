"""The confusion matrices of the training points and of the test points."""

from html import escape

import streamlit as st

from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.numerals import percent, whole
from svmviz.picture.style.looks import look_of
from svmviz.ui import state
from svmviz.ui.widgets import solved


def show() -> None:
    if model := solved(scene := state.scene(), quietly=True):
        with st.container(horizontal=True, gap="large"):
            for test in (False, True) if len(scene.test_points) else (False,):
                st.html(confusion_table(model.showing(scene), test), width="content")


def confusion_table(model: Model, test: bool = False) -> str:
    """Each cell is tinted by its share of its row, and those off the diagonal stand out in bold."""
    counts, names = model.confusion(test), [escape(str(label)) for label in model.classes]
    right, total = counts.trace(), len(model.test_y) if test else counts.sum()
    summary = (
        _("{right} of {total} test points are given their own class: {accuracy}.")
        if test
        else _("{right} of {total} training points are given their own class: {accuracy}.")
    ).format(right=whole(right), total=whole(total), accuracy=percent(right / total))
    if unseen := total - counts.sum():
        summary += "<br>" + _("Of a class with no training points, and so wrong: {count}.").format(count=whole(unseen))
    corner = _("is ↓, given →")
    rows = [f"<tr><th>{corner}</th>" + "".join(f'<th scope="col">{name}</th>' for name in names) + "</tr>"]
    for i, row in enumerate(counts):
        colour = look_of(model.scene, model.scene.classes.index(model.classes[i])).colour
        cells = [
            f'<td class="{"wrong" if count and i != j else ""}" '
            f'style="background: {colour}{round(24 + 70 * count / row.sum()) if count else 0:02x}">{count}</td>'
            for j, count in enumerate(row.tolist())
        ]
        rows.append(f'<tr><th scope="row">{names[i]}</th>{"".join(cells)}</tr>')
    return f'<div class="confusion" tabindex="0"><p>{summary}</p><table>{"".join(rows)}</table></div>'
