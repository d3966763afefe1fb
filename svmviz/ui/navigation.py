"""The pages, and the way from one to another."""

from importlib import import_module

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from svmviz.i18n import N_, _

PAGES = {
    "playground": (N_("Playground"), "scatter_plot"),
    "compare": (N_("Compare"), "view_column"),
    "inside": (N_("Inside the machine"), "manufacturing"),
    "lessons": (N_("Lessons"), "school"),
    "practice": (N_("Practice"), "edit_note"),
    "gallery": (N_("Gallery"), "photo_library"),
}


def show(name: str) -> None:
    import_module(f"svmviz.ui.pages.{name}").show()


def page(name: str) -> StreamlitPage:
    title, icon = PAGES[name]
    return st.Page(
        lambda: show(name), title=_(title), icon=f":material/{icon}:", url_path=name, default=name == "playground"
    )


def go(name: str, **query: str) -> None:
    st.switch_page(page(name), query_params=query)
