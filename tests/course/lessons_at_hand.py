"""The lessons that several test files use."""

from pathlib import Path

from svmviz.course.lessons import built_in

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.toml"
COURSE = {lesson.id: lesson for lesson in built_in()}


def edited(old, new):
    """The version-1 lesson with one passage replaced."""
    text = VERSION_1.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    return text.replace(old, new).encode()
