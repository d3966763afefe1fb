"""A table in which to type exact coordinates."""

import hashlib

import pandas as pd
import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import Scene
from svmviz.ui import state
from svmviz.ui.widgets import refuse


def show() -> None:
    scene = state.scene()
    names = [str(label) for label in scene.classes]
    table = pd.DataFrame({"x": scene.points[:, 0], "y": scene.points[:, 1]})
    table["class"] = pd.Series([str(label) for label in scene.labels], dtype=object)
    # The editor keeps edits relative to the rows it was given, so other rows need another editor.
    key = "points:" + hashlib.sha256(scene.points.tobytes() + repr((scene.labels, names)).encode()).hexdigest()
    st.caption(_("Type in a cell, add a row at the bottom, or select rows and press Delete."))
    columns = {
        "x": st.column_config.NumberColumn(scene.x_name or "x", format="%.10g"),
        "y": st.column_config.NumberColumn(scene.y_name or "y", format="%.10g"),
        "class": st.column_config.SelectboxColumn(_("Class"), options=names, default=next(iter(names), None)),
    }
    edited = st.data_editor(table, width=560, column_config=columns, num_rows="dynamic", key=key, hide_index=True)
    try:
        typed = with_rows(scene, edited)
    except SvmVizError as refusal:
        refuse(refusal)
        return
    if typed != scene:
        state.set_scene(typed)
        st.rerun()


def with_rows(scene: Scene, rows: pd.DataFrame) -> Scene:
    """The scene with these points. Nothing changes until every row is complete."""
    for number, incomplete in enumerate(rows.isna().any(axis=1), 1):
        if incomplete:
            message = _("Row {number} needs an x, a y and a class. Fill it in or delete it, and the plane will follow.")
            raise SvmVizError(message.format(number=number))
    return scene.replace(points=rows[["x", "y"]], labels=rows["class"], classes=scene.classes)
