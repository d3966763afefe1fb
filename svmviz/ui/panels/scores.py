"""The confusion matrix of the training points."""

from html import escape

import streamlit as st

from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.numerals import percent
from svmviz.picture.palette import PALETTES
from svmviz.ui import state
from svmviz.ui.widgets import solved


def show() -> None:
    if model := solved(state.scene(), quietly=True):
        st.html(confusion_table(model))


def confusion_table(model: Model) -> str:
    """Each cell is tinted by its share of its row, and those off the diagonal stand out in bold."""
    counts, names = model.confusion(), [escape(str(label)) for label in model.classes]
    summary = _("{right} of {total} training points are given their own class: {accuracy}.").format(
        right=counts.trace(), total=counts.sum(), accuracy=percent(model.accuracy)
    )
    corner = _("is ↓, given →")
    rows = [f"<tr><th>{corner}</th>" + "".join(f'<th scope="col">{name}</th>' for name in names) + "</tr>"]
    for i, row in enumerate(counts):
        colour = PALETTES["light"].colours[model.scene.classes.index(model.classes[i])]
        cells = [
            f'<td class="{"wrong" if count and i != j else ""}" '
            f'style="background: {colour}{round(24 + 70 * count / row.sum()) if count else 0:02x}">{count}</td>'
            for j, count in enumerate(row.tolist())
        ]
        rows.append(f'<tr><th scope="row">{names[i]}</th>{"".join(cells)}</tr>')
    return f'<div class="confusion" tabindex="0"><p>{summary}</p><table>{"".join(rows)}</table></div>'
