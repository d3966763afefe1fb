"""All that Streamlit shows: its navigation and its theme, around the one component that holds our pages."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from svmviz.i18n import LANGUAGES, _, speaking
from svmviz.live.pages import PAGES
from svmviz.live.pages.startup import startup_data
from svmviz.modules import WEB, css
from svmviz.ui.routes import module_url

_KEY = "app"
# Inline code cannot import its neighbours, so it only fetches the real module, from the app's root.
_SHIM = """
export default async function (component) {
  const root = new URL(location.pathname.replace(/(\\/(%s))?\\/*$/, "/"), location.origin);
  const { mount } = await import(root.href + component.data.module);
  mount(component, root);
}
""" % "|".join(PAGES)  # noqa: UP031 (the braces are JavaScript's)


def main() -> None:
    """Run once when a visitor comes, and again when the page, the language or the theme changes."""
    st.set_page_config(page_title="svmviz", page_icon=WEB / "icon.svg", layout="wide")
    with speaking(_language()):
        pages = [
            st.Page(_show_nothing, title=_(page.title), url_path=name, default=name == "playground")
            for name, page in PAGES.items()
        ]
    current = st.navigation(pages, position="top")
    st.logo(WEB / "logo.svg", icon_image=WEB / "icon.svg", size="large")
    st.html(Path(__file__).with_name("shell.css"))
    component = st.components.v2.component("svmviz", js=_SHIM)
    component(key=_KEY, data=_data() | {"page": current.url_path}, on_language_change=_show_nothing)


def _show_nothing() -> None:
    """Be the body of a Streamlit page, which is empty.

    The component draws each page by itself, from the browser's address.
    """


@cache
def _data() -> dict[str, Any]:
    return {"startup": startup_data(), "css": css(), "module": module_url("hosts/streamlit.js")}


def _language() -> str:
    """Return the language that the component has told us of, or else the browser's."""
    chosen = st.session_state.get(_KEY, {}).get("language")
    wanted = chosen or (st.context.locale or "").lower().partition("-")[0]
    return wanted if wanted in LANGUAGES else "en"
