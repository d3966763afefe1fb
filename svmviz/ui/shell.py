"""What surrounds every page: navigation, language, and the link to the browser's saved work."""

from pathlib import Path

import streamlit as st

from svmviz import i18n
from svmviz.i18n import _
from svmviz.ui import navigation, state
from svmviz.ui.stage.component import keeper
from svmviz.ui.widgets import plain

_HERE = Path(__file__).parent


def main() -> None:
    st.set_page_config(page_title="svmviz", page_icon=_HERE / "icon.svg", layout="wide")
    state.begin()
    current = st.navigation([navigation.page(name) for name in navigation.PAGES], position="top")
    st.logo(_HERE / "logo.svg", icon_image=_HERE / "icon.svg", size="large")
    st.html(_HERE / "shell.css")
    with st.container(key="corner"):
        keeper()
        st.segmented_control(
            _("Language"),
            list(i18n.LANGUAGES),
            format_func=i18n.LANGUAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **state.bind("language", i18n.language(), lambda code: state.remember("language", code), "default"),
        )
        _show_refusals()
    current.run()
    with st.container(key="afterwards"):
        keeper(afterwards=True)
        _show_refusals()


def _show_refusals() -> None:
    refusals = state.desk().refusals
    while refusals:
        st.toast(plain(refusals[0]), icon=":material/info:", duration="long")
        del refusals[0]
