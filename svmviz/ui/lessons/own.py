"""Lesson files that the visitor's browser holds: those opened here, and the lecture that was last presented."""

from contextlib import suppress
from functools import lru_cache

import streamlit as st

from svmviz.course.lessons import Lesson, built_in, open_lesson
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.ui import state
from svmviz.live.launch import launch
from svmviz.ui.uploader import MEGABYTES, word_the_uploader
from svmviz.ui.widgets import plain, refuse

_PREFIX = "file:"


@lru_cache(maxsize=16)
def _read(text: str) -> Lesson:
    return open_lesson(text.encode(), "")


def _served() -> set[str]:
    return {lesson.id for lesson in (*built_in(), *launch.lessons)}


def _held() -> dict[str, Lesson]:
    """By their keys in the browser's memory."""
    found = {}
    for key, text in state.recall_all(_PREFIX).items():
        with suppress(SvmVizError):  # it could be read when it was kept
            found[key] = _read(text)
    return found


def lessons() -> list[Lesson]:
    served = _served()
    return list({lesson.id: lesson for lesson in _held().values() if lesson.id not in served}.values())


def opener() -> Lesson | None:
    """A button for opening and removing lesson files. Returns one that has just been opened."""
    with st.popover(_("Open a lesson file")):
        word_the_uploader()
        label = _("A lesson or a lecture that you were given, ending in .toml. It stays in this browser.")
        file = st.file_uploader(label, key="lesson-file", max_upload_size=MEGABYTES)
        for key, held in _held().items():
            remove = plain(_("Remove {name}").format(name=held.title.say() or _("Untitled lecture")))
            st.button(remove, key, on_click=state.remember, args=(key, None), type="tertiary")
        if not file:
            return None
        try:
            lesson = open_lesson(file.getvalue(), file.name)
        except SvmVizError as refusal:
            refuse(refusal)
            return None
        if lesson.id in _served() and lesson not in (*built_in(), *launch.lessons):
            refuse(_("This server has another lesson with the id {name}. Change the file's id.").format(name=lesson.id))
            return None
        state.remember(_PREFIX + lesson.id, file.getvalue().decode("utf-8-sig"))
        return lesson
