"""Cards with a small picture, as the Lessons and Gallery pages show them."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

import streamlit as st

from svmviz.picture.shapes import Picture
from svmviz.ui.widgets import plain

_STYLE = Path(__file__).with_name("lessons.css")


def style() -> None:
    st.html(_STYLE)


def card(key: str, title: str, note: str = "", mark: str = "") -> tuple[bool, Callable[[bytes], None]]:
    """Whether the card was clicked, and a function that puts a PNG in it: pictures come last, being slow."""
    with st.container(key=f"card-{key}", gap=None):
        picture = st.empty()

        def show(png: bytes = b"") -> None:
            image = f'<img alt="" src="data:image/png;base64,{base64.b64encode(png).decode()}">' if png else ""
            badge = f'<span class="mark">{escape(mark)}</span>' if mark else ""
            picture.html(f'<div class="thumb">{image}{badge}</div>')

        show()
        clicked = st.button(plain(title), key=f"open-{key}", type="tertiary", width="stretch")
        if note:
            st.html(f'<p class="note">{escape(note)}</p>')
    return clicked, show


def thumbnail(pictures: Sequence[Picture]) -> bytes:
    # Matplotlib takes half a second to load, and the cards can be clicked meanwhile.
    from svmviz.export.figures import Options, export_panels

    bare = [replace(each, axes=False, legend=(), title="", credit="", x_name="", y_name="") for each in pictures]
    return export_panels(bare, "png", Options("column", dpi=120, transparent=True), columns=len(bare))
