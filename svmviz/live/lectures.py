"""A lecture as the browser holds it, to and from a lesson file, and as slides."""

import base64
from typing import Any

from svmviz.course.lessons import Slide, lecture_toml, open_lesson, read_lesson, slides_of
from svmviz.live.messages import Message
from svmviz.live.models import model_of
from svmviz.scene import from_dict, to_dict


def _slides(message: Message) -> list[Slide]:
    return [Slide(from_dict(each.scene), each.title, each.caption, each.staged) for each in message.lecture.slides]


def lesson_file(message: Message) -> dict[str, Any]:
    text = lecture_toml(message.lecture.title, _slides(message))
    return {"text": text, "lesson": read_lesson(text.encode(), "").id}


def for_editing(message: Message) -> dict[str, Any]:
    lesson = open_lesson(message.text.encode(), message.name)
    slides = [slide._asdict() | {"scene": to_dict(slide.scene)} for slide in slides_of(lesson)]
    return {"lecture": {"title": lesson.title.say(), "slides": slides}}


def slides_file(message: Message) -> dict[str, Any]:
    # Matplotlib takes half a second to load, and most visitors never need it.
    from svmviz.export.slides import slides_pdf
    from svmviz.paint.options import Options
    from svmviz.paint.style import read_style

    pdf = slides_pdf(_slides(message), Options(style=read_style(message.style)), model_of)
    return {"base64": base64.b64encode(pdf).decode()}


ANSWERS = {"lesson": lesson_file, "lecture": for_editing, "slides": slides_file}
