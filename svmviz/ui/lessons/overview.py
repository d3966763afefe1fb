"""The course at a glance."""

from functools import lru_cache

import streamlit as st

from svmviz.course.lessons import Lesson, built_in
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.models import model_of
from svmviz.picture.plane import draw
from svmviz.scene import Scene
from svmviz.ui.lessons import own, progress
from svmviz.ui.lessons.cards import card, thumbnail
from svmviz.ui.lessons.prose import glossary_button, warnings
from svmviz.ui.widgets import palette

_FIRST_MULTICLASS = "one-vs-one"
_PICTURE = (330, 220)
_CLUTTER = {"labels", "arrows", "probes", "width", "errors", "lost", "numbers"}


def show() -> None:
    lessons = progress.course()
    middle = [lesson.id for lesson in lessons].index(_FIRST_MULTICLASS)
    _welcome(lessons, lessons[middle])
    parts = {
        _("One machine, two classes"): range(middle),
        _("Many classes"): range(middle, len(built_in())),
        _("From your lecturer"): range(len(built_in()), len(lessons)),
    }
    waiting, untitled = [], _("Untitled lecture")
    for heading, numbers in parts.items():
        if not numbers:
            continue
        st.subheader(heading, anchor=False)
        with st.container(key=f"cards-lessons-{numbers[0]}"):
            for number in numbers:
                lesson = lessons[number]
                title = f"{number + 1}. {lesson.title.say() or untitled}"
                clicked, fill = card(f"lesson-{number}", title, lesson.summary.say(), _mark(lesson))
                if clicked:
                    progress.go(progress.resume(lesson))
                    st.rerun()
                waiting.append((lesson, fill))
    warnings(lessons)
    for lesson, fill in waiting:  # as the lesson opens: a card must not show the answer to its first question
        fill(_picture(lesson.scene_of(lesson.steps[0]), palette()))


def _welcome(lessons: list[Lesson], multiclass: Lesson) -> None:
    done = sum(map(progress.finished, lessons))
    begun = [lesson for lesson in lessons if any(place.recall("done") for place in progress.places(lesson))]
    ahead = lessons[lessons.index(begun[-1]) :] + lessons if begun else lessons
    waiting = next((lesson for lesson in ahead if not progress.finished(lesson)), None)
    words, actions = st.columns((5, 6), vertical_alignment="center")
    with words:
        st.header(_("From one line to many classes"), anchor=False)
        st.markdown(_("Predict what will happen, see it happen, then do it yourself. A lesson takes a few minutes."))
    with actions:
        with st.container(horizontal=True, horizontal_alignment="right"):
            if waiting:
                name = _("Carry on") if begun else _("Start the course")
                arguments = (progress.resume(waiting),)
                st.button(name, "begin", on_click=progress.go, args=arguments, type="primary")
            arguments = (progress.Place(multiclass),)
            st.button(_("Straight to many classes"), "short-path", on_click=progress.go, args=arguments)
            glossary_button()
            if opened := own.opener():
                progress.go(progress.Place(opened))
                st.rerun()
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="bottom"):
            count = _("{done} of {total} lessons finished").format(done=done, total=len(lessons))
            st.progress(done / len(lessons), count, width=280)
            if begun:
                with st.popover(_("Clear"), type="tertiary"):
                    st.button(_("Forget my answers and progress"), "forget", on_click=progress.forget)


def _mark(lesson: Lesson) -> str:
    if progress.finished(lesson):
        return "✓ " + _("Finished")
    done = sum(bool(place.recall("done")) for place in progress.places(lesson))
    return f"{done} / {len(lesson.pages)}" if done else ""


@lru_cache(maxsize=128)
def _picture(scene: Scene, colours: str) -> bytes:
    scene = scene.replace(view=scene.view.filling(*_PICTURE, scene.aspect), layers=scene.layers - _CLUTTER)
    try:
        return thumbnail([draw(scene, model_of(scene), _PICTURE, colours)])
    except SvmVizError:  # a lesson may well open on points that cannot be trained
        return thumbnail([draw(scene, None, _PICTURE, colours)])
