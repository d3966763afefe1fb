"""The Open, Export and Share dialogs. One stays open until it is closed, whatever else reruns the page."""

from importlib import import_module
from typing import Literal

import streamlit as st

from svmviz.i18n import N_, _

# Each dialog's module, whose `show` draws its body, with its title and width.
_DIALOGS: dict[str, tuple[str, Literal["medium", "large"]]] = {
    "data_dialog": (N_("Open"), "large"),
    "export_dialog": (N_("Export"), "large"),
    "share_dialog": (N_("Share"), "medium"),
}


def buttons() -> None:
    with st.container(horizontal=True, gap="xxsmall", wrap=False):
        for name, (title, _width) in _DIALOGS.items():
            st.button(_(title), key=name, width="stretch", on_click=st.session_state.update, args=({"dialog": name},))


def show_open_one() -> None:
    if name := st.session_state.get("dialog"):
        title, width = _DIALOGS[name]
        body = import_module(f"svmviz.ui.{name}").show
        st.dialog(_(title), width=width, on_dismiss=_forget)(body)()


def close() -> None:
    _forget()
    st.rerun()


def _forget() -> None:
    st.session_state.pop("dialog", None)
