"""Lessons: their file format, the solver's check of what they claim, and the judging of their challenges."""

from svmviz.course.lessons.lectures import Slide, lecture_toml, slides_of
from svmviz.course.lessons.model import Challenge, Lesson, Part, Step
from svmviz.course.lessons.reading import (
    built_in,
    built_in_lesson,
    lesson_files,
    load_lessons,
    open_lesson,
    read_lesson,
)

__all__ = [
    "Challenge",
    "Lesson",
    "Part",
    "Slide",
    "Step",
    "built_in",
    "built_in_lesson",
    "lecture_toml",
    "lesson_files",
    "load_lessons",
    "open_lesson",
    "read_lesson",
    "slides_of",
]
