"""The flags, in the groups that --help shows."""

import click

from svmviz import i18n
from svmviz.cli import typed
from svmviz.cli.flag import Flag
from svmviz.export.catalogue import SUBJECTS
from svmviz.files.style_file import load_style
from svmviz.i18n import N_
from svmviz.paint.paper import SIZES
from svmviz.registry import SETTINGS, Setting
from svmviz.scene import LAYERS, values


def _set_language(code: str) -> None:
    i18n.set_language(values.choice("language", code, i18n.LANGUAGES))


def settings() -> list[Flag]:
    """Return a flag for every setting that is registered just now."""
    return list(map(_flag_of, SETTINGS.values()))


def _flag_of(setting: Setting) -> Flag:
    """Return the flag for a setting. A setting that is on or off gets --name and --no-name."""
    name = setting.name.replace("_", "-")
    metavar, read = typed.KINDS[setting.kind]
    names = f"--{name}" if metavar else f"--{name}/--no-{name}"
    flag = Flag(f"{names} {setting.name}", metavar, setting.help, read)
    flag.choices = ", ".join(setting.options)
    return flag


PLACES = [
    Flag(
        "--view",
        "X0,X1,Y0,Y1",
        N_("The part of the plane to use."),
        lambda text: typed.read_numbers(text, "--view", "-8,8,-6,6"),
    ),
    Flag(
        "--probe --probes probes",
        "X,Y",
        N_("A place to explain. Repeat it for more."),
        typed.read_probes,
        multiple=True,
    ),
]
LAYER_CHOICE = Flag(
    "--layers",
    LAYERS,
    N_("All the layers to show, or changes such as +margins,-legend. From: {choices}."),
    typed.read_layers,
)
LOOKS = [
    LAYER_CHOICE,
    Flag("--focus", "MACHINE", N_("Show one machine alone, such as d12.")),
    Flag(
        "--panel panels",
        "SETTINGS",
        N_("One panel of the comparison, such as kernel=rbf,C=10,title=Wiggly. Repeat it for each."),
        lambda texts: list(map(typed.read_panel, texts)),
        multiple=True,
    ),
    Flag("--title", "TEXT", N_("The figure's title.")),
    Flag("--x-name", "TEXT", N_("The name of the x axis.")),
    Flag("--y-name", "TEXT", N_("The name of the y axis.")),
    Flag("--math/--no-math", None, N_("Set what stands between dollars as mathematics, as in $x_1$.")),
    Flag(
        "--colours --colors colours",
        "LIST",
        N_("The classes' colours, in their order, such as teal,#d55e00."),
        typed.read_list,
    ),
    Flag("--markers", "LIST", N_("The classes' markers, in their order, such as o,s,^."), typed.read_list),
    Flag("--probe-names", "LIST", N_("The probes' names, in their order."), typed.read_list),
    Flag(
        "--annotate annotations",
        "X,Y:TEXT",
        N_("A text on the plane. With X,Y:X,Y:TEXT it has an arrow to the second place. Repeat it for more."),
        lambda texts: list(map(typed.read_annotation, texts)),
        multiple=True,
    ),
    Flag(
        "--equal-scale/--no-equal-scale",
        None,
        N_("Draw both axes at one scale, so that angles are true, or let the points fill the plane both ways."),
    ),
]
RECIPE = [
    Flag("--count", "N", N_("Points in each class."), type=int),
    Flag("--noise", "NUMBER", N_("How widely they scatter."), type=float),
    Flag("--seed", "N", N_("Another number gives other points."), type=int),
    Flag("--test-count", "N", N_("Fresh test points in each class."), type=int),
]
LANGUAGE = Flag(
    "--language", i18n.LANGUAGES, N_("The language: {choices}."), _set_language, is_eager=True, expose_value=False
)
STYLE = Flag(
    "--style", "FILE", N_("A style file: colours, markers, font, line widths, ticks and the like."), load_style
)
GREY = Flag("--grey --gray grey", None, N_("Black and white, for a photocopier."))
PRINTING = [
    STYLE,
    Flag(
        "--size", SIZES, N_("The figure's size: {choices}, or any such as 11x7cm, 4x3in or 85mm. The default is page.")
    ),
    Flag("--dpi", "N", N_("A PNG's dots per inch, from 50 to 600. The default is 200."), type=int),
    GREY,
    Flag("--transparent", None, N_("Leave out the background.")),
    LANGUAGE,
]
TUNE = Flag("--tune", None, N_("Choose C, and γ where it applies, by cross-validating the whole classifier."))
SLIDES = "slides"
WHAT = Flag("--what", [*SUBJECTS, SLIDES], N_("What to draw: {choices}. The default is the first."))
FIGURE = [
    Flag("-o --output", "FILE", N_("The file to write: .pdf, .svg, .png, .tex (TikZ) or .html."), required=True),
    WHAT,
    *PRINTING,
]
WORKERS = Flag(
    "--workers",
    "N",
    N_("Processes that make frames. The default is one for each core when others can connect, and otherwise 0."),
    type=click.IntRange(0, 61),  # Windows can wait on no more
)
SERVER = [
    Flag(
        "--port",
        "N",
        N_("The port to listen on. The default is the first free one from 8501."),
        type=click.IntRange(1, 65535),
    ),
    Flag("--host", "HOST", N_("The address to listen on. The default is localhost; 0.0.0.0 lets others in.")),
    WORKERS,
    Flag("--no-browser", None, N_("Do not open a browser.")),
    Flag("--lessons", "PATH", N_("A lesson file of your own, or a folder of them. Repeat it for more."), multiple=True),
]
