"""Lessons: their file format, the solver's check of what they claim, and the judging of their challenges."""

from svmviz.course.lessons.model import Challenge, Lesson, Part, Step
from svmviz.course.lessons.reading import built_in, load_lessons, read_lesson

__all__ = ["Challenge", "Lesson", "Part", "Step", "built_in", "load_lessons", "read_lesson"]
