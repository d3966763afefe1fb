"""A lecture as the browser holds it: to and from a lesson file, and as slides."""

import base64
from typing import Any

from svmviz.course.lessons import Slide, lecture_toml, open_lesson, read_lesson, slides_of
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.launch import launch
from svmviz.live.messages import LectureMessage
from svmviz.live.models import model_of
from svmviz.scene import from_dict, to_dict


def _slides(message: LectureMessage) -> list[Slide]:
    """Return the slides of the lecture in the message, with each scene checked."""
    return [
        Slide(
            scene=from_dict(slide.scene),
            title=slide.title,
            caption=slide.caption,
            staged=slide.staged,
            formulas=tuple(slide.formulas),
            beside=slide.beside,
            text_only=slide.text_only,
            id=slide.id,
        )
        for slide in message.lecture.slides
    ]


def lesson_file(message: LectureMessage) -> dict[str, Any]:
    """Return the text of the lecture's lesson file, and that lesson's id."""
    text = lecture_toml(message.lecture.title, _slides(message))
    return {"text": text, "lesson": read_lesson(text.encode(), "").id}


def for_editing(message: LectureMessage) -> dict[str, Any]:
    """Return the lesson file in the message as a lecture."""
    lesson = open_lesson(message.text.encode(), message.name)
    slides = [slide._asdict() | {"scene": to_dict(slide.scene)} for slide in slides_of(lesson)]
    return {"lecture": {"title": lesson.title.say(), "slides": slides}}


def slides_file(message: LectureMessage) -> dict[str, Any]:
    """Return the lecture as a PDF, in base64."""
    if launch.static:
        raise SvmVizError(_("PDF slides need the installed app. Download the lesson file, and open it there."))
    # Matplotlib takes half a second to load, and most visitors never need it.
    from svmviz.course.lessons.printing import lecture_pdf
    from svmviz.paint.options import Options
    from svmviz.paint.style import read_style

    pdf = lecture_pdf(_slides(message), Options(style=read_style(message.style or {})), model_of)
    return {"base64": base64.b64encode(pdf).decode()}


ANSWERS = {"lesson": lesson_file, "lecture": for_editing, "slides": slides_file}
