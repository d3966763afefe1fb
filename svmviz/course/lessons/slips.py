"""Slips in a lesson file: it can be played, but something in it will not do what its author meant."""

import re
from collections.abc import Iterator
from typing import Any

from svmviz.course.lessons.model import CHOICES, CONTROLS, SLIDERS, Challenge, Lesson, Part, Step, numbers, texts
from svmviz.course.lessons.text import PLACEHOLDER, Wording
from svmviz.i18n import _
from svmviz.multiclass.plan import machine_names
from svmviz.progress import pulse
from svmviz.registry import SETTINGS
from svmviz.scene import Scene, values

Slip = tuple[tuple[Any, ...], str]  # the keys that lead to it, and what is wrong

# Braces around something like a name, or with no partner. Those of a set such as {−1, +1} are meant as written.
_BRACES = re.compile(r"\{\{[^{}]*\}\}|\{\s*(?:[^\W\d][^{},]*)?\}|\{[^{}\s]*+(?![^{}]*\})|｛[^｛｝]*｝")


def slips(lesson: Lesson) -> Iterator[Slip]:
    for key, text in texts(lesson):
        if found := [braces for words in text.templates for braces in _BRACES.findall(words)]:
            reason = _("{text} will be shown as written: no claim can be quoted here. Remove the braces.")
            yield (key,), reason.format(text=values.quoted(found[0]))
    yield from _of_focus(lesson)
    for keys, parts in lesson.placed():
        pulse()
        for key, text in texts(parts[-1]):
            yield from (((*keys, key), reason) for reason in _of_braces(text, numbers(*parts)))
        if isinstance(page := parts[-1], Step | Challenge):
            yield from (((*keys, "controls"), reason) for reason in _of_controls(lesson, page))


def _of_braces(text: Wording, claims: dict[str, str]) -> Iterator[str]:
    reason = _(
        "{text} will be shown as written. To quote a claim, name it with letters, digits and _ alone, "
        "and put only that name in one pair of braces. The claims here: {options}."
    )
    for braces in dict.fromkeys(braces for words in text.templates for braces in _BRACES.findall(words)):
        if not PLACEHOLDER.fullmatch(braces):
            yield reason.format(text=values.quoted(braces), options=", ".join(claims) or _("none"))


def _of_focus(lesson: Lesson) -> Iterator[Slip]:
    """Each is reported once, at the table that names it."""
    found: dict[tuple[Any, ...], str] = {}
    for keys, parts in lesson.placed():
        pulse()
        scene = lesson.scene_of(*parts)
        if scene.focus and scene.focus not in (names := machine_names(scene).values()):
            naming = [keys[: len(keys) - back] for back, part in enumerate(parts[::-1]) if "focus" in part.scene]
            reason = _("This scene has no machine {name}, so all will be shown. Choose from: {options}.")
            reason = reason.format(name=values.quoted(scene.focus), options=", ".join(names) or _("none"))
            found.setdefault((*(naming[0] if naming else ()), "scene", "focus"), reason)
    yield from found.items()


def _of_controls(lesson: Lesson, page: Step | Challenge) -> Iterator[str]:
    if isinstance(page, Step) and page.all_controls:
        return
    outcome: list[Part] = [page.prediction] if isinstance(page, Step) and page.prediction else []
    scenes = [lesson.scene_of(page), lesson.scene_of(page, *outcome)]
    usable = [name for name in CONTROLS if any(_applies(name, scene, page.controls) for scene in scenes)]
    for name in page.controls:
        if name not in usable:
            reason = _("{name} has nothing to act on in this scene. Change the scene, or choose from: {options}.")
            yield reason.format(name=name, options=", ".join(usable))


def _applies(control: str, scene: Scene, given: list[str]) -> bool:
    if control in ("probe", "lines"):
        return bool(len(scene.probes if control == "probe" else scene.lines))
    if control not in (*SLIDERS, *CHOICES):
        return True
    # The learner may be able to choose a strategy or a kernel with which it applies.
    strategies = SETTINGS["strategy"].options if "strategy" in given else [scene.settings.strategy]
    kernels = SETTINGS["kernel"].options if "kernel" in given else [scene.settings.kernel]
    reachable = [{"strategy": strategy, "kernel": kernel} for strategy in strategies for kernel in kernels]
    reachable += [{key: panel[key] for key in ("strategy", "kernel") if key in panel} for panel in scene.panels]
    return any(scene.settings.replace(**changes).applies(control) for changes in reachable)
