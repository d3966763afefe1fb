"""Small pieces that every page uses."""

import re
import time

import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.models import model_of
from svmviz.multiclass.model import Model
from svmviz.progress import listening
from svmviz.scene import Scene

_PATIENCE = 0.4  # seconds between reports of a solve's progress; each is also Streamlit's chance to interrupt


def plain(text: object) -> str:
    """Text that Streamlit shows literally where it expects Markdown.

    Escaping is not enough for :emoji:, arrows and bare addresses, which are found after Markdown is read,
    so an invisible word joiner breaks those up.
    """
    broken = re.sub(r"(?<=:)(?=\S)|(?<=@)|(?<=www)(?=\.)|(?<=[<>-])(?=[-=>])|(?<=~)(?==)", "\u2060", str(text))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", broken)


def refuse(error: SvmVizError | str) -> None:
    st.warning(plain(error), icon=":material/info:")


def solved(scene: Scene, quietly: bool = False) -> Model | None:
    """The scene's model; or None, with the reason shown: `quietly` where the stage already shows it."""
    place, reported = st.empty(), time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _PATIENCE:
            text = _("Training machine {number} of {total}").format(number=done + 1, total=total)
            place.progress(done / total, text if total > 1 else _("Solving…"))
            reported = time.monotonic()

    try:
        with place, st.spinner(_("Solving…")), listening(report):
            return model_of(scene)
    except SvmVizError as error:
        if quietly:
            st.caption(plain(error))
        else:
            refuse(error)
        return None
    finally:
        place.empty()


def palette() -> str:
    return "dark" if st.context.theme.type == "dark" else "light"
