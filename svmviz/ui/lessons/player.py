"""One page of a lesson: its sentences on the left, and its live scene on the right."""

from collections.abc import Sequence
from html import escape
from typing import Any

import streamlit as st

from svmviz.course.lessons import Challenge, Part, Step, built_in
from svmviz.course.lessons.model import CHOICES, SLIDERS, TOOLS, numbers
from svmviz.course.lessons.working import SHEETS
from svmviz.i18n import LANGUAGES, _, speaking
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of
from svmviz.ui import state
from svmviz.ui.components import controls, stage
from svmviz.live.launch import launch
from svmviz.ui.lessons import beside, challenge, lecture, prediction, progress
from svmviz.ui.lessons.progress import Place
from svmviz.ui.lessons.prose import glossary_button, prose, warnings
from svmviz.ui.widgets import plain


def show(place: Place) -> None:
    page, parts = place.page, _parts(place)
    start = place.lesson.scene_of(*parts)
    starts = {code: speaking(code)(place.lesson.scene_of)(*parts) for code in LANGUAGES}
    # An attempt outlasts a change of language, but not a change that a lecturer makes to the scene.
    slot = lecture.slot_of(place) if lecture.is_slide(place) else f"{place.key}:{len(parts)}"
    scene = state.open_slot(slot, start, state.digest(starts["en"]))
    start = next((each for each in (start, *starts.values()) if each.classes == scene.classes), start)
    with st.container(key="lesson", horizontal=True, gap="medium"):
        with st.container(key="lesson-words", gap="small"):
            heading = st.container(gap="xsmall")
            caption = _words(place, slot, start)
            if isinstance(page, Step) and any(part.text.placeholders for part in parts) and _moved(start, scene):
                st.caption(_("The numbers above describe the scene before you changed it."))
            if scene.credit:
                st.caption(plain(scene.credit))
            warnings([place.lesson])
            _footer(place, slot, start)
            with heading:  # last, so that it shows what has just been done
                _heading(place)
        with st.container(key="lesson-scene"):
            _scene(place, slot, parts, caption)


def _parts(place: Place) -> list[Part]:
    """The page, and what it has gone on to show: the outcome of its prediction, or its solution."""
    page = place.page
    if isinstance(page, Challenge):
        return [page, page.solution] if challenge.solution_shown(place) else [page]
    return [page, page.prediction] if page.prediction and prediction.revealed(place) else [page]


def _asking(place: Place) -> bool:
    return isinstance(place.page, Step) and place.page.prediction is not None and not prediction.revealed(place)


def _moved(start: Scene, scene: Scene) -> bool:
    same_aids = start.probes.tolist() == scene.probes.tolist() and start.lines.tolist() == scene.lines.tolist()
    return not same_aids or problem_of(start) != problem_of(scene)


def _offered(place: Place, among: Sequence[str]) -> list[str]:
    """Settings wait until the learner has made a prediction: they would give its answer away."""
    return [] if _asking(place) else [name for name in among if name in place.page.controls]


def _words(place: Place, slot: str, start: Scene) -> str:
    """Returns the caption for present mode."""
    page = place.page
    title, text = page.title.say(numbers(page)), page.text.say(numbers(page))
    st.html(f'<h2 class="step-title">{escape(title)}</h2>')
    prose(text, literal=page.text.literal)
    if isinstance(page, Challenge):
        choices = _offered(place, CHOICES)
        controls(choices, slot, layout="row" if len(choices) > 1 else "column", key="lesson-controls")
        return "\n".join([text, challenge.show(place, page, start, state.scene(slot))])
    if not _asking(place):
        place.remember("done")
    question = prediction.show(place, page, page.prediction) if page.prediction else ""
    controls(lecture.CONTROLS if lecture.is_slide(place) else _offered(place, CHOICES), slot, key="lesson-controls")
    return "\n".join([text, question]) if _asking(place) else question or text


def _heading(place: Place) -> None:
    lesson = place.lesson
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        st.button(
            _("All lessons"), "overview", on_click=progress.go, args=(None,), type="tertiary", icon=":material/apps:"
        )
        glossary_button(quiet=True)
    number = [each.id for each in progress.course()].index(lesson.id) + 1
    name = _("Lesson {number}: {title}").format(number=number, title=lesson.title.say())
    st.html(f'<p class="lesson-title">{escape(name)}</p>')
    with st.container(key="dots", horizontal=True, gap="xxsmall"):
        for each in progress.places(lesson):
            label = _("Challenge") if isinstance(each.page, Challenge) else str(each.number + 1)
            st.button(
                label + (" ✓" if each.recall("done") else ""),
                f"dot-{each.step}",
                on_click=progress.go,
                args=(each,),
                type="primary" if each.number == place.number else "secondary",
            )


def _footer(place: Place, slot: str, start: Scene) -> None:
    before, after = place.neighbour(-1), place.neighbour(1)
    last = place.number == len(place.lesson.pages) - 1
    with st.container(key="lesson-footer", horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
        st.button(_("Back"), "back", on_click=progress.go, args=(before,), icon=":material/arrow_back:")
        st.button(
            _("Start again"),
            "reset",
            on_click=_reset,
            args=(place, slot, start),
            type="tertiary",
            icon=":material/replay:",
            disabled=state.scene(slot) == start and not prediction.revealed(place),
        )
        st.button(
            _("Next") if not last else _("Next lesson") if after else _("Finish"),
            "next",
            on_click=progress.go,
            args=(after,),
            type="primary" if place.recall("done") else "secondary",
            icon=":material/arrow_forward:",
            icon_position="right",
        )


def _reset(place: Place, slot: str, start: Scene) -> None:
    """First the scene is put back; if it is as it was, the question is asked again."""
    if state.scene(slot) == start:
        prediction.ask_again(place)
    state.restart(slot)


def _scene(place: Place, slot: str, parts: list[Part], caption: str) -> None:
    """The stage keeps its place among the elements on every page, or present mode would end with the step."""
    view, given = parts[-1].beside or parts[0].beside, place.page.controls
    step, scene = place.page if isinstance(place.page, Step) else None, state.scene(slot)
    options: dict[str, Any] = {
        "side": view == "why" or view in SHEETS,
        "working": view if view in SHEETS else None,
        # A challenge has measures of its own, and before a prediction these words could give it away.
        "status": bool(step and not _asking(place) and (len(scene.classes) > 2 or len(scene.test_points))),
        "notes": bool(not step or (step.notes and not _asking(place))),
        "tools": [name for name in TOOLS if name in given and name != "probe"],
        "sliders": _offered(place, SLIDERS),
        "controls": _offered(place, CHOICES),
        "caption": caption,
        "staged": bool(step and step.staged),
        "addressed": place.lesson in (*built_in(), *launch.lessons),
    }
    with st.container(key="lesson-row", horizontal=True):
        with st.container(key="lesson-stage"):
            options = lecture.options(place) if lecture.is_slide(place) else options
            stage(slot, key="lesson-stage-component", on_step=lambda by: _present(place, by), **options)
        if view in beside.VIEWS:
            with st.container(key="lesson-beside", width=beside.VIEWS[view].width, gap="xsmall"):
                beside.show(view, slot)


def _present(place: Place, by: int) -> None:
    """Forward shows a question and then its answer, even if it was answered in a rehearsal."""
    if by > 0 and _asking(place):
        prediction.reveal(place)
    elif by < 0 and prediction.revealed(place):
        prediction.ask_again(place)
    elif neighbour := place.neighbour(by):
        if lecture.is_slide(place) and neighbour.lesson is not place.lesson:
            return  # a lecture does not run on into the course
        progress.go(neighbour)
        if by > 0:
            prediction.ask_again(neighbour)
