"""What the app, or the static site, was started with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from svmviz.scene import Scene

if TYPE_CHECKING:
    from svmviz.course.lessons import Lesson


@dataclass
class Launch:
    scene: Scene | None = None  # what new visitors see first, instead of the default example
    lessons: Sequence["Lesson"] = ()  # the lecturer's own, after the built-in course
    workers: int | None = None  # processes that answer the browser; None for as many as suit
    static: bool = False  # on the static site, which has no Matplotlib and reads no spreadsheets


launch = Launch()
