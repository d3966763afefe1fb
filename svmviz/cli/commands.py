"""The commands. Each loads the heavy libraries that it needs only when it runs."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from svmviz.cli import flags
from svmviz.cli.command import Groups, Program, flags_of
from svmviz.cli.flag import Flag, flag_values
from svmviz.cli.practice import practice_flags, write_practice
from svmviz.cli.report import report_text, report_values
from svmviz.cli.scene import scene_from
from svmviz.cli.site import SITE_FLAGS, write_site
from svmviz.cli.table_flags import TABLE, TESTING
from svmviz.cli.version import VERSION
from svmviz.course.presets import DEFAULT
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.training import train
from svmviz.paint.options import PRINTED, Options
from svmviz.scene import Scene, values

_SETTINGS: Groups = {N_("Settings (left out, each stays as SOURCE has it)"): lambda: [*flags.settings(), flags.TUNE]}
_SOURCES: Groups = {
    N_("When SOURCE is a table"): TABLE,
    N_("When SOURCE is a generated preset"): flags.RECIPE,
    N_("Test points"): TESTING,
}
_SCENE: Groups = {**_SETTINGS, N_("What is shown"): flags.PLACES + flags.LOOKS, **_SOURCES}


svmviz = Program(
    help=N_("See how multiclass support vector machines divide the plane. Without a command, it opens the app."),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
click.version_option(VERSION, message="svmviz %(version)s")(svmviz)


@svmviz.subcommand(
    N_("Open the app in a browser."),
    "svmviz iris --kernel rbf --port 8600",
    {N_("Server"): flags.SERVER, **_SCENE},
    click.Argument(["source"], required=False),
)
def serve(source: str | None, **chosen: Any) -> None:
    scene = _first_scene(source, chosen)
    from svmviz.ui import server

    lessons = [Path(path) for path in chosen["lessons"]]
    workers = flag_values([flags.WORKERS], chosen)
    server.serve(scene, lessons, chosen["host"] or "localhost", chosen["port"], not chosen["no_browser"], **workers)


@svmviz.subcommand(
    N_("Draw a figure, a chart or an exercise; or a lesson, by its id or its .toml file, as a PDF of slides."),
    "svmviz render pinwheel -o triangle.pdf --size column --layers +margins,+support",
    {N_("Figure"): flags.FIGURE, **_SCENE},
    click.Argument(["source"]),
)
def render(source: str, output: str, what: str | None, **chosen: Any) -> None:
    """Write the figure of a scene, or the slides of a lesson. `chosen` holds the value of each flag."""
    from svmviz.cli.render import lesson_in, render_lesson, render_scene

    lesson = lesson_in(source, what)
    if lesson is None:
        _tell(render_scene(source, output, what, _options(chosen), chosen))
        return
    for flag in flags_of(_SCENE):
        if flag_values([flag], chosen):
            message = _("{flag} is for one scene, and a lesson has many. Leave it out.")
            raise SvmVizError(message.format(flag=flag.opts[0]))
    _tell(render_lesson(lesson, output, _options(chosen)))


@svmviz.subcommand(
    N_("Print the machines, the accuracy and the ambiguous area."),
    "svmviz report wine --strategy ovr --standardize --json",
    {
        N_("Report"): [
            Flag("--json as_json", None, N_("Print JSON.")),
            flags.LANGUAGE,
            *flags.PLACES,
            flags.LAYER_CHOICE,
        ],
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


@svmviz.subcommand(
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


@svmviz.subcommand(
    N_("Write practice questions: a sheet, its key, homework for a class, or a bank for Moodle."),
    "svmviz practice --roster class.csv --secret WORD -o homework",
    {N_("Questions"): practice_flags},
)
def practice(output: str, **chosen: Any) -> None:
    _tell(write_practice(output, _options(chosen), chosen))


@svmviz.subcommand(
    N_("Write the whole course as plain files, for any web host."),
    "svmviz site iris -o public --lessons week3.toml",
    {N_("Site"): SITE_FLAGS, **_SCENE},
    click.Argument(["source"], required=False),
)
def site(source: str | None, output: str, **chosen: Any) -> None:
    write_site(output, _first_scene(source, chosen), chosen["lessons"])


def _first_scene(source: str | None, chosen: Mapping[str, Any]) -> Scene | None:
    """Return the scene that new visitors are to see, or None if neither SOURCE nor a flag asks for one."""
    if source is None and not flag_values(flags_of(_SCENE), chosen):
        return None
    scene, notes = scene_from(DEFAULT if source is None else source, chosen)
    _tell(notes)
    return scene


def _options(chosen: Mapping[str, Any]) -> Options:
    """Return the options that the flags give. --math overrules the style's key `math`."""
    options = Options(**flag_values(flags.PRINTING, chosen))
    if chosen.get("math") is None:
        return options
    return replace(options, style=options.style.without("math"))


def _tell(notes: Iterable[str]) -> None:
    """Print notes on standard error. Call it when the work is done, so that a refusal stays the only line there."""
    for note in notes:
        click.echo(note, err=True)
