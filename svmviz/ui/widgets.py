"""Small pieces that every page uses."""

import re
import time

import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.scene import Scene
from svmviz.ui.models import model_of

_PATIENCE = 0.4  # seconds before a solve shows its progress


def plain(text: object) -> str:
    """Text that Streamlit shows literally where it expects Markdown.

    Escaping is not enough for :emoji:, arrows and bare addresses, which are found after Markdown is read,
    so an invisible word joiner breaks those up.
    """
    broken = re.sub(r"(?<=:)(?=\S)|(?<=@)|(?<=www)(?=\.)|(?<=[<>-])(?=[-=>])|(?<=~)(?==)", "\u2060", str(text))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", broken)


def refuse(error: SvmVizError | str) -> None:
    st.warning(plain(error), icon=":material/info:")


def solved(scene: Scene) -> Model | None:
    """The scene's model; or None, with the reason shown."""
    place, began = st.empty(), time.monotonic()

    def report(done: int, total: int) -> None:
        if time.monotonic() - began > _PATIENCE:
            place.progress(done / total, _("Training machine {number} of {total}").format(number=done + 1, total=total))

    try:
        with place, st.spinner(_("Solving…")):
            return model_of(scene, report)
    except SvmVizError as error:
        refuse(error)
        return None
    finally:
        place.empty()


def palette() -> str:
    return "dark" if st.context.theme.type == "dark" else "light"
