"""The work of `svmviz render`. Each function writes its files, and returns the notes for the user."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from svmviz import files
from svmviz.cli.flags import SLIDES
from svmviz.cli.report import model_notes
from svmviz.cli.scene import scene_from
from svmviz.course.lessons import Lesson, built_in, built_in_lesson, open_lesson, slides_of
from svmviz.course.lessons.printing import formula_notes, lecture_pdf
from svmviz.course.presets import PRESETS
from svmviz.errors import SvmVizError
from svmviz.export import figures
from svmviz.export.catalogue import Trainer, require_format
from svmviz.export.changes import require_focus
from svmviz.export.comparison import compared
from svmviz.export.remarks import remarks
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.paint.options import FORMATS, Options
from svmviz.scene import Scene, values


def lesson_in(source: str, what: str | None) -> Lesson | None:
    """Return the lesson that SOURCE names, or None if it names a scene.

    A file comes first, then a preset, and then a lesson's id. With `--what slides`, SOURCE is always a lesson.
    """
    if Path(source).suffix.lower() == ".toml":
        lesson: Lesson | None = open_lesson(files.read_bytes(source), source)
    elif what != SLIDES and (source in PRESETS or os.path.lexists(source)):
        return None
    else:
        lesson = built_in_lesson(source)
    if lesson is None and what == SLIDES:
        message = _("{source} is neither a lesson file nor a lesson. The lessons are: {lessons}.")
        ids = ", ".join(known.id for known in built_in())
        raise SvmVizError(message.format(source=values.quoted(source), lessons=ids))
    if lesson is not None and what not in (None, SLIDES):
        raise SvmVizError(_("{flag} is for one scene, and a lesson has many. Leave it out.").format(flag="--what"))
    return lesson


def render_scene(source: str, output: str, what: str | None, options: Options, chosen: Mapping[str, Any]) -> list[str]:
    """Write one figure of the scene in `source`, as changed by the flags in `chosen`."""
    format = _format_of(output)
    may_mean_slides = what is None and format == "pdf" and source in PRESETS
    what = what or "plane"
    require_format(what, format)
    scene, notes = scene_from(source, chosen, comparing=what == "compare")
    model_of = cache(train)
    if what != "compare" and chosen["focus"] is not None:
        require_focus(scene, model_of(scene))

    notes_on_files = _write(scene, Path(output), what, options, model_of)
    if what == "compare":
        notes += _panel_notes(scene, model_of)
    else:
        notes += model_notes(scene, model_of(scene))
    if may_mean_slides and built_in_lesson(source):
        message = _("{source} is both a preset and a lesson. This is the preset. For the lesson, add --what slides.")
        notes.append(message.format(source=values.quoted(source)))
    return notes + remarks(scene, format, options, "command") + notes_on_files


def render_lesson(lesson: Lesson, output: str, options: Options) -> list[str]:
    """Write a lesson or a lecture as slides."""
    if _format_of(output) != "pdf":
        raise SvmVizError(_("A lesson's slides are one PDF. End the name with .pdf."))
    slides = slides_of(lesson)
    files.write_bytes(output, lecture_pdf(slides, options))
    return [*lesson.warnings, *formula_notes(slides)]


def _write(scene: Scene, path: Path, what: str, options: Options, model_of: Trainer) -> list[str]:
    """Write one file; or numbered files for a build-up, which a note then names."""
    format = _format_of(str(path))
    if what != "build-up" or format == "pdf":
        files.write_bytes(path, figures.export(scene, format, what, options, model_of))
        return []
    stages = figures.export_stages(scene, format, options, model_of)
    names = figures.numbered(path.stem, path.suffix, len(stages))
    for name, stage in zip(names, stages, strict=True):
        files.write_bytes(path.with_name(name), stage)
    return [_("Wrote {first} to {last}.").format(first=names[0], last=names[-1])]


def _panel_notes(scene: Scene, model_of: Trainer) -> list[str]:
    """Return the notes on a comparison. A note that holds for all the trained panels is given once."""
    panels = compared(scene, model_of)
    notes_by_title = [(panel.scene.title, model_notes(panel.scene, panel.model)) for panel in panels if panel.model]
    first_notes = notes_by_title[0][1]
    common = [note for note in first_notes if all(note in notes for _title, notes in notes_by_title)]
    of_single_panels = [
        _("Panel {title}: {reason}").format(title=title, reason=note)
        for title, notes in notes_by_title
        for note in notes
        if note not in common
    ]
    return [panel.problem for panel in panels if panel.problem] + common + of_single_panels


def _format_of(output: str) -> str:
    """Return the format that a file name's ending asks for, such as "pdf". An unknown ending is refused."""
    format = Path(output).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        message = _("Cannot tell the format of {name}. End the name with one of: {endings}.")
        endings = ", ".join(f".{known}" for known in FORMATS)
        raise SvmVizError(message.format(name=values.quoted(output), endings=endings))
    return format
