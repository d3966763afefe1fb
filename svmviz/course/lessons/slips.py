"""Slips: small faults that do not stop a lesson from loading, and are shown to its author as warnings."""

import re
from collections.abc import Iterator

from svmviz.course.lessons.model import CONTROLS, Challenge, Keys, Lesson, Placed, Step, numbers, texts
from svmviz.course.lessons.text import PLACEHOLDER, Wording
from svmviz.i18n import _
from svmviz.multiclass.plan import machine_names
from svmviz.progress import report_progress
from svmviz.registry import SETTINGS
from svmviz.scene import Scene, values

Slip = tuple[Keys, str]  # where it is in the file, and what is wrong

# Braces that were probably meant as a placeholder. Those of a set, such as {−1, +1}, do not match.
_BRACES = re.compile(
    r"""
      \{\{ [^{}]* \}\}                    # two pairs
    | \{ \s* (?: [^\W\d] [^{},]* )? \}    # around something like a name, or around nothing
    | \{ [^{}\s]*+ (?! [^{}]* \} )        # never closed
    | ｛ [^｛｝]* ｝                       # full width, as a Chinese keyboard types them
    """,
    re.VERBOSE,
)


def slips(lesson: Lesson) -> Iterator[Slip]:
    """Yield every slip in the lesson."""
    for key, text in texts(lesson):
        if braces := _braces_in(text):
            reason = _("{text} will be shown as written: no claim can be quoted here. Remove the braces.")
            yield (key,), reason.format(text=values.quoted(braces[0]))
    yield from _unknown_focus(lesson)
    for keys, parts in lesson.placed():
        report_progress()
        part = parts[-1]
        for key, text in texts(part):
            for reason in _bad_placeholders(text, numbers(*parts)):
                yield (*keys, key), reason
        if isinstance(part, Step | Challenge):
            for reason in _idle_controls(lesson, part):
                yield (*keys, "controls"), reason


def _braces_in(text: Wording) -> list[str]:
    """Return each piece of the text that is in braces, once."""
    return list(dict.fromkeys(braces for template in text.templates for braces in _BRACES.findall(template)))


def _bad_placeholders(text: Wording, claims: dict[str, str]) -> Iterator[str]:
    """Yield a warning for each pair of braces that looks like the name of a claim, but is not written as one."""
    reason = _(
        "{text} will be shown as written. To quote a claim, name it with letters, digits and _ alone, "
        "and put only that name in one pair of braces. The claims here: {options}."
    )
    for braces in _braces_in(text):
        if not PLACEHOLDER.fullmatch(braces):
            yield reason.format(text=values.quoted(braces), options=", ".join(claims) or _("none"))


def _unknown_focus(lesson: Lesson) -> Iterator[Slip]:
    """Yield each `focus` that is no machine of its scene, once, at the table that names it."""
    reasons: dict[Keys, str] = {}
    for placed in lesson.placed():
        report_progress()
        scene = lesson.scene_of(*placed.parts)
        if not scene.focus:
            continue
        names = machine_names(scene).values()
        if scene.focus not in names:
            reason = _("This scene has no machine {name}, so all will be shown. Choose from: {options}.")
            reason = reason.format(name=values.quoted(scene.focus), options=", ".join(names) or _("none"))
            reasons.setdefault((*_table_with_focus(placed), "scene", "focus"), reason)
    yield from reasons.items()


def _table_with_focus(placed: Placed) -> Keys:
    """Return the keys of the last table that set `focus`: this part, its page, or else the lesson itself."""
    if "focus" in placed.parts[-1].scene:
        return placed.keys
    if "focus" in placed.parts[0].scene:
        return placed.keys[:-1]
    return ()


def _idle_controls(lesson: Lesson, page: Step | Challenge) -> Iterator[str]:
    """Yield a message for each of the page's controls that has nothing to act on."""
    if isinstance(page, Step) and page.all_controls:
        return
    scenes = [lesson.scene_of(page)]
    if isinstance(page, Step) and page.prediction:
        scenes.append(lesson.scene_of(page, page.prediction))
    usable = [name for name in CONTROLS if any(_applies(name, scene, page.controls) for scene in scenes)]
    for name in page.controls:
        if name not in usable:
            reason = _("{name} has nothing to act on in this scene. Change the scene, or choose from: {options}.")
            yield reason.format(name=name, options=", ".join(usable))


def _applies(control: str, scene: Scene, controls: list[str]) -> bool:
    """Return whether the control can do something in this scene, for a learner who has all these `controls`."""
    if control == "probe":
        return len(scene.probes) > 0
    if control == "lines":
        return len(scene.lines) > 0
    if control not in SETTINGS:
        return True
    # The learner may be able to choose a strategy or a kernel with which the setting applies.
    strategies = SETTINGS["strategy"].options if "strategy" in controls else [scene.settings.strategy]
    kernels = SETTINGS["kernel"].options if "kernel" in controls else [scene.settings.kernel]
    reachable = [{"strategy": strategy, "kernel": kernel} for strategy in strategies for kernel in kernels]
    for panel in scene.panels:
        reachable.append({key: panel[key] for key in ("strategy", "kernel") if key in panel})
    return any(scene.settings.replace(**changes).applies(control) for changes in reachable)
