"""The lessons that a visitor has, what they have done of them, and the address of each page."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from svmviz.course.lessons import Challenge, Lesson, Step, built_in, open_lesson
from svmviz.errors import SvmVizError
from svmviz.live.controls.kinds import Address, Context
from svmviz.live.launch import launch

# How the names of the browser's facts begin.
PROGRESS = "lesson:"
FILES = "file:"  # the text of each lesson file that was opened
_TALK = f"{FILES}talk"  # the lecture that was last presented from My scenes
ASKING = "tab:lesson-asking"  # the page whose question is put again, although it has been answered before


@lru_cache(maxsize=16)
def _read(text: str) -> Lesson:
    return open_lesson(text.encode(), "")


def served() -> list[Lesson]:
    """Return the lessons that every visitor has."""
    return [*built_in(), *launch.lessons]


class Course:
    def __init__(self, context: Context) -> None:
        self.memory = context.memory
        self.query = context.query
        self.files = self._files()
        # A lecture may have been made from another lesson's file, and have its id. While presented, it stands alone.
        talk = self.files.get(_TALK)
        self.is_talk = "talk" in self.query and talk is not None and talk.id == self.query.get("lesson")
        self.lessons = [self.files[_TALK]] if self.is_talk else self._all_lessons()

    def _files(self) -> dict[str, Lesson]:
        """Return the lessons that the browser holds, by the names of their facts."""
        found = {}
        for name, text in self.memory.items():
            if name.startswith(FILES) and isinstance(text, str):
                with suppress(SvmVizError):  # it could be read when it was kept
                    found[name] = _read(text)
        return found

    def _all_lessons(self) -> list[Lesson]:
        by_id = {lesson.id: lesson for lesson in served()}
        for name in sorted(self.files, key=lambda name: name == _TALK):
            by_id.setdefault(self.files[name].id, self.files[name])
        return list(by_id.values())

    def places(self, lesson: Lesson) -> list["Place"]:
        return [Place(self, lesson, number) for number in range(len(lesson.pages))]

    def addressed(self) -> "Place | None":
        """Return the page that the address names. An unknown step is taken as the first."""
        for lesson in self.lessons:
            if lesson.id == self.query.get("lesson"):
                places = self.places(lesson)
                return next((place for place in places if place.step == self.query.get("step")), places[0])
        return None

    def pages_done(self, lesson: Lesson) -> int:
        return sum(place.done for place in self.places(lesson))

    def finished(self, lesson: Lesson) -> bool:
        """Return whether its challenge was passed; without one, whether its last step was done."""
        return self.places(lesson)[-1].done

    def resume(self, lesson: Lesson) -> "Place":
        """Return the first page that is not done, or the first of a finished lesson."""
        places = self.places(lesson)
        if self.finished(lesson):
            return places[0]
        return next(place for place in places if not place.done)


@dataclass(frozen=True)
class Place:
    """One page of a lesson: a step, or its challenge."""

    course: Course
    lesson: Lesson
    number: int  # from 0

    @property
    def page(self) -> Step | Challenge:
        return self.lesson.pages[self.number]

    @property
    def step(self) -> str:
        """As the address writes it."""
        return self.lesson.addresses[self.number]

    @property
    def address(self) -> Address:
        talk = {"talk": "1"} if self.course.is_talk else {}
        return Address("lessons", {"lesson": self.lesson.id, "step": self.step} | talk)

    @property
    def key(self) -> str:
        return f"{PROGRESS}{self.lesson.id}:{self.step}"

    def fact(self, name: str) -> str:
        """Return the full name of one of this page's facts: "done", "help", or the one that holds its answer."""
        return f"{self.key}:{name}"

    def recall(self, name: str) -> Any:
        return self.course.memory.get(self.fact(name))

    @property
    def done(self) -> bool:
        return bool(self.recall("done"))

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.pages) - 1

    @property
    def is_slide(self) -> bool:
        """Whether it is a lecture's step: one that has all the controls, and no question."""
        return isinstance(self.page, Step) and self.page.all_controls and not self.page.prediction

    def neighbour(self, by: int) -> "Place | None":
        """Return the next page (by = 1) or the previous one (by = -1), running on into other lessons."""
        if 0 <= self.number + by < len(self.lesson.pages):
            return Place(self.course, self.lesson, self.number + by)
        lessons = self.course.lessons
        other = [lesson.id for lesson in lessons].index(self.lesson.id) + by
        if not 0 <= other < len(lessons):
            return None
        places = self.course.places(lessons[other])
        return places[0] if by > 0 else places[-1]
