"""A lecture is a lesson file in which each step holds a whole scene, literal words and all the controls."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from svmviz.course.lessons.model import MAX_STEPS, VERSION, Challenge, Lesson, Prediction, Step, numbers
from svmviz.course.lessons.reading import read_lesson, require_small_lesson
from svmviz.course.lessons.scenes import MAY_BE_NONE
from svmviz.course.lessons.text import LITERAL
from svmviz.errors import SvmVizError
from svmviz.files.scene_file import essentials
from svmviz.i18n import _
from svmviz.scene import DEFAULT_LAYERS, LAYERS, Scene

_LINE = 100  # a list that is longer than this gets a line for each of its rows


class Slide(NamedTuple):
    scene: Scene
    title: str = ""
    caption: str = ""
    staged: bool = False  # whether its picture is built up


def lecture_toml(title: str, slides: Sequence[Slide]) -> str:
    """The text of a lesson file. It is read back here, so that nothing is saved that cannot be opened."""
    if not 1 <= len(slides) <= MAX_STEPS:
        raise SvmVizError(_("A lecture has from 1 to {most} scenes. Add or remove some.").format(most=MAX_STEPS))
    body = f"title.{LITERAL} = {_value(title)}\n" + "".join(f"\n{_step(Slide(*slide))}" for slide in slides)
    # Named after what it holds, so that two lectures can be served together whatever their titles.
    text = f'version = {VERSION}\nid = "lecture-{hashlib.sha256(ascii(body).encode()).hexdigest()[:8]}"\n{body}'
    data = text.encode(errors="backslashreplace")
    require_small_lesson(data, _("The lecture"))
    read_lesson(data, _("The lecture"))
    return text


def _step(slide: Slide) -> str:
    words = [f"title.{LITERAL} = {_value(slide.title)}", f"text.{LITERAL} = {_value(slide.caption)}"]
    scene = essentials(slide.scene) | {"aspect": slide.scene.aspect}
    if "layers" in scene:
        switched = slide.scene.layers ^ DEFAULT_LAYERS
        scene["layers"] = {name: name in slide.scene.layers for name in LAYERS if name in switched}
    scene["points"] = scene.pop("points")  # last, being long
    step = {"controls": "all", "staged": bool(slide.staged)}
    return "\n".join(["[[step]]", *words, *_pairs(step), "", "[step.scene]", *_pairs(scene), ""])


def _pairs(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if value is not None or key in MAY_BE_NONE:
            name = key if key.isascii() and key.isidentifier() else _value(key)
            yield f"{name} = {_value('' if value is None else value)}"


def _value(value: Any) -> str:
    """TOML writes strings, numbers and booleans as JSON does."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if not isinstance(value, list | tuple):
        return json.dumps(value, ensure_ascii=False)
    items = [_value(item) for item in value]
    if len(line := f"[{', '.join(items)}]") <= _LINE or not isinstance(value[0], list | dict):
        return line
    return "[\n" + "".join(f"  {item},\n" for item in items) + "]"


def slides_of(lesson: Lesson) -> list[Slide]:
    """Any lesson as slides, in the current language. A question and its answer are two, as are a challenge's."""
    slides = []
    for _keys, parts in lesson.placed():
        page, last = parts[0], parts[-1]
        assert isinstance(page, Step | Challenge)
        lines = [last.text.say(numbers(*parts))]
        if isinstance(last, Step) and last.prediction:
            quoted = numbers(last, last.prediction)
            lines += [last.prediction.question.say(quoted), *last.prediction.lettered(quoted)]
        if isinstance(last, Prediction):
            lines.insert(0, last.answered(numbers(*parts)))
        staged = isinstance(last, Step) and last.staged
        slides.append(Slide(lesson.scene_of(*parts), page.title.say(numbers(page)), "\n".join(lines), staged))
    return slides
