"""What surrounds every page: navigation, and the bridge to the browser's work."""

from pathlib import Path

import streamlit as st

from svmviz import i18n
from svmviz.files import from_link
from svmviz.i18n import _
from svmviz.ui import navigation, state
from svmviz.ui.components import bridge

_HERE = Path(__file__).parent


def main() -> None:
    st.set_page_config(page_title="svmviz", page_icon=_HERE / "icon.svg", layout="wide")
    arrived = bool(state.visitor().copy)
    i18n.set_language(state.language())
    if "scene" in st.query_params:
        if arrived:  # so the browser has taken it, and has removed it from its address
            del st.query_params["scene"]
        else:
            state.attempt(lambda: state.open_scene(from_link(st.query_params["scene"]), _("From a link"), again=True))
    current = st.navigation([navigation.page(name) for name in navigation.PAGES], position="top")
    st.logo(_HERE / "logo.svg", icon_image=_HERE / "icon.svg", size="large")
    st.html(_HERE / "shell.css")
    with st.container(key="corner"):
        bridge()
    if arrived:  # until then, a page could only show the wrong scene and the wrong progress
        current.run()
        with st.container(key="afterwards"):
            bridge(afterwards=True)
