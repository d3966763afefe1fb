"""The Export dialog: the choices on the left, and on the right the figure as it will be, its LaTeX and its code."""

from collections.abc import Iterator
from functools import partial

from svmviz.export.catalogue import SUBJECTS
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, group, words
from svmviz.live.controls.table import named
from svmviz.live.launch import launch
from svmviz.live.models import model_of
from svmviz.live.pages.export.choices import FACTS, OWN_SIZE, SHEETS, FileChoices
from svmviz.live.pages.export.download import needs_the_app
from svmviz.live.pages.export.listings import scene_button
from svmviz.live.pages.export.style import checked_options, file_choices, style_controls
from svmviz.live.pages.structure import panel
from svmviz.paint.paper import SIZES


def dialog(context: Context) -> Iterator[Control]:
    """Yield the dialog. Whatever is slow is in a nested panel, so typing never waits for it."""
    if launch.static:
        saving = [words(needs_the_app()), scene_button(context.shown_scene)]
        left = group("column", "export-choices", [*_texts(context), *saving])
    else:
        left = _choices(context)
    results = [
        panel(f"export.{name}", query=context.query, remembers=FACTS, label=label)
        for name, label in (("preview", _("Figure")), ("latex", "LaTeX"), ("code", _("Code")))
    ]
    yield group("split", "export", [left, group("tabs", "export-results", results, share=2)])


def _choices(context: Context) -> Control:
    """Return the dialog's column of choices: the tabs File and Style, and the Download button."""
    choices = file_choices(context)
    tabs = [
        group("column", "file", _file_controls(context, choices), _("File")),
        group("column", "style", style_controls(context, choices), _("Style")),
    ]
    label = _("Download {format}").format(format=_format_name(_ending(choices)))
    download = button("download", label, partial(_download, context, choices), look="primary")
    return group("column", "export-choices", [group("tabs", "export-tabs", tabs), download])


def _file_controls(context: Context, choices: FileChoices) -> Iterator[Control]:
    """Yield the controls of the tab File: the subject, the format, the size, the texts and the switches."""
    subjects = {what: _(SUBJECTS[what].name) for what in choices.subjects}
    yield choices.input("select", choices.what_name, _("What"), choices.what, options=subjects)

    formats = {format: _format_name(format) for format in SUBJECTS[choices.what].formats}
    yield choices.input("choice", "format", _("Format"), choices.format, options=formats)

    if choices.has_size:
        sizes = {size: _(paper.name) for size, paper in SIZES.items()} | {OWN_SIZE: _("Other")}
        yield choices.input("choice", choices.size_name, _("Size"), choices.size_kind, options=sizes)
    if boxes := list(_number_boxes(choices)):
        yield group("row", "numbers", boxes)

    yield from _texts(context)
    yield group("row", "finish", choices.finish_switches(transparent=choices.what not in SHEETS))


def _number_boxes(choices: FileChoices) -> Iterator[Control]:
    if choices.has_size and choices.size_kind == OWN_SIZE:
        hint = _("Such as 11x7cm or 4x3in. With a width alone, such as 85mm, the figure is as high as it needs to be.")
        yield choices.input("text", "own-size", _("Width × height"), choices.own_size, help=hint)
    if choices.format == "png":
        yield choices.input("text", "dpi", _("Dots per inch"), choices.dpi)


def _texts(context: Context) -> Iterator[Control]:
    """Yield the scene's own texts. The axes' names stand side by side, so that a low screen shows Download too."""
    yield from named(context, ["title"])
    yield group("row", "axis-names", named(context, ["x_name", "y_name"]))
    yield from named(context, ["math"])


def _format_name(format: str) -> str:
    return "TikZ" if format == "tex" else format.upper()


def _ending(choices: FileChoices) -> str:
    """Return the ending of the file's name. Only a PDF can hold all the stages of a build-up."""
    return "zip" if choices.what == "build-up" and choices.format != "pdf" else choices.format


def _download(context: Context, choices: FileChoices) -> Outcome:
    from svmviz.export.figures import export

    data = export(context.shown_scene, choices.format, choices.what, checked_options(choices), model_of)
    stem = choices.what.replace("+", "-")
    return Outcome(download=File(f"{stem}.{_ending(choices)}", data))
