"""Streamlit's file uploader, in our words and with our limit."""

import json
from pathlib import Path

import streamlit as st

from svmviz.i18n import _
from svmviz.scene.limits import MAX_FILE_BYTES

MEGABYTES = MAX_FILE_BYTES // 10**6


def word_the_uploader() -> None:
    """Call it once on a page or in a dialog that has an uploader."""
    words = {
        "choose": _("Choose a file"),
        "drop": _("Or drop it here. Up to {size} MB."),
        "refused": _("That file was not uploaded. If it is over {size} MB, keep fewer rows or columns."),
    }
    variables = "".join(
        f"--{name}: {json.dumps(text.format(size=MEGABYTES), ensure_ascii=False)};" for name, text in words.items()
    )
    rules = Path(__file__).with_name("uploader.css").read_text(encoding="utf-8")
    st.html(f"<style>:root {{{variables}}} {rules}</style>")
