"""Lessons: the overview, or the page of a lesson that the address names."""

from collections.abc import Iterator

from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control
from svmviz.live.pages.content import notice
from svmviz.live.pages.lessons import overview, player, texts
from svmviz.live.pages.lessons.course import Course
from svmviz.scene.values import quoted


def _page(context: Context) -> Iterator[Control]:
    """Yield the lesson's step that the address names, or else the list of all lessons."""
    course = Course(context)
    if place := course.addressed():
        yield from player.frame(place)
        return
    if name := context.query.get("lesson"):
        yield notice(_("There is no lesson {name} here. Choose one below.").format(name=quoted(name)), "warning")
    yield from overview.overview(course)


PANELS = {"page": _page, "step": player.step, "picture": overview.card_picture, "glossary": texts.glossary}
