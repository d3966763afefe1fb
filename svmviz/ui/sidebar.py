"""The sidebar that the playground and the pages behind it share."""

import streamlit as st

from svmviz.ui import dialogs
from svmviz.ui.components import controls


def sidebar() -> None:
    with st.sidebar:
        controls(["example", "settings", "aspect", "layers", "advanced"], layout="column sidebar")
        dialogs.buttons()
    dialogs.show_open_one()
