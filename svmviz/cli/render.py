"""The work of `svmviz render`. Each function writes its files, and returns the notes for the user."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from svmviz import files
from svmviz.cli.report import model_notes
from svmviz.cli.scene import scene_from
from svmviz.errors import SvmVizError
from svmviz.export import figures as export
from svmviz.export.changes import require_focus
from svmviz.export.remarks import remarks
from svmviz.export.slides import slides_pdf
from svmviz.export.subjects import Trainer
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.paint.options import FORMATS, Options
from svmviz.picture.comparison import panel_scenes
from svmviz.scene import Scene, values


def render_scene(source: str, output: str, what: str, options: Options, chosen: Mapping[str, Any]) -> list[str]:
    path, format = Path(output), _format_of(output)
    export.require_format(what, format)
    scene, notes = scene_from(source, chosen, comparing=what == "compare")
    model_of = cache(train)
    if what != "compare" and chosen["focus"] is not None:
        require_focus(scene, model_of(scene))
    written = _write(scene, path, format, what, options, model_of)
    notes += _panel_notes(scene, model_of) if what == "compare" else model_notes(scene, model_of(scene))
    return notes + remarks(scene, format, options, "command") + written


def _write(scene: Scene, path: Path, format: str, what: str, options: Options, model_of: Trainer) -> list[str]:
    if what == "build-up" and format != "pdf":
        stages = export.export_stages(scene, format, options, model_of)
        names = export.numbered(path.stem, path.suffix, len(stages))
        for name, stage in zip(names, stages, strict=True):
            files.write_bytes(path.with_name(name), stage)
        return [_("Wrote {first} to {last}.").format(first=names[0], last=names[-1])]
    files.write_bytes(path, export.export(scene, format, what, options, model_of))
    return []


def _panel_notes(scene: Scene, model_of: Trainer) -> list[str]:
    """What holds for all the panels is said once."""
    said = [(panel.title, model_notes(panel, model_of(panel))) for panel in panel_scenes(scene)]
    common = [note for note in said[0][1] if all(note in notes for _title, notes in said)]
    own = ((title, note) for title, notes in said for note in notes if note not in common)
    return common + [_("Panel {title}: {reason}").format(title=title, reason=note) for title, note in own]


def render_lesson(source: str, output: str, options: Options) -> list[str]:
    from svmviz.course.lessons import open_lesson, slides_of

    if _format_of(output) != "pdf":
        raise SvmVizError(_("A lesson's slides are one PDF. End the name with .pdf."))
    lesson = open_lesson(files.read_bytes(source), source)
    files.write_bytes(output, slides_pdf(slides_of(lesson), options))
    return list(lesson.warnings)


def _format_of(output: str) -> str:
    if (format := Path(output).suffix.lower().removeprefix(".")) not in FORMATS:
        raise SvmVizError(
            _("Cannot tell the format of {name}. End the name with one of: {endings}.").format(
                name=values.quoted(output), endings=", ".join(f".{each}" for each in FORMATS)
            )
        )
    return format
