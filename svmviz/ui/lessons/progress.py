"""What the learner has done, kept by the browser, and the address of each page of the course."""

from typing import NamedTuple

import streamlit as st

from svmviz.course.lessons import Challenge, Lesson, Step, built_in
from svmviz.ui import state
from svmviz.live.launch import launch
from svmviz.ui.lessons import own

_PREFIX = "lesson:"
_SHOWN = "lesson-shown"  # the last page, and how many edits had come from the browser by then


def course() -> list[Lesson]:
    return [*built_in(), *launch.lessons, *own.lessons()]


class Place(NamedTuple):
    """One page of a lesson: a step, or its challenge."""

    lesson: Lesson
    number: int = 0  # from 0

    @property
    def page(self) -> Step | Challenge:
        return self.lesson.pages[self.number]

    @property
    def step(self) -> str:
        """As the address writes it."""
        return self.lesson.addresses[self.number]

    @property
    def key(self) -> str:
        return f"{_PREFIX}{self.lesson.id}:{self.step}"

    def recall(self, fact: str) -> int | None:
        """The facts are "done", "answer" (a choice's number, or 0 if it was only shown) and "help"."""
        value = state.recall(f"{self.key}:{fact}")
        return value if isinstance(value, int) else None

    def remember(self, fact: str, value: int = 1) -> None:
        state.remember(f"{self.key}:{fact}", value)

    def neighbour(self, by: int) -> "Place | None":
        """The next page or the previous one, running on into other lessons."""
        everywhere = [place for lesson in course() for place in places(lesson)]
        wanted = [place.key for place in everywhere].index(self.key) + by
        return everywhere[wanted] if 0 <= wanted < len(everywhere) else None


def places(lesson: Lesson) -> list[Place]:
    return [Place(lesson, number) for number in range(len(lesson.pages))]


def finished(lesson: Lesson) -> bool:
    """Its challenge was passed; without one, its last step was done."""
    return bool(places(lesson)[-1].recall("done"))


def resume(lesson: Lesson) -> Place:
    """The first page that is not done."""
    waiting = [] if finished(lesson) else [place for place in places(lesson) if not place.recall("done")]
    return waiting[0] if waiting else Place(lesson)


def forget() -> None:
    """The attempts go too: one that was solved would finish its lesson again."""
    state.forget(_PREFIX)


def current() -> Place | None:
    """The page to show; None for the overview.

    Every edit and every press of a clicker brings the browser's address with it. If that left before our last
    move arrived there, it names the page before, and must not undo the move.
    """
    place = _addressed()
    revision, shown = st.session_state.get(_SHOWN, (state.revision(), place))
    if place and place != shown and revision != state.revision():
        go(place := shown)
    st.session_state[_SHOWN] = state.revision(), place
    return place


def _addressed() -> Place | None:
    """The page that the address names. An unknown step is taken as the first."""
    for lesson in course():
        if lesson.id == st.query_params.get("lesson"):
            return next((place for place in places(lesson) if place.step == st.query_params.get("step")), Place(lesson))
    return None


def go(place: Place | None) -> None:
    """To a page, or to the overview."""
    st.query_params.from_dict({"lesson": place.lesson.id, "step": place.step} if place else {})
    st.session_state[_SHOWN] = state.revision(), place
