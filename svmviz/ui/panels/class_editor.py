"""Renaming and removing classes. The stage's + adds them."""

from functools import partial

import streamlit as st

from svmviz.i18n import _, ngettext
from svmviz.scene import Label
from svmviz.scene.edits import remove_class, rename_class
from svmviz.scene.limits import MAX_NAME_LENGTH
from svmviz.ui import state


def show() -> None:
    scene = state.scene()
    st.caption(_("Add a class with the + above the plane. Removing one removes its points; Undo brings them back."))
    with st.container(horizontal=True, gap="medium"):
        for code, label in enumerate(scene.classes):
            count = int((scene.codes == code).sum())
            title = ngettext("Class {number}: {count} point", "Class {number}: {count} points", count)
            with st.container(horizontal=True, vertical_alignment="bottom", gap="xxsmall", width=270, wrap=False):
                bound = state.bind(f"class:{code}", str(label), partial(_rename, label))
                st.text_input(title.format(number=code + 1, count=count), max_chars=MAX_NAME_LENGTH, **bound)
                st.button(_("Remove"), key=f"remove:{code}", on_click=_remove, args=(label,))


def _rename(label: Label, name: str) -> None:
    state.set_scene(rename_class(state.scene(), label, name))


def _remove(label: Label) -> None:
    state.set_scene(remove_class(state.scene(), label))
