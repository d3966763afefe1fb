"""The commands. Each loads the heavy libraries that it needs only when it runs."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from svmviz import files
from svmviz.cli import flags
from svmviz.cli.flag import Flag, given
from svmviz.cli.report import report_text, report_values
from svmviz.cli.scene import scene_from
from svmviz.cli.table_flags import SOURCE_HELP, TABLE, TESTING
from svmviz.cli.version import VERSION
from svmviz.course.presets import DEFAULT, PRESETS
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.training import train
from svmviz.paint.options import PRINTED, Options
from svmviz.scene import values

# The flags under each heading of the help. A function lists its flags only when the command runs.
Groups = Mapping[str, Sequence[Flag] | Callable[[], Sequence[Flag]]]

_SETTINGS: Groups = {N_("Settings (left out, each stays as SOURCE has it)"): flags.settings}
_SOURCES: Groups = {
    N_("When SOURCE is a table"): TABLE,
    N_("When SOURCE is a generated preset"): flags.RECIPE,
    N_("Test points"): TESTING,
}
_SCENE: Groups = {**_SETTINGS, N_("What is shown"): flags.PLACES + flags.LOOKS, **_SOURCES}


def _listed(groups: Groups) -> dict[str, Sequence[Flag]]:
    return {heading: group() if callable(group) else group for heading, group in groups.items()}


def _flags_of(groups: Groups) -> list[Flag]:
    return [flag for group in _listed(groups).values() for flag in group]


class _Translated(click.Command):
    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_(str(self.help)))


class _Subcommand(_Translated):
    """Its help lists the flags in groups, and ends with an example."""

    groups: Groups

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self.params = [*(each for each in self.params if isinstance(each, click.Argument)), *_flags_of(self.groups)]
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, group in _listed(self.groups).items():
            with formatter.section(_(heading)):
                formatter.write_dl([record for flag in group if (record := flag.get_help_record(ctx))])
        if any(parameter.name == "source" for parameter in self.params):
            with formatter.section("SOURCE"):
                formatter.write_text(_(SOURCE_HELP).format(presets=", ".join(PRESETS)))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Example")):
            formatter.write(f"  {self.epilog}\n")  # on one line, to be copied


class _Group(_Translated, click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, _(str(command.help))) for name, command in self.commands.items()])


svmviz = _Group(
    help=N_("See how multiclass support vector machines divide the plane. Without a command, it opens the app."),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
click.version_option(VERSION, message="svmviz %(version)s")(svmviz)


def _command(
    help: str, example: str, groups: Groups, *arguments: click.Argument
) -> Callable[[Callable[..., None]], None]:
    def register(action: Callable[..., None]) -> None:
        command = _Subcommand(action.__name__, callback=action, params=list(arguments), help=help, epilog=example)
        command.groups = groups
        svmviz.add_command(command)

    return register


@_command(
    N_("Open the app in a browser."),
    "svmviz iris --kernel rbf --port 8600",
    {N_("Server"): flags.SERVER, **_SCENE},
    click.Argument(["source"], required=False),
)
def serve(source: str | None, **chosen: Any) -> None:
    scene = None
    if source is not None or given(_flags_of(_SCENE), chosen):
        scene, notes = scene_from(DEFAULT if source is None else source, chosen)
        _tell(notes)
    from svmviz.ui import server

    lessons = [Path(path) for path in chosen["lessons"]]
    workers = given([flags.WORKERS], chosen)
    server.serve(scene, lessons, chosen["host"] or "localhost", chosen["port"], not chosen["no_browser"], **workers)


@_command(
    N_("Draw a figure, a build-up or an exercise; or a lesson file (.toml) as a PDF of slides."),
    "svmviz render pinwheel -o triangle.pdf --size column --layers +margins,+support",
    {N_("Figure"): flags.FIGURE, **_SCENE},
    click.Argument(["source"]),
)
def render(source: str, output: str, what: str | None, **chosen: Any) -> None:
    from svmviz.cli.render import render_lesson, render_scene

    if Path(source).suffix.lower() != ".toml":
        _tell(render_scene(source, output, what or "plane", _options(chosen), chosen))
        return
    for flag in [flags.WHAT, *_flags_of(_SCENE)]:
        if given([flag], chosen | {"what": what}):
            raise SvmVizError(
                _("{flag} is for one scene, and a lesson has many. Leave it out.").format(flag=flag.opts[0])
            )
    _tell(render_lesson(source, output, _options(chosen)))


@_command(
    N_("Print the machines, the accuracy and the ambiguous area."),
    "svmviz report wine --strategy ovr --standardize --json",
    {
        N_("Report"): [Flag("--json as_json", None, N_("Print JSON.")), flags.LANGUAGE, *flags.PLACES],
        **_SETTINGS,
        **_SOURCES,
    },
    click.Argument(["source"]),
)
def report(source: str, as_json: bool | None, **chosen: Any) -> None:
    scene, notes = scene_from(source, chosen)
    model = train(scene)
    text = json.dumps(report_values(scene, model), indent=2, allow_nan=False) if as_json else report_text(scene, model)
    _tell(notes)
    click.echo(text)


@_command(
    N_("Write all the figures of the course."),
    "svmviz gallery -o figures --format pdf",
    {
        N_("Figures"): [
            Flag("-o --output", "FOLDER", N_("The folder to write them in."), required=True),
            Flag("--format", PRINTED, N_("Their format: {choices}. The default is svg.")),
            *flags.PRINTING,
        ]
    },
)
def gallery(output: str, format: str | None, **chosen: Any) -> None:
    from svmviz.course.gallery import write_gallery

    format = values.choice("format", "svg" if format is None else format.lower(), PRINTED)
    for path in write_gallery(Path(output), format, _options(chosen)):
        click.echo(path)


@_command(
    N_("Write a sheet of practice questions, or its key."),
    "svmviz practice -o key.pdf --variant 7 --answers",
    {N_("Sheet"): flags.practice},
)
def practice(output: str, variant: int | None, answers: bool | None, kinds: list[str] | None, **chosen: Any) -> None:
    from svmviz.course.practice.sheet import practice_sheet

    if Path(output).suffix.lower() != ".pdf":
        raise SvmVizError(_("A sheet is a PDF. End the name with .pdf."))
    files.write_bytes(output, practice_sheet(1 if variant is None else variant, bool(answers), kinds, _options(chosen)))


def _options(chosen: Mapping[str, Any]) -> Options:
    """--math has the last word, over the style too."""
    options = Options(**given(flags.PRINTING, chosen))
    if chosen.get("math") is None:
        return options
    return replace(options, style=options.style.model_copy(update={"math": None}))


def _tell(notes: Iterable[str]) -> None:
    """Notes wait until the work is done, so that a refusal stays the only line on standard error."""
    for note in notes:
        click.echo(note, err=True)
