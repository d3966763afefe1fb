"""Slides, to and from lesson files.

A lecture is a lesson file in which each step has a whole scene, literal texts and all the controls.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from svmviz.course.lessons.model import MAX_STEPS, VERSION, Challenge, Lesson, Part, Prediction, Step, numbers
from svmviz.course.lessons.reading import read_lesson, require_small_lesson
from svmviz.course.lessons.scenes import MAY_BE_NONE
from svmviz.course.lessons.text import LITERAL
from svmviz.errors import SvmVizError
from svmviz.files.scene_file import essentials
from svmviz.i18n import _
from svmviz.scene import LAYERS, Scene
from svmviz.scene.layers import SAVED_DEFAULT_LAYERS

_LINE_LENGTH = 100  # a list that is longer than this gets a line for each of its rows


class Slide(NamedTuple):
    scene: Scene
    title: str = ""
    caption: str = ""
    staged: bool = False  # whether its picture is shown in stages
    formulas: tuple[str, ...] = ()  # rows of LaTeX, shown after the caption
    beside: str | None = None  # the view that stands beside the plane
    text_only: bool = False  # no plane is shown
    id: str | None = None  # the address of its step, if that is not a number


def slides_of(lesson: Lesson) -> list[Slide]:
    """Return any lesson as slides, in the current language.

    A question and its answer are two slides, and so are a challenge and its solution.
    """
    slides = [_slide(lesson, parts) for _keys, parts in lesson.placed()]
    if lesson.other_books:
        slides.append(Slide(Scene(), _("In other books"), lesson.other_books.say(), text_only=True))
    return slides


def _slide(lesson: Lesson, parts: Sequence[Part]) -> Slide:
    """Return the slide for one state of a page.

    `parts` is the page, and then any prediction or solution that is revealed.
    """
    page = parts[0]
    part = parts[-1]
    assert isinstance(page, Step | Challenge)
    return Slide(
        scene=lesson.scene_of(*parts),
        title=page.title.say(numbers(page)),
        caption=_caption(parts),
        staged=isinstance(part, Step) and part.staged,
        formulas=tuple(part.formulas),
        beside=part.beside or page.beside,
        text_only=isinstance(page, Step) and page.text_only,
        id=part.id if isinstance(part, Step) else None,
    )


def _caption(parts: Sequence[Part]) -> str:
    """Return the text under a slide: that of the last part, with a prediction's question or its answer."""
    part = parts[-1]
    lines = [part.text.say(numbers(*parts))]
    if isinstance(part, Step) and part.prediction:
        quoted = numbers(part, part.prediction)
        lines.append(part.prediction.question.say(quoted))
        lines.extend(part.prediction.lettered(quoted))
    if isinstance(part, Prediction):
        lines.insert(0, part.answered(numbers(*parts)))
    return "\n".join(lines)


def lecture_toml(title: str, slides: Sequence[Slide], lesson_id: str | None = None) -> str:
    """Return the text of a lesson file that holds these slides.

    Without `lesson_id`, the id is made from the contents, so that two lectures with one title can be served together.
    The text is read back here, so that nothing is saved that cannot be opened.
    """
    if not 1 <= len(slides) <= MAX_STEPS:
        raise SvmVizError(_("A lecture has from 1 to {most} scenes. Add or remove some.").format(most=MAX_STEPS))
    body = f"title.{LITERAL} = {_toml_value(title)}\n"
    for slide in slides:
        body += "\n" + _step_toml(Slide(*slide))
    if lesson_id is None:
        lesson_id = "lecture-" + hashlib.sha256(ascii(body).encode()).hexdigest()[:8]
    text = f"version = {VERSION}\nid = {_toml_value(lesson_id)}\n{body}"
    data = text.encode(errors="backslashreplace")
    require_small_lesson(data, _("The lecture"))
    read_lesson(data, _("The lecture"))
    return text


def _step_toml(slide: Slide) -> str:
    """Return a slide as one [[step]] of a lesson file."""
    step = {
        "controls": "all",
        "staged": bool(slide.staged),
        # A key whose value is None is not written.
        "formulas": slide.formulas or None,
        "beside": slide.beside,
        "text_only": slide.text_only or None,
        "id": slide.id,
    }
    lines = [
        "[[step]]",
        f"title.{LITERAL} = {_toml_value(slide.title)}",
        f"text.{LITERAL} = {_toml_value(slide.caption)}",
        *_toml_pairs(step),
        "",
        "[step.scene]",
        *_toml_pairs(_scene_table(slide.scene)),
    ]
    return "\n".join(lines) + "\n"


def _scene_table(scene: Scene) -> dict[str, Any]:
    """Return a scene as the keys and values of a lesson file. Only the layers that differ from the usual are named."""
    table = essentials(scene) | {"aspect": scene.aspect}
    table.pop("layers", None)
    if switched := scene.layers ^ SAVED_DEFAULT_LAYERS:
        table["layers"] = {name: name in scene.layers for name in LAYERS if name in switched}
    table["points"] = table.pop("points")  # the longest value goes last
    return table


def _toml_pairs(table: dict[str, Any]) -> Iterator[str]:
    """Yield "key = value" for each entry of the table."""
    for key, value in table.items():
        if value is None and key not in MAY_BE_NONE:
            continue
        name = key if key.isascii() and key.isidentifier() else _toml_value(key)
        yield f"{name} = {_toml_value('' if value is None else value)}"


def _toml_value(value: Any) -> str:
    """Return a value as TOML writes it. A long list of lists or tables gets one line for each item."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_toml_pairs(value)) + " }"
    if not isinstance(value, list | tuple):
        return json.dumps(value, ensure_ascii=False)  # TOML writes strings, numbers and booleans as JSON does
    items = [_toml_value(item) for item in value]
    one_line = "[" + ", ".join(items) + "]"
    if len(one_line) <= _LINE_LENGTH or not isinstance(value[0], list | dict):
        return one_line
    return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
